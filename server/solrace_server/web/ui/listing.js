// Lists of players and of races, and the parts of their rows.

import { cardsIn, GAMES, isPerson } from "../rules/games.js";
import { h, person } from "./dom.js";
import { link } from "./navigation.js";
import { say, sentences } from "./words.js";

/**
 * The `name` column heads each row. A `minor` one is left out on a narrow screen.
 * @template Row
 * @typedef {{title: import("./dom.js").Child, kind?: "rank" | "name" | "minor", cell: (row: Row, n: number) => import("./dom.js").Child}} Column
 */

/** @template {object} Row @param {Row[]} rows @param {string | undefined} viewer whose row stands out @param {(Column<Row> | false)[]} wanted */
export function listing(rows, viewer, wanted) {
  const columns = wanted.filter((column) => column !== false);
  const head = columns.map(({ title, kind }) => h("th", { scope: "col", class: kind }, title));
  const body = rows.map((row, n) =>
    h(
      "tr",
      { class: "player" in row && row.player === viewer ? "me" : undefined },
      ...columns.map(({ kind, cell }) =>
        kind === "name"
          ? h("th", { scope: "row", class: kind }, cell(row, n))
          : h("td", { class: kind }, cell(row, n)),
      ),
    ),
  );
  const thead = h("thead", {}, h("tr", {}, ...head));
  return h("table", { class: "standings" }, thead, h("tbody", {}, ...body));
}

/** In place of a list of results: why it is empty, and the way to a race. @param {string[]} lines */
export const nothingYet = (...lines) =>
  h(
    "div",
    { class: "stack" },
    h("p", { class: "muted" }, sentences(...lines)),
    h("p", {}, link("/", say("web.go_play"), { class: "button primary" })),
  );

/**
 * A name, which leads to the player's page if it is a person's.
 * @param {Racer} racer @param {import("./dom.js").Attributes} [attributes]
 */
export const personLink = (racer, attributes) =>
  isPerson(racer)
    ? link(`/player/${racer.player}`, person(racer.name), { class: "who", ...attributes })
    : person(racer.name);

/** @param {number} cards @param {string} game */
export const cardsOutOf = (cards, game) =>
  h(
    "span",
    {},
    h("strong", {}, cards),
    h("span", { class: "muted minor" }, `/${cardsIn(GAMES[game])}`),
  );

/** It opens what the host can do to someone. @param {Someone} someone @param {() => void} onclick */
export function moreButton({ player, name }, onclick) {
  const named = { "data-id": player, "aria-label": say("web.manage", { name }) };
  return h("button", { type: "button", class: "quiet more", ...named, onclick }, "⋯");
}
