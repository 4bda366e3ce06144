// What the server stores and for how long, as the server itself lists it, and who runs it.

import { fetchDocument } from "../client/documents.js";
import { h, panel, person } from "../ui/dom.js";
import { framed, hero } from "../ui/frame.js";
import { pageOrRefusal } from "../ui/message-page.js";
import { link } from "../ui/navigation.js";
import { setTitle } from "../ui/screens.js";
import { canSay, say } from "../ui/words.js";

/** These are other people's too, so they outlive a player who is erased. */
const SHARED = ["races", "rooms", "clubs"];
const ADDRESS = /(https?:\/\/[^\s<>]*[^\s<>.,;)]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)/;

export const privacyPage = () =>
  pageOrRefusal(async () => {
    /** @type {ServerInfo} */
    const { name, contact, stored } = await fetchDocument("/api/server");
    const items = stored.map(({ what, minutes }) => {
      const description = canSay(`privacy.${what}`) ? say(`privacy.${what}`) : what;
      return h(
        "li",
        {},
        h(
          "div",
          {},
          description,
          h("p", { class: "muted" }, say("privacy.kept", { time: keptFor(what, minutes) })),
        ),
      );
    });
    setTitle(say("privacy.title"));
    const element = framed(
      "stack narrow",
      hero(say("privacy.title"), person(name || location.host)),
      h("div", { class: "panel" }, h("ul", { class: "listed" }, ...items)),
      panel(
        say("privacy.yours"),
        h("p", {}, say("privacy.yours_about"), " ", link("/me", say("privacy.your_page"))),
        h("p", {}, say("privacy.erased")),
      ),
      panel(
        say("privacy.contact"),
        h(
          "p",
          { class: "breakable" },
          ...(contact ? linked(contact) : [say("privacy.no_contact")]),
        ),
        h("p", {}, link("/admin", say("privacy.for_moderators"))),
      ),
    );
    return { element };
  });

/** The text, with its web and e-mail addresses as links. @param {string} text */
const linked = (text) =>
  text.split(ADDRESS).map((part, n) => {
    const href = /^https?:/.test(part) ? part : `mailto:${part}`;
    return n % 2 ? h("a", { href, rel: "noreferrer" }, part) : part;
  });

/** In the largest unit that gives a whole number. @param {string} what @param {number | null} minutes */
function keptFor(what, minutes) {
  if (minutes === null)
    return say(SHARED.includes(what) ? "privacy.no_limit" : "privacy.until_erased");
  const [unit, size] =
    minutes % 1440 ? (minutes % 60 ? ["minute", 1] : ["hour", 60]) : ["day", 1440];
  const style = { style: "unit", unit, unitDisplay: "long" };
  const format = new Intl.NumberFormat(document.documentElement.lang, /** @type {{}} */ (style));
  return format.format(minutes / size);
}
