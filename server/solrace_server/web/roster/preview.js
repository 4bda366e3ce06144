// Where an organiser mends a roster: its column and encoding, and each row with its faults.

import { Refusal } from "../rules/refusal.js";
import { button, h, person, put, redraw, setText } from "../ui/dom.js";
import { alertLine, choice, nameFilter, submitTo } from "../ui/fields.js";
import { explain, inALine, say } from "../ui/words.js";

const LONGEST_CELL = 200;
const SKIPPED_NAMED = 20;
const SEARCH_FROM = 16; // rows

/** @param {RosterFault} fault */
const explained = ({ reason, details }) => explain(new Refusal(reason, details));

/**
 * @param {import("./draft.js").RosterDraft} draft @param {string} action the last button's text
 * @param {(names: string[], corrections: Map<string, string>) => Promise<unknown>} adopt
 */
export function previewOf(draft, action, adopt) {
  const choices = h("div", { class: "roster-choices" });
  const title = h("h3", { "aria-live": "polite" });
  const notes = h("div", { class: "stack" });
  const list = h("ul", { class: "roster" });
  const errorLine = alertLine();
  const next = button("", goOn, "primary");
  const filter = nameFilter(draw);
  /** In the order shown. @type {Map<number, HTMLElement>} */
  let items = new Map();
  /** @type {RosterPreview | undefined} */
  let drawn;
  let failures = 0;

  /** @param {Promise<void>} change */
  async function after(change) {
    try {
      await change;
      put(errorLine);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      put(errorLine, explain(error));
      failures++; // the controls show a change that was not made, and have to be drawn again
    }
    draw();
  }

  async function goOn() {
    const meantToUse = Boolean(draft.check.players);
    await draft.settled();
    const names = draft.check.players?.map(({ name }) => name);
    if (names && meantToUse) return submitTo(errorLine, () => adopt(names, draft.corrections()));
    filter.element.value = "";
    draw();
    const faulty = list.querySelector(".faulty") ?? notes;
    faulty.scrollIntoView({ block: "center" });
    faulty.querySelector("button")?.focus({ preventScroll: true });
  }

  function draw() {
    const { preview, check } = draft;
    if (drawn !== preview) {
      // Faulty rows come first, and keep their places while they are mended.
      const rows = [...check.rows].sort((a, b) => +!a.faults.length - +!b.faults.length);
      items = new Map(rows.map(({ row }) => [row, h("li")]));
      put(list, ...items.values());
      drawn = preview;
    }
    redraw(choices, [preview.chosen, preview.encoding, preview.sheet, failures], () =>
      waysToRead(draft, (way) => after(draft.read(way))),
    );
    for (const row of check.rows) {
      const item = /** @type {HTMLElement} */ (items.get(row.row));
      item.className = row.skipped ? "skipped" : row.faults.length ? "faulty" : "";
      item.hidden = !filter.fits(row.name);
      redraw(item, [row, failures], () => rowOf(row, (edit) => after(draft.edit(edit))));
    }

    const count = check.rows.filter(({ skipped }) => !skipped).length;
    const faulty = check.rows.filter(({ faults }) => faults.length).length;
    const faults = faulty > 0 && say("roster.faults", { count: faulty });
    const column = preview.column && say("web.roster_from_column", { column: preview.column });
    setText(title, inALine(say("roster.names", { count }), column, faults));
    setText(next, faults ? `${faults}: ${say("roster.show_fault")}` : action);
    put(notes, ...notesOn(draft));
    title.hidden = list.hidden = !check.rows.length;
    next.hidden = !faulty && !check.players;
    filter.element.hidden = check.rows.length < SEARCH_FROM;
  }

  draw();
  const footer = h("div", { class: "roster-footer stack" }, errorLine, next);
  return h(
    "div",
    { class: "roster-preview stack", "data-unsaved": true },
    choices,
    title,
    notes,
    filter.element,
    list,
    footer,
  );
}

