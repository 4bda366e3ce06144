// Which view a room shows: the lobby or the tournament, the racer's table, or the wall.

import { LobbyView } from "../lobby/view.js";
import { RaceView } from "../race/view.js";
import { whenNeeded, withChallenge, withStyles, withWords } from "../ui/lazy.js";

const loadWall = () => withStyles(import("../watch/wall.js"), "spectator", "board-area");
const loadTournament = () => withStyles(import("../tournament/view.js"), "sheets");
const loadChallenge = () => withChallenge(import("../challenge/room.js"));
export const loadOrganiser = () =>
  withStyles(
    withWords(import("../organiser/tools.js"), "organiser", "moderation"),
    "organiser",
    "moderation",
  );

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {import("../widgets/chat.js").Chat} [chat]
 * @property {() => void} update
 * @property {HTMLElement} [surface] where the toasts go, in a view that fills the window
 * @property {() => void} [tick] redraws what changes with time alone
 * @property {(event: KeyboardEvent) => void} [takeKey]
 */

export class Views {
  /** The view that the viewer has chosen in this phase. It overrides the usual one. @type {ViewName | undefined} */
  wanted;
  /** @type {RaceView | undefined} */
  race;
  /** It takes the lobby's place in a tournament's room. @type {import("../tournament/view.js").TournamentView | undefined} */
  tournamentView;
  /** It takes the lobby's place in an attempt or a quick race. @type {ReturnType<typeof import("../challenge/room.js").viewOf> | undefined} */
  challengeView;
  /** @type {View | undefined} */
  #lobby;
  /** @type {View | undefined} */
  #wall;
  #wallCode = whenNeeded(loadWall, () => this.page.update());
  #tournamentCode = whenNeeded(loadTournament, () => this.page.update());
  #challengeCode = whenNeeded(loadChallenge, () => this.page.update());

  /** @param {RoomContext} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * Forget the views of a phase that is over. The table stays after its race, to celebrate a win.
   * @param {boolean} raceHasJustEnded
   */
  clear(raceHasJustEnded) {
    this.wanted = this.#wall = undefined;
    if (!raceHasJustEnded) this.race = undefined;
  }

  /** The view to show, or undefined while its module is still loading. @returns {View | undefined} */
  choose() {
    const { page } = this;
    // These are first asked for on entering: online, or at a restored table, whose files are kept.
    const tournamentCode = page.client.room.tournament && this.#tournamentCode(true);
    if (tournamentCode)
      this.tournamentView ??= new tournamentCode.TournamentView(page, loadOrganiser);
    if (page.client.room.attempt || page.client.room.duel) {
      this.challengeView ??= this.#challengeCode(true)?.viewOf(page);
      if (!this.challengeView) return undefined;
    }
    const name = this.race?.celebrating ? "table" : (this.wanted ?? suitable(page.client));
    if (name === "table") {
      this.race ??= new RaceView(page);
      return this.race;
    }
    if (name === "wall") {
      const code = this.#wallCode(page.client.online);
      if (code) this.#wall ??= new code.Wall(page);
      return this.#wall;
    }
    if (page.client.room.tournament) return this.tournamentView;
    if (this.challengeView) return this.challengeView;
    this.#lobby ??= new LobbyView(page);
    return this.#lobby;
  }
}

/** @param {import("../client/client.js").Client} client */
function suitable(client) {
  const { room, ownBoard, progress, seesBoards } = client;
  const isDone = progress.get(client.player)?.done;
  if (client.isBetweenRaces) return "summary";
  if (room.attempt) return "table";
  if (!room.tournament) return (ownBoard ? isDone && seesBoards : progress.size) ? "wall" : "table";
  if (client.isInRound && !isDone && !client.isWatching) return "table";
  // An organiser's tools are in the summary, so they stay there unless they are also a caster.
  return seesBoards && (client.isCaster || !client.isOrganiser) ? "wall" : "summary";
}
