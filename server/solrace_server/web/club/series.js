// A club's recurring events, each with the dates that have not opened yet.

import { h, person } from "../ui/dom.js";
import { dateWithZone } from "../ui/times.js";
import { say } from "../ui/words.js";
import { changeButton, stageBadge } from "./events.js";
import { card, manageButton } from "./parts.js";
import { organises } from "./routes.js";
import { loadTools } from "./tools-loader.js";
import { eventFacts, eventTitle, recurrenceLine } from "./words.js";

/** @typedef {import("./screen.js").ClubScreen} ClubScreen */

/** The series whose dates the viewer has unfolded, which stay so when the page is drawn again. @type {Set<string>} */
const unfolded = new Set();

/** @param {ClubScreen} screen @param {ClubPage} club */
export const seriesCard = (screen, club) =>
  card(
    "club-series",
    say("club.series"),
    null,
    h("ul", { class: "listed" }, ...club.series.map((one) => seriesRow(screen, club, one))),
  );

/** @param {ClubScreen} screen @param {ClubCard} club @param {ClubSeries} series */
function seriesRow(screen, club, series) {
  const title = eventTitle(series);
  const open = async () => (await loadTools()).openSeriesChoices(screen, series);
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, person(title)),
      h("small", {}, recurrenceLine(series)),
      h("small", {}, eventFacts(series)),
    ),
    organises(club) && manageButton(series.series, title, open),
    series.paused && h("p", { class: "warning small" }, say(`club.paused_${series.paused}`)),
    series.planned.length > 0 && laterDates(screen, club, series),
  );
}

/** @param {ClubScreen} screen @param {ClubCard} club @param {ClubSeries} series */
function laterDates(screen, club, { series, planned }) {
  const dates = planned.map((event) =>
    h(
      "li",
      { class: event.stage },
      h(
        "div",
        {},
        dateWithZone(event.starts_at),
        " ",
        event.stage === "cancelled" && stageBadge(event),
      ),
      organises(club) && changeButton(screen, event),
    ),
  );
  const note = () => (details.open ? unfolded.add(series) : unfolded.delete(series));
  /** @type {HTMLDetailsElement} */
  const details = h(
    "details",
    { open: unfolded.has(series), ontoggle: note },
    h("summary", { "data-id": `dates-${series}` }, say("club.later_dates")),
    h("ul", { class: "listed dates" }, ...dates),
  );
  return details;
}
