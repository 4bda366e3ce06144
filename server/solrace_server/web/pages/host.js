// The host's tools.

import { isPerson } from "../games.js";
import { label, say } from "../words.js";
import { confirmThen, openChoices, openDialog, openForm } from "./dialogs.js";
import { watchLinks } from "./invitation.js";
import { settingsFields } from "./settings.js";

/** @typedef {import("./room.js").RoomPage} RoomPage */

/** @param {RoomPage} page @param {string} request @param {Someone} [whom] @returns {[string, () => void]} */
function tool(page, request, whom) {
  const text = say(`host.${request}`, { name: whom?.name ?? "" });
  const send = () => page.send(request, { player: whom?.player });
  return [text, () => confirmThen(`${text}?`, say("ask.yes"), send)];
}

/** Those who are here, have a part here, or have lately spoken here. @param {import("../link/client.js").Client} client @returns {Someone[]} */
export function everyoneKnown({ room, chat }) {
  const { players, spectators, casters = [], cohosts = [], muted = [] } = room;
  const all = [...players, ...spectators, ...casters, ...cohosts, ...muted, ...chat];
  return all.filter((one, n) => all.findIndex(({ player }) => player === one.player) === n);
}

/** What the host can do to the race, and then the people to choose from. @param {RoomPage} page */
export function openHostTools(page) {
  const { room } = page.client;
  const others = everyoneKnown(page.client).filter(({ player }) => player !== room.host);
  /** @type {[string, () => void][]} */
  const people = others.map((one) => [`${one.name}…`, () => openToolsFor(page, one)]);
  /** @type {[string, () => void]} */
  const links = [
    say("web.for_spectators"),
    () => openDialog(say("web.for_spectators"), watchLinks(page.client)),
  ];
  const tools = [
    ...(room.phase === "racing" ? [tool(page, "end")] : []),
    ...(["countdown", "racing"].includes(room.phase) ? [tool(page, "cancel")] : []),
    links,
    ...people,
  ];
  openChoices(say("host.title"), tools);
}

/** @param {RoomPage} page @param {Someone} one */
export function openToolsFor(page, one) {
  const { players, casters = [] } = page.client.room;
  const { player, name } = one;
  const seat = players.find((other) => other.player === player);
  const approved = !casters.some((caster) => caster.player === player);
  /** @type {[string, () => void]} */
  const casting = [
    say(approved ? "host.approve" : "host.unapprove", { name }),
    () => page.send("approve", { player, approved }),
  ];
  openChoices(one.name, [
    ...(seat && isPerson(seat) ? [tool(page, "hand_over", one)] : []),
    ...(seat && approved ? [] : [casting]),
    tool(page, "remove", one),
  ]);
}

export const STRENGTHS = ["easy", "medium", "hard"];

/** @param {RoomPage} page */
export function openBots(page) {
  openChoices(
    label("do.add_bot"),
    STRENGTHS.map((strength) => [
      label(`bot.${strength}`),
      () => page.send("add_bot", { strength }),
    ]),
  );
}

/** @param {RoomPage} page */
export function openSettings(page) {
  const settings = structuredClone(page.client.room.settings);
  const save = () => page.client.ask("configure", { settings });
  const dialog = openForm(label("form.title"), say("form.save"), save, ...settingsFields(settings));
  dialog.classList.add("wide");
}
