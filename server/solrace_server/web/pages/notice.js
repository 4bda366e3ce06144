// What stays true of a race, and is said under the table.

import { noUsefulMove } from "../rules/advice.js";
import { isWon } from "../rules/board.js";
import { collectOrder } from "../rules/collect.js";
import { isDeadEnd } from "../rules/legality.js";
import { clockFace, explain, say } from "../words.js";

/** @typedef {{text: string, offers?: string[], grave?: boolean}} Notice `offers` names controls */

/** The searches run once for each board. @type {WeakMap<Board, Notice | null>} */
const known = new WeakMap();

/** Why the client is offline, if it is. @param {import("../link/client.js").Client} client */
export function troubleOf({ trouble, seat, results }) {
  if (!trouble) return "";
  const queue = seat?.pending
    ? `${say("status.queued", { count: seat.pending })}.`
    : seat?.playing && !results && say("web.play_on");
  const isPlain = trouble.reason === "link_lost" && seat?.pending;
  return [!isPlain && explain(trouble), queue, say("notice.reconnecting")]
    .filter(Boolean)
    .join(" ");
}

/** @param {import("./room.js").RoomPage} page @returns {Notice | null} */
export function standingNotice(page) {
  const { client } = page;
  const { room, seat } = client;
  if (client.trouble) return { text: troubleOf(client), grave: true };
  if (room.phase === "countdown" && room.unproven) return { text: say("notice.unproven") };
  if (room.phase !== "racing" || client.isPaused) return null;
  if (room.closes_at)
    return {
      text: say("notice.closing", { time: clockFace(room.closes_at - client.now() + 999) }),
    };
  if (!seat) return client.me && !room.tournament ? { text: say("notice.next_race") } : null;
  if (!seat.playing)
    return page.alone ? null : { text: say(isWon(seat.board) ? "notice.won" : "notice.done") };
  if (!known.has(seat.board)) known.set(seat.board, aboutBoard(seat.game, seat.board));
  return known.get(seat.board) ?? null;
}

/** @param {Game} game @param {Board} board @returns {Notice | null} */
function aboutBoard(game, board) {
  if (collectOrder(board)) return { text: say("race.collectable"), offers: ["collect"] };
  if (!noUsefulMove(game, board)) return null;
  return {
    text: say(isDeadEnd(game, board) ? "race.dead_end" : "race.no_useful_move"),
    offers: ["undo", "restart", "done"],
  };
}
