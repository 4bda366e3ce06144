// What can be done with a finished race besides watching it.

import { button, h } from "../dom.js";
import { openDialog } from "../pages/dialogs.js";
import { complaintLine, submitTo } from "../pages/fields.js";
import { playAlone, playWithFriends } from "../pages/launch.js";
import { ranking } from "../pages/results.js";
import { linkField } from "../pages/sharing.js";
import { say } from "../words.js";

/** @param {RaceRecord} record */
export function openGhostRace({ id: ghosts }) {
  const complaint = complaintLine();
  const alone = () => submitTo(complaint, () => playAlone({ ghosts, settings: { countdown: 3 } }));
  const together = () => submitTo(complaint, () => playWithFriends({ ghosts, settings: {} }));
  openDialog(
    say("replay.race_it"),
    h("p", {}, say("web.ghosts_about")),
    h(
      "div",
      { class: "row launch" },
      complaint,
      button(say("web.ghosts_now"), alone, "primary"),
      button(say("web.ghosts_friends"), together),
    ),
  );
}

/** @param {RaceRecord} record */
export function openSharing({ id, game }) {
  const file = {
    class: "button",
    href: `/race/${id}.json`,
    download: `solrace-${game}-${id}.json`,
  };
  openDialog(
    say("web.share"),
    linkField(say("web.replay_link"), `${location.origin}/race/${id}`),
    h("p", { class: "muted small" }, say("web.file_about")),
    h("a", file, say("web.download")),
  );
}

/** @param {RaceRecord} record */
export function openResults({ game, players }) {
  const standings = players.map((run) => ({ ...run, moves: run.moves.length, timeline: [] }));
  openDialog(say("web.results"), ranking({ game, standings })).classList.add("wide");
}
