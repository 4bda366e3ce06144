// The leaderboard of one game.

import { tagOf } from "../account/parts.js";
import { fetchDocument } from "../client/documents.js";
import { tabPlayer } from "../client/storage.js";
import { GAMES } from "../rules/games.js";
import { h, panel } from "../ui/dom.js";
import { framed, hero } from "../ui/frame.js";
import { listing, nothingYet, personLink } from "../ui/listing.js";
import { pageOrRefusal } from "../ui/message-page.js";
import { link } from "../ui/navigation.js";
import { setTitle } from "../ui/screens.js";
import { say } from "../ui/words.js";

/** @param {string} wanted a game's id, or nothing for the first game */
export const ratingsPage = (wanted) =>
  pageOrRefusal(async () => {
    const game = wanted || Object.keys(GAMES)[0];
    /** @type {Rated[]} */
    const rows = await fetchDocument(`/ratings/${game}.json`);
    const games = Object.keys(GAMES).map((id) =>
      link(`/ratings/${id}`, say(`game.${id}`), { "aria-current": id === game && "page" }),
    );
    setTitle(say("player.ratings"), say(`game.${game}`));
    const element = framed(
      "stack narrow",
      hero(say("player.ratings"), say("web.ratings_about")),
      h("nav", { class: "tabs many", "aria-label": say("form.game") }, ...games),
      panel(
        say(`game.${game}`),
        rows.length
          ? leaderboard(rows)
          : nothingYet(say("player.no_ratings"), say("web.get_rated")),
      ),
    );
    return { element };
  });

/** Equal ratings share a place. @param {Rated[]} rows */
const leaderboard = (rows) =>
  listing(rows, tabPlayer()?.player, [
    {
      title: say("column.rank"),
      kind: "rank",
      cell: ({ rating }) => rows.findIndex((row) => row.rating === rating) + 1,
    },
    {
      title: say("column.player"),
      kind: "name",
      cell: (row) => h("span", {}, personLink(row), tagOf(row.tag)),
    },
    { title: say("player.races"), cell: (row) => row.races },
    { title: say("player.rating"), cell: (row) => h("strong", {}, row.rating) },
  ]);
