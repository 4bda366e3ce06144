// What a person can do during a race besides moving cards.

import { isWon } from "../rules/board.js";
import { COLLECT, RESTART, UNDO } from "../rules/notation.js";
import { confirmThen } from "../ui/dialogs.js";
import { TOOL_ICONS } from "../ui/toolbar.js";
import { label, say } from "../ui/words.js";
import { openStandings, racersByPlace } from "../widgets/bars.js";
import { roomControls } from "../widgets/room-controls.js";
import { pauseControls } from "./pausing.js";

/** @typedef {import("../ui/toolbar.js").Control} Control */

/** The rooms in which the player has agreed that hints mark the result. */
const hinted = new WeakSet();

/**
 * @param {RoomContext} page @param {import("../table/table.js").Table} table
 * @param {import("../widgets/chat.js").Chat} chat @returns {(Control | false)[]}
 */
export function controlsOf(page, table, chat) {
  return [
    ...racing(page),
    table.wasteControl(),
    ...pauseControls(page),
    page.client.progress.size > 1 && {
      id: "standings",
      text: say("web.all_players"),
      run: () => openStandings(racersByPlace(page.client)),
    },
    Boolean(page.client.room.tournament) && {
      id: "tournament",
      text: say("tournament.title"),
      run: () => page.openTournament(),
    },
    ...roomControls(page, chat),
  ];
}

/** @param {RoomContext} page @returns {Control[]} */
function racing(page) {
  const { client } = page;
  const { ownBoard } = client;
  if (!ownBoard || !client.racing || client.isPaused || isWon(ownBoard.board)) return [];
  /**
   * Ask first, and act only if the same race is still on when the answer comes.
   * @param {string} what @param {() => void} action
   */
  const confirmed = (what, action) =>
    confirmThen(
      say(`ask.${what}`),
      say(`ask.${what}_yes`),
      () => ownBoard === client.ownBoard && page.attempt(() => client.act(action)),
    );
  const restart = () => {
    ownBoard.line.check(RESTART);
    confirmed("restart", () => ownBoard.play(RESTART));
  };
  const askHint = () => {
    hinted.add(page);
    client.send("hint");
  };
  const hint = () => (hinted.has(page) ? askHint() : confirmed("hint", askHint));
  const undoes = client.room.settings.undo !== "off";
  return [
    {
      id: "undo",
      text: label("do.undo"),
      key: "u",
      icon: undoes ? TOOL_ICONS.undo : undefined,
      run: () => client.act(() => ownBoard.undo()),
      idle: !ownBoard.line.allows(UNDO),
    },
    {
      id: "redo",
      text: label("do.redo"),
      key: "y",
      icon: undoes ? TOOL_ICONS.redo : undefined,
      run: () => client.act(() => ownBoard.redo()),
      idle: !ownBoard.canRedo,
    },
    {
      id: "collect",
      text: label("do.collect"),
      key: "x",
      run: () => client.act(() => ownBoard.play(COLLECT)),
    },
    {
      id: "restart",
      text: label("do.restart"),
      key: "n",
      run: restart,
      idle: !ownBoard.line.allows(RESTART),
    },
    ...(client.access.hints
      ? [{ id: "hint", text: label("do.hint"), key: "!", icon: TOOL_ICONS.hint, run: hint }]
      : []),
    {
      id: "done",
      text: label("do.done"),
      key: "o",
      icon: TOOL_ICONS.done,
      run: () => confirmed("done", () => ownBoard.stop()),
    },
  ];
}
