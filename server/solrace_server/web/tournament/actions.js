// What a player or a spectator can do now in a tournament's view, and the buttons for it.

import { resultsBody } from "../results/summary.js";
import { confirmThen, openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { say, sayForFormat } from "../ui/words.js";

/** @typedef {import("../ui/dialogs.js").Choice} Choice */

/** Drop the entries whose condition was false. @param {unknown[]} choices */
export const available = (choices) => /** @type {Choice[]} */ (choices.filter(Boolean));

/** @param {string} key @param {() => unknown} run @param {string} [kind] @returns {Choice} */
export const action = (key, run, kind) => [say(key), run, kind];

/** @param {Choice} choice */
export const actionButton = ([text, run, kind]) =>
  h("button", { type: "button", class: kind, "data-id": text, onclick: run }, text);

/** @param {RoomContext} page @param {TournamentState} state @param {import("./results.js").TournamentResults} results */
export function actionsOf(page, state, results) {
  const { client } = page;
  const { me, room } = client;
  const openResults = () => {
    const body = client.results ? resultsBody(page, client.results) : [];
    openDialog(say("web.round_results"), ...body).classList.add("wide");
  };
  const isOn = room.phase === "racing" && !client.isPaused;
  return available([
    isOn && action("web.watch_round", () => page.show("wall")),
    client.results && action("web.round_results", openResults),
    state.status !== "over" &&
      (me && !client.isWatching ? seated(page, state, results) : unseated(page, state)),
  ]);
}

/** @param {RoomContext} page @param {TournamentState} state */
function unseated(page, { status, closed, late_entry }) {
  const { me, code, isOrganiser } = page.client;
  const sit = () => page.takeSeat(true);
  if (me) return action("web.play_here", sit, "primary");
  const isOpen = code && !closed && (status === "signup" || late_entry);
  return isOpen && action("tournament.enter", sit, isOrganiser ? "link" : "primary");
}

/** @param {RoomContext} page @param {TournamentState} state @param {import("./results.js").TournamentResults} results */
function seated(page, { status, closed, late_entry }, results) {
  const { me, player, room } = page.client;
  if (status === "signup" && results.plan.check_in) {
    const ready = !me?.ready;
    const send = () => page.send("ready", { ready });
    return ready
      ? action("tournament.check_in", send, "primary")
      : action("tournament.check_out", send, "link");
  }
  if (status === "signup")
    return !closed && action("tournament.withdraw", () => page.takeSeat(false), "link");

  const mine = results.byPlayer.get(player);
  const enter = () => page.send("withdraw", { withdrawn: false });
  const withdraw = () =>
    confirmThen(
      sayForFormat("tournament.ask_withdraw", room.settings),
      say("tournament.withdraw"),
      () => page.send("withdraw"),
    );
  if (!mine) return late_entry && action("tournament.enter", enter, "primary");
  if (mine.out === "withdrawn") return action("tournament.come_back", enter, "primary");
  return !mine.out && action("tournament.withdraw", withdraw, "link");
}
