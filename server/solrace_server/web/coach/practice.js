// Play from here: take a game over, with the coach saying whether it can still be won.

import { isWon } from "../rules/board.js";
import { collectOrder } from "../rules/collect.js";
import { variantOf } from "../rules/games.js";
import { Line } from "../rules/line.js";
import { COLLECT, RESTART, UNDO } from "../rules/notation.js";
import { Refusal } from "../rules/refusal.js";
import { pause } from "../ui/dom.js";
import { TOOL_ICONS } from "../ui/toolbar.js";
import { describeMove, explain, label, say } from "../ui/words.js";
import { LocalTable } from "./local-table.js";
import { Prospects } from "./prospects.js";
import { fetchOutlook } from "./server.js";

/** An earlier question, from another tab or from a practice that was closed, is soon answered. */
const QUEUE_WAIT_MS = 1000;
const MOST_QUEUE_WAITS = 20;

/** The moves that were not taken back. @param {Move[]} moves */
function standingMoves(moves) {
  /** @type {Move[]} */
  const standing = [];
  for (const move of moves) {
    if (move === RESTART) standing.length = 0;
    else if (move === UNDO) standing.pop();
    else standing.push(move);
  }
  return standing;
}

/**
 * @param {PractisedDeal} deal @param {Board} dealt @param {Move[]} moves to the position, as they were played
 * @param {Prospects} [prospects] what is known already
 */
export function openPractice(deal, dealt, moves, prospects) {
  const known = prospects ?? new Prospects(variantOf(deal), dealt);
  new Practice(deal, known, standingMoves(moves)).local.openOverPage();
}

class Practice {
  #deal;
  #prospects;
  #takenOver;
  #line;
  /** From the deal to the board on the table. @type {Move[]} */
  #moves = [];
  #isAsking = false;
  /** Why the coach did not answer about this position. @type {Refusal | undefined} */
  #refusal;
  #showsMove = false;

  /** @param {PractisedDeal} deal @param {Prospects} prospects @param {Move[]} moves */
  constructor(deal, prospects, moves) {
    const { game, dealt } = prospects;
    this.#deal = deal;
    this.#prospects = prospects;
    this.#takenOver = moves;
    this.#line = new Line(game, "unlimited", dealt);
    /** @type {LocalTable} */
    this.local = new LocalTable(game, {
      title: say("practice.title"),
      play: (move) => this.#play(move),
      controls: () => this.#controls(),
    });
    this.local.setSubtitle(say(`game.${game.id}`));
    this.#startAgain();
  }

  #startAgain() {
    this.#moves = [...this.#takenOver];
    this.#goTo(this.#moves.reduce((line, move) => line.after(move), this.#line.start));
  }

  /** @param {Move} move */
  #play(move) {
    this.#line.check(move);
    if (move === UNDO) this.#moves.pop();
    else this.#moves.push(move);
    const line = this.#line.after(move);
    if (isWon(line.board)) this.local.celebrate(line.board);
    this.#goTo(line);
  }

  /** @param {Line} line */
  #goTo(line) {
    this.#line = line;
    this.#showsMove = false;
    this.local.show(line.board, { playable: !isWon(line.board) });
    this.#consult();
  }

  /** The coach takes one question at a time, so positions that are passed meanwhile go unasked. */
  async #consult() {
    this.#refusal = undefined;
    this.#speak();
    if (this.#isAsking) return;
    this.#isAsking = true;
    let waits = 0;
    while (!this.local.signal.aborted && !this.#refusal && !this.#prospects.at(this.#line)) {
      const moves = [...this.#moves];
      try {
        this.#prospects.learn(moves, await fetchOutlook(this.#deal, moves));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.reason === "already_queued" && waits++ < MOST_QUEUE_WAITS)
          await pause(QUEUE_WAIT_MS);
        else this.#refusal = error;
      }
    }
    this.#isAsking = false;
    this.#speak();
  }

  #speak() {
    const { local } = this;
    const { board } = this.#line;
    const found = this.#prospects.at(this.#line);
    local.coach.dataset.prospect = found?.prospect ?? "";
    local.toolbar.update();
    if (isWon(board)) {
      const close = { id: "close", text: say("web.close"), run: () => local.leave() };
      local.speak([say("practice.won")], [close]);
    } else if (found) {
      const move = this.#showsMove && found.move && describeMove(board, found.move);
      const collect = { id: "collect", text: label("do.collect"), run: () => this.#play(COLLECT) };
      const isLostDeal = found.prospect === "lost" && !this.#line.previous;
      const verdict = say(isLostDeal ? "review.lost_deal" : `practice.${found.prospect}`);
      local.speak(
        [verdict, move && say("practice.move", { move })],
        [Boolean(collectOrder(board)) && collect],
      );
    } else if (this.#refusal) {
      const again = { id: "again", text: say("practice.ask_again"), run: () => this.#consult() };
      local.speak([explain(this.#refusal), say("practice.play_on")], [again]);
    } else {
      local.speak([say("practice.thinking")]);
    }
  }

  #showMove() {
    const move = this.#prospects.at(this.#line)?.move;
    if (!move) return;
    this.#showsMove = true;
    this.local.picker.suggest(move);
    this.#speak();
  }

  /** @returns {(import("../ui/toolbar.js").Control | false)[]} */
  #controls() {
    const isOver = isWon(this.#line.board);
    return [
      {
        id: "undo",
        text: label("do.undo"),
        key: "u",
        icon: TOOL_ICONS.undo,
        run: () => this.local.isCelebrating || this.#play(UNDO),
        idle: !this.#line.previous,
      },
      {
        id: "show",
        text: say("practice.show_short"),
        key: "!",
        icon: TOOL_ICONS.hint,
        run: () => this.#showMove(),
        idle: !this.#prospects.at(this.#line)?.move,
      },
      this.local.table.wasteControl(),
      !isOver && {
        id: "collect",
        text: label("do.collect"),
        key: "x",
        run: () => this.#play(COLLECT),
      },
      {
        id: "restart",
        text: say("practice.start_again"),
        key: "n",
        run: () => this.local.isCelebrating || this.#startAgain(),
      },
    ];
  }
}
