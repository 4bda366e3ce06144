import { commitment } from "../rules/commitment.js";
import { cardsIn, GAMES } from "../rules/games.js";
import { button, h } from "../ui/dom.js";
import { cardsOutOf, listing, personLink } from "../ui/listing.js";
import { link, NEW_TAB } from "../ui/navigation.js";
import { copyButton } from "../ui/sharing.js";
import { splitTime } from "../ui/times.js";
import {
  canSay,
  kindOf,
  label,
  nameOf,
  practiceMark,
  say,
  sentences,
  signed,
} from "../ui/words.js";
import { chart, seriesOf } from "../widgets/chart.js";

const SEED_LENGTH = 32; // a deal's number is shorter

/** The race's outcome in a line, for this viewer. @param {Results} results @param {string} viewer */
export function verdict({ standings, game, winners = [] }, viewer) {
  const total = cardsIn(GAMES[game]);
  if (standings.length === 1 && standings[0].player === viewer) {
    const { best } = standings[0];
    return best === total ? say("race.solved") : say("web.reached", { best, total });
  }
  const firsts = standings.filter((row) => row.rank === 1 && row.best && !row.state);
  if (firsts.length > 1) return say("web.dead_heat");
  if (!firsts.length)
    return say(standings.some((row) => row.best) ? "web.nobody_won" : "web.no_winner");
  const [first] = firsts;
  const isWin = winners.includes(first.player);
  if (first.player !== viewer)
    return say(isWin ? "web.winner" : "web.came_first", { name: nameOf(first) });
  return say(isWin ? "web.you_won" : first.best === total ? "race.solved" : "web.you_came_first");
}

/** Empty unless some of the viewer's moves missed the end. @param {import("../client/client.js").Client} client */
export const lateMovesLine = ({ lateMoves }) =>
  lateMoves ? say("results.late_moves", { count: lateMoves }) : "";

/** Why a race of a rated room was not rated. @param {Results} results */
function unratedLine({ unrated, standings }) {
  const conceding = standings.filter((row) => row.conceded_to?.length);
  return sentences(
    unrated !== "casual" && canSay(`unrated.${unrated}`) && say(`unrated.${unrated}`),
    ...conceding.map(({ name }) => say("unrated.conceded", { name })),
  );
}

/** @param {Results} results */
function practiceLine(results) {
  const mark = practiceMark(results);
  return mark && `${mark}. ${say("web.practice_about")}`;
}

/** @param {RoomContext} page @param {Results} results */
export function resultsBody(page, results) {
  const { client } = page;
  const { standings } = results;
  const { filed } = client;
  const mine = standings.find((row) => row.player === client.player);
  const replay = filed && `/race/${filed.replay}`;
  const series = standings.map(({ player, name, timeline, state }, n) => ({
    name,
    state,
    timeline,
    kind: `${seriesOf(n)}${player === client.player ? " me" : ""}`,
  }));
  return [
    h(
      "div",
      { class: "stack" },
      client.lateMoves > 0 && h("p", { class: "warning" }, lateMovesLine(client)),
      ranking(results, client.player, filed),
      h("p", { class: "advice practice" }, practiceLine(results)),
      h("p", { class: "advice" }, unratedLine(results)),
      h(
        "div",
        { class: "row" },
        client.code &&
          mine &&
          mine.best < cardsIn(GAMES[results.game]) &&
          button(label("do.review"), () => page.send("review")),
        button(say("web.final_boards"), () => page.show("wall"), "link"),
        filed &&
          !page.alone &&
          button(
            say("web.report_race"),
            () => page.openRaceReport(filed.replay, standings),
            "link",
          ),
      ),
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
          filed?.ratings && link(`/ratings/${results.game}`, say("player.ratings"), NEW_TAB),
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
    const gain = signed(change.after - change.before);
    return h("small", {}, `${say("player.rating")} ${change.after} (${gain})`);
  };
  /** @param {Standing} row @param {number} n */
  const who = (row, n) =>
    h(
      "div",
      { class: "keyed-name" },
      h("span", { class: `swatch ${seriesOf(n)}` }),
      personLink(row, NEW_TAB),
      kindOf(row) && h("small", {}, kindOf(row)),
      row.state && h("small", { class: "state" }, say(`state.${row.state}`)),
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

/**
 * A secret deal's seed is shown only on request, unless it is not the one promised.
 * @param {Pick<Results, "game" | "seed">} results @param {string | undefined} promised
 */
export function seedLine({ game, seed }, promised) {
  if (promised && promised !== commitment(game, seed))
    return h("p", { class: "seed warning" }, say("results.seed_differs", { seed }));
  const detail = say(promised ? "web.seed_about" : "results.deal", { seed });
  if (seed.length < SEED_LENGTH) return h("p", { class: "seed muted" }, detail);
  const summary = h("summary", {}, say(promised ? "web.deal_checked" : "web.deal_seed"));
  return h("details", { class: "seed" }, summary, h("p", { class: "muted" }, detail));
}
