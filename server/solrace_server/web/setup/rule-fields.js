// The fields that every form with a game in it is made of. Each reports what it would change.

import { GAMES, variantOf } from "../rules/games.js";
import { choice } from "../ui/fields.js";
import { duration, say } from "../ui/words.js";

export const TIME_LIMITS = [3, 5, 10, 15, 20, 25, 30, 35, 45, 60, 90].map(
  (minutes) => minutes * 60,
);
/** @type {Record<keyof Rules, (string | number | boolean)[]>} */
export const RULES = {
  build: ["suit", "any", "alternate"],
  groups: [false, true],
  empty: ["any", "kings", "none"],
  draw: [1, 3],
};
export const UNDO_RULES = ["unlimited", "no-peek", "off"];
/** A winnable deal of each difficulty, and a random one. */
export const DEAL_KINDS = ["any", "easier", "harder", "random"];

/** Another game brings its own rules and time limit. @param {string} game */
export const usualFor = (game) => ({ game, rules: {}, time_limit: GAMES[game].minutes * 60 });

/** @param {Pick<Settings, "deal" | "difficulty">} settings */
export const dealKindOf = ({ deal, difficulty }) => (deal === "random" ? deal : difficulty);

/** @param {string} kind */
export const dealOfKind = (kind) =>
  kind === "random" ? { deal: kind, difficulty: "any" } : { deal: "winnable", difficulty: kind };

/**
 * A setting whose caption and options are in the catalogue, under its name.
 * @template T @param {string} name @param {T[]} values @param {T} value @param {(value: T) => void} onChange
 */
export const settingChoice = (name, values, value, onChange) =>
  choice(
    say(`form.${name}`),
    values.map((option) => [option, say(`choice.${name}_${option}`)]),
    value,
    onChange,
  );

/** @param {Pick<Settings, "game" | "rules">} chosen @param {(rules: Partial<Rules>) => void} onChange */
export function ruleChoices(chosen, onChange) {
  const game = variantOf(chosen);
  return Object.entries(RULES)
    .filter(([name]) => name !== "draw" || game.redeal)
    .map(([name, values]) =>
      settingChoice(name, values, Reflect.get(game, name), (value) =>
        onChange({ ...chosen.rules, [name]: value }),
      ),
    );
}

/** @param {Pick<Settings, "game" | "rules">} chosen @param {(rules: Partial<Rules>) => void} onChange */
export function variantChoice(chosen, onChange) {
  const variants = { standard: {}, ...GAMES[chosen.game].variants };
  const played = JSON.stringify(variantOf(chosen));
  const named = Object.entries(variants).find(
    ([, rules]) => JSON.stringify(variantOf({ ...chosen, rules })) === played,
  );
  const known = named ? variants : { ...variants, custom: chosen.rules };
  /** @type {[Partial<Rules>, string][]} */
  const options = Object.entries(known).map(([name, rules]) => [rules, say(`variant.${name}`)]);
  return choice(say("form.variant"), options, named?.[1] ?? chosen.rules, onChange);
}

/**
 * The present value is on offer even if it is not a usual one.
 * @param {string} text @param {number[]} usual @param {number} value @param {(seconds: number) => void} onChange
 */
export function secondsChoice(text, usual, value, onChange) {
  /** @type {[number, string][]} */
  const options = [...new Set([...usual, value])]
    .sort((a, b) => a - b)
    .map((seconds) => [seconds, seconds ? duration(seconds) : say("choice.delay_none")]);
  return choice(text, options, value, onChange);
}

/**
 * The two that are changed most often.
 * @param {Pick<Settings, "game" | "rules" | "time_limit">} chosen
 * @param {(changes: {rules?: Partial<Rules>, time_limit?: number}) => void} change
 */
export const variantAndTime = (chosen, change) => [
  variantChoice(chosen, (rules) => change({ rules })),
  secondsChoice(say("form.time"), TIME_LIMITS, chosen.time_limit, (time_limit) =>
    change({ time_limit }),
  ),
];
