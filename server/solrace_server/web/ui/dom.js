// Building elements. A string is only ever a text node, so nobody's words can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  return put(element, ...children);
}

/** Replace an element's children. @template {Element} E @param {E} element @param {Child[]} children */
export function put(element, ...children) {
  const present = children.filter((child) => child || child === 0);
  element.replaceChildren(
    ...present.map((child) => (child instanceof Node ? child : String(child))),
  );
  return element;
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Attributes} attributes @param {Child[]} children */
export const h = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Someone's name, which cannot reorder the text around it. It breaks inside a word only if that
 * word is very long.
 * @param {string} name
 */
export const person = (name) => h("bdi", { class: /\S{14}/u.test(name) && "breakable" }, name);

/** @param {Child} text @param {() => unknown} onclick */
export const button = (text, onclick, kind = "") =>
  h("button", { type: "button", class: kind || undefined, onclick }, text);

/** @param {string} outline a path in a box of 24 */
export const icon = (outline) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: outline }),
  );

/** A card with a heading. @param {string} title @param {Child[]} body */
export const panel = (title, ...body) =>
  h("section", { class: "panel stack" }, h("h2", {}, title), ...body);

/** Leaves equal text alone, so that screen readers do not repeat it. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuild an element's children, but only when `facts` have changed: that keeps clicks.
 * The focus stays on its control, or inside the element if that control is gone.
 * @param {Element} element @param {unknown} facts @param {() => Child[]} build
 */
export function redraw(element, facts, build) {
  const signature = JSON.stringify(facts);
  if (drawnFrom.get(element) === signature) return;
  drawnFrom.set(element, signature);
  // A button that was clicked lets the focus go, or the table's Space would press it again.
  const focused = element.querySelector("[data-id]:focus, :focus-visible");
  put(element, ...build());
  if (focused) focusOn(twinOf(focused, element) ?? element);
}

/** The control that took the place of one that was redrawn, if that is beyond doubt. @param {Element} old @param {Element} within */
export function twinOf(old, within) {
  /** @param {Element} control */
  const nameOf = (control) =>
    control.getAttribute("data-id") ?? (control.closest("label") ?? control).textContent;
  const controls = [...within.querySelectorAll(old.tagName)];
  const namesakes = controls.filter((control) => nameOf(control) === nameOf(old));
  return namesakes.length === 1 ? namesakes[0] : undefined;
}

/** It need not be a control. @param {Element | null | undefined} element */
export function focusOn(element) {
  if (!(element instanceof HTMLElement)) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

export const motionIsReduced = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Runs once the calls have stopped for a moment. @param {() => unknown} action */
export function debounced(action, milliseconds = 250) {
  /** @type {number | undefined} */
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/** Runs before the next frame, however often it is called until then. @param {() => unknown} draw */
export function oncePerFrame(draw) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      draw();
    });
  };
}

/** Say something to screen readers only. They ignore the page under a dialog, which may have its own log. @param {string} text */
export function announce(text) {
  const line = h("p", {}, text);
  [...document.querySelectorAll("#announcer, dialog[open] .announcer")].at(-1)?.append(line);
  setTimeout(() => line.remove(), 10_000);
}
