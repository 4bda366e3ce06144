import { h } from "./dom.js";

/** Open another of our pages without a reload. @param {string} path */
export function goTo(path) {
  if (path !== location.pathname + location.search) history.pushState(null, "", path);
  reopen();
}

/** Build the present page anew, as after a change of language or of name. */
export const reopen = () => dispatchEvent(new PopStateEvent("popstate"));

/**
 * A link to another of our pages. What surrounds it can hold it back, by cancelling its `follow` event.
 * @param {string} href @param {import("./dom.js").Child} text @param {import("./dom.js").Attributes} [attributes]
 */
export function link(href, text, attributes = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || attributes.target) return;
    event.preventDefault();
    if (element.dispatchEvent(new Event("follow", { bubbles: true, cancelable: true }))) goTo(href);
  };
  const element = h("a", { href, onclick, ...attributes }, text);
  return element;
}

/** For a link out of a room: whoever follows it stays online in their seat. A tab that has an opener starts as the opener's player. */
export const NEW_TAB = { target: "_blank", rel: "opener" };
