// Where a club's news goes: its chats and webhooks, each with its recent deliveries.

import { openDialog, openForm } from "../ui/dialogs.js";
import { h, person } from "../ui/dom.js";
import { labelled } from "../ui/fields.js";
import { linkField } from "../ui/sharing.js";
import { dateAndTime, timeOfDay } from "../ui/times.js";
import { inALine, label, say } from "../ui/words.js";
import { card, control, controls } from "./parts.js";
import { askFirst } from "./screen.js";

/** @typedef {import("./screen.js").ClubScreen} ClubScreen */

const CHATS = { discord: "Discord", slack: "Slack", telegram: "Telegram" };

/** The hooks whose test has had no answer yet. @type {Set<string>} */
const beingTested = new Set();

/** @param {Hook} hook */
const hookName = ({ kind, label }) =>
  inALine(kind === "webhook" ? say("club.hook_webhook") : CHATS[kind], label);

/** @param {ClubScreen} screen @param {Hook[]} hooks */
export const hooksCard = (screen, hooks) =>
  card(
    "club-hooks",
    say("club.hooks"),
    null,
    h("p", { class: "muted" }, say("club.hooks_about")),
    hooks.length > 0 && h("ul", { class: "listed" }, ...hooks.map((hook) => hookRow(screen, hook))),
    controls(control(say("club.add_hook"), () => openNewHook(screen))),
  );

/** @param {ClubScreen} screen @param {Hook} hook */
function hookRow(screen, hook) {
  const { off, off_at, waiting, deliveries } = hook;
  const [name, route] = [hookName(hook), `/webhooks/${hook.hook}`];
  const [latest] = deliveries;
  /** @param {string} key @param {() => unknown} action */
  const tool = (key, action, kind = "link") =>
    control(say(key), action, kind, `${key}-${hook.hook}`);
  const remove = () =>
    askFirst(say("club.hook_delete"), say("club.hook_delete_about", { name }), () =>
      screen.change("DELETE", route),
    );
  const test = async () => {
    if (beingTested.has(hook.hook)) return;
    beingTested.add(hook.hook);
    screen.redraw();
    await screen.attempt(() => screen.change("POST", `${route}/test`));
    beingTested.delete(hook.hook);
    screen.redraw();
  };
  const status = beingTested.has(hook.hook)
    ? h("p", { class: "muted" }, say("club.hook_testing"))
    : latest
      ? deliveryLine(latest)
      : h("p", { class: "muted" }, say("club.deliveries_none"));
  return h(
    "li",
    {},
    h(
      "div",
      { class: "stack" },
      h("strong", {}, person(name)),
      off &&
        h(
          "p",
          { class: "warning" },
          say(`club.hook_off_${off}`, { time: dateAndTime(off_at ?? 0) }),
        ),
      status,
      waiting > 0 && h("small", {}, say("club.hook_waiting", { count: waiting })),
      controls(
        off &&
          tool(
            "club.hook_on",
            () => screen.attempt(() => screen.change("POST", `${route}/on`)),
            "primary",
          ),
        tool("club.hook_test", test, ""),
        latest && tool("club.deliveries", () => openDeliveries(hook)),
        tool("club.hook_delete", remove),
      ),
    ),
  );
}

/** @param {HookDelivery} delivery */
function deliveryLine({ type, at, tries, outcome, status, retry_at }) {
  const result = label(`club.outcome_${outcome}`, { status: status ?? "" });
  const facts = inALine(
    say(`club.news_${type.replace(".", "_")}`),
    timeOfDay(at),
    tries > 1 && say("club.delivery_tries", { count: tries }),
    retry_at && say("club.delivery_retry", { time: timeOfDay(retry_at) }),
  );
  const look = outcome === "delivered" ? "delivered" : "error";
  return h("p", {}, h("span", { class: look }, result), h("small", {}, facts));
}

/** @param {Hook} hook */
function openDeliveries(hook) {
  const rows = hook.deliveries.map((delivery) => h("li", {}, deliveryLine(delivery)));
  openDialog(
    say("club.deliveries"),
    h("p", { class: "muted breakable" }, person(hookName(hook))),
    h("ul", { class: "listed deliveries" }, ...rows),
  );
}

/** @param {ClubScreen} screen */
function openNewHook(screen) {
  const address = h("input", {
    required: true,
    maxlength: 2000,
    inputmode: "url",
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
  });
  const add = async () => {
    const { secret } = await screen.change("POST", "/webhooks", { url: address.value.trim() });
    if (secret) showSecret(secret);
  };
  const ways = ["chats", "telegram", "other"].map((way) =>
    h("li", {}, say(`club.hook_address_${way}`)),
  );
  const help = h("ul", { class: "muted small breakable" }, ...ways);
  openForm(
    say("club.add_hook"),
    say("club.hook_add"),
    add,
    labelled(say("club.hook_address"), address),
    help,
  );
}

/** A stray press beside the dialog must not close it, since the secret cannot be shown again. @param {string} secret */
const showSecret = (secret) =>
  openDialog(
    say("club.hook_secret"),
    h("p", { "data-unsaved": true }, say("club.hook_secret_about")),
    linkField(say("club.hook_secret"), secret),
  );
