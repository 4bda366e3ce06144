// The form for a new event of any kind, once or recurring.

import { termsFields, termsFrom } from "../challenge/terms-fields.js";
import { defaultPlan, laterGamesFields, planFields, withPlan } from "../organiser/plan-fields.js";
import { withPassword } from "../setup/create-room.js";
import { defaultSettings, settingsFields } from "../setup/settings.js";
import { openForm } from "../ui/dialogs.js";
import { h, put } from "../ui/dom.js";
import { labelled, tiles, toggle } from "../ui/fields.js";
import { say } from "../ui/words.js";
import { timingFields } from "./timing-fields.js";

const TITLE_LENGTH = 80;

/** @typedef {{fields: import("../ui/dom.js").Child[], settings: () => object}} GameForm */

/** @type {Record<EventKind, (club: ClubCard) => GameForm>} */
const GAME_FORMS = {
  room() {
    const settings = defaultSettings();
    return { fields: settingsFields(settings, true), settings: () => settings };
  },
  tournament() {
    const [settings, plan] = [{ ...defaultSettings(), boards: "casters" }, defaultPlan()];
    /** @type {RoundGame[]} */
    const later = [];
    const fields = [
      h("h3", {}, say("organiser.form_format")),
      ...planFields(plan, { inClub: true }),
      h("h3", {}, say("web.tournament_games")),
      ...settingsFields(settings, true),
      laterGamesFields(later, () => {}),
    ];
    return { fields, settings: () => withPlan(settings, plan, later) };
  },
  challenge(club) {
    const terms = { ...termsFrom(defaultSettings()), rated: false };
    // In a club that anyone can join, a player could see the deal under a second name first.
    const rating =
      club.visibility !== "open" &&
      toggle(say("challenge.rate_it"), false, (rated) => Object.assign(terms, { rated }));
    return { fields: [...termsFields(terms), rating], settings: () => terms };
  },
};

/** @param {import("./screen.js").ClubScreen} screen @param {ClubCard} club */
export function openEventForm(screen, club) {
  const title = h("input", { maxlength: TITLE_LENGTH, autocomplete: "off", "data-unsaved": true });
  const timing = timingFields();
  const game = h("div", { class: "stack plan" });
  /** Each kind keeps its fields, so that a look at another loses nothing. @type {Partial<Record<EventKind, GameForm>>} */
  const forms = {};
  /** @type {EventKind} */
  let kind = "room";

  /** @param {string} chosen */
  function choose(chosen) {
    kind = /** @type {EventKind} */ (chosen);
    const form = forms[kind] ?? GAME_FORMS[kind](club);
    forms[kind] = form;
    put(game, kind === "room" && h("h3", {}, say("form.game")), ...form.fields);
    timing.fit(kind);
  }

  async function create() {
    const times = timing.chosen();
    const wanted = { kind, title: title.value.trim(), settings: forms[kind]?.settings(), ...times };
    const route = "when" in times ? "/series" : "/events";
    await withPassword((password) => screen.change("POST", route, { ...wanted, password }));
  }

  choose(kind);
  /** @type {[string, string, string][]} */
  const kinds = Object.keys(GAME_FORMS).map((one) => [
    one,
    say(`club.kind_${one}`),
    say(`club.kind_about_${one}`),
  ]);
  const dialog = openForm(
    say("club.new_event"),
    say("club.create_event"),
    create,
    tiles(say("club.kind"), kinds, kind, choose),
    labelled(say("club.event_title"), title),
    timing.element,
    game,
  );
  dialog.classList.add("wide", "club-form");
}
