// A race's file from the visitor's own disk. It may be a stranger's, so everything in it is
// checked.

import { boardAsDealt, isWon, sources } from "../rules/board.js";
import { GAMES, STRENGTHS, variantOf } from "../rules/games.js";
import { Line } from "../rules/line.js";
import { FOUNDATION, parseTransfer } from "../rules/notation.js";
import { RESULT_STATES } from "../rules/ranking.js";
import { Refusal } from "../rules/refusal.js";
import { RULES, UNDO_RULES } from "../setup/rule-fields.js";
import { say } from "../ui/words.js";

const VERSION = 1;
const MOST_MIB = 128;
const PRACTICE = ["paused", "untimed", "retried"];
const MOVE = /^([dura]|(w|\d+)-(f|\d+)(x[1-9]\d?)?)$/;

/** @typedef {Record<string, (value: any) => unknown>} Shape whether each field will do */

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {any} value */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @param {(item: any) => unknown} fits @returns {(value: unknown) => boolean} */
const listOf = (fits) => (value) => Array.isArray(value) && value.every(fits);

/** @type {Shape} */
const RECORD = {
  game: (id) => isText(id) && Object.hasOwn(GAMES, id),
  rules: (rules) => rules && Object.entries(rules).every(isOption),
  undo: (rule) => UNDO_RULES.includes(rule),
  seed: (seed) => isText(seed) && /^([0-9a-f]{32}|[1-9]\d{0,19})$/.test(seed),
  began_at: isCount,
  duration_ms: isCount,
  practice: (reasons = []) => listOf((why) => PRACTICE.includes(why))(reasons),
  solution: (moves) => moves === null || listOf(isText)(moves),
  players: (recordings) => listOf(Boolean)(recordings) && recordings.length,
};

/** @type {Shape} */
const PLAYER = {
  player: isText,
  name: isText,
  moves: listOf((move) => isCount(move?.[0]) && isText(move[1])),
  bot: (strength) => !strength || STRENGTHS.includes(strength),
  declared_bot: (is = false) => typeof is === "boolean",
  state: (state) => RESULT_STATES.includes(state ?? "absent"),
  hints: (count = 0) => isCount(count),
};

/** @param {[string, unknown]} option */
const isOption = ([name, value]) =>
  Object.hasOwn(RULES, name) && Reflect.get(RULES, name).includes(value);

/** @param {Record<string, unknown>} object @param {Shape} shape */
function checkShape(object, shape) {
  const wrong = Object.keys(shape).find((field) => !shape[field](object[field]));
  if (wrong) throw new Refusal("bad_record", { problem: say("web.wrong_field", { field: wrong }) });
}

/** Notepad may add a byte order mark, and PowerShell's `>` writes UTF-16. @param {ArrayBuffer} buffer */
function textOf(buffer) {
  const [first] = new Uint8Array(buffer);
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[first] ?? "utf-8";
  return new TextDecoder(encoding).decode(buffer);
}

/** Only the shape is checked here. It rejects with a `Refusal`. @param {File} file @returns {Promise<RaceRecord>} */
export async function readRecord(file) {
  if (file.size > MOST_MIB * 2 ** 20) throw new Refusal("record_too_big", { most: MOST_MIB });
  const record = await file
    .arrayBuffer()
    .then((buffer) => JSON.parse(textOf(buffer)))
    .catch((error) => {
      throw error instanceof SyntaxError
        ? new Refusal("bad_record", { problem: say("web.not_json") })
        : new Refusal("cannot_read", { path: file.name, problem: error.name });
    });
  if (record?.format !== "solrace-race" || !isCount(record.version))
    throw new Refusal("not_a_record");
  if (record.version > VERSION)
    throw new Refusal("newer_record", { version: record.version, known: VERSION });
  checkShape(record, RECORD);
  for (const recording of record.players) checkShape(recording, PLAYER);
  return record;
}

/**
 * Throws a `Refusal` for the first move that the race cannot have had. It follows audit.py.
 * @param {RaceRecord} record @param {Dealt} dealt
 */
export function checkMoves(record, dealt) {
  const game = variantOf(record);
  const start = new Line(game, record.undo, boardAsDealt(dealt, game.decks));
  const seen = new Set();
  for (const { player, name, moves, state } of record.players) {
    if (seen.has(player)) throw new Refusal("flaw_twice", { name });
    seen.add(player);
    if (state === "absent" && moves.length) throw new Refusal("flaw_absent", { name });
    let line = start;
    for (const [n, [ms, move]] of moves.entries()) {
      const details = { name, number: n + 1, ms, move };
      if (ms < (moves[n - 1]?.[0] ?? 0) || ms > record.duration_ms)
        throw new Refusal("flaw_time", details);
      if (isWon(line.board)) throw new Refusal("flaw_after_win", details);
      if (!canPlay(line, move)) throw new Refusal("flaw_move", details);
      line = line.after(move);
    }
  }
  let line = start;
  for (const [n, move] of (record.solution ?? []).entries()) {
    if (!canPlay(line, move)) throw new Refusal("flaw_solution_move", { number: n + 1, move });
    line = line.after(move);
  }
  if (record.solution && !isWon(line.board)) throw new Refusal("flaw_solution");
}

/**
 * The rules take it for granted that a move is spelt right and names piles that exist.
 * @param {Line} line @param {string} move
 */
function canPlay(line, move) {
  const moved = parseTransfer(move);
  const places = [...sources(line.board), FOUNDATION];
  const exist = !moved || (places.includes(moved.source) && places.includes(moved.target));
  return MOVE.test(move) && exist && line.allows(move);
}
