// The fields for a challenge's terms: the part of a room's settings that a deal played alone has.

import { GAMES } from "../rules/games.js";
import {
  DEAL_KINDS,
  dealKindOf,
  dealOfKind,
  ruleChoices,
  settingChoice,
  UNDO_RULES,
  usualFor,
  variantAndTime,
} from "../setup/rule-fields.js";
import { h, redraw, setText } from "../ui/dom.js";
import { choice } from "../ui/fields.js";
import { say } from "../ui/words.js";
import { termsOf } from "./words.js";

/** A challenge's deal is secret, so a deal's number is left behind. @param {Settings} settings @returns {Terms} */
export function termsFrom(settings) {
  const { game, rules, undo, time_limit } = settings;
  return { game, rules, undo, time_limit, ...dealOfKind(dealKindOf(settings)) };
}

/** The game, then its rules, folded away under a sentence that gives them all. It edits `terms` in place. @param {Terms} terms */
export function termsFields(terms) {
  const sentence = h("p", { class: "muted small" });
  const fields = h("div", { class: "fields" });

  /** @param {Partial<Terms>} changes */
  function change(changes) {
    Object.assign(terms, changes);
    setText(sentence, termsOf(terms));
    redraw(fields, terms, () => [
      ...variantAndTime(terms, change),
      ...ruleChoices(terms, (rules) => change({ rules })),
      settingChoice("undo", UNDO_RULES, terms.undo, (undo) => change({ undo })),
      settingChoice("deal", DEAL_KINDS, dealKindOf(terms), (kind) => change(dealOfKind(kind))),
    ]);
  }

  change({});
  /** @type {[string, string][]} */
  const games = Object.keys(GAMES).map((id) => [id, say(`game.${id}`)]);
  return [
    choice(say("form.game"), games, terms.game, (game) => change(usualFor(game))),
    sentence,
    h("details", {}, h("summary", {}, say("challenge.change_rules")), fields),
  ];
}
