// A challenge's table, a page at a time, and once it has closed its replay and file.

import { tabPlayer } from "../client/storage.js";
import { button, h } from "../ui/dom.js";
import { cardsOutOf, listing, personLink } from "../ui/listing.js";
import { link } from "../ui/navigation.js";
import { splitTime } from "../ui/times.js";
import { inALine, kindOf, say } from "../ui/words.js";

const PAGE_ROWS = 50;

/** @typedef {import("./feed.js").ChallengeFeed} Feed */

/** @param {Feed} feed */
export function standingsBody(feed) {
  const { closed, finished, playing, standings, settings, replay } = feed.challenge;
  if (closed && !finished) return [];
  const counts = inALine(
    finished ? say("challenge.finished", { count: finished }) : say("challenge.none_finished"),
    playing && say("challenge.playing", { count: playing }),
  );
  return [
    h("h2", {}, say(closed ? "challenge.final_table" : "challenge.standings")),
    h("p", { class: "muted" }, counts),
    standings.length > 0 && table(standings, settings.game),
    pager(feed),
    replay && replayLinks(replay, settings.game),
  ];
}

/** @param {ChallengeRow[]} rows @param {string} game */
const table = (rows, game) =>
  listing(rows, tabPlayer()?.player, [
    { title: say("column.rank"), kind: "rank", cell: (row) => row.rank },
    {
      title: say("column.player"),
      kind: "name",
      cell: (row) => h("div", {}, personLink(row), kindOf(row) && h("small", {}, kindOf(row))),
    },
    { title: say("column.cards"), cell: (row) => cardsOutOf(row.best, game) },
    { title: say("column.time"), cell: (row) => (row.best ? splitTime(row.best_ms) : "–") },
  ]);

/** @param {string} replay @param {string} game */
function replayLinks(replay, game) {
  const file = { href: `/race/${replay}.json`, download: `solrace-${game}-${replay}.json` };
  return h(
    "div",
    { class: "row" },
    link(`/race/${replay}`, say("web.watch_replay"), { class: "button" }),
    h("a", file, say("challenge.signed_file")),
  );
}

/** @param {Feed} feed */
function pager(feed) {
  const { skip } = feed;
  const { more, own, standings } = feed.challenge;
  if (!skip && more === null) return null;
  /** @param {string} key @param {number} to */
  const turn = (key, to) => {
    const element = button(say(key), async () => {
      const panel = element.closest("section");
      await feed.refresh(to);
      (panel?.querySelector("tr.me") ?? panel)?.scrollIntoView({ block: "start" });
    });
    element.dataset.id = key;
    return element;
  };
  // Those who share a place may run over several pages, and this is the first of them.
  const ownSkip = Math.floor(((own?.rank ?? 1) - 1) / PAGE_ROWS) * PAGE_ROWS;
  const isOwnRowHere = standings.some((row) => row.player === tabPlayer()?.player);
  return h(
    "div",
    { class: "row" },
    skip > 0 && turn("challenge.higher", Math.max(0, skip - PAGE_ROWS)),
    more !== null && turn("challenge.lower", more),
    Boolean(own?.rank) && !isOwnRowHere && ownSkip !== skip && turn("challenge.my_place", ownSkip),
  );
}
