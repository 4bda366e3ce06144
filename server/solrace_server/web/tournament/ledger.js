// A tournament's results so far, from a room or from its final table, and the words for them.

import { debounced } from "../dom.js";
import { canSay, clockFace, duration, say, timeOfDay } from "../words.js";

export class Ledger {
  /**
   * `current` is the round under way or the next. `live` has its scores, while it is on.
   * @param {{plan: Plan, rows: TableRow[], rounds: RoundSheet[], bracket?: Bracket | null, log: LogEntry[],
   *   current?: RoundSheet, live?: Map<string, ProgressRow>, viewer?: string}} parts
   */
  constructor({ plan, rows, rounds, bracket, log, current, live, viewer }) {
    this.plan = plan;
    this.rows = rows;
    this.rounds = rounds;
    this.bracket = bracket;
    this.log = log;
    this.current = current;
    this.live = live;
    this.viewer = viewer;
    this.byPlayer = new Map(rows.map((row) => [row.player, row]));
  }

  /** @param {string} player */
  nameOf(player) {
    return this.byPlayer.get(player)?.name ?? "";
  }

  /** The rounds that are played, and then the one that is paired. */
  get sheets() {
    const { rounds, current } = this;
    return current ? [...rounds.filter(({ round }) => round < current.round), current] : rounds;
  }

  /** A player's cards in a round, played or under way. @param {RoundSheet} sheet @param {string} player @returns {{best?: number, best_ms?: number, forfeit?: boolean} | undefined} */
  runIn(sheet, player) {
    if (sheet === this.current) return this.live?.get(player);
    const score = sheet.scores?.[player];
    return score && { best: 0, best_ms: 0, ...score };
  }

  /** Whether a player has won their table, or is ahead at it. @param {RoundSheet} sheet @param {string} player @param {string} rival */
  isAhead(sheet, player, rival) {
    const { scores } = sheet;
    if (scores) return (scores[player]?.points ?? 0) > (scores[rival]?.points ?? 0);
    const [mine, theirs] = [this.runIn(sheet, player), this.runIn(sheet, rival)];
    const lead = (mine?.best ?? 0) - (theirs?.best ?? 0);
    return (lead || (theirs?.best_ms ?? 0) - (mine?.best_ms ?? 0)) > 0;
  }
}

/** Asks for the played rounds again whenever the table says that they have changed. */
export class Bookkeeper {
  #askedAbout = "";
  #askSoon = debounced(() => this.client.online && this.client.send("rounds"));

  /** @param {import("../link/client.js").Client} client */
  constructor(client) {
    this.client = client;
  }

  /** @param {Plan} plan */
  ledger(plan) {
    const { client } = this;
    const { table, rounds, log, room } = client;
    // People who come and go change the table, but no result.
    const points = table?.rows.map((row) => [row.player, row.points]);
    const about = JSON.stringify([room.tournament?.round, room.tournament?.status, points]);
    if (about !== this.#askedAbout && client.online) this.#askSoon();
    this.#askedAbout = client.online ? about : "";
    const live = room.phase === "racing" ? client.progress : undefined;
    const parts = { rows: table?.rows ?? [], bracket: table?.bracket, current: table?.round };
    return new Ledger({ plan, rounds, log, live, viewer: client.player, ...parts });
  }
}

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
export const entryText = ({ action, round, whom = "", text = "", seconds = 0 }) =>
  canSay(`log.${action}`)
    ? say(`log.${action}`, { round, whom, text, time: duration(seconds) })
    : action;

/** A time by which something is over, so rounded up. @param {number} at */
export const latestTime = (at) => timeOfDay(at + 59_999);
