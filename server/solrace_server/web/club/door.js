// The ways into a club: an invitation, a personal link, and what a stranger is told.
// A chat's preview opens any link, so nothing here changes anything before a press.

import { AS_NOBODY } from "../client/api.js";
import { rename } from "../client/connection.js";
import { tabPlayer } from "../client/storage.js";
import { Refusal } from "../rules/refusal.js";
import { button, h, person } from "../ui/dom.js";
import { alertLine, submitTo } from "../ui/fields.js";
import { withAccount } from "../ui/lazy.js";
import { messagePage, refusalPage } from "../ui/message-page.js";
import { nameForm } from "../ui/name-form.js";
import { goTo, link, reopen } from "../ui/navigation.js";
import { setTitle } from "../ui/screens.js";
import { say } from "../ui/words.js";
import { accountButton, signInLine } from "../widgets/account-links.js";
import { membersOnlyPage } from "../widgets/members-only.js";
import { isOn, nextOf } from "./events.js";
import { controls } from "./parts.js";
import { callClub, clubPath, fetchClub } from "./routes.js";

/**
 * The secret of the personal link by which this page was opened. It moves from the address bar to
 * the history's entry, where a reload finds it and nobody copies it by accident.
 * @returns {string | undefined}
 */
export function ticketInAddress() {
  const ticket = location.hash.slice(1);
  if (ticket) history.replaceState({ ticket }, "", location.pathname);
  return history.state?.ticket;
}

/** The club's own address replaces the link's, so that Back does not ask again. @param {string} id */
const forgetLink = (id) => history.replaceState(null, "", clubPath(id));

/** @param {string} id */
function enterClub(id) {
  forgetLink(id);
  reopen();
}

/**
 * Whoever arrives while a race or a challenge is on goes straight to it. A tournament is left to
 * their own press, since entering its room gives them opponents who will wait for them.
 * @param {string} id
 */
async function goToWhatIsOn(id) {
  const club = await fetchClub(id).catch(() => undefined); // the club's page says what is wrong
  const event = club && nextOf(club.events);
  const isStillHere = location.pathname === clubPath(id);
  if (isStillHere && event?.path && isOn(event) && event.kind !== "tournament") goTo(event.path);
}

/** It rejects with a `Refusal`. @param {string} id @param {object} key */
async function join(id, key) {
  await callClub(id, "POST", "/members", key);
  enterClub(id);
  await goToWhatIsOn(id);
}

/** The tab's player, unless the server no longer knows them. */
const signedInPlayer = () => (tabPlayer()?.signedOut ? undefined : tabPlayer());

/** Null if the link has nothing to ask of this viewer. @param {string} id @param {{invite?: string, ticket?: string}} key @returns {Promise<Page | null>} */
export async function doorPage(id, key) {
  /** @type {Door} */
  let door;
  try {
    door = await callClub(id, "POST", "/door", key, signedInPlayer() ? undefined : AS_NOBODY);
  } catch (error) {
    if (!(error instanceof Refusal) || error.isTemporary) throw error;
    const mayGetIn = signedInPlayer() && error.code !== "not_found";
    const toClub = mayGetIn && button(say("club.to_club"), () => enterClub(id));
    return { element: refusalPage(say("club.link_failed"), error, toClub) };
  }
  if (key.ticket ? door.ticket_is_yours : door.role) {
    forgetLink(id);
    return null;
  }
  setTitle(door.name);
  const element = messagePage(
    door.name,
    h("p", { class: "muted" }, say("club.member_count", { count: door.members })),
    door.about && h("p", { class: "club-about" }, person(door.about)),
    ...(key.ticket ? personalLinkBody(door, key) : invitationBody(id, key)),
  );
  element.classList.add("door");
  return { element };
}

/** @param {string} id @param {object} key */
function invitationBody(id, key) {
  const own = tabPlayer();
  const joinAsOwn = () => join(id, key);
  const errorLine = alertLine();
  const welcome = h("p", {}, say("club.invited"));
  if (!own?.named)
    return [
      welcome,
      nameForm("", "", say("club.join"), (name) => rename(name).then(joinAsOwn)),
      !own && signInLine(),
    ];
  return [
    welcome,
    button(
      say("club.join_as", { name: own.name }),
      () => submitTo(errorLine, joinAsOwn),
      "primary",
    ),
    errorLine,
    controls(
      accountButton(say("club.other_name"), "openRename"),
      accountButton(say("club.someone_else"), "openSwitch"),
    ),
  ];
}

/** @param {Door} door @param {object} key */
function personalLinkBody({ club: id, role, ticket_name, ticket_is_used }, key) {
  const own = signedInPlayer();
  const name = ticket_name ?? "";
  const errorLine = alertLine();
  const signIn = async () => {
    const { arriveAs } = await withAccount(import("../account/sign-in.js"));
    const signedIn = await callClub(id, "POST", "/sign-in", key, AS_NOBODY);
    forgetLink(id);
    await arriveAs(signedIn);
    await goToWhatIsOn(id);
  };
  const takePlace = () => join(id, key);
  /** @param {string} kind */
  const asMember = (kind) =>
    button(say("club.continue_as", { name }), () => submitTo(errorLine, signIn), kind);
  /** @param {string} key @param {string} kind */
  const aboutOwn = (key, kind = "") => own && h("p", { class: kind }, say(key, { name: own.name }));
  /** @param {string} kind */
  const asOwn = (kind) =>
    own &&
    button(say("club.join_as", { name: own.name }), () => submitTo(errorLine, takePlace), kind);

  const whose = h("h2", {}, say("club.link_is_for", { name }));
  // An organiser may open a link only to check it, so for a member the first choice leaves it alone.
  if (role)
    return [
      whose,
      aboutOwn("club.already_in"),
      button(say("club.to_club"), () => enterClub(id), "primary"),
      asMember(""),
      errorLine,
    ];
  if (own?.named && !ticket_is_used)
    return [whose, aboutOwn("club.take_place_about"), asOwn("primary"), asMember(""), errorLine];
  return [
    whose,
    asMember("primary"),
    errorLine,
    h("p", { class: "muted small" }, say("club.keep_link")),
    aboutOwn("club.adds_player", "muted small"),
    own ? !ticket_is_used && asOwn("link") : signInLine(),
  ];
}

/** A listed club keeps only some of its pages to its members. @param {string} id @param {string | undefined} part of the address @returns {Page} */
export function privateClubPage(id, part) {
  const toClub = part && link(clubPath(id), say("club.to_club"), { class: "button" });
  return { element: membersOnlyPage(say("club.private_about"), toClub) };
}
