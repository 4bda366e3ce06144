// Who plays whom: one round's tables, and a knockout's bracket.

import { h, person } from "../dom.js";
import { listing } from "../pages/listing.js";
import { say, splitTime } from "../words.js";
import { pointsText } from "./ledger.js";

/** @typedef {import("./ledger.js").Ledger} Ledger */

/** Two players, one over the other. @param {Ledger} ledger @param {RoundSheet | undefined} sheet @param {(string | null)[]} pair @param {string} gap what an empty side says */
function duel(ledger, sheet, pair, gap) {
  const sides = pair.map((player, n) => {
    if (!player) return h("div", { class: "muted" }, gap);
    const rival = pair[1 - n];
    const run = sheet && rival ? ledger.runIn(sheet, player) : undefined;
    const ahead = sheet && rival && ledger.isAhead(sheet, player, rival);
    const kind = `${ahead ? "ahead" : ""} ${player === ledger.viewer ? "me" : ""}`;
    const score = run?.forfeit ? say("tournament.forfeit") : run?.best;
    return h("div", { class: kind }, person(ledger.nameOf(player)), h("span", {}, score));
  });
  return h("div", { class: "duel" }, ...sides);
}

/** The viewer's own table comes first. @param {Ledger} ledger @param {RoundSheet} sheet @param {(player: string) => boolean} wanted */
export function roundSheet(ledger, sheet, wanted = () => true) {
  if (ledger.plan.format === "series") return seriesRound(ledger, sheet, wanted);
  /** @param {(string | null)[]} pair */
  const isMine = (pair) => Number(pair.includes(ledger.viewer ?? ""));
  const pairs = [...sheet.tables, ...sheet.byes.map((player) => [player, null])]
    .filter((pair) => pair.some((player) => player && wanted(player)))
    .sort((a, b) => isMine(b) - isMine(a));
  const duels = pairs.map((pair) => h("li", {}, duel(ledger, sheet, pair, say("tournament.bye"))));
  return h("ol", { class: "duels" }, ...duels);
}

/** @param {Ledger} ledger @param {RoundSheet} sheet @param {(player: string) => boolean} wanted */
function seriesRound(ledger, sheet, wanted) {
  const { scores } = sheet;
  const rows = ledger.rows
    .filter(({ player, out }) => wanted(player) && (scores ? player in scores : !out))
    .map(({ player, name }) => ({
      player,
      name,
      best: 0,
      best_ms: 0,
      ...ledger.runIn(sheet, player),
    }))
    .sort((a, b) => b.best - a.best || a.best_ms - b.best_ms);
  return listing(rows, ledger.viewer, [
    { title: say("column.player"), kind: "name", cell: (row) => person(row.name) },
    {
      title: say("column.cards"),
      cell: ({ best, forfeit }) => (forfeit ? say("tournament.forfeit") : best),
    },
    { title: say("column.time"), cell: (row) => (row.best ? splitTime(row.best_ms) : "–") },
    Boolean(scores) && {
      title: say("csv.points"),
      cell: ({ player }) => h("strong", {}, pointsText(scores?.[player].points ?? 0)),
    },
  ]);
}

/** @param {Ledger} ledger @param {Bracket} slots @param {number} most a played round with more tables is left out */
export function bracket(ledger, slots, most) {
  const { sheets } = ledger;
  const from = slots.findIndex((pairs, n) => pairs.length <= most || n >= ledger.rounds.length);
  const columns = slots.map((pairs, index) => {
    const round = index + 1;
    const sheet = sheets.find((other) => other.round === round);
    const gap = index ? "…" : say("tournament.bye");
    const title = say(pairs.length > 1 ? "tournament.round" : "tournament.final", { round });
    const duels = pairs.map((pair) => h("li", {}, duel(ledger, sheet, pair, gap)));
    return h("div", {}, h("h3", {}, title), h("ol", {}, ...duels));
  });
  return h("div", { class: "bracket" }, ...columns.slice(from));
}
