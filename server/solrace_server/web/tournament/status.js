// What is next, for everyone and for one player. Nothing here touches the page.

import { Refusal } from "../rules/refusal.js";
import { briefName, waitingLine } from "../ui/names.js";
import { clockFace, dateWithZone, LONGEST_COUNTDOWN_MS } from "../ui/times.js";
import {
  canSay,
  dealSearchLine,
  explain,
  inALine,
  nameOf,
  say,
  sayForFormat,
  sentences,
} from "../ui/words.js";
import { latestTime, lengthText, pointsText, tiebreakText } from "./words.js";

const WINNERS_NAMED = 5;

/** @typedef {import("../client/client.js").Client} Client */
/** @typedef {import("./results.js").TournamentResults} TournamentResults */

/**
 * The format, how far it is, the round's game, and when it ends at the latest.
 * @param {Plan} plan @param {string} game @param {TournamentState} state
 */
export function planLine(plan, game, { status, round, rounds, entrants, ends_by, play_ms }) {
  const length = rounds && say("tournament.rounds", { count: rounds });
  const end = ends_by
    ? say("tournament.ends_by", { time: latestTime(ends_by) })
    : play_ms && say("tournament.longest", { time: lengthText(play_ms) });
  return inALine(
    say(`format.${plan.format}`),
    say("listing.players", { count: entrants }),
    status === "running" ? say("tournament.round_of", { round, rounds: rounds ?? 0 }) : length,
    status !== "over" && inALine(say(`game.${game}`), end),
  );
}

/** @param {Client} client @param {number} at */
const isFarOff = (client, at) => at - client.now() > LONGEST_COUNTDOWN_MS;

/** The seats of these players. @param {RoomState} room @param {string[]} ids */
const seatsOf = ({ players }, ids = []) => players.filter(({ player }) => ids.includes(player));

/** @param {Client} client @param {TournamentState} state @returns {{text: string, clock: string}} */
export function headline(client, { status, round, next_at, closed, waits_for, winners }) {
  const { room } = client;
  const until = room.ends_at ?? room.starts_at ?? (waits_for === "returns" ? 0 : next_at);
  const clock = until ? clockFace(until - client.now() + 999) : "";
  const isDistant = isFarOff(client, next_at ?? 0);
  const running = status === "running";
  /** @param {string} text */
  const untimed = (text) => ({ text, clock: "" });
  if (client.isPaused) return { text: say("tournament.paused"), clock: isDistant ? "" : clock };
  if (status === "over") return untimed(winnerLine(seatsOf(room, winners)));
  if (room.looking) return untimed(dealSearchLine(room));
  if (room.phase === "racing") return { text: say("tournament.round_on", { round }), clock };
  if (until && isDistant)
    return untimed(
      say(running ? "web.round_at" : "web.starts_at", { round, time: dateWithZone(until) }),
    );
  if (until)
    return {
      text: say(running ? "tournament.round_in" : "tournament.starts_in", { round }),
      clock,
    };
  if (running)
    return untimed(
      say(waits_for === "returns" ? "web.round_needs_players" : "tournament.round_waits", {
        round,
      }),
    );
  return untimed(say(closed ? "tournament.roster_signup" : "tournament.signup"));
}

/** @param {Someone[]} winners */
export function winnerLine(winners) {
  const names = winners.map(nameOf);
  if (!names.length) return say("tournament.no_winner");
  if (names.length === 1) return say("tournament.winner", { name: names[0] });
  return names.length > WINNERS_NAMED
    ? say("web.many_winners", { count: names.length })
    : say("web.joint_winners", { names: names.join(", ") });
}

/** Why it cannot start, or go on. @param {TournamentState} state */
const problemOf = ({ problem }) =>
  problem
    ? explain(new Refusal(problem.reason, { message: problem.message, ...problem.details }))
    : "";

/** Whom the event is waiting for, where the headline does not say. @param {RoomState} room @param {TournamentState} state */
export function awaitedLine(room, state) {
  switch (state.waits_for) {
    case "players":
      return waitingLine(seatsOf(room, state.waiting_for), room.players, state.playing);
    case "missed_start":
      return say("waits.missed_start");
    case "organiser":
      return state.status === "signup" ? say("waits.organiser_start") : "";
    case "returns":
      return problemOf(state);
    case "pause":
      return say("web.pause_waits");
    default:
      return "";
  }
}

