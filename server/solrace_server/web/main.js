// The browser client starts here. An address is either the front page or a room, `/r/CODE`.

import { put } from "./dom.js";
import { loadGames } from "./games.js";
import { frontPage } from "./pages/front.js";
import { applyTastes } from "./pages/preferences.js";
import { RoomPage } from "./pages/room.js";
import { loadWords } from "./words.js";

/** @type {{element: HTMLElement, close: () => void} | undefined} */
let page;

async function open() {
  await loadWords();
  page?.close();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const typed = location.pathname.match(/^\/r\/([^/]+)/)?.[1];
  const code = typed?.replace(/%20|-/g, "").toUpperCase();
  document.title = "solrace";
  page = code ? new RoomPage(code, new URLSearchParams(location.search).has("watch")) : frontPage();
  put(/** @type {HTMLElement} */ (document.getElementById("app")), page.element);
}

applyTastes();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyTastes);
addEventListener("popstate", open);
await Promise.all([loadGames(), loadWords()]);
await open();
