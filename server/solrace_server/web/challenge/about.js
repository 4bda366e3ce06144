// The panels that say what a challenge is, and the one from which its maker sends it.

import { recentRooms, visitTo } from "../client/storage.js";
import { seedLine } from "../results/summary.js";
import { variantOf } from "../rules/games.js";
import { button, h } from "../ui/dom.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { personLink } from "../ui/listing.js";
import { linkField } from "../ui/sharing.js";
import { say } from "../ui/words.js";
import { loopbackWarning } from "../widgets/invitation.js";
import { termsOf } from "./words.js";

/** The commitment that this browser got when it played, if it still has it. @param {string} challenge */
const promiseFor = (challenge) =>
  recentRooms()
    .map((code) => visitTo(code))
    .find((visit) => visit.challenge === challenge)?.promise?.commitment;

/** @param {Challenge} challenge */
export function aboutBody({ challenge, kind, settings, maker, invited, unproven, seed, club }) {
  const names = (invited ?? [])
    .filter(({ player }) => player !== maker?.player)
    .flatMap((one, n) => [n > 0 && ", ", personLink(one)]);
  return [
    h("h2", {}, say("challenge.rules")),
    h("p", {}, termsOf(unproven ? { ...settings, deal: "random" } : settings)),
    unproven && h("p", { class: "warning" }, say("challenge.unproven")),
    h("p", {}, say("challenge.ranking")),
    kind !== "quick" && h("p", {}, say(settings.rated ? "challenge.rated" : "challenge.unrated")),
    kind === "challenge" &&
      !club &&
      maker &&
      h("p", {}, `${say("challenge.made_by")} `, personLink(maker)),
    kind === "challenge" &&
      names.length > 0 &&
      h("p", {}, `${say("challenge.invitees")}: `, ...names),
    button(say("web.how_to_play"), () => openHowToPlay(variantOf(settings))),
    seed && seedLine({ game: settings.game, seed }, promiseFor(challenge)),
  ];
}

/** @param {string} address @param {import("./actions.js").ChallengeActions} actions */
export const invitationBody = (address, actions) => [
  h("h2", {}, say("challenge.send_it")),
  linkField(say("challenge.link"), address),
  loopbackWarning(address),
  h(
    "div",
    { class: "row" },
    "share" in navigator &&
      button(say("web.share"), () => navigator.share({ url: address }).catch(() => {})),
    button(say("challenge.extend"), () => actions.openExtending(), "link"),
    button(say("challenge.close_early"), () => actions.openClosing(), "link"),
  ),
];
