// A club, its events, series and seasons as text.

import { dateOnly, dateWithZone } from "../ui/times.js";
import { inALine, say, sentences } from "../ui/words.js";

/** @param {ClubCard} club */
export const clubFacts = ({ visibility, members }) =>
  inALine(say(`club.visibility_${visibility}`), say("club.member_count", { count: members }));

/** @param {{title: string, kind: EventKind}} event */
export const eventTitle = ({ title, kind }) => title || say(`club.kind_${kind}`);

/** A tournament's format or else the kind, unless that stands for the title, and the game. @param {ClubEvent | ClubSeries} event */
export function eventFacts({ title, kind, settings: { game, tournament } }) {
  const what = tournament ? say(`format.${tournament.format}`) : title && say(`club.kind_${kind}`);
  return inALine(what, say(`game.${game}`));
}

/** In the reader's time zone. @param {ClubEvent} event */
export function eventTime({ kind, stage, starts_at, ends_at }) {
  const [start, end] = [dateWithZone(starts_at), dateWithZone(ends_at)];
  if (kind !== "challenge") return start;
  return stage === "under_way"
    ? say("club.until", { time: end })
    : say("club.from_until", { start, end });
}

/** In the zone in which it was planned, since its hour may differ from week to week in any other. @param {ClubSeries} series */
export function recurrenceLine({ kind, when: { weekdays, time, zone, every_weeks, open_days } }) {
  const names = [...weekdays].sort().map((day) => say(`club.weekday_${day}`));
  const days = new Intl.ListFormat(document.documentElement.lang).format(names);
  return inALine(
    say(names.length === 7 ? "club.every_day" : "club.on_days", { days, time, zone }),
    every_weeks > 1 && say("club.every_weeks", { count: every_weeks }),
    kind === "challenge" && say("club.open_days", { count: open_days }),
  );
}

/** @param {Season} season */
export const seasonName = ({ season, terms }) =>
  terms.name || say("club.season_number", { number: season });

/** @param {Season} season */
export const seasonFacts = ({ began_at, ended_at, events, terms }) =>
  inALine(
    ended_at
      ? say("club.from_until", { start: dateOnly(began_at), end: dateOnly(ended_at) })
      : say("club.season_since", { date: dateOnly(began_at) }),
    !ended_at && terms.ends_at && say("club.season_ends", { date: dateOnly(terms.ends_at) }),
    say("club.event_count", { count: events }),
  );

/** How points are given, and which of them count. @param {SeasonTerms} terms */
export const termsText = ({ points, scale, best }) =>
  sentences(
    say(`club.scoring_about_${points}`),
    points === "scale" && say("club.scale_is", { scale: scale.join(", ") }),
    best ? say("club.best_count", { count: best }) : say("club.all_count"),
  );
