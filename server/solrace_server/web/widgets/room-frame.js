// The frame of a room between races. Whoever has a seat is asked before a link takes them from it.

import { openChoices } from "../ui/dialogs.js";
import { framed } from "../ui/frame.js";
import { goTo } from "../ui/navigation.js";
import { say } from "../ui/words.js";

/** @param {RoomContext} page @param {string} kind @param {import("../ui/dom.js").Child[]} content */
export function roomFrame(page, kind, ...content) {
  const element = framed(kind, ...content);
  element.addEventListener("follow", (event) => {
    if (!mayMissARace(page)) return;
    event.preventDefault();
    askHowToGo(page, /** @type {HTMLAnchorElement} */ (event.target).pathname);
  });
  return element;
}

/** @param {RoomContext} page */
function mayMissARace({ client, alone }) {
  const { me, room, results } = client;
  const isOver = room.tournament?.status === "over" || ((room.duel || room.club) && results);
  return Boolean(me) && !alone && !isOver;
}

/**
 * Friends would wait for an empty seat to be ready, so it is given up. An event starts without its
 * absent players, so there the seat is kept.
 * @param {RoomContext} page @param {string} path
 */
function askHowToGo(page, path) {
  const { tournament, club, duel } = page.client.room;
  openChoices(say("nav.seated"), [
    [say("nav.new_tab"), () => open(path)],
    tournament || club || duel
      ? [say("nav.keep_seat"), () => goTo(path)]
      : [say("web.leave"), () => page.leave(path)],
  ]).classList.add("question");
}
