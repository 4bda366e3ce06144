// A field for the player's own name, in a form that makes something which others will see.

import { rename } from "../client/connection.js";
import { tabPlayer } from "../client/storage.js";
import { h } from "../ui/dom.js";
import { labelled } from "../ui/fields.js";

/** Someone who has chosen a name already gets no field. `save` may reject with a `Refusal`. @param {string} caption */
export function ownNameField(caption) {
  const isNeeded = !tabPlayer()?.named;
  const input = h("input", { required: true, autocomplete: "nickname", maxlength: 200 });
  return {
    element: isNeeded && labelled(caption, input),
    save: async () => isNeeded && rename(input.value.trim()),
  };
}
