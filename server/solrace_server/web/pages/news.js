// The race's news for those who are not looking at it: screen readers, a hidden tab, the speakers.

import { announce } from "../dom.js";
import { clockFace, lookingLine, nameOf, say } from "../words.js";
import { standingIn } from "./bars.js";
import { secondsToStart } from "./clock.js";
import { verdict } from "./results.js";
import { beep } from "./sound.js";

export class News {
  /** The last that was said of each subject. @type {Map<string, string>} */
  #said = new Map();

  /** @param {import("../link/client.js").Client} client */
  constructor(client) {
    this.client = client;
  }

  update() {
    const { client } = this;
    const { room, results } = client;
    const headline = this.#headline();
    document.title = `${document.hidden && headline ? headline : say(`game.${room.settings.game}`)} · solrace`;

    const count = room.starts_at ? secondsToStart(client) : 0;
    this.#report("deal", lookingLine(room));
    if (this.#report("count", count && count <= 5 ? say("lobby.countdown", { count }) : ""))
      beep(440);
    if (this.#report("start", room.phase === "racing" ? say("race.go") : "")) beep(880, 0.5);
    this.#report("pause", client.isPaused ? say("tournament.paused_about") : "");
    this.#report("end", results ? verdict(results, client.player) : "");
    this.#report(
      "time",
      room.ends_at && room.ends_at - client.now() < 60_000 ? say("race.last_minute") : "",
    );
    if (room.phase !== "racing" || client.progress.size < 2) return;

    const standing = standingIn(client);
    const [leader] = standing;
    this.#report("lead", leader.best ? say("race.leader", { name: nameOf(leader) }) : "");
    for (const { player, name, state } of standing.slice(0, 8)) {
      this.#report(player, state && `${name}: ${say(`state.${state}`)}`);
    }
  }

  #headline() {
    const { client } = this;
    const { room, results } = client;
    if (client.isPaused) return say("tournament.paused");
    if (room.tournament?.next_at)
      return `${say("tournament.round", { round: room.tournament.round })} · ${clockFace(room.tournament.next_at - client.now())}`;
    if (results) return verdict(results, client.player);
    if (room.starts_at) return say("lobby.countdown", { count: secondsToStart(client) });
    if (room.ends_at) return `${say("race.go")} ${clockFace(room.ends_at - client.now())}`;
    return say("listing.players", { count: room.players.length });
  }

  /** Announce `text` unless it is old news. @param {string} subject @param {string} text */
  #report(subject, text) {
    const isNews = Boolean(text) && text !== this.#said.get(subject);
    this.#said.set(subject, text);
    if (isNews) announce(text);
    return isNews;
  }
}
