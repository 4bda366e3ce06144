// One player's rating in one game, over time.

import { h, svg } from "../ui/dom.js";
import { dateAndTime, dateOnly } from "../ui/times.js";
import { say } from "../ui/words.js";

const [WIDTH, HEIGHT] = [420, 180];
const PLOT = { left: 48, right: WIDTH - 10, top: 10, bottom: HEIGHT - 28 };
const STEPS = [10, 20, 50, 100, 200, 500, 1000];
const MOST_DOTS = 40;

/** Round ratings, from below the lowest to above the highest. @param {number} lowest @param {number} highest */
function levels(lowest, highest) {
  const step = STEPS.find((size) => (highest - lowest) / size <= 3) ?? highest;
  const first = Math.ceil(lowest / step) - 1;
  const last = Math.floor(highest / step) + 1;
  return Array.from({ length: last - first + 1 }, (_, n) => (first + n) * step);
}

/**
 * Races stand evenly apart. People play in bursts, and by the calendar an evening would be one line.
 * @param {string} game @param {[number, number][]} points a time and the rating, oldest first
 */
export function ratingChart(game, points) {
  const ratings = points.map(([, rating]) => rating);
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const marks = levels(lowest, highest);
  const [floor, ceiling] = [marks[0], marks[marks.length - 1]];
  const last = points.length - 1;
  const x = (/** @type {number} */ n) =>
    Math.round(PLOT.left + (last ? n / last : 0.5) * (PLOT.right - PLOT.left));
  const y = (/** @type {number} */ rating) =>
    Math.round(PLOT.bottom - ((rating - floor) / (ceiling - floor)) * (PLOT.bottom - PLOT.top));

  const grid = marks.flatMap((rating) => [
    svg("path", { class: "grid", d: `M${PLOT.left} ${y(rating)}H${PLOT.right}` }),
    svg("text", { x: PLOT.left - 8, y: y(rating) + 4, "text-anchor": "end" }, rating),
  ]);
  /** @param {number} n @param {string} anchor */
  const date = (n, anchor) =>
    svg("text", { x: x(n), y: HEIGHT - 6, "text-anchor": anchor }, dateOnly(points[n][0]));
  const dates = last ? [date(0, "start"), date(last, "end")] : [date(0, "middle")];
  const line = svg("path", {
    class: "line",
    d: `M${ratings.map((rating, n) => `${x(n)} ${y(rating)}`).join("L")}`,
  });
  const dots = points.map(([at, rating], n) =>
    svg(
      "circle",
      { cx: x(n), cy: y(rating), r: 3.5, class: points.length > MOST_DOTS && n < last && "faint" },
      svg("title", {}, `${rating} · ${dateAndTime(at)}`),
    ),
  );
  const summary = say("account.rating_summary", { game, now: ratings[last], lowest, highest });
  const frame = { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" };
  return h(
    "figure",
    { class: "rating-chart" },
    h("figcaption", { "aria-hidden": "true" }, summary),
    svg("svg", { ...frame, "aria-label": summary }, ...grid, ...dates, line, ...dots),
  );
}
