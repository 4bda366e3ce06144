// The host's tools.

import { anyonesChoices, everyoneKnown } from "../moderation/anyone.js";
import { isPerson, STRENGTHS } from "../rules/games.js";
import { settingsFields, untimedToggle } from "../setup/settings.js";
import { confirmThen, openChoices, openDialog, openForm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { inALine, label, say, sentences, usualScore } from "../ui/words.js";
import { watchLinks } from "../widgets/invitation.js";
import { muteChoice, removeChoice, roomChoices } from "./moderating.js";

/** @typedef {import("../ui/dialogs.js").Choice} Choice */

/**
 * What stopping someone's race, or everyone's, does to its rating.
 * @param {import("../client/client.js").Client} client @param {string} [player]
 */
export function ratingWarning({ room, progress, player: viewer }, player) {
  if (!room.settings.rated || room.phase !== "racing") return "";
  const row = progress.get(player ?? "");
  if (player && !(row && isPerson(row) && !row.state)) return "";
  return say(progress.has(viewer) ? "unrated.warning_racing" : "unrated.warning");
}

/** @param {RoomContext} page @param {string} request @param {Someone} [whom] @returns {Choice} */
function tool(page, request, whom) {
  const text = say(`host.${request}`, { name: whom?.name ?? "" });
  const ask = () => {
    const { phase, race } = page.client.room;
    const target = whom ? { player: whom.player } : { race: race + Number(phase === "countdown") };
    const warning = request === "end" && ratingWarning(page.client);
    confirmThen(sentences(`${text}?`, warning), say("ask.yes"), () => page.send(request, target));
  };
  return [text, ask];
}

/** What the host can do to the race and the room, and then the people to choose from. @param {RoomContext} page */
export function openHostTools(page) {
  const { room } = page.client;
  const others = everyoneKnown(page.client).filter(({ player }) => player !== page.client.player);
  /** @type {Choice[]} */
  const people = others.map((one) => [`${one.name}…`, () => openToolsFor(page, one)]);
  /** @type {Choice} */
  const links = [
    say("web.for_spectators"),
    () => openDialog(say("web.for_spectators"), watchLinks(page.client)),
  ];
  const tools = [
    ...(room.phase === "racing" ? [tool(page, "end")] : []),
    ...(["countdown", "racing"].includes(room.phase) ? [tool(page, "cancel")] : []),
    ...roomChoices(page),
    links,
    ...people,
  ];
  openChoices(say("host.title"), tools);
}

/** @param {RoomContext} page @param {Racer} one @param {Remark} [remark] theirs, if it was pressed */
export function openToolsFor(page, one, remark) {
  const { players, casters = [], club } = page.client.room;
  const { player, name } = one;
  const seat = players.find((other) => other.player === player);
  const approved = !casters.some((caster) => caster.player === player);
  /** @type {Choice} */
  const casting = [
    say(approved ? "host.approve" : "host.unapprove", { name }),
    () => page.send("approve", { player, approved }),
  ];
  openChoices(one.name, [
    ...(seat && isPerson(seat) && !club ? [tool(page, "hand_over", one)] : []),
    ...(seat && approved ? [] : [casting]),
    ...(isPerson(one) ? [muteChoice(page, one)] : []),
    removeChoice(page, one, () => [ratingWarning(page.client, player)]),
    ...anyonesChoices(page, one, remark),
  ]);
}

/** @param {RoomContext} page */
export function openBots(page) {
  openChoices(
    label("do.add_bot"),
    STRENGTHS.map((strength) => [
      inALine(label(`bot.${strength}`), usualScore(page.client.room.settings, strength)),
      () => page.send("add_bot", { strength }),
    ]),
  );
}

/** @param {RoomContext} page */
export function openSettings(page) {
  const { client } = page;
  const settings = structuredClone(client.room.settings);
  // Saving resets everyone's "ready", so unchanged settings are not sent.
  const save = async () =>
    JSON.stringify(settings) !== JSON.stringify(client.room.settings) &&
    client.ask("configure", { settings });
  const hasGhosts = client.room.players.some((seat) => seat.ghost);
  const warning = hasGhosts && h("p", { class: "warning" }, say("web.ghosts_would_leave"));
  const untimed = (page.alone || settings.untimed) && untimedToggle(settings);
  const fields = [warning, ...settingsFields(settings, Boolean(client.room.club)), untimed];
  const dialog = openForm(label("form.title"), say("form.save"), save, ...fields);
  dialog.classList.add("wide");
}
