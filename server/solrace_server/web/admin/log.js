// What the moderators and the operator have done, the newest first.

import { h } from "../ui/dom.js";
import { link } from "../ui/navigation.js";
import { dateAndTime } from "../ui/times.js";
import { canSay, say } from "../ui/words.js";
import { admin } from "./access.js";
import { addressOf, fetched, olderButton, plainPanel, playerLink } from "./parts.js";

export const logScreen = () =>
  fetched(async () => {
    const list = h("ol", { class: "listed" });
    /** @param {number} skip */
    async function addPage(skip) {
      /** @type {{actions: LoggedAction[], more: number | null}} */
      const { actions, more } = await admin("GET", `log?skip=${skip}`);
      list.append(...actions.map(logItem));
      return more;
    }
    const older = olderButton(await addPage(0), addPage);
    if (!list.children.length) return [plainPanel(say("staff.log_empty"))];
    return [h("div", { class: "panel stack" }, list, older)];
  });

/** @param {LoggedAction} entry */
function logItem({ at, action, by, player, room, replay, text, until }) {
  const key = action === "ban" && until ? "staff.did_ban_until" : `staff.did_${action}`;
  const what = canSay(key) ? say(key, { until: dateAndTime(until ?? 0) }) : action;
  const targets = [
    player && playerLink(player),
    room && say("web.room", { code: room }),
    replay && link(addressOf("race", replay), say("staff.race")),
  ].flatMap((target) => (target ? [" · ", target] : []));
  const detail = action === "rename" ? say("staff.was_called", { name: text }) : text;
  const author = by ? playerLink(by) : say("staff.the_operator");
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("p", {}, h("strong", {}, what), ...targets),
      text && h("p", {}, h("bdi", {}, detail)),
      h("small", {}, `${dateAndTime(at)} · `, author),
    ),
  );
}
