// The lines on other pages that lead to a player's account.

import { rememberPlayer, tabPlayer } from "../client/storage.js";
import { button, h } from "../ui/dom.js";
import { withAccount } from "../ui/lazy.js";
import { link } from "../ui/navigation.js";
import { say } from "../ui/words.js";

/** @param {string} text @param {"openRename" | "openSignIn" | "openSwitch"} dialog */
export function accountButton(text, dialog, kind = "link") {
  const load = () => withAccount(import("../account/dialogs.js"));
  return button(text, async () => (await load())[dialog](), kind);
}

export const signInLine = () =>
  h(
    "p",
    { class: "muted" },
    `${say("web.played_before")} `,
    accountButton(say("web.sign_in"), "openSignIn"),
  );

/** For a player who has something to lose and no way to get it back, until they decline. */
export class RecoveryOffer {
  #isDue = false;

  /** @param {import("../ui/dom.js").Attributes} [linkAttributes] */
  constructor(linkAttributes) {
    const decline = () => {
      const own = tabPlayer();
      if (own) rememberPlayer(own.player, { declinedRecovery: true });
      this.update();
    };
    this.element = h(
      "div",
      { class: "panel row recovery-offer", hidden: true },
      h("p", {}, say("web.recovery_offer")),
      link("/me#recovery", say("web.recovery_get"), { class: "button", ...linkAttributes }),
      button(say("web.no_thanks"), decline, "link"),
    );
  }

  /** @param {boolean} hasSomethingToLose as far as this page knows. It is remembered for the front page */
  update(hasSomethingToLose = false) {
    const own = tabPlayer();
    if (own && hasSomethingToLose && !own.hasSomethingToLose)
      rememberPlayer(own.player, { hasSomethingToLose });
    this.#isDue ||= hasSomethingToLose;
    this.element.hidden = !this.#isDue || Boolean(!own || own.recoverable || own.declinedRecovery);
    return this.element;
  }
}
