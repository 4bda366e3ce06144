// Asking for a quick race, and the wait for a rival.

import { api } from "../client/api.js";
import { ensurePlayer } from "../client/greeting.js";
import { enterRoom } from "../setup/create-room.js";
import { openDialog } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { alertLine, submitTo } from "../ui/fields.js";
import { inALine, say } from "../ui/words.js";

/**
 * The searches under way, by game. The server refuses a second one, so someone who closes the
 * dialog and opens it again goes on waiting for the first.
 * @type {Map<string, Promise<{room: string, challenge: string | null}>>}
 */
const searches = new Map();

/** @param {string} game */
function search(game) {
  const found =
    searches.get(game) ??
    ensurePlayer()
      .then(() => api("POST", "/api/quick", { game }))
      .finally(() => searches.delete(game));
  searches.set(game, found);
  return found;
}

/** Find a rival, and open the race's room unless the player has closed the dialog. @param {string} game */
export function openQuickRace(game) {
  const errorLine = alertLine();
  const wait = h(
    "div",
    { class: "stack" },
    h("p", { role: "status" }, say("quick.looking")),
    h("progress", { class: "searching", "aria-label": say("quick.looking") }),
    h("p", { class: "muted small" }, say("quick.about")),
  );
  const look = async () => {
    [wait.hidden, retry.hidden] = [false, true];
    await submitTo(errorLine, async () => {
      const { room, challenge } = await search(game);
      if (dialog.open) enterRoom(room, challenge);
    });
    [wait.hidden, retry.hidden] = [true, false];
  };
  const retry = button(say("web.try_again"), look, "primary");
  const title = inALine(say("quick.title"), say(`game.${game}`));
  const dialog = openDialog(title, wait, errorLine, retry);
  look();
}
