// A player's page: their results by game, their ratings over time, and their best and latest races.

import { openRename } from "../account/dialogs.js";
import { tagged } from "../account/parts.js";
import { askServer } from "../client/connection.js";
import { fetchDocument } from "../client/documents.js";
import { tabPlayer } from "../client/storage.js";
import { openNameReport } from "../moderation/outside-rooms.js";
import { Refusal } from "../rules/refusal.js";
import { button, h, panel, put } from "../ui/dom.js";
import { alertLine, submitTo } from "../ui/fields.js";
import { framed, hero } from "../ui/frame.js";
import { cardsOutOf, listing, nothingYet } from "../ui/listing.js";
import { pageOrRefusal } from "../ui/message-page.js";
import { link } from "../ui/navigation.js";
import { setTitle } from "../ui/screens.js";
import { dateAndTime, splitTime } from "../ui/times.js";
import { inALine, practiceMark, say } from "../ui/words.js";
import { RecoveryOffer } from "../widgets/account-links.js";
import { ratingChart } from "./rating-chart.js";

const OWN_PAGE = "me";

/**
 * A known visitor also sees the private races that they were in, and their record against the player.
 * @param {string} id @returns {Promise<PlayerPage>}
 */
async function fetchPage(id, skip = 0) {
  const own = tabPlayer();
  const player = id === OWN_PAGE ? own?.player : id;
  if (!player) throw new Refusal("other", { message: say("player.no_races") });
  const asAnyone = () => fetchDocument(`/player/${player}.json${skip ? `?skip=${skip}` : ""}`);
  if (!own) return asAnyone();
  return askServer({ type: "player", player, skip }, "player").catch((refusal) => {
    if (!refusal.reason.startsWith("banned")) throw refusal;
    return asAnyone();
  });
}

/** @param {string} id */
export const playerPage = (id) =>
  pageOrRefusal(async () => {
    const page = await fetchPage(id);
    const { games, best = [], ratings = {}, versus } = page;
    if (location.pathname === `/player/${OWN_PAGE}`)
      history.replaceState(null, "", `/player/${page.player}`);
    setTitle(page.name);
    const isOwn = page.player === tabPlayer()?.player;
    const charts = Object.entries(ratings).map(([game, points]) => ratingChart(game, points));
    const element = framed(
      "stack narrow",
      heading(page, isOwn),
      isOwn &&
        new RecoveryOffer().update(
          games.some((tally) => tally.rating) || tabPlayer()?.hasSomethingToLose,
        ),
      versus &&
        panel(
          say("account.versus"),
          h("p", {}, say("account.versus_record", { name: page.name, ...versus })),
        ),
      games.length > 0 && panel(say("web.results_by_game"), tallies(games)),
      charts.length > 0 &&
        panel(say("account.rating_history"), h("div", { class: "rating-charts" }, ...charts)),
      best.length > 0 && panel(say("account.best_results"), pastRaces(best)),
      panel(say("player.latest"), latestRaces(page)),
    );
    return { element };
  });

/** @param {PlayerPage} page @param {boolean} isOwn */
function heading(page, isOwn) {
  const count = page.games.reduce((sum, tally) => sum + tally.races, 0);
  const about = inALine(
    isOwn && say("web.this_is_you"),
    page.declared_bot && say("account.declared_bot"),
    say("web.races", { count }),
  );
  const tools =
    isOwn &&
    h(
      "div",
      { class: "row" },
      button(say(tabPlayer()?.named ? "account.rename" : "web.choose_name"), openRename),
      link("/me", say("web.account"), { class: "button" }),
    );
  return hero(
    tagged(page),
    about,
    tools || button(say("web.report_name"), () => openNameReport(page), "link"),
  );
}

/** @param {Tally | PastRace} result */
const cardsAndTime = ({ best, best_ms, game }) =>
  h("div", {}, cardsOutOf(best, game), best > 0 && h("small", {}, splitTime(best_ms)));

/** @param {Tally[]} games */
const tallies = (games) =>
  listing(games, undefined, [
    {
      title: say("form.game"),
      kind: "name",
      cell: ({ game }) => link(`/ratings/${game}`, say(`game.${game}`)),
    },
    {
      title: say("column.wins"),
      cell: ({ wins, races }) => say("web.place_of", { place: wins, of: races }),
    },
    { title: say("player.solved"), kind: "minor", cell: (tally) => tally.solved },
    { title: say("player.best"), cell: cardsAndTime },
    { title: say("player.rating"), cell: (tally) => tally.rating ?? "–" },
  ]);

/** @param {PlayerPage} page */
function latestRaces({ player, races, more, private: hidden = 0 }) {
  const element = h("div", { class: "stack" });
  const errorLine = alertLine();

  /** @param {PastRace[]} shown @param {number | undefined} skip @param {number} count of the races that this viewer may not see */
  function show(shown, skip, count) {
    const older = async () => {
      const next = await fetchPage(player, skip);
      show([...shown, ...next.races], next.more, count + (next.private ?? 0));
    };
    put(
      element,
      shown.length > 0 && pastRaces(shown),
      count > 0 && h("p", { class: "muted" }, say("player.private_races", { count })),
      !shown.length && !count && nothingYet(say("player.no_races")),
      skip !== undefined && button(say("player.older"), () => submitTo(errorLine, older)),
      errorLine,
    );
  }

  show(races, more, hidden);
  return element;
}

/** @param {PastRace[]} races */
function pastRaces(races) {
  /** @param {PastRace} race */
  const which = ({ replay, game, at, listed, state, practice }) =>
    h(
      "div",
      {},
      link(`/race/${replay}`, say(`game.${game}`)),
      h("small", {}, inALine(dateAndTime(at), !listed && say("player.private"))),
      h("small", {}, practiceMark({ practice })),
      state && h("small", { class: "state" }, say(`state.${state}`)),
    );
  return listing(races, undefined, [
    { title: say("replay.title"), kind: "name", cell: which },
    {
      title: say("column.rank"),
      cell: ({ rank, players }) => say("web.place_of", { place: rank, of: players }),
    },
    { title: say("column.cards"), cell: cardsAndTime },
    { title: say("player.rating"), cell: (race) => race.rating ?? "–" },
  ]);
}
