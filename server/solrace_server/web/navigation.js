/** Open another of our pages without a reload. @param {string} path */
export function goTo(path) {
  if (path !== location.pathname + location.search) history.pushState(null, "", path);
  reopen();
}

/** Build the present page anew, as after a change of language or of name. */
export const reopen = () => dispatchEvent(new PopStateEvent("popstate"));
