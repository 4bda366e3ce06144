// What an organiser can do to one person.

import { confirmThen, openChoices } from "../pages/dialogs.js";
import { everyoneKnown } from "../pages/host.js";
import { inALine, say } from "../words.js";
import { openLinks } from "./links.js";

/** @typedef {import("../pages/room.js").RoomPage} RoomPage */

/** @param {Someone[] | undefined} people @param {string} player */
const has = (people, player) => Boolean(people?.some((one) => one.player === player));

/** @param {import("../link/client.js").Client} client @param {string} player */
export function rolesOf({ room, table }, player) {
  const out = table?.rows.find((row) => row.player === player)?.out;
  return inALine(
    player === room.host && say("web.organiser"),
    has(room.cohosts, player) && say("tournament.cohost"),
    has(room.casters, player) && say("wall.caster"),
    has(room.muted, player) && say("tournament.muted"),
    !has(room.players, player) && say("web.spectator"),
    out && say(`csv.${out}`),
  );
}

/** @param {RoomPage} page */
export function openPeople(page) {
  const { client } = page;
  const people = everyoneKnown(client);
  if (!people.length) return page.tell(say("host.nothing"));
  openChoices(
    say("organiser.people"),
    people.map((one) => [
      inALine(one.name, rolesOf(client, one.player)),
      () => openPerson(page, one),
    ]),
  );
}

/** @param {RoomPage} page @param {Someone} one */
export function openPerson(page, { player, name }) {
  const { client } = page;
  const { room, table, isHost, isInRound } = client;
  const seat = room.players.find((other) => other.player === player);
  const row = table?.rows.find((other) => other.player === player);
  const isHere = !seat?.unclaimed;
  const isOther = player !== client.player && player !== room.host;
  const [isOut, isMuted] = [row?.out === "disqualified", has(room.muted, player)];
  const [isCaster, isCohost] = [has(room.casters, player), has(room.cohosts, player)];

  /** @param {string} request @param {Record<string, boolean>} [fields] */
  const sending = (request, fields) => () => page.send(request, { player, ...fields });
  const newLink = () => openLinks(page, { player, name });
  /** The last says whether to ask first. @type {[unknown, string, () => void, boolean?][]} */
  const tools = [
    [seat && !isInRound, "organiser.new_link", newLink, true],
    [
      isHere && isOther,
      isMuted ? "organiser.unmute" : "organiser.mute",
      sending("mute", { muted: !isMuted }),
    ],
    [
      isHere && (isCaster || !isInRound),
      isCaster ? "host.unapprove" : "host.approve",
      sending("approve", { approved: !isCaster }),
    ],
    [
      isHere && isHost && isOther && !isInRound,
      isCohost ? "organiser.unappoint" : "organiser.appoint",
      sending("appoint", { appointed: !isCohost }),
    ],
    [
      seat && isHere && isHost && isOther && !isInRound,
      "host.hand_over",
      sending("hand_over"),
      true,
    ],
    [
      row,
      isOut ? "organiser.reinstate" : "organiser.disqualify",
      sending("disqualify", { disqualified: !isOut }),
      !isOut,
    ],
    [isOther, "host.remove", sending("remove"), true],
  ];
  openChoices(
    name,
    tools
      .filter(([usable]) => usable)
      .map(([, key, run, grave]) => {
        const text = say(key, { name });
        return [text, grave ? () => confirmThen(`${text}?`, say("ask.yes"), run) : run];
      }),
  );
}
