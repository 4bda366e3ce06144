// The dialog that explains a game and its keys.

import { cardsIn } from "../rules/games.js";
import { openDialog } from "./dialogs.js";
import { button, h } from "./dom.js";
import { link, NEW_TAB } from "./navigation.js";
import { say } from "./words.js";

/** The rules of a game as it is played here, a sentence an item. @param {Game} game */
const rulesOf = (game) =>
  [
    "how.goal",
    `how.build_${game.build}`,
    game.groups ? "how.groups" : "how.singles",
    `how.empty_${game.empty}`,
    ...(game.face_down ? ["how.face_down"] : []),
    ...(game.stock ? [game.redeal ? `how.redeal_${game.draw}` : "how.one_pass"] : []),
  ].map((key) => say(key, { cards: cardsIn(game) }));

/**
 * Without `learn`, the first deal opens in a new tab, so that no seat or form is left. With null it is not offered.
 * @param {Game} game @param {(() => void) | null} [learn]
 */
export function openHowToPlay(game, learn) {
  const begin = () => {
    dialog.close();
    learn?.();
  };
  const lesson = learn
    ? button(say("lesson.learn"), begin)
    : learn !== null &&
      link(`/learn/${game.id}`, say("lesson.learn"), { class: "button", ...NEW_TAB });
  const keys = [
    ["a…m, w", "help.pick"],
    ["Shift + a…m, w", "help.send"],
    ["← →, Enter", "web.help_arrows"],
    ...(game.groups ? [["↑ ↓", "help.part"]] : []),
    ...(game.stock ? [[say("key.space"), "help.draw"]] : []),
    ["u y n x v o t !", "web.help_letters"],
  ];
  const dialog = openDialog(
    say(`game.${game.id}`),
    h("p", { tabindex: -1, autofocus: true }, say(`about.${game.id}`)),
    game.headline && lesson,
    h("ul", {}, ...rulesOf(game).map((sentence) => h("li", {}, sentence))),
    h("p", {}, say("how.race")),
    h("p", { class: "advice" }, say(`advice.${game.family}`)),
    h("p", {}, say("web.help_pointer")),
    h(
      "details",
      {},
      h("summary", {}, say("web.help_keys")),
      h(
        "dl",
        {},
        ...keys.flatMap(([key, meaning]) => [h("dt", {}, key), h("dd", {}, say(meaning))]),
      ),
    ),
  );
  dialog.classList.add("wide");
}
