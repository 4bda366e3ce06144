// The page for moderators and the operator. The query of its address chooses a screen.

import { button, h, put } from "../ui/dom.js";
import { alertLine, form, labelled, submitTo } from "../ui/fields.js";
import { framed, hero } from "../ui/frame.js";
import { messagePage, pageOrRefusal } from "../ui/message-page.js";
import { link, reopen } from "../ui/navigation.js";
import { setTitle } from "../ui/screens.js";
import { Toasts } from "../ui/toasts.js";
import { say } from "../ui/words.js";
import { askRole, hasToken, keepToken } from "./access.js";
import { raceScreen } from "./evidence.js";
import { logScreen } from "./log.js";
import { addressOf } from "./parts.js";
import { playerScreen } from "./player.js";
import { reportsScreen } from "./reports.js";
import { roomsScreen } from "./rooms.js";
import { searchScreen } from "./search.js";
import { serverScreen } from "./server.js";

/**
 * For each screen: the tab that it is under, and what draws it from the query's value.
 * @type {Map<string, [string, (staff: import("./parts.js").Staff, value: string) => HTMLElement]>}
 */
const SCREENS = new Map([
  ["reports", ["reports", reportsScreen]],
  ["players", ["players", searchScreen]],
  ["player", ["players", playerScreen]],
  ["rooms", ["rooms", roomsScreen]],
  ["race", ["rooms", raceScreen]],
  ["log", ["log", logScreen]],
  ["server", ["server", serverScreen]],
]);

export const adminPage = () =>
  pageOrRefusal(async () => {
    setTitle(say("moderation.title"));
    const role = await askRole();
    if (role) return { element: staffPage(role) };
    if (!hasToken()) return { element: tokenPage(say("staff.not_moderator")) };
    keepToken();
    return { element: tokenPage(say("staff.token_outdated")) };
  });

/** @param {StaffRole} role */
function staffPage(role) {
  const toasts = new Toasts();
  const tabs = ["reports", "players", "rooms", "log", ...(role === "operator" ? ["server"] : [])];
  const [[name, value] = ["", ""]] = new URLSearchParams(location.search);
  const wanted = SCREENS.get(name);
  const [current, draw] = wanted && tabs.includes(wanted[0]) ? wanted : ["reports", reportsScreen];
  const links = tabs.map((tab) =>
    link(addressOf(tab), say(`staff.tab_${tab}`), { "aria-current": tab === current && "page" }),
  );
  return framed(
    "stack narrow admin",
    hero(say("moderation.title"), say(`staff.you_are_${role}`)),
    h("nav", { class: "tabs", "aria-label": say("moderation.title") }, ...links),
    draw({ role, tell: (text) => toasts.tell(text) }, value),
    tokenButton(),
    toasts.element,
  );
}

/** The operator may also be a moderator as a player, and so needs a way to the token from here. */
function tokenButton() {
  const forget = () => {
    keepToken();
    reopen();
  };
  const enter = () => document.querySelector(".page")?.replaceWith(tokenPage(""));
  return hasToken()
    ? button(say("staff.forget_token"), forget, "link")
    : button(say("staff.enter_token"), enter, "link");
}

/** @param {string} why the moderators' page is not shown */
function tokenPage(why) {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const errorLine = alertLine();
  const check = async () => {
    const token = input.value.trim();
    if (token && (await askRole(token)) === "operator") {
      keepToken(token);
      reopen();
    } else {
      put(errorLine, say("staff.wrong_token"));
    }
  };
  return messagePage(
    say("moderation.title"),
    h("p", {}, why),
    form(
      "stack",
      () => submitTo(errorLine, check),
      labelled(say("staff.token"), input),
      h(
        "p",
        { class: "muted small" },
        `${say("staff.token_about")} `,
        h("code", {}, "--admin-token SECRET"),
      ),
      errorLine,
      h("button", { class: "primary" }, say("staff.sign_in")),
      h("p", { class: "muted small" }, say("staff.token_kept")),
    ),
  );
}
