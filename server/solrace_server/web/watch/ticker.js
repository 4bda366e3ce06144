// What has happened in a race: lead changes, wins, dead ends.

import { ranksLast } from "../rules/ranking.js";
import { h, redraw } from "../ui/dom.js";
import { briefName } from "../ui/names.js";
import { clockFace } from "../ui/times.js";
import { canSay, nameOf, say } from "../ui/words.js";

const LINES = 30;

/** @typedef {{ms: number, kind: string, player: string}} TickerEvent `kind` is lead, won, stuck, done or a result's state */

/**
 * Whoever reaches a score first leads, so the timelines give every change of lead, even to a late
 * viewer.
 * @param {Map<string, number[]>} timelines @param {{player: string, state?: string}[]} field @returns {TickerEvent[]}
 */
export function leadChanges(timelines, field) {
  if (field.length < 2) return [];
  const out = new Set(field.filter(ranksLast).map((row) => row.player));
  /** @type {TickerEvent[]} */
  const firsts = [];
  for (const [player, timeline] of timelines) {
    if (out.has(player)) continue;
    for (const [n, ms] of timeline.entries()) {
      if (ms < (firsts[n]?.ms ?? Infinity)) firsts[n] = { ms, kind: "lead", player };
    }
  }
  return firsts.filter(({ player }, n) => player !== firsts[n - 1]?.player);
}

export class Ticker {
  element = h("ol", { class: "ticker", tabindex: 0, "aria-label": say("web.ticker") });
  /** The newest line alone, for a small screen. */
  latest = h("p", { class: "latest" });

  /** @param {TickerEvent[]} events @param {Placed[]} racers */
  update(events, racers) {
    const wins = racers
      .filter((row) => row.status === "won")
      .map(({ player, best_ms }) => ({ ms: best_ms, kind: "won", player }));
    const newest = [...events, ...wins]
      .sort((a, b) => a.ms - b.ms)
      .slice(-LINES)
      .reverse();
    /** @param {TickerEvent} event */
    const words = ({ ms, kind, player }) => {
      const row = racers.find((other) => other.player === player);
      const name = row ? nameOf({ ...row, name: briefName(row.name, racers) }) : "";
      const text = canSay(`ticker.${kind}`)
        ? say(`ticker.${kind}`, { name })
        : `${name}: ${say(`state.${kind}`)}`;
      return [h("time", {}, clockFace(ms)), h("span", {}, text)];
    };
    redraw(this.element, newest, () =>
      newest.map((event) => h("li", { class: event.kind }, ...words(event))),
    );
    redraw(this.latest, newest[0], () => (newest.length ? words(newest[0]) : []));
  }
}