/** @param {import("./draft.js").RosterDraft} draft @param {(way: RosterChoices) => void} read */
function waysToRead({ preview, isPasted }, read) {
  const { chosen, sheets, sheet, encodings, encoding, question } = preview;
  const [first = "", second = ""] = chosen.map(String);
  /** @type {[string, string][]} */
  const columns = preview.columns.map(({ number, heading, sample }) => [
    String(number),
    inALine(heading.slice(0, 40) || number, sample.slice(0, 40)),
  ]);
  /** @param {string | null} value @param {[string, string][]} options @returns {[string, string][]} */
  const asking = (value, options) => (value ? options : [["", say("roster.choose")], ...options]);
  return [
    sheets.length > 1 &&
      choice(
        say("roster.sheet"),
        asking(
          sheet,
          sheets.map((name) => [name, name]),
        ),
        sheet ?? "",
        (sheet) => read({ sheet }),
      ),
    columns.length > (question ? 0 : 1) &&
      choice(say("roster.column"), asking(first, columns), first, (column) => read({ column })),
    columns.length > 1 &&
      first &&
      choice(
        say("roster.second_column"),
        [["", say("roster.no_column")], ...columns.filter(([number]) => number !== first)],
        second,
        (other) => read({ column: other ? `${first}+${other}` : first }),
      ),
    !isPasted &&
      encoding &&
      choice(
        say("roster.encoding"),
        encodings.map(({ name, sample }) => [name, inALine(name, sample)]),
        encoding,
        (encoding) => read({ encoding }),
      ),
  ];
}

/** What is wrong with the whole list, and what is worth a look. @param {import("./draft.js").RosterDraft} draft */
function notesOn({ preview, check }) {
  const skipped = check.rows.filter((row) => row.skipped && row.skipped !== "off");
  const numbers = skipped.slice(0, SKIPPED_NAMED).map(({ row }) => row);
  const rows = numbers.join(", ") + (skipped.length > SKIPPED_NAMED ? "…" : "");
  const mayBeMisread = !preview.encoding?.startsWith("UTF") && preview.encodings[0]?.sample;
  const remarks = [
    skipped.length > 0 && say("web.roster_skipped", { rows }),
    mayBeMisread && say("roster.check_letters"),
  ].filter(Boolean);
  return [
    ...(preview.question ? [preview.question] : check.faults).map((fault) =>
      h("p", { class: "error", role: "alert" }, explained(fault)),
    ),
    remarks.length > 0 && h("p", { class: "small muted" }, remarks.join(" ")),
  ];
}

/** @param {CheckedRow} checked @param {(edit: RowEdit) => void} change */
function rowOf({ row, name, faults, skipped, seed, rest }, change) {
  const where = say("web.roster_row", { row });
  /** @type {HTMLInputElement} */
  const box = h("input", {
    type: "checkbox",
    checked: !skipped,
    "aria-label": say("roster.row_plays", { row }),
    "data-id": "on",
    onchange: () => change({ row, on: box.checked }),
  });
  const about = inALine(
    where,
    skipped && say(`roster.skipped_${skipped}`),
    seed !== undefined && say("roster.seed", { seed }),
  );
  const shown = h(
    "button",
    {
      type: "button",
      class: "name",
      title: say("roster.correct"),
      "data-id": "name",
      onclick: edit,
    },
    name ? person(name) : h("i", {}, person(rest ?? "")),
    " ",
    h("small", { class: "muted" }, about),
  );

  function edit() {
    const field = h("input", {
      value: name.replace(/\s+/g, " "),
      maxlength: LONGEST_CELL,
      dir: "auto",
      autocomplete: "off",
      spellcheck: "false",
      enterkeyhint: "done",
      "aria-label": say("roster.name_in_row", { row }),
    });
    const finish = (/** @type {boolean} */ keep) => {
      field.onblur = null;
      field.replaceWith(shown);
      if (keep && field.value.trim() && field.value !== name)
        change({ row, name: field.value, on: true });
    };
    field.onblur = () => finish(true);
    field.onkeydown = (event) => {
      if (!["Enter", "Escape"].includes(event.key) || event.isComposing) return;
      event.preventDefault(); // Escape would close the whole dialog
      finish(event.key === "Enter");
      shown.focus();
    };
    shown.replaceWith(field);
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  }

  return [
    h("label", { class: "toggle" }, box),
    shown,
    ...faults.map((fault) => h("p", { class: "error small" }, explained(fault))),
    faults.some(({ acceptable }) => acceptable) &&
      button(say("roster.accept"), () => change({ row, accept: true }), "link"),
  ];
}
