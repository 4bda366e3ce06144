// Everyone's best score over the time of a race.

import { ranksLast } from "../rules/ranking.js";
import { svg } from "../ui/dom.js";
import { clockFace } from "../ui/times.js";
import { inALine, say } from "../ui/words.js";

const [WIDTH, HEIGHT] = [420, 220];
const PLOT = { left: 34, right: WIDTH - 22, top: 10, bottom: HEIGHT - 26 };
const SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600];
export const COLOURS = 8;

/** The class that colours the nth of the standings. Beyond the first few, lines are grey. @param {number} n */
export const seriesOf = (n) => (n < COLOURS ? `series-${n}` : "series-rest");

/** From 0 to at most `most`, in no more than five of one of `steps`. @param {number} most @param {number[]} steps */
function ticks(most, steps) {
  const step = steps.find((size) => most / size <= 5) ?? most;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, n) => n * step);
}

/**
 * The scales of cards against time, with their grid and labels.
 * @param {typeof PLOT} plot @param {number} longest in milliseconds @param {number} highest in cards
 */
export function axes({ left, right, top, bottom }, longest, highest) {
  const x = (/** @type {number} */ ms) => Math.round(left + (ms / longest) * (right - left));
  const y = (/** @type {number} */ cards) =>
    Math.round(bottom - (cards / highest) * (bottom - top));
  const across = ticks(highest, [1, 2, 5, 10, 13, 26]).flatMap((cards) => [
    svg("path", { class: "grid", d: `M${left} ${y(cards)}H${right}` }),
    svg("text", { x: left - 7, y: y(cards) + 4, "text-anchor": "end" }, cards),
  ]);
  const along = ticks(longest / 1000, SECONDS).map((seconds) =>
    svg(
      "text",
      { x: x(seconds * 1000), y: bottom + 19, "text-anchor": "middle" },
      clockFace(seconds * 1000),
    ),
  );
  /** The outline of a best score that rose at these times. @param {number[]} timeline */
  const stepsOf = (timeline) => {
    const steps = timeline.map((ms, before) => `H${x(ms)}V${y(before + 1)}`).join("");
    return `M${x(0)} ${y(0)}${steps}H${x(longest)}`;
  };
  return { x, y, marks: [...across, ...along], stepsOf };
}

/** @typedef {{name: string, timeline: number[], kind: string, state?: string}} Series `kind` is its classes */

/**
 * The first series is drawn on top.
 * @param {Series[]} series @param {number} length of the race, in milliseconds @param {number} [cursor] a moment to mark
 */
export function chart(series, length, cursor) {
  const highest = Math.max(4, ...series.map(({ timeline }) => timeline.length));
  const longest = Math.max(1000, length, ...series.map(({ timeline }) => timeline.at(-1) ?? 0));
  const { x, marks, stepsOf } = axes(PLOT, longest, highest);
  const lines = series.map(({ name, timeline, kind, state }) =>
    svg(
      "path",
      { class: `line ${kind}${ranksLast({ state }) ? " out" : ""}`, d: stepsOf(timeline) },
      svg("title", {}, inALine(name, state && say(`state.${state}`))),
    ),
  );
  const frame = {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": say("web.chart"),
  };
  const mark =
    cursor !== undefined &&
    svg("path", { class: "cursor", d: `M${x(cursor)} ${PLOT.top}V${PLOT.bottom}` });
  return svg("svg", frame, ...marks, ...lines.reverse(), mark);
}
