// The shared catalogues, and the sentences that are put together from several entries.

import { fetchStatic } from "../client/documents.js";
import { preferences } from "../client/storage.js";
import { pileAt } from "../rules/board.js";
import { face, UNKNOWN } from "../rules/cards.js";
import { GAMES, isOpenDeal, variantOf } from "../rules/games.js";
import { DRAW, FOUNDATION, parseTransfer } from "../rules/notation.js";

export const LANGUAGES = { en: "English", ru: "Русский" };

/** @type {Record<string, string | Record<string, string>>} */
let entries = {};
let plurals = new Intl.PluralRules("en");
/** @type {Map<string, Promise<unknown>>} */
const lateAreas = new Map();

/** @param {string} part */
const fetchWords = (part) => fetchStatic(`locales/${part}.json`);

/** Add an area of the catalogue that the first load is without. @param {string} area */
export async function moreWords(area) {
  if (!lateAreas.has(area)) {
    const added = fetchWords(`${document.documentElement.lang}/${area}`).then((words) =>
      Object.assign(entries, words),
    );
    lateAreas.set(area, added);
  }
  await lateAreas.get(area);
}

/** @param {string} [wanted] @param {string[]} areas late ones that are needed at once */
export async function loadWords(wanted = preferences.language, areas = []) {
  for (const area of areas) lateAreas.set(area, Promise.resolve());
  const wishes = [wanted, ...navigator.languages].map((tag) => tag.slice(0, 2));
  const language = wishes.find((wish) => wish in LANGUAGES) ?? "en";
  const parts = [language, ...[...lateAreas.keys()].map((area) => `${language}/${area}`)];
  entries = Object.assign({}, ...(await Promise.all(parts.map(fetchWords))));
  plurals = new Intl.PluralRules(language);
  document.documentElement.lang = language;
}

/** @param {string} key */
export const canSay = (key) => key in entries;

/** @param {string} key @param {Details} [details] @returns {string} */
export function say(key, details = {}) {
  const entry = entries[key];
  if (entry === undefined) throw new Error(`The catalogue has no ${key}`);
  const sentence = typeof entry === "string" ? entry : entry[plurals.select(Number(details.count))];
  const unbroken = sentence.replace("{count} ", "{count}\u00a0");
  return unbroken.replace(/\{(\w+)\}/g, (_, name) =>
    String((name === "game" && entries[`game.${details.game}`]) || details[name]),
  );
}

/**
 * Say an entry, in the version for the tournament's format if the catalogue has one.
 * @param {string} key @param {Settings} settings
 */
export function sayForFormat(key, { tournament }) {
  const own = `${key}_${tournament?.format}`;
  return say(canSay(own) ? own : key);
}

/** Join sentences into a paragraph, leaving out the empty ones. @param {unknown[]} parts */
export const sentences = (...parts) => parts.filter(Boolean).join(" ");

/**
 * About `most` characters of someone's text, cut between two letters or two whole emoji.
 * @param {string} text @param {number} most
 */
export const clipped = (text, most) =>
  text.replace(RegExp(`^(.{${most},}?[^\u200d])[\\s\\p{L}\\p{ExtPict}].+`, "su"), "$1…");

/** @param {import("../rules/refusal.js").Refusal} refusal */
export const explain = ({ reason, details }) =>
  say(canSay(`refusal.${reason}`) ? `refusal.${reason}` : "refusal.other", details);

/** An entry that the terminal shows in lower case, as a label. @param {string} key @param {Details} [details] */
export const label = (key, details) =>
  say(key, details).replace(/^./, (first) => first.toUpperCase());

/** @param {Card} card */
export const cardName = (card) =>
  card === UNKNOWN
    ? say("card.face_down")
    : say("card.name", { rank: say(`card.rank_${card[0]}`), suit: say(`card.suit_${card[1]}`) });

/** @param {Board} board @param {Move} move */
export function describeMove(board, move) {
  const moved = parseTransfer(move);
  if (!moved) return say(move === DRAW ? "move.draw" : "move.collect");
  const card = face(pileAt(board, moved.source).slice(-moved.cards)[0]);
  if (moved.target === FOUNDATION) return say("move.up", { card });
  const base = pileAt(board, moved.target).at(-1);
  return base ? say("move.onto", { card, base: face(base) }) : say("move.gap", { card });
}

