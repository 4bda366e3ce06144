// What the host has changed in a room, in words for someone who did not see it done.

import { chatPace, roomRules, say, sentences } from "../ui/words.js";
import { whyMuted } from "../widgets/chat.js";

export class RoomChanges {
  /** How the settings have changed since this viewer was last ready. */
  sinceReady = "";
  /** The room as it was before the latest `room` message. @type {RoomState | undefined} */
  #before;

  /** @param {RoomContext} page */
  constructor(page) {
    this.page = page;
  }

  /** Tell the viewer how the room differs from the last one. @param {RoomState} room */
  tell(room) {
    const { page } = this;
    const { player, me, code, isCaster } = page.client;
    const before = this.#before ?? room;
    this.#before = room;
    if (me?.ready || room.phase !== before.phase) this.sinceReady = "";
    const change = !room.attempt && settingsChange(before, room, player);
    if (change) {
      this.sinceReady = change;
      // The lobby shows the change too, but a phone may be scrolled past it.
      page.tell(room.tournament ? change : say("web.settings_changed_short"));
    }
    const restriction = restrictionChange(before, room, player);
    if (restriction) page.tell(restriction);
    // A watch-only link gives no tools, so its viewer is told of a role only when they are a
    // caster.
    const role = (code || isCaster) && roleChange(before, room, player);
    if (role) page.showAnnouncement(role);
  }
}

/** @param {RoomState} before @param {RoomState} room @param {string} viewer */
function settingsChange(before, room, viewer) {
  const { settings, tournament } = room;
  // A tournament's settings change by themselves from round to round.
  if (tournament && tournament.status !== "signup") return "";
  if (JSON.stringify(before.settings) === JSON.stringify(settings)) return "";
  const byViewer = room.host === viewer;
  if (tournament) return byViewer ? "" : say("web.plan_changed");
  /** @param {RoomState} state */
  const isReady = ({ players }) => players.some((seat) => seat.player === viewer && seat.ready);
  /** @param {RoomState} state */
  const hasGhosts = ({ players }) => players.some((seat) => seat.ghost);
  return sentences(
    !byViewer && say("web.settings_changed", { rules: roomRules(settings) }),
    isReady(before) && !isReady(room) && say("web.ready_again"),
    hasGhosts(before) && !hasGhosts(room) && say("web.ghosts_left"),
  );
}

/** @param {RoomState} before @param {RoomState} room @param {string} viewer */
function roleChange(before, room, viewer) {
  /** @param {"casters" | "cohosts"} role */
  const hasBecome = (role) => {
    const [was, is] = [before, room].map((state) =>
      state[role]?.some((one) => one.player === viewer),
    );
    return is && !was;
  };
  if (room.host === viewer && before.host !== viewer)
    return say(room.tournament ? "web.now_organiser" : "web.now_host");
  if (hasBecome("cohosts")) return say("web.now_cohost");
  return hasBecome("casters") ? say("notice.caster") : "";
}

/** @param {RoomState} before @param {RoomState} room @param {string} viewer */
function restrictionChange(before, room, viewer) {
  if (room.locked !== before.locked) return say(room.locked ? "log.lock" : "log.unlock");
  if (room.slow_chat !== before.slow_chat) return chatPace(room.slow_chat ?? 0);
  const [was, is] = [before, room].map((state) => whyMuted(state, viewer));
  return was === is ? "" : is || say("web.unmuted");
}
