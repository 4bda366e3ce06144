// Modal windows, on the browser's own <dialog>: it traps the focus and closes on Escape.

import { button, focusOn, h, twinOf } from "./dom.js";
import { alertLine, form, nameFilter, submitTo } from "./fields.js";
import { say } from "./words.js";

/** @typedef {[text: string, run: () => unknown, kind?: string]} Choice something to do. `kind` is its button's class */

const SEARCH_FROM = 16; // choices

let opened = 0;

/**
 * The dialog is also the target of a press on its scroll bar, so only the position tells.
 * @param {PointerEvent} event @param {HTMLDialogElement} dialog
 */
function isOnBackdrop({ target, clientX: x, clientY: y }, dialog) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (x < left || x > right || y < top || y > bottom);
}

/**
 * A press beside the dialog closes it, unless some of its content is marked `data-unsaved`.
 * @param {string} title @param {import("./dom.js").Child[]} content
 */
export function openDialog(title, ...content) {
  const id = `dialog-${opened++}`;
  const close = h(
    "button",
    {
      type: "button",
      class: "close",
      "aria-label": say("web.close"),
      onclick: () => dialog.close(),
    },
    "×",
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-labelledby": id },
    h("div", { class: "stack" }, h("h2", { id }, title), ...content, close),
  );
  const opener = document.querySelector(":focus-visible");
  dialog.addEventListener("close", () => {
    dialog.remove();
    // The browser gives the focus back to the opener, unless that has been redrawn meanwhile.
    if (opener && !opener.isConnected && document.activeElement === document.body)
      focusOn(twinOf(opener, document.body));
  });
  dialog.addEventListener("pointerdown", (event) => {
    if (isOnBackdrop(event, dialog) && !dialog.querySelector("[data-unsaved]")) dialog.close();
  });
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * A dialog with a form. It closes once `submit` has gone through, and stays open with the cause if that is refused.
 * @param {string} title @param {string} action @param {() => Promise<unknown>} submit @param {import("./dom.js").Child[]} fields
 */
export function openForm(title, action, submit, ...fields) {
  const errorLine = alertLine();
  const send = () => submitTo(errorLine, () => submit().then(() => dialog.close()));
  const dialog = openDialog(
    title,
    form(
      "stack",
      send,
      ...fields,
      h("div", { class: "stack submit" }, errorLine, h("button", { class: "primary" }, action)),
    ),
  );
  return dialog;
}

/** A list of things to do, each of which closes it. @param {string} title @param {Choice[]} choices */
export function openChoices(title, choices) {
  const buttons = choices.map(([text, run, kind]) => {
    const choose = () => {
      dialog.close();
      run();
    };
    return button(text, choose, kind);
  });
  const filter = nameFilter(() => {
    for (const choice of buttons) choice.hidden = !filter.fits(choice.textContent ?? "");
  });
  const dialog = openDialog(
    title,
    buttons.length >= SEARCH_FROM && filter.element,
    h("div", { class: "choices" }, ...buttons),
  );
  return dialog;
}

/** @param {string} question @param {string} yes @param {() => unknown} onYes @param {import("./dom.js").Child} [option] */
export function confirmThen(question, yes, onYes, option) {
  const agree = () => {
    dialog.close();
    onYes();
  };
  const answers = [button(say("ask.stay"), () => dialog.close()), button(yes, agree, "primary")];
  const dialog = openDialog(question, option, h("div", { class: "row end" }, ...answers));
  dialog.classList.add("question");
}
