// The browser client starts here. An address is either the front page or a room, `/r/CODE`.

import { put } from "./dom.js";
import { loadGames } from "./games.js";
import { closeDialogs } from "./pages/dialogs.js";
import { frontPage } from "./pages/front.js";
import { applyTastes } from "./pages/preferences.js";
import { RoomPage } from "./pages/room.js";
import { loadWords } from "./words.js";

/** @type {{element: HTMLElement, close: () => void} | undefined} */
let page;

function open() {
  page?.close();
  closeDialogs();
  const typed = location.pathname.match(/^\/r\/([^/]+)/)?.[1];
  const code = typed?.replace(/%20|-/g, "").toUpperCase();
  document.title = "solrace";
  page = code ? new RoomPage(code, new URLSearchParams(location.search).has("watch")) : frontPage();
  put(/** @type {HTMLElement} */ (document.getElementById("app")), page.element);
}

applyTastes();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", applyTastes);
addEventListener("popstate", open);
Promise.all([loadGames(), loadWords()]).then(open, () => setTimeout(() => location.reload(), 2000));
