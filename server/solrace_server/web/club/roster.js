// Adding members from a list of names, and handing out their personal links.

import { addressOf } from "../client/greeting.js";
import { openLinkSheet } from "../roster/link-sheet.js";
import { rosterSource } from "../roster/source.js";
import { openDialog } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { say } from "../ui/words.js";
import { clubPath } from "./routes.js";

/** @typedef {import("./screen.js").ClubScreen} ClubScreen */

/** @param {ClubScreen} screen @param {ClubCard} club */
export function openRoster(screen, club) {
  /** @type {RosterReader} */
  const reader = {
    preview: (file, choices) =>
      screen.call(
        "POST",
        `/roster_preview?${new URLSearchParams({ ...choices })}`,
        new Blob([file]),
      ),
    check: (request) => screen.call("POST", "/roster_check", request),
  };
  /** @param {string[]} names */
  const adopt = async (names) => {
    await screen.change("POST", "/links", { names });
    dialog.close();
    openUnusedLinks(screen, club);
  };
  const { fields, errorLine, preview } = rosterSource(reader, say("club.add_members"), adopt);
  const about = h("p", { class: "muted" }, say("club.roster_about"));
  const dialog = openDialog(say("club.add_roster"), about, ...fields, errorLine, preview);
  dialog.classList.add("wide");
}

/** The server draws each link's QR code for the address that it is given. @param {ClubScreen} screen @param {ClubCard} club */
export function openUnusedLinks(screen, club) {
  const query = new URLSearchParams({ server: addressOf("") });
  showLinks(club, () => screen.call("GET", `/links?${query}`));
}

/** It rejects with a `Refusal`. @param {ClubScreen} screen @param {ClubCard} club @param {Member} member */
export async function replaceLink(screen, club, { player }) {
  const link = await screen.change("POST", `/members/${player}/link`, { server: addressOf("") });
  showLinks(club, async () => [link]);
}

/** @param {ClubCard} club @param {() => Promise<PersonalLink[]>} fetchLinks */
function showLinks(club, fetchLinks) {
  const page = addressOf(clubPath(club.club));
  const withAddresses = async () =>
    (await fetchLinks()).map(({ name, ticket, qr }) => ({
      name,
      qr,
      address: `${page}#${ticket}`,
    }));
  openLinkSheet(withAddresses, {
    about: say("club.links_about"),
    none: say("club.links_none"),
    note: `${club.name}. ${say("club.link_note")}`,
  });
}
