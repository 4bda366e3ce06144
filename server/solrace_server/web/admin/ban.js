// Banning a player, from their own screen or from a report about them.

import { textBox } from "../moderation/report.js";
import { openForm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { choice, labelled } from "../ui/fields.js";
import { dateAndTime } from "../ui/times.js";
import { say } from "../ui/words.js";
import { admin } from "./access.js";

const DAY = 24 * 60; // minutes
const BAN_DAYS = [1, 7, 30, 365];

/** @param {{reason: string, until: number | null}} ban */
export const banWarning = ({ reason, until }) =>
  h(
    "p",
    { class: "warning" },
    until
      ? say("staff.banned_until", { reason, until: dateAndTime(until) })
      : say("staff.banned_for_good", { reason }),
  );

/**
 * A new ban replaces the present one, so the form shows that.
 * @param {PlayerStanding} standing @param {(banned: PlayerStanding) => unknown} onBanned
 * @param {string} [consequence] what else the ban does
 */
export function openBan({ player, name, ban }, onBanned, consequence) {
  const reason = textBox(ban?.reason, true);
  /** @type {number | null} */
  let minutes = DAY;
  /** @type {[number | null, string][]} */
  const lengths = BAN_DAYS.map((count) => [count * DAY, say("staff.days", { count })]);
  lengths.unshift([60, say("staff.an_hour")]);
  lengths.push([null, say("staff.for_good")]);
  openForm(
    say("staff.ban_title", { name }),
    say("staff.ban"),
    () => admin("POST", `players/${player}/ban`, { reason: reason.value, minutes }).then(onBanned),
    ban && banWarning(ban),
    labelled(say("staff.ban_reason"), reason),
    choice(say("staff.ban_length"), lengths, minutes, (chosen) => {
      minutes = chosen;
    }),
    consequence && h("p", { class: "muted small" }, consequence),
  );
}
