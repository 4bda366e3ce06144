// A season's table: a row for each player, and a column for each event.

import { tabPlayer } from "../client/storage.js";
import { pointsText } from "../tournament/words.js";
import { h, person } from "../ui/dom.js";
import { listing } from "../ui/listing.js";
import { link } from "../ui/navigation.js";
import { dateOnly, inLocalStyle } from "../ui/times.js";
import { clipped, inALine, say } from "../ui/words.js";
import { clubPath } from "./routes.js";
import { nameWithTeam } from "./tables.js";
import { eventTitle } from "./words.js";

const TITLE_IN_A_HEADING = 24; // characters

/** It scrolls sideways, and the names stay in sight. @param {SeasonGrid} grid */
export function gridTable({ club, columns, rows }) {
  const table = listing(rows, tabPlayer()?.player, [
    { title: say("web.rank_sign"), kind: "rank", cell: (row) => row.rank },
    { title: say("column.player"), kind: "name", cell: nameWithTeam },
    { title: say("club.points"), cell: (row) => h("strong", {}, pointsText(row.points)) },
    ...columns.map((column, n) => ({
      title: columnHeading(club.club, column),
      cell: (/** @type {SeasonGrid["rows"][number]} */ { cells }) => cellLink(column, cells[n]),
    })),
  ]);
  const region = { role: "group", tabindex: 0, "aria-label": say("web.standings") };
  return h("div", { class: "season-grid", "data-id": "grid", ...region }, table);
}

/** @param {GridColumn} column */
const columnName = (column) =>
  inALine(eventTitle(column), dateOnly(column.starts_at), column.voided && say("club.voided"));

/** @param {string} club @param {GridColumn} column */
function columnHeading(club, column) {
  const day = inLocalStyle(column.starts_at, { day: "numeric", month: "short" });
  const title = h("span", {}, person(clipped(eventTitle(column), TITLE_IN_A_HEADING)));
  const heading = link(clubPath(club, "event", column.event), title, {
    class: column.voided && "uncounted",
    title: columnName(column),
  });
  heading.append(h("span", {}, day));
  return h("div", {}, heading, column.voided && h("span", { class: "error" }, say("club.voided")));
}

/** @param {GridColumn} column @param {GridCell | null} cell */
function cellLink(column, cell) {
  if (!cell) return h("span", { class: "muted" }, "–");
  const counts = cell.counts && !column.voided;
  const [place, points] = [cell.rank, pointsText(cell.points)];
  const about = say("club.cell", { event: columnName(column), place, points });
  const element = link(column.path, h("span", { "aria-hidden": "true" }, points), {
    class: counts ? place === 1 && "won" : "uncounted",
  });
  element.append(
    h("small", { "aria-hidden": "true" }, say("club.cell_place", { place })),
    h("span", { class: "unseen" }, inALine(about, !counts && say("club.not_counted"))),
  );
  return element;
}
