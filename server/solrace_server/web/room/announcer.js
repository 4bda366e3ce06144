// Tells the state of a race to those who do not see it: by screen reader, the tab's title and
// beeps.

import { verdict } from "../results/summary.js";
import { announce } from "../ui/dom.js";
import { setTitle } from "../ui/screens.js";
import { beep } from "../ui/sound.js";
import { clockFace, dateWithZone, LONGEST_COUNTDOWN_MS } from "../ui/times.js";
import { dealSearchLine, inALine, nameOf, say } from "../ui/words.js";
import { racersByPlace } from "../widgets/bars.js";
import { secondsToStart } from "../widgets/clock.js";

export class Announcer {
  /** The last that was said of each subject. @type {Map<string, string>} */
  #said = new Map();

  /** @param {import("../client/client.js").Client} client */
  constructor(client) {
    this.client = client;
  }

  update() {
    const { client } = this;
    const { room } = client;
    const headline = this.#headline();
    setTitle(document.hidden && headline ? headline : say(`game.${room.settings.game}`));

    const count = room.starts_at ? secondsToStart(client) : 0;
    this.#report("deal", dealSearchLine(room));
    if (this.#report("count", count && count <= 5 ? say("lobby.countdown", { count }) : ""))
      beep(440);
    if (this.#report("start", room.phase === "racing" ? say("race.go") : "")) beep(880, 0.5);
    const pause = room.tournament ? "tournament.paused_about" : "web.paused";
    this.#report("pause", client.isPaused ? say(pause) : "");
    this.#report("end", this.#outcome());
    this.#report(
      "time",
      room.ends_at && room.ends_at - client.now() < 60_000 ? say("race.last_minute") : "",
    );
    if (room.phase !== "racing" || client.progress.size < 2) return;

    const racers = racersByPlace(client);
    const [leader] = racers;
    this.#report(
      "lead",
      leader.best && !leader.state ? say("race.leader", { name: nameOf(leader) }) : "",
    );
    for (const { player, name, status } of racers.slice(0, 8)) {
      this.#report(player, status && `${name}: ${say(`state.${status}`)}`);
    }
  }

  /** A tournament's round has no single winner, so only its end is announced. */
  #outcome() {
    const { room, results, player } = this.client;
    if (!results) return "";
    if (!room.tournament) return verdict(results, player);
    return say(room.tournament.status === "over" ? "tournament.over" : "web.round_over");
  }

  #headline() {
    const { client } = this;
    const { room, results } = client;
    if (client.isPaused) return say("tournament.paused");
    if (room.tournament?.next_at) {
      const { round, next_at } = room.tournament;
      const wait = next_at - client.now();
      const when = wait > LONGEST_COUNTDOWN_MS ? dateWithZone(next_at) : clockFace(wait);
      return inALine(say("tournament.round", { round }), when);
    }
    if (results) return this.#outcome();
    if (room.starts_at) return say("lobby.countdown", { count: secondsToStart(client) });
    if (room.untimed) return say(`game.${room.settings.game}`);
    if (room.ends_at) return `${say("race.go")} ${clockFace(room.ends_at - client.now())}`;
    return say("listing.players", { count: room.players.length });
  }

  /** Announce `text` unless it is what was last said on this subject. @param {string} subject @param {string} text */
  #report(subject, text) {
    const isNew = Boolean(text) && text !== this.#said.get(subject);
    this.#said.set(subject, text);
    if (isNew) announce(text);
    return isNew;
  }
}
