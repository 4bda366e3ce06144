// The page /clubs: the viewer's own, the listed ones, and the way to found another.

import { api } from "../client/api.js";
import { tabPlayer } from "../client/storage.js";
import { ownClubRow } from "../home/clubs.js";
import { withPassword } from "../setup/create-room.js";
import { ownNameField } from "../setup/own-name.js";
import { openForm } from "../ui/dialogs.js";
import { button, h, panel, person } from "../ui/dom.js";
import { framed, hero } from "../ui/frame.js";
import { withWords } from "../ui/lazy.js";
import { goTo, link } from "../ui/navigation.js";
import { setTitle } from "../ui/screens.js";
import { clipped, say } from "../ui/words.js";
import { signInLine } from "../widgets/account-links.js";
import { columns } from "./parts.js";
import { profileFields } from "./profile-fields.js";
import { clubPath } from "./routes.js";
import { clubFacts } from "./words.js";

const ABOUT_IN_A_LIST = 140; // characters

/** @returns {Promise<Page>} */
export async function clubsPage() {
  /** @type {Clubs} */
  const { own, listed } = await withWords(api("GET", "/api/clubs"), "home");
  const others = listed.filter(({ club }) => !own.some((one) => one.club === club));
  setTitle(say("club.clubs"));
  const heading = hero(say("club.clubs"), say("club.clubs_about"));
  const main = [
    panel(
      say("club.own"),
      own.length
        ? h("ul", { class: "listed" }, ...own.map(ownClubRow))
        : h("p", { class: "muted" }, say("club.own_none")),
      !tabPlayer() && signInLine(),
    ),
    others.length > 0 &&
      panel(say("club.listed"), h("ul", { class: "listed" }, ...others.map(listedRow))),
  ];
  const founding = h(
    "section",
    { class: "panel stack founding" },
    h("p", {}, say("club.found_about")),
    button(say("club.found"), openFounding, "primary"),
  );
  return { element: framed("stack club", heading, columns(main, [founding])) };
}

/** @param {ClubCard} club */
const listedRow = (club) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      link(clubPath(club.club), person(club.name)),
      h("small", {}, clubFacts(club)),
      club.about && h("small", {}, person(clipped(club.about, ABOUT_IN_A_LIST))),
    ),
  );

function openFounding() {
  const language = document.documentElement.lang;
  const profile = { name: "", about: "", visibility: "private", language };
  const ownName = ownNameField(say("club.your_name"));
  const found = async () => {
    await ownName.save();
    await withPassword(async (password) => {
      const { club } = await api("POST", "/api/clubs", { ...profile, password });
      goTo(clubPath(club));
    });
  };
  const [name, ...rest] = profileFields(profile);
  const fields = [name, ownName.element, ...rest];
  openForm(say("club.found"), say("club.found"), found, ...fields).classList.add(
    "wide",
    "club-form",
  );
}
