// The roster: pasted or uploaded, shown as the server understood it, and only then used.

import { button, debounced, h, person, put } from "../dom.js";
import { openDialog } from "../pages/dialogs.js";
import { complaintLine, labelled, submitTo } from "../pages/fields.js";
import { Refusal } from "../rules/refusal.js";
import { explain, inALine, say } from "../words.js";
import { openLinks } from "./links.js";

const MOST_BYTES = 1_000_000;
const SKIPPED_NAMED = 20;

/** @param {import("../pages/room.js").RoomPage} page */
export function openRoster(page) {
  const { client } = page;
  const { players, tournament } = client.room;
  const signup = tournament?.status === "signup";
  const present = signup && tournament.closed ? players.map((seat) => seat.name) : [];
  const soon = debounced(read);
  const file = h("input", { type: "file", onchange: () => use("file") });
  const pasted = h("textarea", { rows: 4, spellcheck: "false", oninput: () => use("text") });
  const column = h("input", { maxlength: 64, autocomplete: "off", oninput: soon });
  const columnField = labelled(say("web.roster_column"), column);
  const preview = h("div", { class: "stack" });
  const complaint = complaintLine();
  let reads = 0;

  /** The one that was touched last is the roster. @param {"file" | "text"} source */
  function use(source) {
    (source === "file" ? pasted : file).value = column.value = "";
    put(preview);
    soon();
  }

  async function read() {
    const turn = ++reads;
    const blob = file.files?.[0] ?? new Blob([pasted.value]);
    put(complaint);
    try {
      const roster = blob.size ? await understand(client, blob, column.value.trim()) : null;
      if (turn !== reads) return;
      columnField.hidden = !roster?.column && !column.value;
      column.placeholder = roster?.column ?? "";
      put(preview, ...(roster ? previewOf(roster) : []));
      // On a small screen it is out of sight; but someone who types must keep their field in view.
      if (!dialog.querySelector("textarea:focus") && !column.value)
        preview.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (turn !== reads) return;
      columnField.hidden = !error.reason.endsWith("_column") && !column.value;
      put(preview);
      put(complaint, explain(error));
    }
  }

  /** @param {string[]} names */
  const adopt = (names) => () =>
    submitTo(complaint, async () => {
      await client.ask("set_roster", { names });
      dialog.close();
      if (names.length) openLinks(page);
    });

  /** @param {Roster} roster */
  function previewOf({ players: found, column: heading, skipped }) {
    const title = inALine(
      say("web.roster_understood", { count: found.length }),
      heading && say("web.roster_from_column", { column: heading }),
    );
    const rows =
      skipped.slice(0, SKIPPED_NAMED).join(", ") + (skipped.length > SKIPPED_NAMED ? "…" : "");
    const names = found.map(({ name, row }) =>
      h(
        "li",
        {},
        person(name),
        " ",
        h("small", { class: "muted" }, say("web.roster_row", { row })),
      ),
    );
    const unseats = !tournament?.closed && players.length > 0;
    return [
      h("h3", { role: "status" }, title),
      skipped.length > 0 && h("p", { class: "warning" }, say("web.roster_skipped", { rows })),
      unseats && h("p", { class: "warning" }, say("web.roster_unseats")),
      h("ol", { class: "roster", tabindex: 0, "aria-label": title }, ...names),
      button(
        say(signup ? "web.roster_use" : "web.roster_add"),
        adopt(found.map(({ name }) => name)),
        "primary",
      ),
    ];
  }

  columnField.hidden = true;
  const dialog = openDialog(
    say("organiser.roster"),
    labelled(say("web.roster_file"), file),
    labelled(say("web.roster_paste"), pasted),
    columnField,
    complaint,
    preview,
    present.length > 0 && button(say("web.roster_open"), adopt([]), "link"),
  );
  dialog.classList.add("wide");
  if (present.length) {
    // A heading and quotes, so that every name is read back as it is.
    const quoted = present.map((name) =>
      /[",;]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name,
    );
    pasted.value = [say("csv.name"), ...quoted].join("\n");
    read();
  }
}

/** @param {import("../link/client.js").Client} client @param {Blob} blob @param {string} column */
async function understand(client, blob, column) {
  if (blob.size > MOST_BYTES) throw new Refusal("roster_too_large", { most: MOST_BYTES / 1e6 });
  const buffer = await blob.arrayBuffer().catch((problem) => {
    throw new Refusal("cannot_read", { path: Reflect.get(blob, "name"), problem: problem.name });
  });
  const file = btoa(
    Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""),
  );
  return client.ask("roster", { file, column: column || undefined });
}
