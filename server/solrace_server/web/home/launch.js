// The front page's form: a game, and the ways to play it.

import { GAMES } from "../rules/games.js";
import { playAlone, playWithFriends } from "../setup/create-room.js";
import { defaultSettings, SettingsForm, untimedToggle } from "../setup/settings.js";
import { button, h, redraw } from "../ui/dom.js";
import { alertLine, form, submitTo } from "../ui/fields.js";
import { withChallenge } from "../ui/lazy.js";
import { goTo, link } from "../ui/navigation.js";
import { duration, say } from "../ui/words.js";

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
  return form(
    "panel stack choosing",
    submitting(withFriends),
    ...gameAndRules(settings),
    h(
      "div",
      { class: "launch ways" },
      errorLine,
      explained(h("button", { class: "primary" }, say("menu.friends")), "friends"),
      explained(button(say("home.challenge"), submitting(challenge)), "challenge"),
      explained(button(say("home.quick"), submitting(quickRace)), "quick"),
      button(say("home.bots"), submitting(atOnce(true)), "solo"),
      button(say("home.alone"), submitting(atOnce(false)), "solo"),
    ),
    link("/tournament/new", say("tournament.create"), { class: "more-ways" }),
  );
}

/** What the buttons use, so it stands above them. All but the game is folded under one line. @param {Settings} settings */
function gameAndRules(settings) {
  const heading = h("div", { class: "games-heading" });
  const summary = h("summary");
  const learn = () => goTo(`/learn/${settings.game}`);
  const draw = () => {
    const { game, time_limit, untimed } = settings;
    redraw(heading, game, () => [
      h("h2", {}, say("home.choose_game")),
      GAMES[game].headline && link(`/learn/${game}`, say("home.learn")),
    ]);
    summary.textContent = say(untimed ? "home.rules_untimed" : "home.rules", {
      time: duration(time_limit),
    });
  };
  const { games, about, main, more, unusual } = new SettingsForm(settings, {
    onChange: draw,
    learn,
  });
  const rare = h("details", {}, h("summary", {}, say("form.more")), more);
  const untimed = untimedToggle(settings);
  untimed.addEventListener("change", draw);
  draw();
  return [
    heading,
    games,
    about,
    h("details", {}, summary, h("div", { class: "stack" }, main, untimed, rare)),
    unusual,
    h("p", { class: "scope muted small" }, say("home.rules_scope")),
  ];
}

/**
 * Put a line in a button that says what it leads to. A screen reader takes it as the button's
 * description, and not as a part of its name.
 * @param {HTMLElement} control @param {string} way
 */
function explained(control, way) {
  const id = `about-${way}`;
  control.setAttribute("aria-describedby", id);
  control.append(h("small", { id, "aria-hidden": "true" }, say(`home.${way}_about`)));
  return control;
}
