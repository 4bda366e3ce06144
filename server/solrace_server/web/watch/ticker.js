// What has happened in a race: lead changes, wins, dead ends.

import { h, redraw } from "../dom.js";
import { clockFace, nameOf, say } from "../words.js";

const LINES = 30;

/** @typedef {{ms: number, kind: string, player: string}} Happening `kind` is lead, won, stuck or done */

/** Whoever is first to a score leads, so the timelines say it all, to a latecomer too. @param {Map<string, number[]>} timelines @returns {Happening[]} */
export function leadChanges(timelines) {
  /** @type {Happening[]} */
  const firsts = [];
  for (const [player, timeline] of timelines) {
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

  /** @param {Happening[]} happenings @param {Placed[]} standing */
  update(happenings, standing) {
    const wins = standing
      .filter((row) => row.state === "won")
      .map(({ player, best_ms }) => ({ ms: best_ms, kind: "won", player }));
    const newest = [...happenings, ...wins]
      .sort((a, b) => a.ms - b.ms)
      .slice(-LINES)
      .reverse();
    /** @param {Happening} happening */
    const words = ({ ms, kind, player }) => {
      const row = standing.find((other) => other.player === player);
      const name = row ? nameOf(row) : "";
      return [h("time", {}, clockFace(ms)), h("span", {}, say(`ticker.${kind}`, { name }))];
    };
    redraw(this.element, newest, () =>
      newest.map((happening) => h("li", { class: happening.kind }, ...words(happening))),
    );
    redraw(this.latest, newest[0], () => (newest.length ? words(newest[0]) : []));
  }
}
