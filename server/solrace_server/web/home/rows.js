// The front page's rows for an unfinished game, a challenge and a daily deal.

import { rememberVisit, tabPlayer, visitTo } from "../client/storage.js";
import { cardsIn, GAMES } from "../rules/games.js";
import { h } from "../ui/dom.js";
import { link } from "../ui/navigation.js";
import { dateOnly, timeOfDay } from "../ui/times.js";
import { inALine, say, signed } from "../ui/words.js";

/**
 * The whole row is one link, which ends in what pressing it does.
 * @param {string} path @param {string} game @param {unknown[]} lines @param {string} action
 */
function rowLink(path, game, lines, action) {
  const facts = lines.filter(Boolean).map((line) => h("small", {}, String(line)));
  const text = h("div", {}, h("strong", {}, say(`game.${game}`)), ...facts);
  const element = link(path, text, { class: "entry", "data-id": path });
  element.append(h("span", {}, say(`home.do_${action}`)));
  return element;
}

/** @param {UnfinishedGame} unfinished */
export function gameRow({ room, game, began_at }) {
  const began = say("home.began", { time: timeOfDay(began_at) });
  const element = rowLink(`/r/${room}`, game, [began], "resume");
  // Only the device that began the game knows that its room needs no chat and no invitation.
  const remember = () => visitTo(room).plays || rememberVisit(room, { alone: true, plays: true });
  element.addEventListener("click", remember, true);
  return h("li", {}, element);
}

/** @param {ChallengeSummary} summary @param {import("../ui/dom.js").Child} dismissButton */
export function challengeRow(summary, dismissButton) {
  const { challenge, settings, kind, closed, opens_at, closes_at, own } = summary;
  const isEarly = own?.refusal === "challenge_not_open";
  const hasDeadline = !closed && kind === "challenge";
  const lines = [
    originOf(summary),
    isEarly ? say("home.opens", { time: timeOfDay(opens_at ?? 0) }) : standingOf(summary),
    own?.rating && ratingLine(own.rating),
    hasDeadline && own?.stage !== "playing" && say("home.until", { time: timeOfDay(closes_at) }),
  ];
  const path = `/challenge/${challenge}`;
  return h("li", {}, rowLink(path, settings.game, lines, actionOf(summary)), dismissButton);
}

/** @param {ChallengeSummary} summary */
export function dailyRow(summary) {
  const { game } = summary.settings;
  const streak = summary.own?.streak ?? 0;
  const lines = [standingOf(summary), streak > 1 && say("home.streak", { count: streak })];
  return h("li", {}, rowLink(`/daily/${game}`, game, lines, actionOf(summary)));
}

/** @param {ChallengeSummary} summary */
export const titleOf = (summary) =>
  inALine(say(`game.${summary.settings.game}`), originOf(summary));

/** @param {ChallengeSummary} summary */
function originOf({ kind, maker, day, settings, club }) {
  if (club) return inALine(club.name, club.title);
  if (kind === "quick") return say("home.quick");
  // A time with no zone is read as local, so the date is the same day everywhere.
  if (day) return say("home.daily_of", { day: dateOnly(Date.parse(`${day}T12:00`)) });
  const isOwn = maker?.player === tabPlayer()?.player;
  const origin = isOwn ? say("home.own") : say("home.from", { name: maker?.name ?? "" });
  return inALine(origin, settings.rated && say("rules.rated"));
}

/** The viewer's result, or how many have played. @param {ChallengeSummary} summary */
function standingOf({ kind, closed, finished, own, settings }) {
  if (own?.stage === "playing") return say("home.clock_runs");
  if (own?.stage !== "finished") {
    if (finished) return say("home.played", { count: finished });
    return say(closed ? "home.nobody_played" : "home.be_first");
  }
  const { best, rank } = own;
  const cards = `${best}/${cardsIn(GAMES[settings.game])}`;
  if (finished < 2 && !closed)
    return inALine(cards, say(kind === "quick" ? "home.pace_set" : "home.only_you"));
  const place = say(closed ? "home.place" : "home.place_so_far", {
    place: rank ?? 0,
    of: finished,
  });
  return inALine(cards, place);
}

/** @param {{before: number, after: number}} change */
const ratingLine = ({ before, after }) =>
  say("home.rating", { after, change: signed(after - before) });

/** @param {ChallengeSummary} summary */
function actionOf({ closed, own }) {
  if (own?.stage === "playing") return "resume";
  return closed || own?.stage === "finished" || own?.refusal ? "open" : "play";
}
