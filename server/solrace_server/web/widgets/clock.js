// The clocks of a race.

import { isPerson } from "../rules/games.js";
import { h, setText } from "../ui/dom.js";
import { clockFace } from "../ui/times.js";

/** The whole seconds left of a countdown. @param {import("../client/client.js").Client} client */
export const secondsToStart = (client) =>
  Math.max(1, Math.ceil(((client.room.starts_at ?? 0) - client.now()) / 1000));

export const clockElement = () => h("span", { class: "clock", role: "timer" });

/**
 * The time left. In an untimed race, and after any race, it is the time that has been taken.
 * @param {HTMLElement} clock @param {import("../client/client.js").Client} client
 */
export function setClock(clock, client) {
  const { room, results } = client;
  const left = room.ends_at ? room.ends_at - client.now() + 999 : room.settings.time_limit * 1000;
  const taken = room.phase === "racing" ? client.now() - (room.zero_at ?? 0) : 0;
  const willBeUntimed = room.settings.untimed && room.players.filter(isPerson).length === 1;
  const countsUp = room.phase === "countdown" ? willBeUntimed : room.untimed;
  setText(clock, clockFace(results?.duration_ms ?? (countsUp ? taken : left)));
  clock.classList.toggle("urgent", room.phase === "racing" && !countsUp && left < 60_000);
}
