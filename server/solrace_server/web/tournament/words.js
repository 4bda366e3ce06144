// Points, tiebreaks, lengths and log entries as text.

import { clockFace, dateWithZone, isToday, timeOfDay } from "../ui/times.js";
import { canSay, chatPace, duration, say } from "../ui/words.js";

/** @param {Plan} plan */
export const titleOf = (plan) => plan.title || say("tournament.title");

/** @param {number} points */
export const pointsText = (points) =>
  points % 1 === 0.5
    ? `${Math.floor(points) || ""}½`
    : points.toLocaleString(document.documentElement.lang);

/** @param {string} tiebreak @param {number} value */
export const tiebreakText = (tiebreak, value) =>
  tiebreak === "time"
    ? `${clockFace(value)}.${`${value % 1000}`.padStart(3, "0")}`
    : pointsText(value);

/** In whole minutes, and hours if there are any. @param {number} milliseconds */
export function lengthText(milliseconds) {
  const minutes = Math.ceil(milliseconds / 60_000);
  const hours = minutes >= 60 && say("time.hours", { count: Math.floor(minutes / 60) });
  return [hours, minutes % 60 > 0 && duration((minutes % 60) * 60)].filter(Boolean).join(" ");
}

/** @param {LogEntry} entry */
export function entryText({ action, round, whom = "", text = "", seconds = 0 }) {
  if (action === "slow_chat") return chatPace(seconds);
  const key = `log.${action}`;
  return canSay(key) ? say(key, { round, whom, text, time: duration(seconds) }) : action;
}

/** A time by which something is over, so rounded up. @param {number} at */
export const latestTime = (at) => (isToday(at) ? timeOfDay : dateWithZone)(at + 59_999);
