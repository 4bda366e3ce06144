// A daily result as a few lines to paste into a chat. They say nothing about the cards' order.

import { addressOf } from "../client/greeting.js";
import { cardsIn, GAMES } from "../rules/games.js";
import { button, h } from "../ui/dom.js";
import { copyButton } from "../ui/sharing.js";
import { clockFace } from "../ui/times.js";
import { inALine, say } from "../ui/words.js";
import { dayName, placeLine } from "./words.js";

const SQUARES = 10;

/** @param {Challenge} challenge a daily deal that the viewer has finished */
export function shareText({ challenge, settings, day, own, finished, closed }) {
  const total = cardsIn(GAMES[settings.game]);
  const best = own?.best ?? 0;
  const green = Math.floor((best / total) * SQUARES); // so only a solved game fills the bar
  return [
    inALine("solrace", say(`game.${settings.game}`), day && dayName(day)),
    inALine(`${best}/${total}`, best && clockFace(own?.best_ms ?? 0)),
    "🟩".repeat(green) + "⬜".repeat(SQUARES - green),
    inALine(
      own?.rank && placeLine(own.rank, finished, closed),
      // The streak is today's, so it would be wrong beside an earlier day.
      !closed && own?.streak && say("daily.streak", { count: own.streak }),
    ),
    addressOf(closed ? `/challenge/${challenge}` : `/daily/${settings.game}`),
  ].join("\n");
}

/** @param {string} text */
export const shareBody = (text) => [
  h("h2", {}, say("daily.tell_friends")),
  h("p", { class: "pasted" }, text),
  h(
    "div",
    { class: "row" },
    copyButton(text),
    "share" in navigator &&
      button(say("web.share"), () => navigator.share({ text }).catch(() => {})),
  ),
];