/** What a racer is, if not a person. @param {Racer} racer */
export function kindOf({ bot, ghost, declared_bot }) {
  if (ghost) return say("bot.ghost");
  return bot ? say(`bot.${bot}`) : declared_bot ? say("bot.label") : "";
}

/** A bot's usual cards. They are known only for a game's standard rules. @param {Settings} settings @param {string} [strength] */
export function usualScore(settings, strength = "") {
  const standard = GAMES[settings.game];
  const count = standard.usual_cards[strength];
  const isStandard = JSON.stringify(variantOf(settings)) === JSON.stringify(standard);
  return count && isStandard ? say("web.usual_cards", { count }) : "";
}

/** A ghost or a declared bot may bear a person's name, so a sentence says which is meant. @param {Racer} racer */
export const nameOf = (racer) =>
  racer.ghost || racer.declared_bot ? `${racer.name} (${kindOf(racer)})` : racer.name;

/** What to say while the countdown waits for a winnable deal. @param {RoomState} room */
export const dealSearchLine = ({ looking, random_offered }) =>
  looking ? say(random_offered ? "notice.no_winnable_deal" : "notice.looking") : "";

/** Which round it is, in a tournament. @param {RoomState} room */
export const roundLine = ({ tournament }) =>
  tournament
    ? say("tournament.round_of", { round: tournament.round, rounds: tournament.rounds ?? 0 })
    : "";

/** Join facts into one line, leaving out the empty ones. @param {unknown[]} facts */
export const inALine = (...facts) => facts.filter(Boolean).join(" · ");

/** A rating's change, always with its sign. @param {number} change */
export const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** @param {number} seconds */
export const duration = (seconds) =>
  seconds % 60
    ? say("time.seconds", { count: Math.round(seconds) })
    : say("time.minutes", { count: seconds / 60 });

/** @param {number} seconds between one person's lines */
export const chatPace = (seconds) =>
  say(seconds ? "web.chat_slowed" : "web.chat_unslowed", { time: duration(seconds) });

/** @param {Game} game */
export const layoutOf = (game) =>
  [say("rules.decks", { count: game.decks }), say("rules.columns", { count: game.columns })]
    .map((part) => part.replace(" ", "\u00a0"))
    .join(", ");

/** A room's settings in one sentence. @param {Settings} settings */
export function roomRules(settings) {
  const game = variantOf(settings);
  const rules = [
    `rules.build_${game.build}`,
    game.groups ? "rules.groups" : "rules.singles",
    `rules.empty_${game.empty}`,
    ...(game.draw > 1 ? ["rules.draw_three"] : []),
    `rules.undo_${settings.undo}`,
    ...(settings.finish === "first" ? ["rules.finish_first"] : []),
    ...(settings.rated ? ["rules.rated"] : []),
    ...(settings.boards === "everyone" ? [] : [`rules.boards_${settings.boards}`]),
    ...(settings.delay && settings.boards !== "nobody" ? ["rules.delay"] : []),
    ...(isOpenDeal(settings) ? ["rules.open_deal"] : []),
    ...(settings.deal === "winnable" ? [`rules.winnable_${settings.difficulty}`] : []),
    ...(settings.deal === "random" ? ["rules.random_deal"] : []),
  ].map((key) => say(key, { deal: settings.deal, time: duration(settings.delay) }));
  const limit = duration(settings.time_limit);
  const time = settings.untimed ? say("web.untimed_rule", { time: limit }) : limit;
  return say("rules.sentence", { game: game.id, time, rules: rules.join(", ") });
}

/** The mark of a result that was practice, with the reasons. @param {{practice?: Practice}} race */
export const practiceMark = ({ practice }) =>
  practice?.length
    ? say("web.practice", { why: practice.map((why) => say(`web.practice_${why}`)).join(", ") })
    : "";

/** The server's notice, told apart from what a room's host announces. @param {string} text */
export const noticeLine = (text) => text && say("web.server_notice", { text });

/** The code is empty on a watch-only link. @param {string} code */
export const roomTitle = (code) => (code ? say("web.room", { code }) : say("web.watch_title"));
