// The front page, which answers "what can I do now?".

import { tabPlayer } from "../client/storage.js";
import { cardElement } from "../table/card-art.js";
import { button, h, motionIsReduced, panel, person, put, redraw } from "../ui/dom.js";
import { alertLine, form, labelled } from "../ui/fields.js";
import { framed } from "../ui/frame.js";
import { goTo, link } from "../ui/navigation.js";
import { clipped, say } from "../ui/words.js";
import { accountButton, RecoveryOffer } from "../widgets/account-links.js";
import { aboutServer } from "./about-server.js";
import { Agenda } from "./agenda.js";
import { ClubsAndSchedule } from "./clubs.js";
import { launchForm } from "./launch.js";
import { ListedRooms } from "./listed-rooms.js";
import { linkToUnfinishedRoom } from "./way-back.js";

const FAN = ["TC", "JD", "QS", "KH", "AS"];
const OUR_PATH =
  /\/(r|watch|race|tournament|player|ratings|challenge|daily|club)(\/[\w-]+){1,3}\/?(\?\S*)?(#[\w-]+)?$/;

export function homePage() {
  const listed = new ListedRooms();
  const clubs = new ClubsAndSchedule();
  const { pitch, agenda } = pitchAndAgenda();
  const who = h("div", { class: "panel stack own-player" });
  const offer = new RecoveryOffer();
  /** Another tab may rename the player. */
  const showPlayer = () => {
    const own = tabPlayer();
    who.hidden = !own;
    redraw(who, [own?.name, own?.named], () => (own ? whoAmI(own) : []));
    offer.update(own?.hasSomethingToLose);
  };
  showPlayer();
  addEventListener("storage", showPlayer);
  const hero = h(
    "div",
    { class: "hero" },
    h("div", {}, h("h1", {}, say("menu.tagline")), pitch),
    h("div", { class: "fan fine", "aria-hidden": "true" }, ...FAN.map(cardElement)),
  );
  const side = h(
    "div",
    { class: "stack" },
    agenda.own,
    clubs.own,
    agenda.daily,
    listed.live,
    clubs.schedule,
    panel(say("menu.join"), joinForm()),
    listed.waiting,
    who,
    offer.element,
  );
  const { notice, footer } = aboutServer();
  footer.append(link("/race/file", say("web.open_file")));
  const split = h("div", { class: "split" }, launchForm(), side);
  const element = framed("", hero, notice, split, footer);
  const close = () => {
    listed.close();
    clubs.close();
    agenda.close();
    removeEventListener("storage", showPlayer);
  };
  return { element, close };
}

/**
 * The pitch, or in its place a reminder: of a race that is still on, or else of the agenda, which
 * on a phone is below the fold.
 */
function pitchAndAgenda() {
  const pitch = h("p", {}, say("home.pitch"));
  const element = h("div", { class: "pitch" }, pitch);
  /** @type {HTMLElement | null} */
  let wayBack = null;
  const showAgenda = () => {
    agenda.own.focus({ preventScroll: true });
    agenda.own.scrollIntoView({ behavior: motionIsReduced() ? "auto" : "smooth" });
  };
  const remind = () => {
    const { counts } = agenda;
    redraw(element, [counts, Boolean(wayBack)], () => [
      pitch,
      wayBack ?? (counts && button(say("home.for_you", { counts }), showAgenda, "reminder")),
    ]);
  };
  const agenda = new Agenda(remind);
  agenda.loaded.then(async () => {
    wayBack = await linkToUnfinishedRoom(agenda.home?.games.map(({ room }) => room) ?? []);
    wayBack?.classList.add("reminder");
    remind();
  });
  return { pitch: element, agenda };
}

/** @param {KnownPlayer} own */
const whoAmI = ({ name, named }) => [
  h("p", {}, `${say("web.playing_as")} `, person(name), "."),
  h(
    "div",
    { class: "row" },
    accountButton(say(named ? "home.change_name" : "web.choose_name"), "openRename"),
    accountButton(say("home.switch"), "openSwitch"),
    link("/me", say("web.account"), { class: "link" }),
  ),
];

function joinForm() {
  const input = h("input", {
    required: true,
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  const errorLine = alertLine();
  const join = () => {
    const path = input.value.trim().match(OUR_PATH)?.[0];
    const code = input.value.replace(/[\s-]/g, "");
    if (path) goTo(path);
    else if (/^[0-9a-z]{6}$/i.test(code)) goTo(`/r/${code.toUpperCase()}`);
    else put(errorLine, say("refusal.bad_link", { text: clipped(input.value, 40), length: 6 }));
  };
  return form(
    "stack",
    join,
    h(
      "div",
      { class: "row bottom" },
      labelled(say("home.code"), input),
      h("button", {}, say("web.join")),
    ),
    errorLine,
  );
}
