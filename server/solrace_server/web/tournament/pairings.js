// Who plays whom: one round's pairs, and a knockout's bracket.

import { ranked, ranksLast } from "../rules/ranking.js";
import { h, person } from "../ui/dom.js";
import { listing } from "../ui/listing.js";
import { shortName } from "../ui/names.js";
import { splitTime } from "../ui/times.js";
import { canSay, say } from "../ui/words.js";
import { pointsText } from "./words.js";

const LONG_NAME = 24; // characters
const WIDEST_BRACKET = 5; // rounds. In a wider one, nobody is known in the later rounds yet

/** @typedef {import("./results.js").TournamentResults} TournamentResults */

/**
 * Two players, one over the other, and what decided it if the cards did not.
 * @param {TournamentResults} results @param {RoundSheet | undefined} sheet @param {Match} match
 */
function matchItem(results, sheet, match) {
  const { players, verdict } = match;
  const isPlayed = sheet && verdict !== "bye" && verdict !== "walkover";
  const scores = players.map((player) =>
    isPlayed && player ? results.resultIn(sheet, player) : undefined,
  );
  const leader = results.leaderOf(sheet, match);
  const sides = players.map((player, n) => {
    const gap = verdict === "bye" ? say("tournament.bye") : sheet ? "–" : "…";
    if (!player) return h("div", { class: "muted" }, gap);
    const isOut = ranksLast(scores[n]) || (verdict === "walkover" && player !== leader);
    const kinds = [player === leader && "ahead", player === results.viewer && "me", isOut && "out"];
    const name = shortName(results.nameOf(player), results.rows);
    const score = h("span", {}, isOut ? "–" : scores[n]?.best);
    return h("div", { class: kinds.filter(Boolean).join(" ") }, name, score);
  });
  const states = scores.map((score) => score?.state);
  const why = states.includes("disqualified")
    ? "web.disqualification"
    : `verdict.${verdict ?? (states.includes("forfeited") && "forfeit")}`;
  const note = verdict !== "bye" && canSay(why) && h("small", {}, say(why));
  return h("li", {}, h("div", { class: "match" }, ...sides, note));
}

/**
 * The viewer's own pair comes first.
 * @param {TournamentResults} results @param {RoundSheet} sheet @param {(player: string) => boolean} wanted
 */
export function roundSheet(results, sheet, wanted = () => true) {
  if (results.plan.format === "series") return seriesRound(results, sheet, wanted);
  /** @param {Match} match */
  const isMine = ({ players }) => Number(players.includes(results.viewer ?? ""));
  const matches = results
    .matchesIn(sheet)
    .filter(({ players }) => players.some((player) => player && wanted(player)))
    .sort((a, b) => isMine(b) - isMine(a));
  const isLong = results.rows.some(({ name }) => name.length > LONG_NAME);
  return h(
    "ol",
    { class: isLong ? "matches long-names" : "matches" },
    ...matches.map((match) => matchItem(results, sheet, match)),
  );
}

/** @param {TournamentResults} results @param {RoundSheet} sheet @param {(player: string) => boolean} wanted */
function seriesRound(results, sheet, wanted) {
  const [{ scores }, { live }] = [sheet, results];
  const rows = results.rows
    .filter(
      ({ player, out }) =>
        wanted(player) && (scores ? player in scores : !out || live?.has(player)),
    )
    .map(({ player }) => ({
      player,
      name: results.nameOf(player),
      best: 0,
      best_ms: 0,
      ...results.resultIn(sheet, player),
    }));
  return listing(ranked(rows), results.viewer, [
    {
      title: say("column.player"),
      kind: "name",
      cell: ({ name, state }) =>
        h("div", {}, person(name), state && h("small", { class: "state" }, say(`state.${state}`))),
    },
    { title: say("column.cards"), cell: (row) => row.best },
    { title: say("column.time"), cell: (row) => (row.best ? splitTime(row.best_ms) : "–") },
    Boolean(scores) && {
      title: say("csv.points"),
      cell: ({ player }) => h("strong", {}, pointsText(scores?.[player].points ?? 0)),
    },
  ]);
}

/** @param {TournamentResults} results @param {number} most a played round with more pairs is left out */
const firstInBracket = ({ bracket = [], rounds }, most) =>
  bracket.findIndex((matches, n) => matches.length <= most || n >= rounds.length);

/** The played rounds that `bracket` shows. @param {TournamentResults} results @param {number} most */
export const roundsInBracket = (results, most) =>
  results.rounds.slice(firstInBracket(results, most));

/** @param {TournamentResults} results @param {number} most a played round with more pairs is left out */
export function bracket(results, most) {
  const { sheets, bracket: rounds = [] } = results;
  const from = firstInBracket(results, most);
  const columns = rounds.slice(from, from + WIDEST_BRACKET).map((matches, n) => {
    const round = from + n + 1;
    const sheet = sheets.find((other) => other.round === round);
    const title = say(matches.length > 1 ? "tournament.round" : "tournament.final", { round });
    const items = matches.map((match) => matchItem(results, sheet, match));
    return h("div", {}, h("h3", {}, title), h("ol", {}, ...items));
  });
  return h("div", { class: "bracket" }, ...columns);
}
