// What a page shows to someone who is not in yet, or cannot get in.

import { button, h } from "../dom.js";
import { goTo, reopen } from "../navigation.js";
import { Refusal } from "../rules/refusal.js";
import { explain, say } from "../words.js";
import { framed } from "./frame.js";
import { nameForm } from "./name.js";

/** The code is empty on a watch-only link. @param {string} code */
export const roomTitle = (code) => (code ? say("web.room", { code }) : say("web.watch_title"));

/** @param {string} title @param {HTMLElement[]} body */
const door = (title, ...body) => framed("panel stack door", h("h1", {}, title), ...body);

/** @param {string} code */
export const connectingDoor = (code) => door(roomTitle(code), h("p", {}, say("web.connecting")));

/** @param {string} code @param {boolean} watch @param {string} name @param {string} complaint @param {(name: string) => void} enter */
export function nameDoor(code, watch, name, complaint, enter) {
  const form = nameForm(name, complaint, say(watch ? "web.watch" : "web.join"), enter);
  const welcome = say(watch ? "web.invited_to_watch" : "web.invited");
  return door(roomTitle(code), h("p", {}, welcome), form);
}

/**
 * A link that works once is not spent by merely being opened, as a camera's preview does.
 * @param {string} code @param {string} name of this browser's player, if any @param {(name: string) => void} enter
 */
export function ticketDoor(code, name, enter) {
  const take = button(say("web.take_my_seat"), () => enter(name), "primary");
  const other = name ? [button(say("web.not_that_player", { name }), () => enter(""), "link")] : [];
  return door(roomTitle(code), h("p", {}, say("web.ticket_about")), take, ...other);
}

/** @param {string} title @param {Refusal} cause @param {import("../dom.js").Child} wayIn */
function shut(title, cause, wayIn) {
  const wayOut = button(say("web.front_page"), () => goTo("/"));
  const ways = h("div", { class: "row" }, wayIn, wayOut);
  return door(title, h("p", { role: "alert" }, explain(cause)), ways);
}

/** @param {string} code @param {Refusal} cause */
export function closedDoor(code, cause) {
  const mayReturn = code && ["replaced", "racing_cannot_watch"].includes(cause.reason);
  const wayIn = mayReturn && button(say("web.play_here"), () => goTo(`/r/${code}`), "primary");
  const again =
    ["idle", "two_seats"].includes(cause.reason) && button(say("web.back_in"), reopen, "primary");
  return shut(roomTitle(code), cause, wayIn || again);
}

/** The page that `build` makes, or one that says why it could not. @param {() => Promise<Page>} build @returns {Promise<Page>} */
export async function orExplained(build) {
  try {
    return await build();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const retry = error.isPassing && button(say("web.try_again"), reopen, "primary");
    return { element: shut(say(retry ? "web.not_now" : "web.not_found"), error, retry) };
  }
}
