// The viewer's part in a challenge: the way in, their result, and what they can do next.

import { rename } from "../client/connection.js";
import { tabPlayer } from "../client/storage.js";
import { cardsIn, GAMES } from "../rules/games.js";
import { button, h, person, put } from "../ui/dom.js";
import { alertLine, submitTo } from "../ui/fields.js";
import { nameForm } from "../ui/name-form.js";
import { link } from "../ui/navigation.js";
import { dateWithZone, splitTime } from "../ui/times.js";
import { duration, inALine, label, say, signed } from "../ui/words.js";
import { accountButton, signInLine } from "../widgets/account-links.js";
import { openQuickRace } from "./quick.js";
import { placeLine, scoreLine } from "./words.js";

/** @typedef {import("../ui/dom.js").Child} Child */
/** @typedef {import("./actions.js").ChallengeActions} Actions */
/** @typedef {(text: string, action: () => Promise<unknown>, kind?: string, waiting?: string) => HTMLElement} ActionButton */

/** @param {Challenge} challenge @param {Actions} actions @param {boolean} isLate no attempt can start @returns {Child[]} */
export function ownPartBody(challenge, actions, isLate) {
  const errorLine = alertLine();
  const waitingLine = h("p", { class: "while-busy muted", role: "status" });
  /** @type {ActionButton} */
  const actionButton = (text, action, kind, waiting = say("challenge.wait")) => {
    const run = () => {
      put(waitingLine, waiting);
      return action();
    };
    const element = button(text, () => submitTo(errorLine, run), kind);
    element.dataset.id = text;
    return element;
  };
  const { own, closed } = challenge;
  const [words, ways] =
    own?.stage === "finished" || closed
      ? [outcome(challenge), nextSteps(challenge, actions, actionButton)]
      : wayIn(challenge, isLate, actions, actionButton);
  return [
    ...words,
    own?.streak ? h("p", { class: "streak" }, say("daily.streak", { count: own.streak })) : null,
    ways.some(Boolean) && h("div", { class: "row launch" }, ...ways),
    errorLine,
    waitingLine,
    own?.stage === "finished" && nameOffer(),
    !tabPlayer() && !isLate && signInLine(),
  ];
}

/** A guest's made-up name is what the table shows, so they are offered one of their own. */
export function nameOffer() {
  const own = tabPlayer();
  if (!own || own.named) return null;
  return h(
    "p",
    { class: "muted" },
    `${say("web.playing_as")} `,
    person(own.name),
    ". ",
    accountButton(say("web.choose_name"), "openRename"),
  );
}

/** @param {string} title @param {(string | false | null)[]} lines */
const titled = (title, ...lines) => [
  h("h2", {}, title),
  ...lines.map((line) => line && h("p", {}, line)),
];

/**
 * What is said to someone who has no result yet, and their buttons.
 * @param {Challenge} challenge @param {boolean} isLate @param {Actions} actions @param {ActionButton} actionButton
 * @returns {[Child[], Child[]]}
 */
function wayIn(challenge, isLate, actions, actionButton) {
  const { own, kind, maker, invited, settings, club, opens_at } = challenge;
  const playButton = (text = say("form.play")) =>
    actionButton(text, () => actions.play(), "primary");
  if (own?.stage === "playing")
    return [
      titled(say("challenge.under_way"), say("challenge.clock_runs")),
      [playButton(say("challenge.resume"))],
    ];
  if (kind === "quick" && own && !own.refusal)
    return [titled(say("quick.ready"), say("quick.ready_about")), [playButton()]];
  if (kind === "quick") return [titled(say("quick.of_others")), [anotherRace(settings.game)]];
  if (isLate) return [titled(say("challenge.too_late"), say("challenge.table_soon")), []];
  if (club && (!own || own.refusal === "members_only"))
    return [
      titled(say("challenge.for_members"), say("challenge.for_members_about", { name: club.name })),
      [link(`/club/${club.club}`, person(club.name), { class: "button" })],
    ];
  if (own?.refusal === "challenge_not_open")
    return [
      titled(
        say("challenge.not_open"),
        say("challenge.opens_at", { time: dateWithZone(opens_at ?? 0) }),
        say("challenge.about"),
      ),
      [],
    ];
  if (own?.refusal || (!own && invited))
    return [titled(say("challenge.by_invitation"), say("refusal.not_invited")), []];
  const challenger = !club && maker?.player !== tabPlayer()?.player && maker;
  const title =
    kind === "daily" ? "daily.today" : club ? "challenge.clubs_own" : "challenge.your_turn";
  const words = titled(
    challenger ? say("challenge.challenges_you", { name: challenger.name }) : say(title),
    say(kind === "daily" ? "daily.about" : "challenge.about"),
    say("challenge.one_attempt", { time: duration(settings.time_limit) }),
  );
  if (!challenger || tabPlayer()?.named) return [words, [playButton()]];
  // A made-up name would not tell the challenger which of their friends this is.
  const playAs = (/** @type {string} */ name) => rename(name).then(() => actions.play());
  return [[...words, nameForm("", "", say("form.play"), playAs)], []];
}

