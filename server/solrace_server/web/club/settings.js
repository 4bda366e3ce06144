// A club's settings: what it says of itself, where its news goes, and dissolving it.

import { openForm } from "../ui/dialogs.js";
import { h, person } from "../ui/dom.js";
import { goTo } from "../ui/navigation.js";
import { LANGUAGES, say } from "../ui/words.js";
import { hooksCard } from "./hooks.js";
import { card, columns, control, controls } from "./parts.js";
import { profileFields } from "./profile-fields.js";
import { fetchClub, organises } from "./routes.js";
import { ClubScreen } from "./screen.js";

/** @param {string} id */
export function settingsPage(id) {
  const screen = new ClubScreen(id, "settings");

  async function fetchShown() {
    const club = await fetchClub(id);
    /** @type {Hook[]} */
    const hooks = organises(club) ? (await screen.call("GET", "/webhooks")).hooks : [];
    return { club, hooks };
  }

  return screen.show(fetchShown, ({ club, hooks }) => [
    organises(club)
      ? columns(
          [profileCard(screen, club), hooksCard(screen, hooks)],
          [club.role === "owner" && dissolvingCard(screen)],
        )
      : h("p", { class: "panel" }, say("club.organisers_only")),
  ]);
}

/** @param {ClubScreen} screen @param {ClubCard} club */
function profileCard(screen, { name, about, visibility, language }) {
  const edit = () => {
    const profile = { name, about, visibility, language };
    const save = () => screen.change("PATCH", "", profile);
    const dialog = openForm(say("club.profile"), say("form.save"), save, ...profileFields(profile));
    dialog.classList.add("wide", "club-form");
  };
  return card(
    "club-profile",
    say("club.profile"),
    control(say("club.change"), edit),
    h("p", {}, h("strong", {}, person(name))),
    about && h("p", { class: "club-about" }, person(about)),
    h("p", { class: "muted" }, `${say(`club.visibility_about_${visibility}`)}.`),
    h("p", { class: "muted" }, `${say("club.language")}: ${Reflect.get(LANGUAGES, language)}.`),
  );
}

/** @param {ClubScreen} screen */
function dissolvingCard(screen) {
  const dissolve = async () => {
    await screen.call("DELETE", "");
    goTo("/clubs");
  };
  const ask = () => {
    const box = h("input", { type: "checkbox", required: true });
    const sure = h("label", { class: "toggle" }, box, say("club.dissolve_sure"));
    openForm(
      say("club.dissolve"),
      say("club.dissolve"),
      dissolve,
      h("p", {}, say("club.dissolve_about")),
      sure,
    );
  };
  return card(
    "dissolving",
    say("club.dissolving"),
    null,
    h("p", { class: "muted" }, say("club.dissolve_about")),
    controls(control(say("club.dissolve"), ask, "danger")),
  );
}
