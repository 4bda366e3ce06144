import { button, h } from "../dom.js";
import { cardsIn, GAMES } from "../games.js";
import { link, NEW_TAB } from "../navigation.js";
import { commitment } from "../rules/commitment.js";
import { canSay, kindOf, label, nameOf, say, splitTime } from "../words.js";
import { chart, seriesOf } from "./chart.js";
import { cardsOutOf, listing, personLink } from "./listing.js";
import { copyButton } from "./sharing.js";

/** The race's outcome in a line, for this viewer. @param {Results} results @param {string} viewer */
export function verdict({ standings, game }, viewer) {
  const total = cardsIn(GAMES[game]);
  const winners = standings.filter((row) => row.rank === 1 && row.best);
  if (standings.length === 1 && standings[0].player === viewer) {
    const { best } = standings[0];
    return best === total ? say("race.solved") : say("web.reached", { best, total });
  }
  if (winners.length !== 1) return say(winners.length ? "web.dead_heat" : "web.no_winner");
  const [winner] = winners;
  return winner.player === viewer
    ? say("web.you_won")
    : say("web.winner", { name: nameOf(winner) });
}

/** @param {import("./room.js").RoomPage} page @param {Results} results */
export function resultsBody(page, results) {
  const { client } = page;
  const { standings } = results;
  const mine = standings.find((row) => row.player === client.player);
  const replay = client.filed && `/race/${client.filed.replay}`;
  const series = standings.map(({ player, name, timeline }, n) => ({
    name,
    timeline,
    kind: `${seriesOf(n)}${player === client.player ? " me" : ""}`,
  }));
  return [
    h(
      "div",
      { class: "stack" },
      ranking(results, client.player, client.filed),
      h(
        "div",
        { class: "row" },
        client.code &&
          mine &&
          mine.best < cardsIn(GAMES[results.game]) &&
          button(label("do.review"), () => page.send("review")),
        button(say("web.final_boards"), () => page.show("wall"), "link"),
      ),
      client.lateMoves > 0 &&
        h("p", { class: "warning" }, say("results.late_moves", { count: client.lateMoves })),
      seedLine(results, client.commitment),
    ),
    h(
      "div",
      { class: "stack" },
      h("p", { class: "muted small", "aria-hidden": "true" }, say("web.chart")),
      chart(series, results.duration_ms),
      replay &&
        h(
          "div",
          { class: "row" },
          link(replay, say("web.watch_replay"), { class: "button", ...NEW_TAB }),
          copyButton(client.origin + replay, say("web.copy_link")),
          client.filed?.ratings && link(`/ratings/${results.game}`, say("player.ratings"), NEW_TAB),
        ),
    ),
  ];
}

/** @param {Pick<Results, "standings" | "game">} results @param {string} [viewer] @param {Filed | null} [filed] */
export function ranking({ standings, game }, viewer, filed) {
  /** @param {Standing} row */
  const ratingOf = ({ player }) => {
    const change = filed?.ratings?.find((rated) => rated.player === player);
    if (!change) return null;
    const gain = change.after - change.before;
    const sign = gain < 0 ? "−" : "+";
    return h("small", {}, `${say("player.rating")} ${change.after} (${sign}${Math.abs(gain)})`);
  };
  /** @param {Standing} row @param {number} n */
  const who = (row, n) =>
    h(
      "div",
      { class: "keyed-name" },
      h("span", { class: `swatch ${seriesOf(n)}` }),
      personLink(row, NEW_TAB),
      kindOf(row) && h("small", {}, kindOf(row)),
      row.hints ? h("small", {}, say("results.hints", { count: row.hints })) : null,
      ratingOf(row),
    );
  return listing(standings, viewer, [
    { title: say("column.rank"), kind: "rank", cell: (row) => row.rank },
    { title: say("column.player"), kind: "name", cell: who },
    { title: say("column.cards"), cell: (row) => cardsOutOf(row.best, game) },
    { title: say("column.time"), cell: (row) => (row.best ? splitTime(row.best_ms) : "–") },
    { title: say("column.moves"), kind: "minor", cell: (row) => row.moves },
  ]);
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
