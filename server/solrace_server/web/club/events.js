// A club's events on its page: the one to play next, and the list of them all.

import { serverNow } from "../client/greeting.js";
import { openChoices } from "../ui/dialogs.js";
import { h, person } from "../ui/dom.js";
import { link } from "../ui/navigation.js";
import { inALine, say } from "../ui/words.js";
import { card, control, controls, manageButton } from "./parts.js";
import { clubPath, organises } from "./routes.js";
import { loadTools } from "./tools-loader.js";
import { eventFacts, eventTime, eventTitle } from "./words.js";

/** @typedef {import("./screen.js").ClubScreen} ClubScreen */

const SOON_MS = 3_600_000;

/** @param {ClubEvent} event */
export const isAhead = ({ stage }) => ["planned", "upcoming", "under_way"].includes(stage);

/** A room whose time has come is still `upcoming` until its race begins. @param {ClubEvent} event */
export const isOn = ({ stage, starts_at }) =>
  stage === "under_way" || (stage === "upcoming" && starts_at <= serverNow());

/** A challenge may be open all week, so a race that is on or about to start goes before it. @param {ClubEvent[]} events */
export function nextOf(events) {
  const ahead = events.filter(isAhead);
  const isPressing = (/** @type {ClubEvent} */ { kind, starts_at }) =>
    kind !== "challenge" && starts_at < serverNow() + SOON_MS;
  return ahead.find(isPressing) ?? ahead[0];
}

/** The button that leads a member to an event's room or challenge. @param {ClubEvent} event */
export function playLink(event, look = "button primary") {
  const { kind, path } = event;
  const early = kind === "challenge" ? "club.to_challenge" : "club.to_room";
  const text = say(isOn(event) ? "club.play" : early);
  return path && link(path, text, { class: look, "data-id": `${look}-${event.event}` });
}

/** @param {ClubScreen} screen @param {ClubPage} club */
export function nextEventCard(screen, club) {
  const event = nextOf(club.events);
  const plan = async () => (await loadTools()).openEventForm(screen, club);
  if (!event)
    return card(
      "next-event",
      say("club.nothing_planned"),
      null,
      organises(club)
        ? controls(control(say("club.new_event"), plan, "primary", "plan"))
        : h("p", { class: "muted" }, say("club.nothing_planned_about")),
    );
  const page = clubPath(club.club, "event", event.event);
  return h(
    "section",
    { class: "panel stack next-event" },
    h(
      "div",
      {},
      h("p", { class: "kicker" }, say(isOn(event) ? "club.now" : "club.next")),
      h("h2", {}, person(eventTitle(event))),
      h("p", { class: "event-time" }, eventTime(event)),
      h("p", { class: "muted" }, eventFacts(event)),
    ),
    controls(
      club.role && playLink(event),
      link(page, say("club.details"), { "data-id": "details" }),
    ),
  );
}

/** Those to come and the past, each under its heading. @param {ClubScreen} screen @param {ClubCard} club @param {ClubEvent[]} events */
export function eventList(screen, club, events) {
  const isToCome = (/** @type {ClubEvent} */ event) =>
    isAhead(event) || (event.stage === "cancelled" && event.starts_at > serverNow());
  /** @param {string} heading @param {ClubEvent[]} some */
  const group = (heading, some) =>
    some.length > 0 &&
    h(
      "div",
      {},
      h("h3", {}, heading),
      h("ul", { class: "listed" }, ...some.map((event) => eventRow(screen, club, event))),
    );
  return [
    group(
      say(events.some(isOn) ? "club.now_and_to_come" : "club.to_come"),
      events.filter(isToCome),
    ),
    group(
      say("club.past"),
      events.filter((event) => !isToCome(event)),
    ),
  ];
}

/** @param {ClubEvent} event */
export function stageBadge({ stage, voided }) {
  const text = say(voided ? "club.voided" : `club.stage_${stage}`);
  return h("span", { class: stage === "under_way" ? "badge ready" : "badge" }, text);
}

/** @param {ClubScreen} screen @param {ClubCard} club @param {ClubEvent} event */
function eventRow(screen, club, event) {
  const { stage, players, voided } = event;
  const page = clubPath(club.club, "event", event.event);
  const isUsual = ["upcoming", "finished"].includes(stage) && !voided;
  const facts = inALine(eventFacts(event), players && say("listing.players", { count: players }));
  return h(
    "li",
    { class: stage },
    h(
      "div",
      {},
      link(page, person(eventTitle(event)), { "data-id": page }),
      " ",
      !isUsual && stageBadge(event),
      h("small", {}, eventTime(event)),
      h("small", {}, facts),
    ),
    club.role && isOn(event) && playLink(event, "play"),
    organises(club) && changeButton(screen, event),
  );
}

/** For an event whose time can still be changed. A result is corrected on the event's own page. @param {ClubScreen} screen @param {ClubEvent} event */
export function changeButton(screen, event) {
  const { kind, stage, starts_at } = event;
  const name = inALine(eventTitle(event), eventTime(event));
  const open = async () => openChoices(name, (await loadTools()).eventChoices(screen, event));
  const isOpen =
    ["planned", "upcoming"].includes(stage) ||
    (stage === "under_way" && kind === "challenge") ||
    (stage === "cancelled" && starts_at > serverNow());
  return isOpen && manageButton(event.event, name, open);
}
