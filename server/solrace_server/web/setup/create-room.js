// Making a room and going to it. A request is the fields of `create`; these may throw a `Refusal`.

import { askServer, rename } from "../client/connection.js";
import { changePreferences, preferences, rememberVisit, tabPlayer } from "../client/storage.js";
import { openForm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { labelled } from "../ui/fields.js";
import { askName } from "../ui/name-form.js";
import { goTo } from "../ui/navigation.js";
import { say } from "../ui/words.js";

/** @typedef {{settings: Partial<Settings>, ghosts?: string}} RoomRequest */

/** @param {RoomRequest} wanted @param {import("../client/storage.js").Visit} visit */
const make = (wanted, visit, query = "") =>
  withPassword(async (password) => {
    const { room } = await askServer({ type: "create", ...wanted, password }, "created");
    rememberVisit(room, { ...visit, plays: !query });
    goTo(`/r/${room}${query}`);
  });

/**
 * Make something with the stored password, and ask for another if the server wants one.
 * @param {(password: string | undefined) => Promise<void>} request
 */
export async function withPassword(request) {
  /** @param {string} password */
  const create = async (password) => {
    await request(password || undefined);
    changePreferences({ password });
  };
  await create(preferences.password).catch((refusal) => {
    if (!["password_needed", "wrong_password"].includes(refusal.reason)) throw refusal;
    askPassword(create);
  });
}

/** @param {(password: string) => Promise<void>} create */
function askPassword(create) {
  const input = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const field = labelled(say("web.password"), input);
  openForm(say("form.create"), say("web.continue"), () => create(input.value), field);
}

/** Make a room that asks for no name and starts its race at once. @param {RoomRequest} wanted */
export const playAlone = (wanted, bots = false) => make(wanted, { alone: true, bots });

/** `query` ends the room's address. @param {RoomRequest} wanted */
export async function playWithFriends(wanted, query = "") {
  if (tabPlayer()?.named) await make(wanted, {}, query);
  else askName("", (name) => rename(name).then(() => make(wanted, {}, query)));
}

/**
 * Go to a room that the server opened for this player, which therefore asks for no name.
 * @param {string} room @param {string | null} challenge whose attempt it is
 */
export function enterRoom(room, challenge) {
  rememberVisit(room, { plays: true, challenge: challenge ?? undefined });
  goTo(`/r/${room}`);
}
