// The organiser's tools. The tournament's view shows them as buttons, and a race as a menu.

import { roomChoices } from "../host/moderating.js";
import { ratingWarning } from "../host/tools.js";
import { openRoster } from "../roster/dialog.js";
import { openLinks } from "../roster/personal-links.js";
import { action, available } from "../tournament/actions.js";
import { confirmThen, openChoices, openForm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { labelled } from "../ui/fields.js";
import { duration, label, say, sentences } from "../ui/words.js";
import { openPeople } from "./people.js";
import { openPlan } from "./plan-form.js";

export { openPerson } from "./people.js";

const EXTRA_MINUTES = [1, 2, 5, 10, 15, 30];
const ANNOUNCEMENT_LENGTH = 500;

/** The tools that can be used now. @param {RoomContext} page */
export function toolsOf(page) {
  const { room, access } = page.client;
  if (!room.tournament) return [];
  const { status, closed, late_entry, link } = room.tournament;
  const signup = status === "signup";
  const isEmpty = !room.players.length;
  const mayIssue = access.delegates && status !== "over" && !room.club;
  return available([
    ...clockTools(page, room.tournament),
    mayIssue &&
      (signup || (closed && late_entry)) &&
      action("organiser.roster", () => openRoster(page), isEmpty ? "primary" : ""),
    mayIssue && closed && action("organiser.links", () => openLinks(page)),
    action("organiser.announce", () => openAnnounce(page)),
    action("organiser.people", () => openPeople(page)),
    ...roomChoices(page),
    signup && action("web.change_plan", () => openPlan(page)),
    ...irreversibleTools(page, room.tournament),
    link && !room.club && action("web.new_tournament", () => openPlan(page)),
  ]);
}

/** @param {RoomContext} page */
export function openTools(page) {
  openChoices(say("organiser.title"), toolsOf(page));
}

/** @param {RoomContext} page @param {TournamentState} state */
function clockTools(page, { status, next_at, problem }) {
  const { room, isPaused, isBetweenRaces } = page.client;
  const start = () => page.send("start");
  const pause = () => page.send("pause", { paused: !isPaused });
  const dealRandom = () => page.send("deal_random");
  const running = status === "running";
  return [
    room.random_offered && [label("do.deal_random"), dealRandom, "primary"],
    status === "signup" && action("organiser.start", start, problem ? "" : "primary"),
    running &&
      isBetweenRaces &&
      !problem &&
      action("organiser.next_round", start, next_at || isPaused ? "" : "primary"),
    running &&
      (isPaused ? action("organiser.resume", pause, "primary") : action("organiser.pause", pause)),
    (room.phase === "racing" || next_at) && action("organiser.add_time", () => openAddTime(page)),
  ];
}

/** These can't be taken back, so they ask first. @param {RoomContext} page @param {TournamentState} state */
function irreversibleTools(page, state) {
  const { room, isBetweenRaces } = page.client;
  const inBreak = state.status === "running" && isBetweenRaces;
  const round = inBreak ? state.round - 1 : state.round;
  /** @param {string} request @param {string} name */
  const tool = (request, name) => {
    const text = say(`organiser.${name}`, { round });
    const ask = () => {
      const asked = page.client.room;
      const race = { end: asked.race, void: asked.tournament?.void_race }[request];
      // The question stays open when a round begins or ends, and must not hit the next one.
      const send = () => {
        const now = page.client.room;
        if (now.phase === asked.phase && now.race === asked.race) page.send(request, { race });
        else page.tell(say("organiser.moved_on"));
      };
      const warning = request === "end" && ratingWarning(page.client);
      confirmThen(sentences(say(`organiser.ask_${name}`, { round }), warning), text, send);
    };
    return [text, ask, "danger"];
  };
  return [
    room.phase === "racing" && tool("end", "end_round"),
    state.status !== "signup" && round > 0 && tool("void", "void"),
    inBreak && tool("conclude", "conclude"),
  ];
}

/** @param {RoomContext} page */
function openAddTime(page) {
  openChoices(
    say("organiser.add_time"),
    EXTRA_MINUTES.map((minutes) => [
      `+${duration(minutes * 60)}`,
      () => page.send("add_time", { seconds: minutes * 60 }),
    ]),
  );
}

/** @param {RoomContext} page */
function openAnnounce(page) {
  const input = h("input", { required: true, maxlength: ANNOUNCEMENT_LENGTH, autocomplete: "off" });
  const announce = () => page.client.ask("announce", { text: input.value });
  const field = labelled(say("web.announce_about"), input);
  openForm(say("organiser.announce"), say("web.send"), announce, field);
}
