// Who has signed up, before the start.

import { openDialog } from "../ui/dialogs.js";
import { button, h, person } from "../ui/dom.js";
import { withStyles } from "../ui/lazy.js";
import { moreButton } from "../ui/listing.js";
import { inALine, kindOf, say } from "../ui/words.js";

/** @typedef {import("../client/client.js").Client} Client */

/** @param {Someone[] | undefined} people @param {string} player */
export const isAmong = (people, player) => Boolean(people?.some((one) => one.player === player));

/** @param {Client} client @param {string} player */
export function rolesOf({ room, table }, player) {
  const out = table?.rows.find((row) => row.player === player)?.out;
  return inALine(
    player === room.host && say("web.organiser"),
    isAmong(room.cohosts, player) && say(room.club ? "web.organiser" : "tournament.cohost"),
    isAmong(room.casters, player) && say("wall.caster"),
    isAmong(room.muted, player) && say("tournament.muted"),
    !isAmong(room.players, player) && say("web.spectator"),
    out && say(`csv.${out}`),
  );
}

/** @param {Client} client @param {Plan} plan @param {(seat: Seated) => void} [manage] an organiser's */
export function entrantsBody(client, { check_in }, manage) {
  const { players } = client.room;
  /** @param {Seated} seat */
  const badgeOf = ({ unclaimed, online, ready }) => {
    if (check_in && ready) return h("span", { class: "badge ready" }, say("tournament.checked_in"));
    return !unclaimed && !online && h("span", { class: "badge" }, say("state.offline"));
  };
  /** @param {Seated} seat */
  const notesOn = (seat) =>
    inALine(
      kindOf(seat),
      rolesOf(client, seat.player),
      seat.unclaimed && say("tournament.unclaimed"),
    );
  const rows = players.map((seat) =>
    h(
      "li",
      { class: seat.player === client.player ? "me" : undefined },
      h("div", {}, h("strong", {}, person(seat.name)), h("small", {}, notesOn(seat))),
      badgeOf(seat),
      manage && moreButton(seat, () => manage(seat)),
    ),
  );
  const here = { count: players.filter((seat) => seat.ready).length, of: players.length };
  const count = check_in ? say("web.checked_in_count", here) : players.length;
  const openLog = async () =>
    openDialog(say("tournament.log"), (await withStyles(import("./tabs.js"))).logList(client.log));
  return [
    h("h2", {}, inALine(say("web.players"), count)),
    rows.length
      ? h("ul", { class: "players sheet", tabindex: 0, "aria-label": say("web.players") }, ...rows)
      : h("p", { class: "muted" }, say("web.nobody_yet")),
    client.log.length > 0 && h("div", {}, button(say("tournament.log"), openLog, "link")),
  ];
}
