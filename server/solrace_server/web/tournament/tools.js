// The organiser's tools. The hall shows them as buttons, and the table and the wall as a menu.

import { h } from "../dom.js";
import { confirmThen, openChoices, openDialog } from "../pages/dialogs.js";
import { complaintLine, form, labelled, submitTo } from "../pages/fields.js";
import { duration, label, say } from "../words.js";
import { openPlan } from "./form.js";
import { openLinks } from "./links.js";
import { openPeople } from "./people.js";
import { openRoster } from "./roster.js";

const EXTRA_MINUTES = [1, 2, 5, 10, 15, 30];
const ANNOUNCEMENT_LENGTH = 500;

/** @typedef {import("../pages/room.js").RoomPage} RoomPage */
/** @typedef {[text: string, run: () => unknown, kind: string]} Tool */

/** Those that can be used now. @param {RoomPage} page @returns {Tool[]} */
export function toolsOf(page) {
  const { client } = page;
  const { room, isPaused, isInRound } = client;
  if (!room.tournament) return [];
  const { status, round, closed, late_entry, next_at, problem, link } = room.tournament;
  const [signup, running] = [status === "signup", status === "running"];
  const between = room.phase === "lobby" || room.phase === "finished";
  const voided = between && running ? round - 1 : round;
  /** @param {string} request @param {string} tool */
  const confirmed = (request, tool) => () => {
    const [question, yes] = [`organiser.ask_${tool}`, `organiser.${tool}`].map((key) =>
      say(key, { round: voided }),
    );
    confirmThen(question, yes, () => page.send(request));
  };
  const start = () => page.send("start");
  /** @type {[unknown, string, () => unknown, unknown?][]} */
  const tools = [
    [room.random_offered, "do.deal_random", () => page.send("deal_random"), true],
    [signup, "organiser.start", start, !problem],
    [running && between && !problem, "organiser.next_round", start, !isPaused && !next_at],
    [
      running,
      isPaused ? "organiser.resume" : "organiser.pause",
      () => page.send("pause", { paused: !isPaused }),
      isPaused,
    ],
    [room.phase === "racing" || next_at, "organiser.add_time", () => openAddTime(page)],
    [!isInRound && (signup || (closed && late_entry)), "organiser.roster", () => openRoster(page)],
    [!isInRound && closed && status !== "over", "organiser.links", () => openLinks(page)],
    [true, "organiser.announce", () => openAnnounce(page)],
    [true, "organiser.people", () => openPeople(page)],
    [signup, "do.settings", () => openPlan(page)],
    [room.phase === "racing", "organiser.end_round", confirmed("end", "end_round")],
    [!signup && voided > 0, "organiser.void", confirmed("void", "void")],
    [running && between, "organiser.conclude", confirmed("conclude", "conclude")],
    [link, "web.new_tournament", () => openPlan(page)],
  ];
  return tools
    .filter(([usable]) => usable)
    .map(([, key, run, urged]) => [label(key, { round: voided }), run, urged ? "primary" : ""]);
}

/** @param {RoomPage} page */
export function openTools(page) {
  openChoices(
    say("organiser.title"),
    toolsOf(page).map(([text, run]) => [text, run]),
  );
}

/** @param {RoomPage} page */
function openAddTime(page) {
  openChoices(
    say("organiser.add_time"),
    EXTRA_MINUTES.map((minutes) => [
      `+${duration(minutes * 60)}`,
      () => page.send("add_time", { seconds: minutes * 60 }),
    ]),
  );
}

/** @param {RoomPage} page */
function openAnnounce(page) {
  const input = h("input", { required: true, maxlength: ANNOUNCEMENT_LENGTH, autocomplete: "off" });
  const complaint = complaintLine();
  const announce = async () => {
    await page.client.ask("announce", { text: input.value });
    dialog.close();
  };
  const dialog = openDialog(
    say("organiser.announce"),
    form(
      "stack",
      () => submitTo(complaint, announce),
      labelled(say("web.announce_about"), input),
      complaint,
      h("button", { class: "primary" }, say("web.send")),
    ),
  );
}