/** @param {Challenge} challenge @returns {Child[]} */
function outcome(challenge) {
  const { own, kind, closed, finished, settings } = challenge;
  if (own?.stage !== "finished")
    return titled(say(finished ? "challenge.not_played" : "challenge.nobody_played"));
  const { best, best_ms, rank, percentile, rating } = own;
  const score = scoreLine(settings.game, best ?? 0);
  const time = Boolean(best) && say("challenge.in_time", { time: splitTime(best_ms ?? 0) });
  if (kind === "quick") {
    const [title, about] = quickOutcome(challenge);
    return titled(title, inALine(score, time), about, rating && ratingLine(rating));
  }
  const share = kind === "daily" && percentile && say("daily.ahead_of", { percentile });
  return [
    h("h2", {}, score),
    rank && h("p", { class: "own-place" }, placeLine(rank, finished, closed)),
    h("p", {}, inALine(time, share)),
    rating && h("p", {}, ratingLine(rating)),
    !closed && h("p", { class: "muted small" }, say("challenge.sealed_until")),
  ];
}

/** @param {Challenge} challenge @returns {[string, string | false]} */
function quickOutcome({ closed, own, maker, standings, settings }) {
  const viewer = tabPlayer()?.player;
  const rival = standings.find((row) => row.player !== viewer);
  if (!closed && maker?.player === viewer && !rival)
    return [say("quick.pace_set"), say("quick.pace_set_about")];
  if (!closed) return [say("attempt.counting"), false];
  if (!rival) return [say("quick.nobody_came"), false];
  const unrated = !own?.rating && !settings.rated && say("quick.was_unrated");
  if (rival.rank === own?.rank) return [say("web.dead_heat"), unrated];
  return [say(rival.rank === 1 ? "web.winner" : "web.you_won", { name: rival.name }), unrated];
}

/** @param {{before: number, after: number}} change */
const ratingLine = ({ before, after }) =>
  say("challenge.rating", { rating: after, gain: signed(after - before) });

/** @param {string} game */
export const anotherRace = (game, text = say("quick.another")) =>
  button(text, () => openQuickRace(game), "primary");

/** @param {Challenge} challenge @param {Actions} actions @param {ActionButton} actionButton @returns {Child[]} */
function nextSteps(
  { kind, closed, own, maker, again, seed, settings, club },
  actions,
  actionButton,
) {
  const { game } = settings;
  const quick = kind === "quick" && anotherRace(game);
  if (!closed) return [quick];
  const hasPlayed = own?.stage === "finished";
  const mayRepeat =
    kind === "challenge" && !club && own && (hasPlayed || maker?.player === tabPlayer()?.player);
  return [
    quick,
    club &&
      link(`/club/${club.club}/event/${club.event}`, say("challenge.in_season"), {
        class: "button primary",
      }),
    again
      ? link(`/challenge/${again}`, say("challenge.go_to_next"), { class: "button primary" })
      : mayRepeat && actionButton(say("challenge.again"), () => actions.again(), "primary"),
    seed &&
      actionButton(
        say("challenge.practise"),
        () => actions.practise(),
        kind === "daily" ? "primary" : "",
      ),
    hasPlayed &&
      own.best !== cardsIn(GAMES[game]) &&
      actionButton(label("do.review"), () => actions.review(), "", say("challenge.reviewing")),
    kind === "daily" && link(`/daily/${game}`, say("daily.today"), { class: "button" }),
  ];
}
