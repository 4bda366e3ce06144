// What a room's page shows to someone who is not in the room.

import { button, h } from "../dom.js";
import { goTo } from "../navigation.js";
import { explain, say } from "../words.js";
import { nameForm } from "./name.js";
import { masthead } from "./preferences.js";

/** @param {string} code @param {HTMLElement[]} body */
function door(code, ...body) {
  const title = h("h1", {}, say("web.room", { code }));
  return h(
    "div",
    { class: "page" },
    masthead(),
    h("main", { class: "panel stack door" }, title, ...body),
  );
}

/** @param {string} code */
export const connectingDoor = (code) => door(code, h("p", {}, say("web.connecting")));

/** @param {string} code @param {boolean} watch @param {string} name @param {string} complaint @param {(name: string) => void} enter */
export function nameDoor(code, watch, name, complaint, enter) {
  const form = nameForm(name, complaint, say(watch ? "web.watch" : "web.join"), enter);
  return door(code, h("p", {}, say("web.invited")), form);
}

/** @param {string} code @param {import("../rules/refusal.js").Refusal} cause */
export function closedDoor(code, cause) {
  const mayReturn = cause.reason === "replaced" || cause.reason === "racing_cannot_watch";
  const ways = [
    mayReturn && button(say("web.play_here"), () => goTo(`/r/${code}`), "primary"),
    button(say("web.front_page"), () => goTo("/")),
  ];
  return door(code, h("p", { role: "alert" }, explain(cause)), h("div", { class: "row" }, ...ways));
}
