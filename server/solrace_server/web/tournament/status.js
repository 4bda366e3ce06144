// What is next, for everyone and for one player. Nothing here touches the page.

import { Refusal } from "../rules/refusal.js";
import { clockFace, explain, inALine, lookingLine, say } from "../words.js";
import { latestTime, lengthText, pointsText, tiebreakText } from "./ledger.js";

/** @typedef {import("../link/client.js").Client} Client */
/** @typedef {import("./ledger.js").Ledger} Ledger */
/** @typedef {NonNullable<RoundSheet["scores"]>[string]} Score */

/** The format, how far it is, the round's game, and when it ends at the latest. @param {Plan} plan @param {string} game @param {TournamentState} state */
export function planLine(plan, game, { status, round, rounds, entrants, ends_by, longest_ms }) {
  const length = rounds && say("tournament.rounds", { count: rounds });
  const end = ends_by
    ? say("tournament.ends_by", { time: latestTime(ends_by) })
    : longest_ms && say("tournament.longest", { time: lengthText(longest_ms) });
  return inALine(
    say(`format.${plan.format}`),
    say("listing.players", { count: entrants }),
    status === "running" ? say("tournament.round_of", { round, rounds: rounds ?? 0 }) : length,
    status !== "over" && inALine(say(`game.${game}`), end),
  );
}

/** @param {Client} client @param {TournamentState} state @returns {{text: string, clock: string}} */
export function headline(client, { status, round, next_at, closed, problem }) {
  const { room, table } = client;
  const until = room.ends_at ?? room.starts_at ?? (status === "running" && problem ? 0 : next_at);
  const clock = until ? clockFace(until - client.now() + 999) : "";
  if (client.isPaused) return { text: say("tournament.paused"), clock };
  if (status === "over") return { text: winnerLine(table?.rows ?? []), clock: "" };
  if (room.looking) return { text: lookingLine(room), clock: "" };
  if (room.phase === "racing") return { text: say("tournament.round_on", { round }), clock };
  const [timed, untimed] =
    status === "running"
      ? ["tournament.round_in", "tournament.round_waits"]
      : ["tournament.starts_in", closed ? "tournament.roster_signup" : "tournament.signup"];
  return { text: say(until ? timed : untimed, { round }), clock };
}

/** @param {TableRow[]} rows */
export function winnerLine([first, second]) {
  const isClear = first && first.points > 0 && second?.rank !== 1;
  return isClear ? say("tournament.winner", { name: first.name }) : say("tournament.over");
}

/** Why it cannot start, or go on. @param {TournamentState} state */
export const problemOf = ({ problem }) =>
  problem
    ? explain(new Refusal(problem.reason, { message: problem.message, ...problem.details }))
    : "";

/** A sentence an item. @param {Client} client @param {TournamentState} state @param {Ledger} ledger */
export function ownNews(client, state, ledger) {
  const { me, player } = client;
  const mine = ledger.byPlayer.get(player);
  if (!client.code) return [];
  if (!mine) {
    if (client.runsThings && !me) return linksOpened(client.room, state);
    if (!me && state.closed && state.status !== "over") return [say("web.by_personal_link")];
    if (state.status === "running" && !state.late_entry) return [say("refusal.entries_closed")];
    if (state.status !== "signup" || !me) return [];
    return [
      say(ledger.plan.check_in && !me.ready ? "tournament.must_check_in" : "tournament.entered"),
    ];
  }
  const next = mine.out ? say(`tournament.you_${mine.out}`) : nextRival(client, ledger);
  const place = { place: mine.rank, of: ledger.rows.length, points: pointsText(mine.points) };
  const played = ledger.rounds.length > 0;
  const past = played
    ? [lastResult(ledger, player), say("tournament.standing", place), ...ties(ledger, mine)]
    : [];
  return [state.status !== "over" && next, ...past].filter((line) => line !== false && line !== "");
}

/** @param {RoomState} room @param {TournamentState} state */
function linksOpened({ players }, { status, closed }) {
  const count = players.filter((seat) => !seat.unclaimed).length;
  const opened = say("web.links_opened", { count, of: players.length });
  return status === "signup" && closed ? [opened] : [];
}

/** @param {Client} client @param {Ledger} ledger */
function nextRival({ rival, player, isBetweenRaces }, ledger) {
  if (ledger.current?.byes.includes(player)) return say("tournament.your_bye");
  if (!rival) return "";
  const mayChange = ledger.plan.format === "swiss" && isBetweenRaces;
  const name = ledger.nameOf(rival);
  return say(mayChange ? "tournament.likely_opponent" : "tournament.opponent", { name });
}

/** @param {Ledger} ledger @param {string} player */
function lastResult(ledger, player) {
  const sheet = ledger.rounds.at(-1);
  const pair = sheet?.tables.find((table) => table.includes(player));
  const rival = pair?.find((other) => other !== player);
  if (!sheet || !rival) return "";
  const [mine, theirs] = [player, rival].map((one) => ledger.runIn(sheet, one)?.best ?? 0);
  const lost = ledger.isAhead(sheet, rival, player);
  const outcome = ledger.isAhead(sheet, player, rival) ? "won" : lost ? "lost" : "drawn";
  const details = { round: sheet.round, name: ledger.nameOf(rival), mine, theirs };
  const result = say(`tournament.last_${outcome}`, details);
  const why = outcome !== "drawn" && decider(sheet.scores?.[player], sheet.scores?.[rival]);
  return why ? `${result} ${say(why)}` : result;
}

/** What decided a table, if the cards did not. @param {Score} [mine] @param {Score} [theirs] */
function decider(mine, theirs) {
  if (mine?.forfeit || theirs?.forfeit) return "web.decided_by_forfeit";
  if (mine?.best !== theirs?.best) return "";
  return mine?.best_ms === theirs?.best_ms ? "web.decided_by_seed" : "web.decided_by_time";
}

/** Why the neighbours on equal points stand where they do. @param {Ledger} ledger @param {TableRow} mine */
function ties({ rows }, mine) {
  const equals = rows.filter((row) => row.rank === mine.rank);
  const [first, last] = [rows.indexOf(equals[0]), rows.indexOf(equals[equals.length - 1])];
  /** @param {string} side @param {TableRow | undefined} other @param {string | undefined} by */
  const tie = (side, other, by) =>
    other && by
      ? say(`tiebreak.${side}`, {
          name: other.name,
          tiebreak: say(`tiebreak.${by}`),
          mine: tiebreakText(by, mine.tiebreaks[by]),
          theirs: tiebreakText(by, other.tiebreaks[by]),
        })
      : "";
  const [above, below] = [rows[first - 1], rows[last + 1]];
  return [tie("behind", above, above?.ahead_by), tie("ahead", below, rows[last].ahead_by)];
}

/** It stands until the round after it is over. @param {LogEntry[]} log @param {TournamentState} state */
export const announcementIn = (log, state) =>
  log.findLast(({ action, round }) => action === "announce" && round >= state.round - 1)?.text ??
  "";
