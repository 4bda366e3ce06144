// What an organiser can do to one person.

import { confirmThen, openChoices } from "../pages/dialogs.js";
import { everyoneKnown } from "../pages/host.js";
import { inALine, say } from "../words.js";
import { isAmong, rolesOf } from "./entrants.js";
import { openLinks } from "./links.js";
import { available } from "./offers.js";

/** @typedef {import("../pages/room.js").RoomPage} RoomPage */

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
  const mayDelegate = isHere && isOther && isHost && !isInRound;
  const muted = !isAmong(room.muted, player);
  const approved = !isAmong(room.casters, player);
  const appointed = !isAmong(room.cohosts, player);

  /** @param {string} key @param {string} request @param {Record<string, boolean>} [fields] */
  const tool = (key, request, fields) => ({
    text: say(key, { name }),
    run: () => page.send(request, { player, ...fields }),
  });
  /** @param {import("./offers.js").Offer} offer */
  const askingFirst = ({ text, run }) => ({
    text,
    run: () => confirmThen(`${text}?`, say("ask.yes"), run),
  });
  const newLink = {
    text: say("organiser.new_link", { name }),
    run: () => openLinks(page, { player, name }),
  };
  const standing =
    row?.out === "disqualified"
      ? tool("organiser.reinstate", "disqualify", { disqualified: false })
      : askingFirst(tool("organiser.disqualify", "disqualify"));
  const tools = available([
    seat && !isInRound && askingFirst(newLink),
    isHere && isOther && tool(muted ? "organiser.mute" : "organiser.unmute", "mute", { muted }),
    isHere &&
      !(approved && isInRound) &&
      tool(approved ? "host.approve" : "host.unapprove", "approve", { approved }),
    mayDelegate &&
      tool(appointed ? "organiser.appoint" : "organiser.unappoint", "appoint", { appointed }),
    mayDelegate && seat && askingFirst(tool("host.hand_over", "hand_over")),
    row && standing,
    isOther && askingFirst(tool("host.remove", "remove")),
  ]);
  openChoices(
    name,
    tools.map(({ text, run }) => [text, run]),
  );
}
