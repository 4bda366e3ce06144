// The racers' bars. A row keeps its element, and slides to its place when the order changes.

import { h, setText } from "../dom.js";
import { cardsIn, GAMES } from "../games.js";
import { say } from "../words.js";
import { openChoices } from "./dialogs.js";

/** Best first; equals share a rank. It follows ranking.py. @param {Iterable<ProgressRow>} rows */
export function ranked(rows) {
  const sorted = [...rows].sort((a, b) => b.best - a.best || a.best_ms - b.best_ms);
  let rank = 0;
  return sorted.map((row, n) => {
    if (row.best !== sorted[n - 1]?.best || row.best_ms !== sorted[n - 1].best_ms) rank = n + 1;
    return { ...row, rank };
  });
}

/** won, done, offline, stuck, or nothing to remark. @param {RoomState} room @param {ProgressRow} row */
export function stateOf(room, row) {
  if (row.best === cardsIn(GAMES[room.settings.game])) return "won";
  if (row.done) return "done";
  if (room.players.some((seat) => seat.player === row.player && !seat.online)) return "offline";
  return row.stuck ? "stuck" : "";
}

export class Bars {
  element = h("div", { class: "bars", role: "group", "aria-label": say("web.standings") });
  /** @type {Map<string, ReturnType<typeof bar>>} */
  #bars = new Map();

  /** @param {import("./room.js").RoomPage} page */
  constructor(page) {
    this.page = page;
  }

  /** As many of the leaders as the style sheet has room for, and always the player. @param {ReturnType<typeof ranked>} standing */
  update(standing) {
    const { page, element } = this;
    const { client } = page;
    const shown = standing.slice(
      0,
      Number(getComputedStyle(element).getPropertyValue("--most")) || 1,
    );
    const mine = standing.find((row) => row.player === client.player);
    if (mine && !shown.includes(mine)) shown.splice(-1, 1, mine);
    element.style.setProperty("--rows", `${shown.length}`);

    for (const [player, { root }] of this.#bars) {
      if (shown.some((row) => row.player === player)) continue;
      root.remove();
      this.#bars.delete(player);
    }
    const total = cardsIn(page.game);
    for (const [n, row] of shown.entries()) {
      const parts = this.#bars.get(row.player) ?? bar(() => page.showBoard(row.player));
      if (!this.#bars.has(row.player)) element.append(parts.root);
      this.#bars.set(row.player, parts);
      const state = client.results ? "" : stateOf(client.room, row);
      setText(parts.rank, `${row.rank}`);
      setText(parts.name, row.name);
      const notes = [row.bot && say("bot.label"), state && say(`state.${state}`)];
      setText(parts.state, notes.filter(Boolean).join(", "));
      setText(parts.best, `${row.best}`);
      parts.root.disabled = !page.mayView(row.player);
      parts.root.className = `bar ${state}${row === mine ? " me" : ""}`;
      parts.root.setAttribute("aria-current", `${!client.racing && row.player === page.shown}`);
      parts.root.style.setProperty("--row", `${n}`);
      parts.root.style.setProperty("--score", `${row.score / total}`);
      parts.root.style.setProperty("--best", `${row.best / total}`);
    }
  }
}

/** @param {() => void} onclick */
function bar(onclick) {
  const parts = {
    rank: h("span", { class: "rank" }),
    name: h("bdi"),
    state: h("small"),
    best: h("strong"),
  };
  const root = h(
    "button",
    { type: "button", onclick },
    parts.rank,
    parts.name,
    parts.state,
    parts.best,
    h("span", { class: "track" }),
  );
  return { ...parts, root };
}

/** The whole field, for when it has more racers than there are bars. @param {import("./room.js").RoomPage} page */
export function openStandings(page) {
  openChoices(
    say("web.standings"),
    ranked(page.client.progress.values()).map(({ rank, name, best, player }) => [
      `${rank}. ${name} · ${best}`,
      () => page.mayView(player) && page.showBoard(player),
    ]),
  );
}
