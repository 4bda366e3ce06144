// What keeps order in any room, casual or tournament: muting, removing, locking, slowing the chat.

import { isPerson } from "../rules/games.js";
import { confirmThen, openChoices } from "../ui/dialogs.js";
import { toggle } from "../ui/fields.js";
import { duration, say, sentences } from "../ui/words.js";

const CHAT_PAUSES = [5, 10, 30, 60, 300]; // seconds

/** @typedef {import("../ui/dialogs.js").Choice} Choice */

/** @param {RoomContext} page @returns {Choice[]} */
export function roomChoices(page) {
  const { locked, slow_chat } = page.client.room;
  return [
    [
      say(locked ? "moderation.unlock" : "moderation.lock"),
      () => page.send("lock", { locked: !locked }),
    ],
    [say(slow_chat ? "moderation.change_pace" : "moderation.slow"), () => openSlowChat(page)],
  ];
}

/** @param {RoomContext} page */
function openSlowChat(page) {
  const { slow_chat = 0 } = page.client.room;
  openChoices(
    say("moderation.slow"),
    [0, ...CHAT_PAUSES]
      .filter((seconds) => seconds !== slow_chat)
      .map((seconds) => [
        say(seconds ? "moderation.line_every" : "moderation.unslow", { time: duration(seconds) }),
        () => page.send("slow_chat", { seconds }),
      ]),
  );
}

/** @param {RoomContext} page @param {Someone} one @returns {Choice} */
export function muteChoice(page, { player, name }) {
  const muted = !page.client.room.muted?.some((one) => one.player === player);
  return [
    say(muted ? "organiser.mute" : "organiser.unmute", { name }),
    () => page.send("mute", { player, muted }),
  ];
}

/**
 * @param {RoomContext} page @param {Racer} one
 * @param {() => unknown[]} warnings what the removal would do to the race, at the time of asking
 * @returns {Choice}
 */
export function removeChoice(page, one, warnings) {
  const text = say("host.remove", { name: one.name });
  const ask = () => {
    const request = { player: one.player, keep_chat: false };
    const takeBack = toggle(say("moderation.take_chat_back"), true, (checked) => {
      request.keep_chat = !checked;
    });
    const remove = () => page.send("remove", request);
    const question = sentences(`${text}?`, ...warnings());
    confirmThen(question, say("ask.yes"), remove, isPerson(one) && takeBack);
  };
  return [text, ask];
}
