// What an organiser can do to an event, to one of its placings, and to a series.

import { api } from "../client/api.js";
import { serverNow } from "../client/greeting.js";
import { asLocalInput } from "../setup/local-time.js";
import { openChoices, openForm } from "../ui/dialogs.js";
import { say } from "../ui/words.js";
import { askFirst } from "./screen.js";
import { momentField, zoneNote } from "./timing-fields.js";
import { eventTitle } from "./words.js";

/** @typedef {import("./screen.js").ClubScreen} ClubScreen */
/** @typedef {import("../ui/dialogs.js").Choice} Choice */

/** @param {ClubScreen} screen @param {ClubEvent} event @param {object} change */
const changeEvent = (screen, { event }, change) =>
  screen.change("PATCH", `/events/${event}`, change);

/** @param {ClubScreen} screen @param {ClubEvent} event @returns {Choice[]} */
export function eventChoices(screen, event) {
  /** @param {string} text @param {object} change @returns {Choice} */
  const atOnce = (text, change) => [
    text,
    () => screen.attempt(() => changeEvent(screen, event, change)),
  ];
  /** @param {string} text @param {string} consequence @param {object} change @returns {Choice} */
  const asking = (text, consequence, change) => [
    text,
    () => askFirst(text, consequence, () => changeEvent(screen, event, change)),
  ];
  switch (event.stage) {
    case "planned":
    case "upcoming":
      return [
        [say("club.move"), () => openMove(screen, event)],
        asking(say(event.series ? "club.skip" : "club.cancel"), say("club.cancel_about"), {
          cancelled: true,
        }),
      ];
    case "under_way":
      return event.kind === "challenge"
        ? [
            [say("club.change_deadline"), () => openDeadline(screen, event)],
            [say("club.close_early"), () => openClosing(screen, event)],
          ]
        : [];
    case "cancelled":
      return event.starts_at > serverNow()
        ? [atOnce(say("club.restore"), { cancelled: false })]
        : [];
    case "finished":
      return [
        event.voided
          ? atOnce(say("club.unvoid"), { voided: false })
          : asking(say("club.void"), say("club.void_about"), { voided: true }),
      ];
    default:
      return [];
  }
}

/** A challenge stays open for as long as before, unless its end is changed too. @param {ClubScreen} screen @param {ClubEvent} event */
function openMove(screen, event) {
  const start = momentField(say("club.starts"), event.starts_at);
  const end =
    event.kind === "challenge" ? momentField(say("club.closes"), event.ends_at) : undefined;
  start.input.oninput = () => {
    const at = start.chosen();
    if (end && at) end.input.value = asLocalInput(at + event.ends_at - event.starts_at);
  };
  const move = () =>
    changeEvent(screen, event, { starts_at: start.chosen(), closes_at: end?.chosen() });
  openForm(say("club.move"), say("form.save"), move, start.element, end?.element, zoneNote());
}

/** @param {ClubScreen} screen @param {ClubEvent} event */
function openDeadline(screen, event) {
  const end = momentField(say("club.closes"), event.ends_at);
  const save = () => changeEvent(screen, event, { closes_at: end.chosen() });
  openForm(say("club.change_deadline"), say("form.save"), save, end.element, zoneNote());
}

/** @param {ClubScreen} screen @param {ClubEvent} event */
function openClosing(screen, { path }) {
  const challenge = path?.split("/").at(-1);
  askFirst(say("club.close_early"), say("club.close_early_about"), async () => {
    await api("POST", `/api/challenges/${challenge}/close`, {});
    await screen.refresh();
  });
}

/** @param {ClubScreen} screen @param {EventPage} event @param {Placing} placing */
export function openPlacing(screen, event, { player, name }) {
  const others = event.struck.filter((one) => one !== player);
  const isStruck = others.length < event.struck.length;
  const key = isStruck ? "club.unstrike" : "club.strike";
  const struck = isStruck ? others : [...others, player];
  askFirst(say(key), say(`${key}_about`, { name }), () => changeEvent(screen, event, { struck }));
}

/** @param {ClubScreen} screen @param {ClubSeries} series */
export function openSeriesChoices(screen, series) {
  const route = `/series/${series.series}`;
  const paused = !series.paused;
  const end = () =>
    askFirst(say("club.end_series"), say("club.end_series_about"), () =>
      screen.change("DELETE", route),
    );
  openChoices(eventTitle(series), [
    [
      say(paused ? "club.pause" : "club.resume"),
      () => screen.attempt(() => screen.change("PATCH", route, { paused })),
    ],
    [say("club.end_series"), end],
  ]);
}
