// The front page: race friends, play alone, join by code, or pick a listed room.

import { button, h, panel, person, put } from "../dom.js";
import { preferences, tokenOf, unfinishedRoom, visitTo } from "../memory.js";
import { goTo, link } from "../navigation.js";
import { load } from "../parts.js";
import { cardElement } from "../table/art.js";
import { say } from "../words.js";
import { complaintLine, form, labelled, submitTo } from "./fields.js";
import { framed } from "./frame.js";
import { playAlone, playWithFriends } from "./launch.js";
import { Listed } from "./listed.js";
import { defaultSettings, settingsFields } from "./settings.js";

const FAN = ["TC", "JD", "QS", "KH", "AS"];
const OUR_PATH = /\/(r|watch|race|tournament|player|ratings)\/[\w-]+\/?(\?\S*)?(#[\w-]+)?$/;

/** It outlives the page, which is rebuilt for a new language or name. @type {Settings | undefined} */
let chosen;

export function frontPage() {
  const listed = new Listed();
  const hero = h(
    "div",
    { class: "hero" },
    h("div", {}, h("h1", {}, say("menu.tagline")), h("p", {}, say("web.pitch"))),
    h("div", { class: "fan fine", "aria-hidden": "true" }, ...FAN.map(cardElement)),
  );
  const side = h(
    "div",
    { class: "stack" },
    listed.live,
    panel(say("menu.join"), joinForm(), whoAmI()),
    listed.waiting,
  );
  const more = h(
    "nav",
    { class: "tabs" },
    link("/tournament/new", say("tournament.create")),
    link("/ratings", say("player.ratings")),
    link("/race/file", say("web.open_file")),
  );
  const main = h("div", { class: "stack" }, newRoomForm(), more);
  const element = framed("", hero, wayBack(), h("div", { class: "split" }, main, side));
  return { element, close: () => listed.close() };
}

/** For someone who swiped back out of a race. */
function wayBack() {
  const code = unfinishedRoom();
  if (!code) return null;
  const { wayBack: tournament } = visitTo(code);
  const text = say(tournament ? "web.back_to_tournament" : "web.way_back", { code });
  return h("p", { class: "panel" }, link(tournament ?? `/r/${code}`, text));
}

function newRoomForm() {
  chosen ??= defaultSettings();
  const settings = chosen;
  const complaint = complaintLine();
  /** @param {boolean} bots */
  const atOnce = (bots) => () => {
    const casual = { ...settings, countdown: bots ? 3 : 0, listed: false, rated: false };
    submitTo(complaint, () => playAlone({ settings: casual }, bots));
  };
  return form(
    "panel stack",
    () => submitTo(complaint, () => playWithFriends({ settings })),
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

function whoAmI() {
  /** @param {string} text @param {"openRename" | "openTransferIn"} dialog */
  const opening = (text, dialog) =>
    button(text, async () => (await load.identity())[dialog](), "link");
  if (!preferences.name) {
    const transfer = opening(say("web.transfer_in"), "openTransferIn");
    return h("p", { class: "muted" }, `${say("web.other_device")} `, transfer);
  }
  return h(
    "div",
    { class: "row muted" },
    h("p", {}, `${say("web.playing_as")} `, person(preferences.name), "."),
    opening(say("web.change_name"), "openRename"),
    tokenOf(preferences.name) && link("/player/me", say("web.your_page")),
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
    const path = input.value.trim().match(OUR_PATH)?.[0];
    const code = input.value.replace(/[\s-]/g, "");
    if (path) goTo(path);
    else if (/^[0-9a-z]{6}$/i.test(code)) goTo(`/r/${code.toUpperCase()}`);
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
