// The notice under the table: a dead end, a lost connection, or whom the race waits for.

import { noUsefulMove } from "../rules/advice.js";
import { isWon } from "../rules/board.js";
import { collectOrder } from "../rules/collect.js";
import { isPerson } from "../rules/games.js";
import { isDeadEnd } from "../rules/legality.js";
import { waitingLine } from "../ui/names.js";
import { clockFace } from "../ui/times.js";
import { explain, say, sentences } from "../ui/words.js";

/** @typedef {{text: string, offers?: string[], isOffline?: boolean}} Notice `offers` names controls */

/** The searches run once for each board. @type {WeakMap<Board, Notice | null>} */
const known = new WeakMap();

/** Why the client is offline, if it is. @param {import("../client/client.js").Client} client */
export function offlineText(client) {
  const { offlineCause, ownBoard, results } = client;
  if (!offlineCause) return "";
  const queue = ownBoard?.pending
    ? `${say("status.queued", { count: ownBoard.pending })}.`
    : ownBoard?.playing && !results && !client.isPaused && say("web.play_on");
  const isPlain = offlineCause.reason === "link_lost" && ownBoard?.pending;
  return sentences(!isPlain && explain(offlineCause), queue, say("notice.reconnecting"));
}

/** @param {RoomContext} page @param {string} [hint] for the board as it lies @returns {Notice | null} */
export function currentNotice(page, hint) {
  const { client } = page;
  const board = boardNotice(client);
  const own = hint ? { text: hint, offers: board?.offers } : board;
  if (client.offlineCause) {
    const text = sentences(own?.text ?? unsentEnd(client), offlineText(client));
    return { text, offers: own?.offers, isOffline: true };
  }
  const text = aboutRace(page);
  return own || text ? { text: sentences(own?.text, text), offers: own?.offers } : null;
}

/**
 * A player who ends their game offline has no answer from the server to confirm it.
 * @param {import("../client/client.js").Client} client
 */
function unsentEnd({ room, ownBoard, progress, player }) {
  if (room.phase !== "racing" || !ownBoard || ownBoard.playing || progress.get(player)?.done)
    return "";
  return say(isWon(ownBoard.board) ? "web.won_offline" : "web.done_offline");
}

/** @param {RoomContext} page */
function aboutRace(page) {
  const { client, alone } = page;
  const { room, ownBoard, progress } = client;
  if (room.phase === "countdown" && room.unproven) return say("notice.unproven");
  if (room.phase !== "racing" || client.isPaused) return "";
  const closing =
    room.closes_at &&
    say("notice.closing", { time: clockFace(room.closes_at - client.now() + 999) });
  if (room.tournament) return sentences(page.roundNotice(), closing);
  if (closing) return closing;
  const field = [...progress.values()];
  const awaited = field.filter((row) => isPerson(row) && !row.done && !row.state);
  if (!awaited.length && field.some((row) => row.bot)) return say("notice.bots_finishing");
  if (!ownBoard) return client.me ? say("notice.next_race") : "";
  if (ownBoard.playing || alone) return "";
  const others = awaited.filter((row) => row.player !== client.player);
  return sentences(
    say(isWon(ownBoard.board) ? "notice.won" : "notice.done"),
    waitingLine(others, field),
  );
}

/** @param {import("../client/client.js").Client} client */
function boardNotice({ ownBoard, racing, isPaused }) {
  if (!ownBoard || !racing || isPaused) return null;
  if (!known.has(ownBoard.board))
    known.set(ownBoard.board, aboutBoard(ownBoard.game, ownBoard.board));
  return known.get(ownBoard.board);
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
