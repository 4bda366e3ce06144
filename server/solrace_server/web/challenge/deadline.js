// The field in which a deadline is chosen: so long after some moment, or at a date and time.

import { asLocalInput } from "../setup/local-time.js";
import { h, setText } from "../ui/dom.js";
import { choice, labelled } from "../ui/fields.js";
import { dateWithZone } from "../ui/times.js";
import { say } from "../ui/words.js";

const HOUR_MS = 3_600_000;
const HOURS = [1, 3, 12, 24, 3 * 24, 7 * 24, 14 * 24];
const USUAL_HOURS = 24;
const AT_A_TIME = 0;
/** The server keeps a challenge open for this long at most, counted from when it was made. */
const LONGEST_MS = 31 * 24 * HOUR_MS;

/** @param {number} hours */
const lengthOf = (hours) =>
  hours < 24
    ? say("challenge.hours", { count: hours })
    : say("challenge.days", { count: hours / 24 });

/**
 * @param {string} caption @param {() => number} start the moment from which a length is counted
 * @param {number} createdAt when the challenge was made
 */
export function deadlineField(caption, start, createdAt = start()) {
  const lengths = HOURS.filter((option) => start() + option * HOUR_MS <= createdAt + LONGEST_MS);
  let hours = lengths.filter((option) => option <= USUAL_HOURS).at(-1) ?? AT_A_TIME;
  const outcome = h("p", { class: "muted small" });
  const time = h("input", { type: "datetime-local", required: true, oninput: () => show() });
  const timeField = labelled(say("challenge.date_and_time"), time);
  const chosen = () =>
    hours === AT_A_TIME ? new Date(time.value).getTime() : Math.round(start() + hours * HOUR_MS);

  function show() {
    timeField.hidden = time.disabled = hours !== AT_A_TIME;
    setText(outcome, chosen() ? say("challenge.open_until", { time: dateWithZone(chosen()) }) : "");
  }

  /** @type {[number, string][]} */
  const options = lengths.map((option) => [option, lengthOf(option)]);
  options.push([AT_A_TIME, say("challenge.until_a_time")]);
  const length = choice(caption, options, hours, (value) => {
    if (value === AT_A_TIME) time.value ||= asLocalInput(chosen());
    hours = value;
    show();
  });
  if (hours === AT_A_TIME) time.value = asLocalInput(start());
  show();
  const element = h("div", { class: "stack close-set" }, length, timeField, outcome);
  return { element, chosen, followStart: show };
}
