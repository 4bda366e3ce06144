// A player's own page, /me: their name, their ways back in, their devices and their data.

import { api, rememberMe, syncCookies } from "../client/api.js";
import { peek } from "../client/connection.js";
import { forgetPlayer, tabPlayer } from "../client/storage.js";
import { openDialog, openForm } from "../ui/dialogs.js";
import { button, h, panel, person, put } from "../ui/dom.js";
import { saveFile } from "../ui/download.js";
import { alertLine, choice } from "../ui/fields.js";
import { framed, hero } from "../ui/frame.js";
import { messagePage } from "../ui/message-page.js";
import { goTo, link } from "../ui/navigation.js";
import { switchLanguage } from "../ui/preferences.js";
import { setTitle } from "../ui/screens.js";
import { dateAndTime, dateWithZone } from "../ui/times.js";
import { inALine, LANGUAGES, roomTitle, say } from "../ui/words.js";
import { devicesPanel } from "./devices.js";
import { openRename } from "./dialogs.js";
import { actionButton, item, list, note, tagged } from "./parts.js";
import { recoveryPanel } from "./recovery.js";
import { signInForm } from "./sign-in.js";
import { switchingControls } from "./switching.js";

/** It may throw a `Refusal`. @returns {Promise<Page>} */
export async function accountPage() {
  setTitle(say("web.account"));
  if (!tabPlayer()) return { element: strangerPage() };
  const content = h("div", { class: "stack" });

  async function refresh() {
    /** @type {Me} */
    const me = await api("GET", "/api/me");
    rememberMe(me);
    const panels = await playerPanels(me, refresh);
    put(
      content,
      heading(me),
      ...panels,
      panel(say("account.this_browser"), ...switchingControls()),
      dataPanel(me),
    );
  }

  await refresh();
  return { element: framed("narrow", content) };
}

const privacyLink = () => link("/privacy", say("account.privacy"));

const strangerPage = () =>
  messagePage(
    say("web.sign_in"),
    h("p", {}, say("account.nobody_yet")),
    signInForm(),
    note(say("account.no_secret")),
    h("p", {}, privacyLink()),
  );

/** @param {Me} me */
const heading = (me) =>
  hero(
    say("web.account"),
    tagged(me),
    me.moderator && h("nav", { class: "tabs" }, link("/admin", say("account.moderation"))),
  );

/** @param {NonNullable<Me["ban"]>} ban */
function banPanel({ reason, until }) {
  const text = until
    ? say("refusal.banned_until", { reason, until: dateWithZone(until) })
    : say("refusal.banned", { reason });
  return panel(say("account.banned"), h("p", { class: "warning" }, text));
}

/** @param {Me} me @param {() => Promise<void>} refresh */
async function playerPanels(me, refresh) {
  const own = (/** @type {string} */ part) => api("GET", `/api/me/${part}`);
  /** @param {Device[]} known */
  const devicesOf = (known) => devicesPanel(me, known, refresh, () => leave(me));
  if (me.ban) return [banPanel(me.ban), devicesOf(await own("devices"))];
  const [devices, passkeys, events] = await Promise.all(["devices", "passkeys", "events"].map(own));
  const recovery = recoveryPanel(me, passkeys, refresh);
  const profile = profilePanel(me);
  return [
    ...(location.hash === "#recovery" ? [recovery, profile] : [profile, recovery]),
    events.length > 0 && panel(say("account.events"), list(events.map(eventRow))),
    devicesOf(devices),
    me.hidden.length > 0 && hiddenPanel(me.hidden, refresh),
  ];
}

/** @param {Me} me */
const profilePanel = ({ name, named }) =>
  panel(
    say("account.profile"),
    h(
      "div",
      { class: "row" },
      h("strong", {}, person(name)),
      button(say(named ? "account.rename" : "web.choose_name"), openRename),
    ),
    !named && note(say("account.made_up")),
    choice(
      say("preference.language"),
      Object.entries(LANGUAGES),
      document.documentElement.lang,
      switchLanguage,
    ),
  );

/** Only someone with a seat goes to it. The room's plain link would sign anyone else up. @param {OwnEvent} event */
function eventRow({ room, title, at }) {
  const watching = `/r/${room}?watch`;
  /** @param {MouseEvent} click */
  const onclick = async (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    const invitation = await peek({ code: room }).catch(() => undefined);
    goTo(invitation?.seated ? `/r/${room}` : watching);
  };
  const name = h("a", { href: watching, onclick }, person(title || say("tournament.title")));
  return item(name, inALine(roomTitle(room), dateAndTime(at)));
}

/** @param {Someone[]} hidden @param {() => Promise<void>} refresh */
function hiddenPanel(hidden, refresh) {
  const errorLine = alertLine();
  const rows = hidden.map(({ player, name }) => {
    const show = () => api("DELETE", `/api/me/hidden/${player}`).then(refresh);
    return item(person(name), "", actionButton(say("account.unhide"), errorLine, show, "link"));
  });
  return panel(say("account.hidden"), note(say("account.hidden_about")), list(rows), errorLine);
}

/** @param {Me} me */
function dataPanel(me) {
  const errorLine = alertLine();
  return panel(
    say("account.data"),
    h("p", {}, privacyLink()),
    h(
      "div",
      { class: "row" },
      actionButton(say("account.export"), errorLine, () => download(me)),
      button(say("account.erase"), () => openErase(me), "danger"),
    ),
    errorLine,
  );
}

/** @param {Me} me */
async function download({ player }) {
  const text = JSON.stringify(await api("GET", "/api/me/export"), null, 2);
  saveFile(`solrace-player-${player}.json`, text, "application/json");
}

/** @param {Me} me */
function openErase(me) {
  const { name } = me;
  const erase = async () => {
    await api("DELETE", "/api/me");
    await leave(me);
    openDialog(say("account.erased_title"), h("p", {}, say("account.erased", { name })));
  };
  const sure = h("input", { type: "checkbox", required: true });
  openForm(
    say("account.ask_erase", { name }),
    say("account.erase_yes"),
    erase,
    h("p", {}, say("account.erase_about")),
    h("label", { class: "toggle" }, sure, say("account.erase_sure")),
  );
}

/** The player has asked to be gone from this browser. @param {Me} me */
async function leave({ player }) {
  forgetPlayer(player);
  await syncCookies().catch(() => {}); // if one player is left, the tab becomes them
  goTo("/");
}
