import { button, h, person } from "../dom.js";
import { cardsIn, GAMES } from "../games.js";
import { commitment } from "../rules/commitment.js";
import { canSay, clockFace, label, say } from "../words.js";
import { chart, seriesOf } from "./chart.js";

/** The race's outcome in a line, for this viewer. @param {Results} results @param {string} viewer */
export function verdict({ standings, game }, viewer) {
  const total = cardsIn(GAMES[game]);
  const winners = standings.filter((row) => row.rank === 1 && row.best);
  if (standings.length === 1 && standings[0].player === viewer) {
    const { best } = standings[0];
    return best === total ? say("race.solved") : say("web.reached", { best, total });
  }
  if (winners.length !== 1) return say(winners.length ? "web.dead_heat" : "web.no_winner");
  return winners[0].player === viewer
    ? say("web.you_won")
    : say("web.winner", { name: winners[0].name });
}

/** @param {import("./room.js").RoomPage} page @param {Results} results */
export function resultsBody(page, results) {
  const { client } = page;
  const total = cardsIn(GAMES[results.game]);
  const headings = ["column.rank", "column.player", "column.cards", "column.time", "column.moves"];
  const rows = results.standings.map((row, n) =>
    h(
      "tr",
      { class: row.player === client.player ? "me" : undefined },
      h("td", {}, row.rank),
      h(
        "th",
        { scope: "row" },
        h("span", { class: `swatch ${seriesOf(n)}` }),
        person(row.name),
        row.bot && h("small", {}, say(`bot.${row.bot}`)),
        row.hints ? h("small", {}, say("results.hints", { count: row.hints })) : null,
      ),
      h("td", {}, h("strong", {}, row.best), h("span", { class: "muted" }, `/${total}`)),
      h(
        "td",
        {},
        row.best ? `${clockFace(row.best_ms)}.${Math.floor(row.best_ms / 100) % 10}` : "–",
      ),
      h("td", {}, row.moves),
    ),
  );
  const head = h(
    "thead",
    {},
    h("tr", {}, ...headings.map((key) => h("th", { scope: "col" }, say(key)))),
  );
  const mine =
    results.standings.find((row) => row.player === client.player) ?? results.standings[0];
  return [
    h(
      "div",
      { class: "stack" },
      h("table", { class: "standings" }, head, h("tbody", {}, ...rows)),
      h(
        "div",
        { class: "row" },
        mine.player === client.player &&
          mine.best < total &&
          button(label("do.review"), () => page.send("review")),
        button(say("web.final_boards"), () => page.showBoard(mine.player), "link"),
      ),
      client.lateMoves > 0 &&
        h("p", { class: "warning" }, say("results.late_moves", { count: client.lateMoves })),
      seedLine(results, client.commitment),
    ),
    h(
      "div",
      {},
      h("p", { class: "muted small", "aria-hidden": "true" }, say("web.chart")),
      chart(results, client.player),
    ),
  ];
}

/** @param {Results} results */
export function whyItEnded({ race, ended, standings }) {
  const why = canSay(`ended.${ended}`) ? say(`ended.${ended}`) : "";
  if (standings.length === 1) return ended === "time" ? why : "";
  return `${say("results.title", { race })} ${why}`;
}

/** @param {Results} results @param {string | undefined} promised */
function seedLine({ game, seed }, promised) {
  if (!promised) return h("p", { class: "seed muted" }, say("results.deal", { seed }));
  return promised === commitment(game, seed)
    ? h("p", { class: "seed muted" }, say("results.seed_matches", { seed }))
    : h("p", { class: "seed warning" }, say("results.seed_differs", { seed }));
}
