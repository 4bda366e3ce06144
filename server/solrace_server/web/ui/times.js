// Clock faces, dates and times of day, in the reader's language and zone.

/** @param {number} milliseconds */
export function clockFace(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts
    .slice(parts[0] ? 0 : 1)
    .map((part, index) => String(part).padStart(index ? 2 : 1, "0"))
    .join(":");
}

/** To a tenth of a second, as results are given. @param {number} milliseconds */
export const splitTime = (milliseconds) =>
  `${clockFace(milliseconds)}.${Math.floor(milliseconds / 100) % 10}`;

/** @param {number} at @param {Intl.DateTimeFormatOptions} style */
export function inLocalStyle(at, style) {
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
  return new Date(at).toLocaleString(locale, style);
}

/** @param {number} at */
export const dateAndTime = (at) => inLocalStyle(at, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} at */
export const dateOnly = (at) => inLocalStyle(at, { dateStyle: "medium" });

/** @param {number} at */
export const isToday = (at) => new Date(at).toDateString() === new Date().toDateString();

/** With its date, unless that is today. @param {number} at */
export const timeOfDay = (at) =>
  isToday(at) ? inLocalStyle(at, { timeStyle: "short" }) : dateAndTime(at);

/** A date and time with its zone, since people pass it on to friends in other zones. @param {number} at */
export const dateWithZone = (at) =>
  inLocalStyle(at, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });

/** A longer wait is given as a date, and not counted down. */
export const LONGEST_COUNTDOWN_MS = 3_600_000;
