// Where a player is signed in, and the code that adds another place.

import { api } from "../client/api.js";
import { askServer } from "../client/connection.js";
import { confirmThen, openDialog } from "../ui/dialogs.js";
import { button, h, panel } from "../ui/dom.js";
import { alertLine, submitTo } from "../ui/fields.js";
import { copyButton } from "../ui/sharing.js";
import { dateAndTime, dateOnly, timeOfDay } from "../ui/times.js";
import { inALine, say } from "../ui/words.js";
import { actionButton, item, list } from "./parts.js";

/**
 * @param {Me} me @param {Device[]} devices @param {() => Promise<void>} refresh
 * @param {() => Promise<void>} leave is called once this device is signed out
 */
export function devicesPanel(me, devices, refresh, leave) {
  const errorLine = alertLine();
  const isLastWayIn = devices.length === 1 && !me.recovery_key && !me.passkeys;
  const ownQuestion = isLastWayIn ? "account.ask_sign_out_last" : "account.ask_sign_out_here";
  /** @param {Device} device */
  const row = ({ device, current, label, created_at, seen_at }) => {
    const title = label || say("account.device");
    const path = `/api/me/devices/${encodeURIComponent(device)}`;
    const signOut = () =>
      submitTo(errorLine, () => api("DELETE", path).then(current ? leave : refresh));
    const question = say(current ? ownQuestion : "account.ask_sign_out", { device: title });
    const about = inALine(
      current && say("account.this_device"),
      created_at && say("account.added", { time: dateAndTime(created_at) }),
      !current && seen_at && say("account.seen", { date: dateOnly(seen_at) }),
    );
    const ask = () => confirmThen(question, say("account.sign_out"), signOut);
    return item(title, about, button(say("account.sign_out"), ask, "link"));
  };
  const currentFirst = [...devices].sort((a, b) => Number(b.current) - Number(a.current));
  return panel(
    say("account.devices"),
    list(currentFirst.map(row)),
    !me.ban &&
      h("div", { class: "row" }, actionButton(say("account.transfer"), errorLine, openTransfer)),
    errorLine,
  );
}

async function openTransfer() {
  const { code, expires_at, origin } = await askServer({ type: "transfer" }, "transfer_code");
  const details = { address: `${origin}/me`, time: timeOfDay(expires_at) };
  openDialog(
    say("account.transfer"),
    h("div", { class: "row" }, h("p", { class: "code" }, code), copyButton(code)),
    h("p", {}, say("account.transfer_about", details)),
  );
}
