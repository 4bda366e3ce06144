// The fields that say when an event is: now, at one time, or on certain days of the week.

import { deadlineField } from "../challenge/deadline.js";
import { serverNow } from "../client/greeting.js";
import { Refusal } from "../rules/refusal.js";
import { asLocalInput } from "../setup/local-time.js";
import { h, put } from "../ui/dom.js";
import { choice, labelled, toggle } from "../ui/fields.js";
import { say } from "../ui/words.js";

const USUAL_HOUR = 19;
const WEEKS_APART = [1, 2, 3, 4, 5, 6, 7, 8];
const MOST_OPEN_DAYS = 28;
const A_MONDAY = Date.UTC(2024, 0, 1);
const DAY_MS = 86_400_000;

const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

export const zoneNote = () =>
  h("p", { class: "muted small" }, say("club.in_your_zone", { zone: ownZone() }));

/** A date and time in the reader's zone. @param {string} caption @param {number | null} at */
export function momentField(caption, at) {
  const shown = at === null ? "" : asLocalInput(at);
  const input = h("input", { type: "datetime-local", value: shown, required: true });
  /** The field drops seconds, so an untouched one gives back what it was given. */
  const chosen = () => (input.value === shown ? at : new Date(input.value).getTime() || null);
  return { element: labelled(caption, input), input, chosen };
}

/** This evening, or tomorrow's if this one has begun. */
function nextEvening() {
  const evening = new Date(serverNow());
  evening.setHours(USUAL_HOUR, 0, 0, 0);
  if (evening.getTime() <= serverNow()) evening.setDate(evening.getDate() + 1);
  return evening.getTime();
}

export function timingFields() {
  const element = h("div", { class: "stack timing" });
  const fields = h("div", { class: "stack" });
  const start = momentField(say("club.starts"), nextEvening());
  const startsAt = () => (way === "once" ? start.chosen() : null);
  const recurrence = recurrenceFields();
  let way = "once";
  let isChallenge = false;
  const deadline = deadlineField(say("challenge.open_for"), () => startsAt() ?? serverNow());
  start.input.oninput = deadline.followStart;

  function drawFields() {
    deadline.followStart();
    if (way === "weekly") put(fields, ...recurrence.fields(isChallenge));
    else
      put(
        fields,
        ...(way === "once" ? [start.element, zoneNote()] : []),
        isChallenge && deadline.element,
      );
    fields.hidden = !fields.hasChildNodes();
  }

  /** Show the fields that this kind of event has. @param {EventKind} kind */
  function fit(kind) {
    isChallenge = kind === "challenge";
    /** @type {[string, string][]} */
    const ways = [
      ["now", say(kind === "tournament" ? "club.when_told" : "club.when_now")],
      ["once", say("club.when_once")],
      ["weekly", say("club.when_weekly")],
    ];
    const which = choice(say("club.when"), ways, way, (chosen) => {
      way = chosen;
      drawFields();
    });
    put(element, which, fields);
    drawFields();
  }

  /** As the routes for an event and for a series take it. It may throw a `Refusal`. */
  const chosen = () =>
    way === "weekly"
      ? { when: recurrence.chosen() }
      : {
          zone: ownZone(),
          starts_at: startsAt(),
          closes_at: isChallenge ? deadline.chosen() : null,
        };

  return { element, fit, chosen };
}

function recurrenceFields() {
  const weekdays = new Set([(new Date(nextEvening()).getDay() + 6) % 7]);
  const when = { zone: ownZone(), every_weeks: 1 };
  const time = h("input", { type: "time", value: `${USUAL_HOUR}:00`, required: true });
  const openDays = h("input", {
    type: "number",
    min: 1,
    max: MOST_OPEN_DAYS,
    value: 7,
    required: true,
  });
  const dayName = new Intl.DateTimeFormat(document.documentElement.lang, {
    weekday: "short",
    timeZone: "UTC",
  });
  const days = h(
    "fieldset",
    { class: "ticks weekdays" },
    h("legend", {}, say("club.weekdays")),
    ...Array.from({ length: 7 }, (_, day) =>
      toggle(dayName.format(A_MONDAY + day * DAY_MS), weekdays.has(day), (isOn) =>
        isOn ? weekdays.add(day) : weekdays.delete(day),
      ),
    ),
  );
  /** @type {[string, string][]} */
  const zones = [...new Set([when.zone, "UTC", ...Intl.supportedValuesOf("timeZone")])]
    .sort()
    .map((zone) => [zone, zone.replaceAll("_", " ")]);
  /** @type {[number, string][]} */
  const gaps = WEEKS_APART.map((count) => [
    count,
    say(count > 1 ? "club.every_weeks" : "club.every_week", { count }),
  ]);
  const always = [
    labelled(say("club.time"), time),
    choice(say("club.zone"), zones, when.zone, (zone) => Object.assign(when, { zone })),
    choice(say("club.repeats"), gaps, 1, (every_weeks) => Object.assign(when, { every_weeks })),
  ];

  /** @param {boolean} isChallenge */
  const fields = (isChallenge) => [
    days,
    h(
      "div",
      { class: "pairs" },
      ...always,
      isChallenge && labelled(say("club.days_open"), openDays),
    ),
    h("p", { class: "muted small" }, say("club.recurring_about")),
  ];

  function chosen() {
    if (!weekdays.size) throw new Refusal("other", { message: say("club.choose_a_day") });
    const open_days = openDays.isConnected ? openDays.valueAsNumber : undefined;
    return { ...when, weekdays: [...weekdays].sort(), time: time.value, open_days };
  }

  return { fields, chosen };
}
