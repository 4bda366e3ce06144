// The form that makes a challenge.

import { api } from "../client/api.js";
import { greetServer, serverNow } from "../client/greeting.js";
import { withPassword } from "../setup/create-room.js";
import { ownNameField } from "../setup/own-name.js";
import { openForm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { choice, toggle } from "../ui/fields.js";
import { goTo } from "../ui/navigation.js";
import { say } from "../ui/words.js";
import { deadlineField } from "./deadline.js";
import { InvitedPeople } from "./invited.js";
import { termsFields, termsFrom } from "./terms-fields.js";

/** It leads to the new challenge's page. @param {Settings} chosen on the front page */
export function openChallengeForm(chosen) {
  const terms = termsFrom(chosen);
  const [gameField, ...ruleFields] = termsFields(terms);
  const deadline = deadlineField(say("challenge.open_for"), serverNow);
  const audience = audienceFields();
  const name = ownNameField(say("challenge.your_name"));

  const make = async () => {
    const { invited, rated } = await audience.chosen();
    await name.save();
    await greetServer();
    const wanted = { closes_at: deadline.chosen(), settings: { ...terms, rated }, invited };
    await withPassword(async (password) => {
      const { challenge } = await api("POST", "/api/challenges", { ...wanted, password });
      goTo(`/challenge/${challenge}`);
    });
  };
  const dialog = openForm(
    say("challenge.form_title"),
    say("challenge.make"),
    make,
    h("p", { "data-unsaved": true }, say("challenge.form_about")),
    name.element,
    h("div", { class: "challenge-fields" }, gameField, deadline.element),
    audience.element,
    ...ruleFields,
  );
  const wait = h("p", { class: "while-busy muted", role: "status" }, say("challenge.making"));
  dialog.querySelector(".submit")?.prepend(wait);
  dialog.classList.add("wide");
}

/** Who may play, and whether it is rated. */
function audienceFields() {
  const people = new InvitedPeople();
  let isRated = false;
  const limited = h(
    "div",
    { class: "stack", hidden: true },
    people.element,
    toggle(say("challenge.rate_it"), isRated, (checked) => {
      isRated = checked;
    }),
  );
  /** @type {[boolean, string][]} */
  const options = [
    [false, say("challenge.anyone")],
    [true, say("challenge.only_invited")],
  ];
  const who = choice(say("challenge.who_plays"), options, false, (isLimited) => {
    limited.hidden = !isLimited;
    if (isLimited) people.loadRivals();
  });
  const chosen = async () =>
    limited.hidden ? { rated: false } : { invited: await people.chosen(), rated: isRated };
  return { element: h("div", { class: "stack" }, who, limited), chosen };
}
