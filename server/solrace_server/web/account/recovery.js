// The ways to get a player back: a recovery key, and passkeys.

import { api } from "../client/api.js";
import { confirmThen, openDialog } from "../ui/dialogs.js";
import { button, h, panel } from "../ui/dom.js";
import { alertLine, submitTo } from "../ui/fields.js";
import { copyButton } from "../ui/sharing.js";
import { dateAndTime } from "../ui/times.js";
import { say } from "../ui/words.js";
import { actionButton, item, list, note, tagged } from "./parts.js";
import { canUsePasskeys, createPasskey } from "./webauthn.js";

/** @param {Me} me @param {Passkey[]} passkeys @param {() => Promise<void>} refresh */
export function recoveryPanel(me, passkeys, refresh) {
  const isSafe = me.recovery_key || passkeys.length > 0;
  const element = panel(
    say("account.recovery"),
    h("p", { class: !isSafe && "warning" }, say(isSafe ? "account.safe" : "account.at_risk")),
    ...keySection(me, refresh),
    ...passkeySection(passkeys, refresh),
  );
  element.id = "recovery";
  return element;
}

/** @param {Me} me @param {() => Promise<void>} refresh */
function keySection(me, refresh) {
  const errorLine = alertLine();
  const make = () =>
    submitTo(errorLine, async () => {
      showKey(me, (await api("POST", "/api/me/recovery-key")).key);
      await refresh();
    });
  const replace = () => confirmThen(say("account.ask_new_key"), say("account.new_key"), make);
  const control = me.recovery_key
    ? button(say("account.new_key"), replace)
    : button(say("account.make_key"), make, "primary");
  return [
    h("h3", {}, say("account.key")),
    note(say(me.recovery_key ? "account.has_key" : "account.key_about")),
    h("div", { class: "row" }, control),
    errorLine,
  ];
}

/** The dialog holds all that a sheet of paper needs: whose key it is, and where to type it. @param {Me} me @param {string} key */
function showKey(me, key) {
  const groups = (key.match(/[^-]+-?/g) ?? []).map((group) => h("span", {}, group));
  const dialog = openDialog(
    say("account.key"),
    h("p", {}, h("strong", {}, tagged(me))),
    h("p", { class: "code recovery-key", "data-unsaved": true }, ...groups),
    h("p", {}, say("account.key_use", { address: `${location.origin}/me` })),
    h("p", { class: "warning" }, say("account.key_once")),
    h(
      "div",
      { class: "row" },
      copyButton(key),
      button(say("account.print"), () => print()),
      button(say("account.key_kept"), () => dialog.close(), "primary"),
    ),
  );
}

/** @param {Passkey[]} passkeys @param {() => Promise<void>} refresh */
function passkeySection(passkeys, refresh) {
  const errorLine = alertLine();
  const add = async () => {
    const { options } = await api("POST", "/api/me/passkeys/options");
    await api("POST", "/api/me/passkeys", { credential: await createPasskey(options) });
    await refresh();
  };
  /** @param {Passkey} passkey */
  const row = ({ passkey, label, created_at }) => {
    const path = `/api/me/passkeys/${encodeURIComponent(passkey)}`;
    const remove = () => submitTo(errorLine, () => api("DELETE", path).then(refresh));
    const ask = () => confirmThen(say("account.ask_remove_passkey"), say("account.remove"), remove);
    return item(
      label || say("account.passkey"),
      say("account.added", { time: dateAndTime(created_at) }),
      button(say("account.remove"), ask, "link"),
    );
  };
  return [
    h("h3", {}, say("account.passkeys")),
    note(say(canUsePasskeys() ? "account.passkeys_about" : "account.no_passkeys_here")),
    list(passkeys.map(row)),
    canUsePasskeys() &&
      h("div", { class: "row" }, actionButton(say("account.add_passkey"), errorLine, add)),
    errorLine,
  ];
}
