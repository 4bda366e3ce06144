// What an organiser can do to one person.

import { muteChoice, removeChoice } from "../host/moderating.js";
import { ratingWarning } from "../host/tools.js";
import { anyonesChoices, everyoneKnown } from "../moderation/anyone.js";
import { openLinks } from "../roster/personal-links.js";
import { available } from "../tournament/actions.js";
import { isAmong, rolesOf } from "../tournament/entrants.js";
import { confirmThen, openChoices, openForm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { labelled } from "../ui/fields.js";
import { inALine, say, sentences } from "../ui/words.js";

/** @typedef {import("../ui/dialogs.js").Choice} Choice */

/** @param {RoomContext} page */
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

/** @param {RoomContext} page @param {Racer} one @param {Remark} [remark] theirs, if it was pressed */
export function openPerson(page, one, remark) {
  const { player, name } = one;
  const { client } = page;
  const { room, table, isHost, access } = client;
  const seat = room.players.find((other) => other.player === player);
  const row = table?.rows.find((other) => other.player === player);
  const isHere = !seat?.unclaimed;
  const isOther = player !== client.player && player !== room.host;
  const mayDelegate = isHere && isOther && isHost && access.delegates;
  const mayMute = !isAmong(room.cohosts, player) || isAmong(room.muted, player);
  const approved = !isAmong(room.casters, player);
  const appointed = !isAmong(room.cohosts, player);

  /** @param {string} key @param {() => unknown} run @returns {Choice} */
  const about = (key, run) => [say(key, { name }), run];
  /** @param {string} key @param {string} request @param {Record<string, boolean>} [fields] */
  const tool = (key, request, fields) =>
    about(key, () => page.send(request, { player, ...fields }));
  /** @param {Choice} choice @returns {Choice} */
  const askingFirst = ([text, run], question = () => `${text}?`) => [
    text,
    () => confirmThen(question(), say("ask.yes"), run),
  ];
  const correction = about("organiser.correct_name", () => openCorrection(client, one));
  const newLink = about("organiser.new_link", () => openLinks(page, { player, name }));
  const disqualification =
    row?.out === "disqualified"
      ? tool("organiser.reinstate", "disqualify", { disqualified: false })
      : askingFirst(tool("organiser.disqualify", "disqualify"), () =>
          sentences(
            say("organiser.ask_disqualify", { name }),
            ...effectsOfExcluding(client, player),
          ),
        );
  const tools = available([
    seat && room.tournament?.status !== "over" && correction,
    seat && access.delegates && !room.club && askingFirst(newLink),
    isHere && isOther && mayMute && muteChoice(page, one),
    isHere &&
      (access.delegates || !approved) &&
      tool(approved ? "host.approve" : "host.unapprove", "approve", { approved }),
    mayDelegate &&
      tool(appointed ? "organiser.appoint" : "organiser.unappoint", "appoint", { appointed }),
    mayDelegate && seat && askingFirst(tool("host.hand_over", "hand_over")),
    row && disqualification,
    isOther && removeChoice(page, one, () => effectsOfExcluding(client, player)),
    ...anyonesChoices(page, one, remark),
  ]);
  openChoices(name, tools);
}

/**
 * What removing or disqualifying someone does to the round under way.
 * @param {import("../client/client.js").Client} client @param {string} player
 */
function effectsOfExcluding(client, player) {
  const { playing, waiting_for } = client.room.tournament ?? {};
  const isLast = playing === 1 && waiting_for?.includes(player);
  return [isLast && say("organiser.ends_round"), ratingWarning(client, player)];
}

/** @param {import("../client/client.js").Client} client @param {Someone} one */
function openCorrection(client, { player, name }) {
  const input = h("input", { value: name, required: true, autocomplete: "off" });
  const save = () => client.ask("correct_name", { player, name: input.value });
  openForm(
    say("organiser.correct_name", { name }),
    say("form.save"),
    save,
    labelled(say("csv.name"), input),
  );
}
