// The front page: race friends, play alone, join by code, or pick a listed room.

import { button, h, person, put, redraw } from "../dom.js";
import { createRoom } from "../link/connection.js";
import { changeTastes, latestRoom, rememberVisit, tastes, visitTo } from "../memory.js";
import { goTo, reopen } from "../navigation.js";
import { Refusal } from "../rules/refusal.js";
import { cardElement } from "../table/art.js";
import { explain, say } from "../words.js";
import { openDialog } from "./dialogs.js";
import { complaintLine, form, labelled } from "./fields.js";
import { nameForm } from "./name.js";
import { masthead } from "./preferences.js";
import { defaultSettings, settingsFields } from "./settings.js";

const LIST_EVERY_MS = 5000;
const FAN = ["TC", "JD", "QS", "KH", "AS"];

/** It outlives the page, which is rebuilt for a new language or name. @type {Settings | undefined} */
let chosen;

export function frontPage() {
  const listed = h("ul", { class: "listed" });
  const list = () => document.hidden || showListed(listed);
  const timer = setInterval(list, LIST_EVERY_MS);
  showListed(listed);

  const hero = h(
    "div",
    { class: "hero" },
    h("div", {}, h("h1", {}, say("menu.tagline")), h("p", {}, say("web.pitch"))),
    h("div", { class: "fan fine", "aria-hidden": "true" }, ...FAN.map(cardElement)),
  );
  const side = h(
    "div",
    { class: "stack" },
    h("section", { class: "panel stack" }, h("h2", {}, say("menu.join")), joinForm(), whoAmI()),
    h("section", { class: "panel stack" }, h("h2", {}, say("menu.listed")), listed),
  );
  const element = h(
    "div",
    { class: "page" },
    masthead(),
    h("main", {}, hero, wayBack(), h("div", { class: "split" }, newRoomForm(), side)),
  );
  return { element, close: () => clearInterval(timer) };
}

/** For someone who swiped back out of a race. */
function wayBack() {
  const code = latestRoom();
  const isRacing = code && (visitTo(code).racingUntil ?? 0) > Date.now();
  return (
    isRacing &&
    h("p", { class: "panel" }, h("a", { href: `/r/${code}` }, say("web.way_back", { code })))
  );
}

function newRoomForm() {
  chosen ??= defaultSettings();
  const settings = chosen;
  const complaint = complaintLine();
  let isMaking = false;

  /** @param {string} name @param {{alone?: boolean, bots?: boolean}} company */
  async function make(name, { alone = false, bots = false }) {
    if (isMaking) return;
    isMaking = true;
    put(complaint);
    try {
      const hurry = alone ? { countdown: bots ? 3 : 0, listed: false } : {};
      const code = await createRoom(name, { ...settings, ...hurry });
      rememberVisit(code, { name, alone, bots });
      if (!alone) changeTastes({ name });
      goTo(`/r/${code}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "bad_name") put(complaint, explain(error));
      else askName(name, explain(error), (other) => make(other, { alone, bots }));
    } finally {
      isMaking = false;
    }
  }

  const withFriends = () =>
    tastes.name ? make(tastes.name, {}) : askName("", "", (name) => make(name, {}));
  /** @param {boolean} bots */
  const atOnce = (bots) => () => make(tastes.name || say("menu.nameless"), { alone: true, bots });
  return form(
    "panel stack",
    withFriends,
    h("h2", {}, say("web.choose_game")),
    ...settingsFields(settings),
    h(
      "div",
      { class: "row launch" },
      complaint,
      h("button", { class: "primary" }, say("menu.friends")),
      button(say("web.bots_now"), atOnce(true)),
      button(say("web.alone_now"), atOnce(false)),
    ),
  );
}

/** @param {string} name @param {string} complaint @param {(name: string) => unknown} onName */
function askName(name, complaint, onName) {
  const named = (/** @type {string} */ typed) => {
    dialog.close();
    onName(typed);
  };
  const dialog = openDialog(
    say("web.your_name"),
    nameForm(name, complaint, say("web.continue"), named),
  );
}

function whoAmI() {
  const rename = (/** @type {string} */ name) => {
    changeTastes({ name });
    reopen();
  };
  const change = button(say("web.change_name"), () => askName(tastes.name, "", rename), "link");
  return (
    tastes.name &&
    h("p", { class: "muted" }, `${say("web.playing_as")} `, person(tastes.name), ". ", change)
  );
}

function joinForm() {
  const input = h("input", {
    required: true,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  const complaint = complaintLine();
  const join = () => {
    const code = (input.value.match(/\/r\/([^/?#]+)/)?.[1] ?? input.value).replace(/[\s-]/g, "");
    if (/^[0-9a-z]{6}$/i.test(code)) goTo(`/r/${code.toUpperCase()}`);
    else put(complaint, say("refusal.bad_link", { text: input.value.slice(0, 40), length: 6 }));
  };
  return form(
    "stack",
    join,
    h(
      "div",
      { class: "row bottom" },
      labelled(say("web.code"), input),
      h("button", {}, say("web.join")),
    ),
    complaint,
  );
}

/** @param {HTMLElement} list */
async function showListed(list) {
  /** @type {Listing[] | null} */
  const rooms = await fetch("/rooms.json").then(
    (response) => (response.ok ? response.json() : null),
    () => null,
  );
  if (!rooms) return; // the next try comes soon
  redraw(list, rooms, () =>
    rooms.length ? rooms.map(listing) : [h("li", { class: "muted" }, say("menu.none_listed"))],
  );
}

/** @param {Listing} room */
function listing({ room, phase, host_name, players, settings }) {
  const facts = `${say("listing.players", { count: players })} · ${say(`phase.${phase}`)}`;
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("strong", {}, say(`game.${settings.game}`)),
      h("small", {}, person(host_name), ` · ${facts}`),
    ),
    h("a", { href: `/r/${room}`, "data-id": room }, say("web.join")),
    h("a", { href: `/r/${room}?watch`, "data-id": `${room}-watch` }, say("web.watch")),
  );
}
