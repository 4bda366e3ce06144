// The open reports, each with what surrounds it.

import { button, h, person, put } from "../ui/dom.js";
import { alertLine, submitTo } from "../ui/fields.js";
import { link, NEW_TAB } from "../ui/navigation.js";
import { dateAndTime } from "../ui/times.js";
import { say } from "../ui/words.js";
import { admin } from "./access.js";
import { openBan } from "./ban.js";
import {
  addressOf,
  askReason,
  factList,
  fetched,
  olderButton,
  plainPanel,
  playerLink,
} from "./parts.js";
import { openClosing } from "./rooms.js";

/** @param {import("./parts.js").Staff} staff */
export const reportsScreen = (staff) =>
  fetched(async () => {
    const list = h("div", { class: "stack" });
    const shown = new Set();
    // Each report that is resolved here moves the older ones a place forward.
    let resolved = 0;
    const sayIfEmpty = () =>
      list.children.length || !older.hidden || put(list, plainPanel(say("staff.no_reports")));
    /** @param {HTMLElement} card */
    const onResolved = (card) => {
      resolved++;
      card.remove();
      staff.tell(say("staff.resolved"));
      sayIfEmpty();
    };
    /** @param {number} skip */
    async function addPage(skip) {
      /** @type {{reports: OpenReport[], more: number | null}} */
      const { reports, more } = await admin("GET", `reports?skip=${Math.max(0, skip - resolved)}`);
      resolved = 0;
      for (const report of reports) {
        if (!shown.has(report.report)) list.append(reportCard(staff, report, onResolved));
        shown.add(report.report);
      }
      return more;
    }
    const older = olderButton(await addPage(0), addPage);
    sayIfEmpty();
    return [list, older];
  });

/** @param {import("./parts.js").Staff} staff @param {OpenReport} report @param {(card: HTMLElement) => void} onResolved */
function reportCard(staff, report, onResolved) {
  const { subject, at, by, player, name_then, room, replay, comment, lines } = report;
  const path = `reports/${report.report}/resolve`;
  const errorLine = alertLine();
  const resolve = () =>
    askReason(
      {
        title: say("staff.resolve_title"),
        about: say("staff.resolve_about"),
        action: say("staff.resolve"),
        path,
      },
      () => onResolved(card),
    );
  const ban = async () => {
    const standing = await admin("GET", `players/${player?.player}`);
    const onBanned = () => admin("POST", path, { reason: "" }).then(() => onResolved(card));
    openBan(standing, onBanned, say("staff.ban_resolves"));
  };
  const heading = h("h2", {}, say(`staff.report_${subject}`));
  /** @type {HTMLElement} */
  const card = h(
    "article",
    { class: "panel stack" },
    h("header", {}, heading, h("small", { class: "muted" }, dateAndTime(at))),
    factList([
      [say("staff.about"), player && playerLink(player)],
      [say("staff.name_then"), name_then && name_then !== player?.name && person(name_then)],
      [say("staff.from"), playerLink(by)],
      [say("staff.comment"), comment && h("bdi", {}, comment)],
      [say("staff.room"), room && link(`/r/${room}?watch`, room, NEW_TAB)],
    ]),
    lines.length > 0 && h("blockquote", {}, ...lines.map(contextLine)),
    h(
      "div",
      { class: "row actions" },
      button(say("staff.resolve"), resolve, "primary"),
      player && button(say("staff.ban_player"), () => submitTo(errorLine, ban), "danger"),
      replay && link(addressOf("race", replay), say("staff.evidence"), { class: "button" }),
      replay && link(`/race/${replay}`, say("web.watch_replay"), { class: "button", ...NEW_TAB }),
      room && button(say("staff.close_room"), () => openClosing(staff, room)),
    ),
    errorLine,
  );
  return card;
}

/** @param {ReportedLine} line */
const contextLine = (line) =>
  h(
    "p",
    { class: line.reported && "reported" },
    h("strong", {}, playerLink(line)),
    " ",
    h(line.reported ? "mark" : "span", {}, h("bdi", {}, line.text)),
  );
