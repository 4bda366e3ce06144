import { h } from "../dom.js";
import { say } from "../words.js";
import { complaintLine, form, labelled } from "./fields.js";

const NAME_LENGTH = 24;

/** @param {string} name @param {string} complaint @param {string} action @param {(name: string) => unknown} onName */
export function nameForm(name, complaint, action, onName) {
  const input = h("input", {
    value: name,
    required: true,
    maxlength: NAME_LENGTH,
    autocomplete: "nickname",
    autofocus: true,
  });
  const line = complaintLine();
  line.append(complaint);
  setTimeout(() => input.focus());
  return form(
    "stack",
    () => input.value.trim() && onName(input.value.trim()),
    labelled(say("menu.name"), input),
    line,
    h("button", { class: "primary" }, action),
  );
}
