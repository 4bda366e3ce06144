// Making a room and going to it. A request is the fields of `create`; these may throw a `Refusal`.

import { askLobby } from "../link/connection.js";
import { changeTastes, identityOf, rememberVisit, tastes } from "../memory.js";
import { goTo } from "../navigation.js";
import { say } from "../words.js";
import { askName } from "./name.js";

/** @typedef {{settings: Partial<Settings>, ghosts?: string}} Wish */

/** @param {string} name @param {Wish} wish @param {import("../memory.js").Visit} visit */
async function make(name, wish, visit, query = "") {
  const identity = identityOf(name);
  const { room } = await askLobby(identity, { type: "create", ...wish }, "created");
  rememberVisit(room, { ...visit, name: identity.name });
  if (!visit.alone) changeTastes({ name: identity.name });
  goTo(`/r/${room}${query}`);
}

/** It needs no name, and starts by itself. @param {Wish} wish */
export const playAlone = (wish, bots = false) =>
  make(tastes.name || say("menu.nameless"), wish, { alone: true, bots });

/** `query` ends the room's address. @param {Wish} wish */
export async function playWithFriends(wish, query = "") {
  if (tastes.name) await make(tastes.name, wish, {}, query);
  else askName("", (name) => make(name, wish, {}, query));
}