/** What is true for this viewer, and for their opponent. @param {Client} client */
export function situationLine(client) {
  const { situation, room } = client;
  if (!situation || situation.state === "watching") return "";
  const key = `you.${situation.state}`;
  const start = room.tournament?.next_at ?? 0;
  if (isFarOff(client, start) && canSay(`${key}_early`))
    return say(`${key}_early`, { time: dateWithZone(start) });
  return sentences(sayForFormat(key, room.settings), opponentLine(client));
}

/** @param {Client} client */
export function opponentLine({ situation, room }) {
  const [opponent] = seatsOf(room, [situation?.opponent ?? ""]);
  const state = `opponent.${situation?.opponent_state}`;
  if (!opponent || !canSay(state)) return "";
  // Only a Swiss pairs again when someone comes or goes.
  const isFixed = room.settings.tournament?.format !== "swiss" || room.phase === "countdown";
  const key = isFixed && state === "opponent.paired" ? "tournament.opponent" : state;
  return say(key, {
    name: room.phase === "racing" ? briefName(opponent.name, room.players) : opponent.name,
  });
}

/** What the tournament's view tells this viewer, a paragraph an item. @param {Client} client @param {TournamentState} state */
export function statusLines(client, state) {
  const { room, me, isOrganiser, code } = client;
  const awaited = awaitedLine(room, state);
  if (isOrganiser && state.status === "signup") {
    const count = room.players.filter((seat) => !seat.unclaimed).length;
    return [
      situationLine(client),
      state.closed && say("web.links_opened", { count, of: room.players.length }),
      state.waits_for === "missed_start" && awaited,
      room.players.length || room.club ? problemOf(state) : say("web.first_steps"),
    ];
  }
  const isOutside = code && !me && !isOrganiser && state.status !== "over";
  const isShut = state.status === "running" && !state.late_entry;
  return [
    code && situationLine(client),
    isOutside &&
      (state.closed ? say("web.by_personal_link") : isShut && say("refusal.entries_closed")),
    awaited,
  ];
}

/** The viewer's last result and their place, a sentence an item. @param {TournamentResults} results */
export function ownResults(results) {
  const mine = results.byPlayer.get(results.viewer ?? "");
  if (!mine || !results.rounds.length) return [];
  const place = { place: mine.rank, of: results.rows.length, points: pointsText(mine.points) };
  return [
    lastResult(results, mine.player),
    say("tournament.standing", place),
    ...ties(results, mine),
  ];
}

/** @param {TournamentResults} results @param {string} player */
function lastResult(results, player) {
  const sheet = results.rounds[results.rounds.length - 1];
  if (!results.need([sheet])) return "";
  const { round } = sheet;
  const result = results.resultIn(sheet, player);
  if (result?.state === "disqualified") return "";
  if (result?.state) return say("web.last_forfeited", { round });
  const { players = [], winner, verdict } = results.matchOf(sheet, player) ?? {};
  if (verdict === "bye") return say("web.last_bye", { round });
  const rival = players.find((other) => other !== player);
  if (!rival) return "";
  const details = { round, name: results.nameOf(rival) };
  if (verdict === "forfeit" || verdict === "walkover")
    return say(winner === player ? "web.last_unplayed" : "web.last_forfeited", details);
  const outcome = winner ? (winner === player ? "won" : "lost") : "drawn";
  const cards = { mine: result?.best ?? 0, theirs: results.resultIn(sheet, rival)?.best ?? 0 };
  const why = `web.decided_by_${verdict}`;
  return sentences(
    say(`tournament.last_${outcome}`, { ...details, ...cards }),
    canSay(why) && say(why),
  );
}

/** Why the neighbours on equal points stand where they do. @param {TournamentResults} results @param {TableRow} mine */
function ties({ rows }, mine) {
  const equals = rows.filter((row) => row.rank === mine.rank);
  const [first, last] = [rows.indexOf(equals[0]), rows.indexOf(equals[equals.length - 1])];
  /** @param {string} side @param {TableRow | undefined} other @param {string | undefined} by */
  const tie = (side, other, by) =>
    other && by && by in mine.tiebreaks && by in other.tiebreaks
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

/**
 * The latest announcement, which is shown until the round after it is over.
 * @param {LogEntry[]} log @param {TournamentState} state
 */
export const announcementIn = (log, state) =>
  log.findLast(({ action, round }) => action === "announce" && round >= state.round - 1)?.text ??
  "";
