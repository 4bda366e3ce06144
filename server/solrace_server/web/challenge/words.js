// The sentences that a challenge's page and its rooms share.

import { serverNow } from "../client/greeting.js";
import { cardsIn, GAMES } from "../rules/games.js";
import { defaultSettings } from "../setup/settings.js";
import { dateWithZone } from "../ui/times.js";
import { inALine, roomRules, say } from "../ui/words.js";

/** The rules in one sentence, with nothing about spectators, since there are none. @param {Terms} terms */
export const termsOf = ({ game, rules, undo, deal, difficulty, time_limit }) =>
  roomRules({ ...defaultSettings(), game, rules, undo, deal, difficulty, time_limit });

/** @param {ChallengeKind} kind */
export const kindName = (kind) =>
  say({ challenge: "challenge.title", daily: "daily.title", quick: "quick.title" }[kind]);

/** @param {string} game @param {number} best */
export function scoreLine(game, best) {
  const total = cardsIn(GAMES[game]);
  return best === total ? say("race.solved") : say("web.reached", { best, total });
}

/** @param {number} place @param {number} of @param {boolean} isFinal */
export const placeLine = (place, of, isFinal) =>
  say(isFinal ? "challenge.place" : "challenge.place_so_far", { place, of });

/** A day of UTC, which is the same in every zone. @param {string} day as YYYY-MM-DD @param {Intl.DateTimeFormatOptions} [style] */
export function dayName(day, style = { day: "numeric", month: "long", year: "numeric" }) {
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
  return new Date(day).toLocaleDateString(locale, { ...style, timeZone: "UTC" });
}

/** Whether it is open, and until when. @param {Challenge} challenge @param {boolean} isLate no attempt can start */
export function statusLine({ kind, closed, opens_at, closes_at, finished }, isLate) {
  if (closed) return say("challenge.closed");
  if (kind === "quick") return say(finished ? "quick.awaits_result" : "quick.under_way");
  if (isLate) return say("challenge.closing");
  const isEarly = opens_at && opens_at > serverNow();
  return inALine(
    isEarly && say("challenge.opens_at", { time: dateWithZone(opens_at) }),
    say("challenge.open_until", { time: dateWithZone(closes_at) }),
  );
}

/** Whether a quick race is rated, and if not, why. @param {boolean} rated */
export const ratedLine = (rated) => say(rated ? "quick.rated" : "quick.unrated");
