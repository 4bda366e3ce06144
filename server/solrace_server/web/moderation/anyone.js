// What anyone in a room can do about someone else: hide their chat, and report them.

import { api } from "../client/api.js";
import { isPerson } from "../rules/games.js";
import { Refusal } from "../rules/refusal.js";
import { openChoices } from "../ui/dialogs.js";
import { explain, say } from "../ui/words.js";
import { reportLine, reportName } from "./report.js";

/** @typedef {import("../ui/dialogs.js").Choice} Choice */

/** @param {RoomContext} page @returns {import("./report.js").SendReport} */
export const reporter = (page) => (report) => page.client.ask("report", report);

/** @param {{player: string}[]} people */
const distinct = (people) =>
  people.filter((one, n) => people.findIndex(({ player }) => player === one.player) === n);

/**
 * Those who are here, have a part here, or have lately spoken here.
 * @param {import("../client/client.js").Client} client
 */
export function everyoneKnown({ room, chat }) {
  const { players, spectators, casters = [], cohosts = [], muted = [] } = room;
  const all = [...players, ...spectators, ...casters, ...cohosts, ...muted, ...chat];
  return /** @type {Racer[]} */ (distinct(all));
}

/** @param {RoomContext} page @param {Racer} one @param {Remark} [remark] theirs, if it was pressed @returns {Choice[]} */
export function anyonesChoices(page, one, remark) {
  const { client } = page;
  const seat = client.room.players.find(({ player }) => player === one.player);
  if (one.player === client.player || !isPerson(one) || seat?.unclaimed) return [];
  const send = reporter(page);
  /** @type {Choice[]} */
  const line = remark ? [[say("moderation.report_line"), () => reportLine(send, remark)]] : [];
  return [
    hidingChoice(page, one),
    ...line,
    [say("moderation.report_name", { name: one.name }), () => reportName(send, one)],
  ];
}

/** Those whose lines are left out of the chat, each to be shown again. @param {RoomContext} page */
export function openHidden(page) {
  const { chat, hidden } = page.client;
  const people = /** @type {Remark[]} */ (distinct(chat.filter((line) => hidden.has(line.player))));
  openChoices(
    say("moderation.hidden_title"),
    people.map((one) => hidingChoice(page, one)),
  );
}

/** The server keeps the choice, so it holds in every room and on every device. @param {RoomContext} page @param {Someone} one @returns {Choice} */
function hidingChoice(page, { player, name }) {
  const { client } = page;
  const hides = !client.hidden.has(player);
  const change = async () => {
    try {
      await api(hides ? "PUT" : "DELETE", `/api/me/hidden/${player}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return page.tell(explain(error));
    }
    if (hides) client.hidden.add(player);
    else client.hidden.delete(player);
    page.tell(say(hides ? "moderation.now_hidden" : "moderation.now_shown", { name }));
    page.update();
  };
  return [say(hides ? "moderation.hide" : "moderation.show", { name }), change];
}
