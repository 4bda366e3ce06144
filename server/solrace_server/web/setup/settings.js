// The fields in which a host chooses a room's settings: game, variant and time, then the rest.

import { GAMES, isOpenDeal, variantOf } from "../rules/games.js";
import { button, h, put, redraw, setText } from "../ui/dom.js";
import { choice, labelled, tiles, toggle } from "../ui/fields.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { duration, inALine, layoutOf, say } from "../ui/words.js";
import {
  DEAL_KINDS,
  dealKindOf,
  dealOfKind,
  RULES,
  ruleChoices,
  secondsChoice,
  settingChoice,
  UNDO_RULES,
  usualFor,
  variantAndTime,
} from "./rule-fields.js";

const DELAYS = [0, 10, 30, 60, 120, 300, 600]; // seconds
/** @type {Record<string, (string | boolean)[]>} */
const ROOM = {
  undo: UNDO_RULES,
  finish: ["all", "first"],
  boards: ["everyone", "casters", "nobody"],
  rated: [false, true],
  listed: [false, true],
};

/** @returns {Settings} */
export function defaultSettings() {
  const [game] = Object.keys(GAMES);
  return {
    ...usualFor(game),
    ...dealOfKind("any"),
    countdown: 5,
    undo: "unlimited",
    finish: "all",
    boards: "everyone",
    delay: 0,
    rated: false,
    listed: false,
  };
}

/** All that differs from the usual way to play the chosen game. @param {Settings} settings */
function unusualIn(settings) {
  const standard = GAMES[settings.game];
  const usual = { ...defaultSettings(), ...standard };
  const chosen = { ...settings, ...variantOf(settings) };
  /** @param {string} field @param {string} value */
  const fact = (field, value) => `${say(`form.${field}`)}: ${value}`;
  const choices = Object.keys({ ...RULES, ...ROOM })
    .filter((name) => Reflect.get(chosen, name) !== Reflect.get(usual, name))
    .map((name) => fact(name, say(`choice.${name}_${Reflect.get(chosen, name)}`)));
  const { deal, time_limit, delay, boards } = settings;
  const kind = dealKindOf(settings);
  return inALine(
    !["winnable", "random"].includes(deal) && fact("number", deal),
    kind !== usual.difficulty && fact("deal", say(`choice.deal_${kind}`)),
    time_limit !== standard.minutes * 60 && fact("time", duration(time_limit)),
    ...choices,
    delay && boards !== "nobody" && fact("delay", duration(delay)),
  );
}

/** The parts of a form that edits a room's settings in place. A page lays them out as it likes. */
export class SettingsForm {
  /** A sentence about the chosen game. */
  about = h("p", { class: "muted" });
  main = h("div", { class: "fields" });
  more = h("div", { class: "fields" });
  /** Most fields are folded away, so this line names every setting that is not the default. */
  unusual = h("p", { class: "unusual warning small" });
  #dealKindField = h("div");
  /** @type {HTMLInputElement} */
  #dealNumber = h("input", {
    placeholder: say("form.deal_hint"),
    maxlength: 32,
    autocomplete: "off",
  });
  #dealKind;
  #settings;
  #options;

  /**
   * @param {Settings} settings
   * @param {{inClub?: boolean, onChange?: () => void, learn?: () => void}} options A club decides whether its rooms are listed
   */
  constructor(settings, options) {
    this.#settings = settings;
    this.#options = options;
    this.#dealKind = dealKindOf(settings);
    this.#dealNumber.value = isOpenDeal(settings) ? settings.deal : "";
    // The fields around it are not drawn again, or it would lose the focus.
    this.#dealNumber.oninput = () => {
      Object.assign(settings, this.#chosenDeal());
      this.#drawDealKind();
      setText(this.unusual, unusualIn(settings));
    };
    this.games = tiles(
      say("form.game"),
      Object.values(GAMES).map((game) => [game.id, say(`game.${game.id}`), layoutOf(game)]),
      settings.game,
      (game) => this.change(usualFor(game)),
    );
    this.#draw();
  }

  /** @param {Partial<Settings>} changes */
  change(changes) {
    const settings = Object.assign(this.#settings, changes);
    // A rated race needs closed boards and a secret deal. The later choice wins.
    if (changes.boards === "everyone") settings.rated = false;
    if (changes.rated) {
      this.#dealNumber.value = "";
      Object.assign(settings, this.#chosenDeal());
      if (settings.boards === "everyone") settings.boards = "casters";
    }
    this.#draw();
    this.#options.onChange?.();
  }

  #draw() {
    const settings = this.#settings;
    const game = variantOf(settings);
    const howToPlay = () => openHowToPlay(game, this.#options.learn);
    put(
      this.about,
      `${say(`about.${game.id}`)} `,
      button(say("web.how_to_play"), howToPlay, "link"),
    );
    redraw(this.main, settings, () => variantAndTime(settings, (changes) => this.change(changes)));
    redraw(this.more, settings, () => [
      ...ruleChoices(settings, (rules) => this.change({ rules })),
      ...this.#roomChoices(),
      settings.boards !== "nobody" &&
        secondsChoice(say("form.delay"), DELAYS, settings.delay, (delay) => this.change({ delay })),
      this.#dealKindField,
      labelled(say("form.number"), this.#dealNumber),
    ]);
    this.#drawDealKind();
    setText(this.unusual, unusualIn(settings));
  }

  #roomChoices() {
    return Object.entries(ROOM)
      .filter(([name]) => !this.#options.inClub || name !== "listed")
      .map(([name, values]) =>
        settingChoice(name, values, Reflect.get(this.#settings, name), (value) =>
          this.change({ [name]: value }),
        ),
      );
  }

  /** A number or a seed, if one is typed, outranks the kind of deal. */
  #chosenDeal() {
    const deal = this.#dealNumber.value.trim();
    return deal ? { deal, difficulty: "any" } : dealOfKind(this.#dealKind);
  }

  #drawDealKind() {
    const isNamed = Boolean(this.#dealNumber.value.trim());
    /** @type {[string, string][]} */
    const options = DEAL_KINDS.map((kind) => [kind, say(`choice.deal_${kind}`)]);
    if (isNamed) options.push(["named", say("web.deal_named")]);
    /** @param {string} kind */
    const choose = (kind) => {
      this.#dealKind = kind;
      this.#dealNumber.value = "";
      this.change(dealOfKind(kind));
    };
    redraw(this.#dealKindField, [this.#dealKind, isNamed], () => [
      choice(say("form.deal"), options, isNamed ? "named" : this.#dealKind, choose),
    ]);
  }
}

/** The form as a dialog has it: variant and time in view, and the rest folded. @param {Settings} settings */
export function settingsFields(settings, inClub = false) {
  const { games, unusual, about, main, more } = new SettingsForm(settings, { inClub });
  return [games, unusual, about, main, h("details", {}, h("summary", {}, say("form.more")), more)];
}

/** Edits `settings` in place. @param {Settings} settings */
export const untimedToggle = (settings) =>
  toggle(say("web.untimed"), Boolean(settings.untimed), (untimed) =>
    Object.assign(settings, { untimed }),
  );
