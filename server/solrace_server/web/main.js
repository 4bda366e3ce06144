// The browser client starts here: an address chooses a page.

import { syncCookies } from "./client/api.js";
import { keysFrom, knownPlayers, tabPlayer } from "./client/storage.js";
import { loadGames } from "./rules/games.js";
import { Refusal } from "./rules/refusal.js";
import { closeDialogs } from "./ui/dialogs.js";
import { pause } from "./ui/dom.js";
import {
  reloadSoon,
  withAccount,
  withChallenge,
  withClub,
  withCoach,
  withStyles,
  withWords,
} from "./ui/lazy.js";
import { pageOrRefusal } from "./ui/message-page.js";
import { applyPreferences } from "./ui/preferences.js";
import { setTitle, showScreen } from "./ui/screens.js";
import { loadWords } from "./ui/words.js";

const importRoom = () => import("./room/page.js");

const load = {
  room: () => withStyles(importRoom()),
  home: () => withStyles(withWords(import("./home/page.js"), "home"), "home"),
  overlay: () => withStyles(import("./overlay/page.js"), "overlay"),
  replay: () =>
    withStyles(
      withWords(import("./replay/page.js"), "replay"),
      "spectator",
      "board-area",
      "replay",
    ),
  plan: () => withStyles(withWords(import("./organiser/plan-form.js"), "organiser"), "organiser"),
  finalTable: () => withStyles(import("./tournament/final-page.js"), "sheets"),
  projector: () => withStyles(import("./projector/page.js"), "sheets", "projector"),
  challenge: () => withChallenge(import("./challenge/page.js")),
  daily: () => withChallenge(import("./daily/page.js")),
  club: () => withClub(import("./club/page.js")),
  lesson: () => withCoach(import("./coach/lesson.js")),
  puzzles: () => withCoach(import("./coach/puzzles.js")),
  admin: () => withStyles(withWords(import("./admin/page.js"), "moderation"), "admin"),
  privacy: () => withWords(import("./privacy/page.js"), "privacy"),
  player: () => withAccount(import("./players/player.js")),
  ratings: () => withAccount(import("./players/ratings.js")),
  account: () => withAccount(import("./account/page.js")),
  who: () => withAccount(import("./account/switching.js")),
  migration: () => withStyles(import("./client/migration.js")),
};

/**
 * The first pattern that matches the path makes the page, from the id that it captured.
 * @type {[RegExp, (id: string) => Page | Promise<Page>][]}
 */
const ROUTES = [
  [
    /^\/r\/([^/]+)/,
    (typed) =>
      roomAt({
        code: typed.replace(/%20|-/g, "").toUpperCase(),
        ticket: location.hash.slice(1) || undefined,
      }),
  ],
  [/^\/watch\/([^/]+)\/overlay/, async (key) => (await load.overlay()).overlayPage(key)],
  [/^\/watch\/([^/]+)/, (key) => roomAt({ code: "", key })],
  [/^\/race\/(file)\/?$/, async () => (await load.replay()).savedReplayPage()],
  [/^\/race\/([^/]+)/, async (id) => (await load.replay()).replayPage(id)],
  [/^\/tournament\/(new)\/?$/, async () => (await load.plan()).newTournamentPage()],
  [/^\/tournament\/([^/]+)/, async (id) => (await load.finalTable()).finalPage(id)],
  [/^\/challenge\/([^/]+)/, challengeAt],
  [/^\/daily\/([^/]+)/, async (game) => (await load.daily()).todaysPage(game)],
  [/^(\/clubs\/?$|\/club\/.+)/, async (path) => (await load.club()).clubPage(path)],
  [/^\/learn\/([^/]+)/, async (game) => (await load.lesson()).lessonPage(game)],
  [/^\/puzzles\/?([^/]*)/, async (game) => (await load.puzzles()).puzzlesPage(game)],
  [/^\/player\/([^/]+)/, async (id) => (await load.player()).playerPage(id)],
  [/^\/ratings\/?([^/]*)/, async (game) => (await load.ratings()).ratingsPage(game)],
  [/^\/me\/?$/, async () => (await load.account()).accountPage()],
  [/^\/admin\/?$/, async () => (await load.admin()).adminPage()],
  [/^\/privacy\/?$/, async () => (await load.privacy()).privacyPage()],
];

/** These pages do not act as the tab's player, so they open even if it is unclear who that is. */
const IMPERSONAL = /\/overlay|[?&]projector|^\/(admin|learn|privacy|ratings|tournament\/(?!new))/;
/** A player who is known from storage waits no longer than this for news of their cookie. */
const COOKIE_WAIT_MS = 1500;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {Page | undefined} */
let page;
let opened = 0;

/** @param {Address} address */
async function roomAt(address) {
  const projected = new URLSearchParams(location.search).has("projector");
  if (projected) return (await load.projector()).projectorPage(address);
  return new (await load.room()).RoomPage(address);
}

/** @param {string} id */
async function challengeAt(id) {
  const { challengePage } = await load.challenge();
  return challengePage(id, async (view) => (await load.daily()).dailyPage(view));
}

const hasOldTokens = () => keysFrom("tokens").length > 0;

async function findPlayers() {
  if (hasOldTokens()) await (await load.migration()).migrateFirstRelease();
  const synced = syncCookies().catch(() => {});
  const own = tabPlayer();
  await (own && !own.signedOut ? Promise.race([synced, pause(COOKIE_WAIT_MS)]) : synced);
}

let playersFound = findPlayers();

async function pageAt(path = location.pathname) {
  // If old tokens could not be moved, no page opens until they are, or it would make a new player.
  playersFound = playersFound.catch(findPlayers);
  await playersFound;
  const own = tabPlayer();
  const isUnclear = own ? own.signedOut : knownPlayers().some((known) => !known.signedOut);
  // A club's personal link is itself a way to sign in.
  const signsIn = path.startsWith("/club/") && (location.hash || history.state?.ticket);
  if (isUnclear && !signsIn && !IMPERSONAL.test(path + location.search))
    return (await load.who()).whoPage();
  for (const [pattern, make] of ROUTES) {
    const match = path.match(pattern);
    if (match) return make(match[1]);
  }
  if (path !== "/") throw new Refusal("no_such_page", {}, "not_found");
  return (await load.home()).homePage();
}

async function open() {
  const turn = ++opened;
  page?.close?.();
  page = undefined;
  closeDialogs();
  setTitle();
  app.setAttribute("aria-busy", "true");
  const next = await pageOrRefusal(pageAt);
  if (turn !== opened) return next.close?.(); // the visitor went on while it was loading
  page = next;
  showScreen(app, page.element);
}

// client/offline-files.js learns from this list what the tab has loaded, and it holds 250 by default.
performance.setResourceTimingBufferSize(5000);
applyPreferences();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyPreferences);
addEventListener("popstate", open);
addEventListener("signedout", () => opened && open());
// Most visits lead to a room, so its code is fetched at the first sign that this one will. If that
// fails, `load.room` deals with it when the room is opened.
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, () => navigator.onLine && importRoom().catch(() => {}), { once: true });
const opensAtHome = location.pathname === "/";
Promise.all([
  loadGames(),
  loadWords(undefined, opensAtHome ? ["home"] : []),
  playersFound.catch(() => {}),
  opensAtHome && load.home(),
]).then(open, reloadSoon);
