// Leaving a room, with a question first wherever that would cost the player something.

import { rememberVisit } from "../client/storage.js";
import { putDown } from "../race/pausing.js";
import { confirmThen } from "../ui/dialogs.js";
import { button } from "../ui/dom.js";
import { goTo } from "../ui/navigation.js";
import { say, sayForFormat } from "../ui/words.js";

/** @typedef {import("../client/client.js").Client} Client */

/** @param {RoomContext} page @param {string} [path] where to go */
export function leaveRoom(page, path) {
  const { client } = page;
  const go = () => leave(client, path);
  const later = client.access.pauses && button(say("web.put_down"), () => putDown(page));
  if (!client.online) confirmThen(say("web.leave_offline"), say("web.leave"), go);
  else if (client.racing && (page.alone || later))
    confirmThen(say("ask.give_up"), say("ask.give_up_yes"), go, later);
  else if (client.racing) confirmThen(say("ask.quit"), say("ask.leave"), go);
  else if (wouldWithdraw(client))
    confirmThen(
      sayForFormat("tournament.ask_withdraw", client.room.settings),
      say("web.leave"),
      go,
    );
  else go();
}

/** Offline the room cannot be told, so the seat stays the player's. @param {Client} client @param {string} [path] */
function leave(client, path) {
  if (client.online) {
    client.leave();
    rememberVisit(client.storageKey, { alone: false, plays: false, leftAt: client.now() });
  }
  goTo(path ?? (client.code && client.room.club ? `/club/${client.room.club.club}` : "/"));
}

/** @param {Client} client */
function wouldWithdraw({ room, table, player, isWatching }) {
  const isIn = table?.rows.some((row) => row.player === player && !row.out);
  return room.tournament?.status === "running" && isIn && !isWatching;
}
