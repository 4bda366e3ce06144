// The front page's form: a game, and the ways to play it.

import { playAlone, playWithFriends } from "../setup/create-room.js";
import { defaultSettings, settingsFields, untimedToggle } from "../setup/settings.js";
import { button, h } from "../ui/dom.js";
import { alertLine, form, submitTo } from "../ui/fields.js";
import { withChallenge } from "../ui/lazy.js";
import { goTo } from "../ui/navigation.js";
import { say } from "../ui/words.js";
import { LessonOffer } from "../widgets/lesson-offer.js";

const loadQuickRace = () => withChallenge(import("../challenge/quick.js"));
const loadChallengeForm = () => withChallenge(import("../challenge/form.js"));

/** The chosen settings are kept here because the page is rebuilt for a new language or name. @type {Settings | undefined} */
let chosen;

export function launchForm() {
  chosen ??= defaultSettings();
  const settings = chosen;
  const errorLine = alertLine();
  /** @param {() => Promise<unknown>} action */
  const submitting = (action) => () => submitTo(errorLine, action);
  const withFriends = () => playWithFriends({ settings: { ...settings, untimed: false } });
  /** @param {boolean} bots */
  const atOnce = (bots) => () => {
    const casual = { ...settings, countdown: bots ? 3 : 0, listed: false, rated: false };
    return playAlone({ settings: casual }, bots);
  };
  const quickRace = async () => (await loadQuickRace()).openQuickRace(settings.game);
  const challenge = async () => (await loadChallengeForm()).openChallengeForm(settings);
  const learn = () => goTo(`/learn/${settings.game}`);
  const offer = new LessonOffer(learn);
  const [games, unusual, ...options] = settingsFields(settings, false, {
    onChange: () => offer.update(settings.game),
    learn,
  });
  return form(
    "panel stack",
    submitting(withFriends),
    h(
      "div",
      { class: "games-heading" },
      h("h2", {}, say("home.choose_game")),
      button(say("home.learn"), learn),
    ),
    games,
    unusual,
    h(
      "div",
      { class: "launch ways" },
      errorLine,
      way("friends", h("button", { class: "primary" }, say("menu.friends"))),
      way("quick", button(say("home.quick"), submitting(quickRace))),
      way("challenge", button(say("home.challenge"), submitting(challenge))),
      button(say("home.bots"), submitting(atOnce(true))),
      button(say("home.alone"), submitting(atOnce(false))),
      untimedToggle(settings),
    ),
    offer.element,
    ...options,
  );
}

/** A button over a line that says what it leads to. @param {string} name @param {HTMLElement} control */
function way(name, control) {
  const id = `about-${name}`;
  control.setAttribute("aria-describedby", id);
  return h("div", { class: "way" }, control, h("small", { id }, say(`home.${name}_about`)));
}
