// The host's tools.

import { h, put } from "../dom.js";
import { label, say } from "../words.js";
import { confirmThen, openChoices, openDialog } from "./dialogs.js";
import { complaintLine, form } from "./fields.js";
import { settingsFields } from "./settings.js";

/** @typedef {import("./room.js").RoomPage} RoomPage */

/** Everything that the host can do now, or only to one `player`. @param {RoomPage} page @param {string} [player] */
export function openHostTools(page, player) {
  const { room, chat, player: host } = page.client;
  /** @param {string} request @param {{player?: string, name?: string}} [whom] @returns {[string, () => void]} */
  const tool = (request, { player: id, name = "" } = {}) => {
    const text = say(`host.${request}`, { name });
    return [
      text,
      () => confirmThen(`${text}?`, say("ask.yes"), () => page.send(request, { player: id })),
    ];
  };
  /** @param {{player: string, name: string}[]} people */
  const among = (people) =>
    [...new Map(people.map((one) => [one.player, one])).values()].filter(
      (one) => one.player !== host && (player ?? one.player) === one.player,
    );
  const race = [
    ...(room.phase === "racing" ? ["end"] : []),
    ...(["countdown", "racing"].includes(room.phase) ? ["cancel"] : []),
  ];
  const tools = [
    ...(player ? [] : race.map((request) => tool(request))),
    ...among(room.players.filter((seat) => !seat.bot)).map((one) => tool("hand_over", one)),
    ...among([...room.players, ...room.spectators, ...chat]).map((one) => tool("remove", one)),
  ];
  if (tools.length) openChoices(say("host.title"), tools);
  else page.tell(say("host.nothing"));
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

/** The form stays open, with the cause, if the server refuses the settings. @param {RoomPage} page */
export function openSettings(page) {
  const settings = structuredClone(page.client.room.settings);
  const complaint = complaintLine();
  const save = async () => {
    const problem = await page.request("configure", { settings });
    if (problem) put(complaint, problem);
    else dialog.close();
  };
  const submit = h("button", { class: "primary" }, say("form.save"));
  const dialog = openDialog(
    label("form.title"),
    form("stack", save, ...settingsFields(settings), complaint, submit),
  );
  dialog.classList.add("wide");
}
