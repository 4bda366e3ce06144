// The fields of a tournament's plan. They edit it in place.

import { fetchStatic } from "../client/documents.js";
import { GAMES } from "../rules/games.js";
import { asLocalInput } from "../setup/local-time.js";
import { secondsChoice, TIME_LIMITS, variantChoice } from "../setup/rule-fields.js";
import { lengthText } from "../tournament/words.js";
import { button, h, redraw } from "../ui/dom.js";
import { choice, labelled, tiles, toggle } from "../ui/fields.js";
import { duration, say } from "../ui/words.js";

/** @type {string[]} */
const FORMATS = await fetchStatic("formats.json");
const SET_BY_THE_FIELD = ["round-robin", "knockout"]; // the number of players decides their rounds
const BREAKS = [0, 30, 60, 120, 300, 600, 900, 1800]; // seconds
const TITLE_LENGTH = 80;
const MOST_ROUNDS = 64;
const MOST_GAMES = 16;

/** @returns {Plan} */
export const defaultPlan = () => ({
  format: "swiss",
  title: "",
  rounds: null,
  break: 60,
  manual: false,
  games: [],
  seeding: "roster",
  scoring: "cards",
  drop_worst: false,
  check_in: false,
  starts_at: null,
});

/**
 * @param {Plan} plan
 * @param {{shownStart?: number, inClub?: boolean}} options the start as players were shown it, with any added time; a club's event has its own title and start
 */
export function planFields(plan, { shownStart, inClub }) {
  const scoring = h("div", { class: "fields" });
  const title = input({ value: plan.title, maxlength: TITLE_LENGTH }, (text) => {
    plan.title = text.trim();
  });
  const range = {
    type: "number",
    min: 1,
    max: MOST_ROUNDS,
    placeholder: say("organiser.rounds_auto"),
  };
  const rounds = input({ ...range, value: plan.rounds ?? "" }, (text) => {
    plan.rounds = text ? Math.round(Number(text)) : null;
  });
  const planned = plan.starts_at;
  const local = planned ? asLocalInput(shownStart ?? planned * 1000) : "";
  // The server keeps added time only if the plan's start comes back exactly as it was.
  const start = input({ type: "datetime-local", value: local }, (text) => {
    if (text === local) plan.starts_at = planned;
    else plan.starts_at = text ? new Date(text).getTime() / 1000 : null;
  });

  /** @param {"seeding" | "scoring"} name @param {string[]} values */
  const among = (name, values) =>
    choice(
      say(`organiser.form_${name}`),
      values.map((value) => [value, say(`organiser.${name}_${value}`)]),
      plan[name],
      (value) => Object.assign(plan, { [name]: value }),
    );
  /** @param {"drop_worst" | "check_in"} name */
  const flag = (name) =>
    toggle(say(`organiser.form_${name}`), plan[name], (on) => Object.assign(plan, { [name]: on }));

  /** Choose a format, and reset the fields that it does not use. @param {string} format */
  function choose(format) {
    const isSeries = format === "series";
    plan.format = format;
    if (!isSeries) Object.assign(plan, { scoring: "cards", drop_worst: false });
    rounds.disabled = SET_BY_THE_FIELD.includes(format);
    if (rounds.disabled) [plan.rounds, rounds.value] = [null, ""];
    scoring.hidden = !isSeries;
    redraw(scoring, isSeries, () => [among("scoring", ["cards", "places"]), flag("drop_worst")]);
  }

  choose(plan.format);
  /** @type {[string, string, string][]} */
  const formats = FORMATS.map((id) => [id, say(`format.${id}`), say(`format.about_${id}`)]);
  return [
    !inClub && labelled(say("organiser.form_title"), title),
    tiles(say("organiser.form_format"), formats, plan.format, choose),
    scoring,
    h(
      "div",
      { class: "fields" },
      labelled(say("organiser.form_rounds"), rounds),
      breakField(plan),
      among("seeding", ["roster", "rating", "joining"]),
      !inClub && labelled(say("organiser.form_starts_at"), start),
    ),
    flag("check_in"),
  ];
}

/** A tournament's whole settings, from what its fields have edited. @param {Settings} settings @param {Plan} plan @param {RoundGame[]} later @returns {Settings} */
export function withPlan(settings, plan, later) {
  const { game, rules, time_limit } = settings;
  const games = later.length ? [{ game, rules, time_limit }, ...later] : [];
  return { ...settings, tournament: { ...plan, games } };
}

/** The games of the rounds after the first. @param {RoundGame[]} later @param {() => void} onChange */
export function laterGamesFields(later, onChange) {
  const element = h("div", { class: "stack" });
  /** @type {[string, string][]} */
  const games = Object.keys(GAMES).map((id) => [id, say(`game.${id}`)]);
  /** @param {string} game */
  const standard = (game) => ({ game, rules: {}, time_limit: GAMES[game].minutes * 60 });
  /** @param {number} index @param {RoundGame[]} replacement */
  const replace = (index, ...replacement) => {
    later.splice(index, 1, ...replacement);
    draw();
    onChange();
  };
  /** @param {RoundGame} chosen @param {number} n */
  const row = (chosen, n) => {
    const round = n + 2;
    const remove = { type: "button", "aria-label": say("web.remove_game", { round }) };
    return h(
      "div",
      { class: "row bottom", role: "group", "aria-label": say("tournament.round", { round }) },
      choice(say("tournament.round", { round }), games, chosen.game, (id) =>
        replace(n, standard(id)),
      ),
      variantChoice(chosen, (rules) => Object.assign(chosen, { rules })),
      secondsChoice(say("form.time"), TIME_LIMITS, chosen.time_limit, (time_limit) =>
        Object.assign(chosen, { time_limit }),
      ),
      h("button", { ...remove, onclick: () => replace(n) }, "×"),
    );
  };
  const add = () => replace(later.length, standard(games[(later.length + 1) % games.length][0]));
  const draw = () =>
    redraw(element, later, () => [
      ...later.map(row),
      later.length > 0 && h("p", { class: "muted small" }, say("web.games_in_turn")),
      later.length + 1 < MOST_GAMES && h("div", {}, button(say("web.another_game"), add, "link")),
    ]);
  draw();
  return element;
}

/** @param {Plan} plan */
function breakField(plan) {
  /** @type {[number | null, string][]} */
  const options = [...new Set([...BREAKS, plan.break])]
    .sort((a, b) => a - b)
    .map((seconds) => [seconds, seconds < 3600 ? duration(seconds) : lengthText(seconds * 1000)]);
  options.push([null, say("organiser.break_manual")]);
  return choice(say("organiser.form_break"), options, plan.manual ? null : plan.break, (seconds) =>
    Object.assign(plan, { manual: seconds === null, break: seconds ?? plan.break }),
  );
}

/** @param {import("../ui/dom.js").Attributes} attributes @param {(text: string) => void} onInput */
export function input(attributes, onInput) {
  /** @type {HTMLInputElement} */
  const element = h("input", { ...attributes, oninput: () => onInput(element.value) });
  return element;
}
