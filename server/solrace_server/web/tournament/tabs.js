// A tournament's results, in tabs: the standings, the rounds, the cross-table or bracket, the log.

import { h, person, redraw } from "../ui/dom.js";
import { choice, nameFilter } from "../ui/fields.js";
import { link, NEW_TAB } from "../ui/navigation.js";
import { timeOfDay } from "../ui/times.js";
import { say } from "../ui/words.js";
import { bracket, roundSheet, roundsInBracket } from "./pairings.js";
import { crossTable, standings, tiebreakLegend } from "./standings.js";
import { entryText } from "./words.js";

const TALLEST_BRACKET = 16; // pairs
const SEARCH_FROM = 16; // players

export class ResultTabs {
  #tabs = h("nav", { class: "tabs", "aria-label": say("web.results") });
  #picker = h("div", { class: "row bottom" });
  #search = nameFilter(() => this.#draw());
  #body = h("div", { class: "sheet", role: "group", tabindex: 0 });
  #footnote = h("div");
  element = h(
    "section",
    { class: "panel stack sheets" },
    this.#tabs,
    h("div", { class: "row bottom" }, this.#picker, this.#search.element),
    this.#body,
    this.#footnote,
  );
  /** The tab that the viewer has chosen. Until then the state of the tournament decides. @type {string | undefined} */
  #tab;
  /** The round that the viewer has chosen. Until then the latest is shown. @type {number | undefined} */
  #round;
  /** @type {import("./results.js").TournamentResults | undefined} */
  #results;

  /** @param {import("./results.js").TournamentResults} results */
  update(results) {
    this.#results = results;
    this.#draw();
  }

  #draw() {
    const results = this.#results;
    if (!results) return;
    const { rows, rounds, current, liveScores: scores, log } = results;
    const overview = results.bracket ? "bracket" : "cross_table";
    const tab =
      this.#tab ?? (results.bracket ? overview : rounds.length ? "standings" : "pairings");
    const sheet =
      results.sheets.find(({ round }) => round === this.#round) ?? results.sheets.at(-1);
    redraw(this.#tabs, [tab, overview], () =>
      ["standings", "pairings", overview, "log"].map((name) => this.#tabButton(name, name === tab)),
    );
    const picks = tab === "pairings" && sheet;
    redraw(this.#picker, [picks && [sheet.round, sheet.replay], results.sheets.length], () =>
      picks ? this.#roundPicker(results.sheets, sheet) : [],
    );
    this.#search.element.hidden = rows.length < SEARCH_FROM || ["log", "bracket"].includes(tab);

    const shown = {
      pairings: [sheet],
      cross_table: rounds,
      bracket: roundsInBracket(results, TALLEST_BRACKET),
    }[tab];
    results.need(shown ?? []);
    // A bracket lacks only its cards meanwhile, and an open cross-table only its newest round.
    const awaited = { pairings: [sheet], cross_table: rounds.slice(0, -1) }[tab];
    const isLoading = awaited?.some((one) => one?.isMissing);
    const facts = {
      standings: [rows, scores],
      cross_table: [rows, rounds],
      log: [log.length, log.at(-1)],
    }[tab] ?? [rows, shown, current, scores];
    this.#body.setAttribute("aria-label", say(`tournament.${tab}`));
    redraw(this.#body, isLoading || [tab, facts, this.#search.element.value], () => [
      isLoading
        ? h("p", { class: "muted", role: "status" }, say("tournament.loading"))
        : this.#sheet(tab, results, sheet),
    ]);
    const tied = rows.some((row) => row.ahead_by);
    redraw(this.#footnote, [tab, tied, rounds.length], () => [
      tab === "standings" && tied && tiebreakLegend(results),
      tab === "cross_table" &&
        results.plan.format === "swiss" &&
        h("p", { class: "muted small" }, say("web.cross_about")),
    ]);
  }

  /** @param {string} tab @param {import("./results.js").TournamentResults} results @param {RoundSheet | undefined} sheet */
  #sheet(tab, results, sheet) {
    const { fits } = this.#search;
    const rows = results.rows.filter((row) => fits(row.name));
    if (tab === "log") return logList(results.log);
    if (tab === "standings") return standings(results, rows);
    if (tab === "cross_table") return crossTable(results, rows);
    if (tab === "bracket") return bracket(results, TALLEST_BRACKET);
    return sheet && roundSheet(results, sheet, (player) => fits(results.nameOf(player)));
  }

  /** @param {string} name @param {boolean} chosen */
  #tabButton(name, chosen) {
    const onclick = () => {
      this.#tab = name;
      this.#draw();
      this.#body.scrollTo(0, 0);
    };
    const attributes = {
      type: "button",
      "data-id": name,
      "aria-current": chosen && "true",
      onclick,
    };
    return h("button", attributes, say(`tournament.${name}`));
  }

  /** @param {RoundSheet[]} sheets @param {RoundSheet} shown */
  #roundPicker(sheets, shown) {
    /** @type {[number, string][]} */
    const options = sheets.map((sheet) => [sheet.round, roundName(sheet)]);
    const picker = choice(say("tournament.pairings"), options, shown.round, (round) => {
      this.#round = round === sheets.at(-1)?.round ? undefined : round;
      this.#draw();
    });
    picker.firstElementChild?.classList.add("unseen");
    const replay = { class: "button", ...NEW_TAB };
    return [picker, shown.replay && link(`/race/${shown.replay}`, say("replay.title"), replay)];
  }
}

/** @param {RoundSheet} sheet */
export const roundName = ({ round, game }) =>
  `${say("tournament.round", { round })}: ${say(`game.${game}`)}`;

/** The newest first. @param {LogEntry[]} log */
export function logList(log) {
  if (!log.length) return h("p", { class: "muted" }, say("web.log_empty"));
  const lines = log.map((entry) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        entryText(entry),
        h("small", {}, timeOfDay(entry.at), entry.by && " · ", entry.by && person(entry.by)),
      ),
    ),
  );
  return h("ol", { class: "listed" }, ...lines.reverse());
}

/** The CSV is the one that Excel expects in this language. @param {string} id */
export function exportLinks(id) {
  /** @param {string} kind @param {string} ending */
  const file = (kind, ending) => {
    const where = {
      href: `/tournament/${id}.${ending}`,
      download: `solrace-tournament-${id}.${kind}`,
    };
    return h("a", { class: "button", ...where }, say(`web.export_${kind}`));
  };
  return [file("csv", `${document.documentElement.lang}.csv`), file("json", "json")];
}
