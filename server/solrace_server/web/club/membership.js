// Joining a club from its page, inviting others to it, and leaving it.

import { rename } from "../client/connection.js";
import { addressOf } from "../client/greeting.js";
import { tabPlayer } from "../client/storage.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { askName } from "../ui/name-form.js";
import { goTo, reopen } from "../ui/navigation.js";
import { linkField } from "../ui/sharing.js";
import { say } from "../ui/words.js";
import { signInLine } from "../widgets/account-links.js";
import { loopbackWarning } from "../widgets/invitation.js";
import { control } from "./parts.js";
import { clubPath } from "./routes.js";
import { askFirst } from "./screen.js";

/** @typedef {import("./screen.js").ClubScreen} ClubScreen */

/** For someone who is no member. @param {ClubScreen} screen @param {ClubCard} club */
export function joiningCard(screen, { visibility }) {
  const isOpen = visibility === "open";
  const join = () => screen.call("POST", "/members", {}).then(reopen);
  const press = () =>
    tabPlayer()?.named ? screen.attempt(join) : askName("", (name) => rename(name).then(join));
  return h(
    "section",
    { class: "panel stack joining" },
    h("p", {}, say(isOpen ? "club.open_about" : "club.listed_about")),
    isOpen && control(say("club.join"), press, "primary"),
    !tabPlayer() && signInLine(),
  );
}

/** @param {ClubPage} club as an organiser gets it */
export function invitationField({ club, invite }) {
  const address = addressOf(clubPath(club, "join", invite ?? ""));
  const field = linkField(say("club.invitation"), address);
  return h("div", { class: "stack invitation" }, field, loopbackWarning(address));
}

/** @param {ClubScreen} screen @param {ClubCard} club */
export function leaveButton(screen, { members, role }) {
  const leave = async () => {
    await screen.call("DELETE", `/members/${tabPlayer()?.player}`);
    goTo("/clubs");
  };
  const title = say("club.leave");
  const ask = () =>
    role === "owner" && members > 1
      ? openDialog(title, h("p", {}, say("club.leave_owner")))
      : askFirst(title, say(members > 1 ? "club.leave_about" : "club.leave_last"), leave);
  return control(title, ask, "link");
}
