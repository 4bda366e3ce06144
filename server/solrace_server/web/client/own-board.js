// The player's own board. Moves show at once, and are queued until the server acknowledges them.

import { safeMove } from "../rules/advice.js";
import { boardAsSeen, isWon } from "../rules/board.js";
import { Line } from "../rules/line.js";
import { RESTART, UNDO } from "../rules/notation.js";
import { Refusal } from "../rules/refusal.js";

/**
 * @typedef {{move: Move, automatic?: boolean, revealed?: Pile}} Step
 * @typedef {{race: number, deal?: string, steps: Step[], acked?: number, done: boolean}} SavedMoves what outlives a reload
 */

export class OwnBoard {
  acked = 0;
  #sent = 0;
  #doneSent = false;
  #sendSafe = false;
  /** The last move was an undo or a restart, so safe cards must not go straight up again. */
  #wentBack = false;
  /** The steps that undo has not taken back. @type {Step[]} */
  #path = [];
  /** @type {Step[][]} */
  #undone = [];
  #steps;
  #stored;

  /** @param {Game} game @param {string} undo @param {LineHistory} history @param {SavedMoves} saved */
  constructor(game, undo, history, saved) {
    this.game = game;
    this.race = saved.race;
    this.deal = saved.deal;
    this.done = saved.done;
    /** The cards as they were dealt. */
    this.start = { columns: history.columns, stock: history.stock };
    this.#steps = saved.steps;
    this.line = this.#stored = new Line(game, undo, boardAsSeen(history, game.decks));
    this.reconcile(history);
  }

  get board() {
    return this.line.board;
  }

  get playing() {
    return !this.done && !isWon(this.board);
  }

  get pending() {
    return this.#steps.length - this.acked;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @returns {SavedMoves} */
  get saved() {
    const { race, deal, acked, done } = this;
    return { race, deal, steps: this.#steps, acked, done };
  }

  /** @param {Move} move */
  play(move) {
    this.#take({ move });
    this.#undone = [];
    this.#sendUpSafeCards();
  }

  /** Take back the player's last move, and the cards that went up because of it. */
  undo() {
    const undone = [];
    do {
      const last = this.#path[this.#path.length - 1];
      this.#take({ move: UNDO });
      undone.unshift(last);
    } while (undone[0].automatic && this.line.allows(UNDO));
    this.#undone.push(undone);
  }

  redo() {
    const [first, ...following] = this.#undone.at(-1) ?? [];
    if (!first) throw new Refusal("nothing_to_redo");
    this.#take({ ...first, revealed: [] });
    this.#undone.pop();
    for (const step of following) {
      if (!this.line.allows(step.move)) break; // it needs a card that the coming ack will name
      this.#take({ ...step, revealed: [] });
    }
  }

  /** Say "done", after the moves that are still queued. */
  stop() {
    this.done = true;
  }

  /** @param {boolean} on */
  sendSafeCards(on) {
    this.#sendSafe = on;
    this.#sendUpSafeCards();
  }

  /** The requests that this connection has not carried yet. */
  outgoing() {
    const { race } = this;
    /** @type {Outgoing[]} */
    const requests = this.#steps
      .slice(this.#sent)
      .map(({ move }, index) => ({ type: "move", race, seq: this.#sent + index + 1, move }));
    if (this.done && !this.#doneSent) requests.push({ type: "done", race });
    this.#sent = this.#steps.length;
    this.#doneSent = this.done;
    return requests;
  }

  /** @param {Ack} ack */
  acknowledge({ race, seq, revealed }) {
    if (race !== this.race || seq !== this.acked + 1 || !this.pending) return;
    const step = this.#steps[this.acked++];
    step.revealed = revealed;
    this.#stored = this.#stored.after(step.move, revealed);
    if (revealed.length) {
      this.#predict();
      this.#sendUpSafeCards();
    }
  }

  /** The server refused a move. The later moves depend on it, so they are dropped too. @param {number} seq */
  reject(seq) {
    if (seq <= this.acked || seq > this.#steps.length) return;
    this.#steps.length = seq - 1;
    this.#sent = Math.min(this.#sent, seq - 1);
    this.#undone = [];
    this.#predict();
    this.#retrace();
  }

  /**
   * Rebuild the board from the moves that the server has stored, and replay the queued ones on it.
   * @param {LineHistory} history
   */
  reconcile({ moves }) {
    if (!moves.every(([move], index) => this.#steps[index]?.move === move)) {
      this.#steps = moves.map(([move]) => ({ move })); // they were played from elsewhere
      this.#undone = [];
    }
    this.#stored = this.#stored.start;
    for (const [index, [move, revealed]] of moves.entries()) {
      this.#steps[index].revealed = revealed;
      this.#stored = this.#stored.after(move, revealed);
    }
    this.acked = this.#sent = moves.length;
    this.#doneSent = false;
    this.#predict();
    this.#retrace();
  }

  /** @param {Step} step */
  #take(step) {
    if (!this.playing) throw new Refusal("you_are_done");
    this.line.check(step.move);
    this.line = this.line.after(step.move);
    this.#steps.push(step);
    this.#follow(step);
  }

  /** @param {Step} step */
  #follow(step) {
    this.#wentBack = step.move === UNDO || step.move === RESTART;
    if (step.move === UNDO) this.#path.pop();
    else if (step.move === RESTART) this.#path = [];
    else this.#path.push(step);
  }

  #retrace() {
    this.#path = [];
    for (const step of this.#steps) this.#follow(step);
  }

  #predict() {
    this.line = this.#steps
      .slice(this.acked)
      .reduce((line, step) => line.after(step.move, step.revealed), this.#stored);
  }

  #sendUpSafeCards() {
    while (this.#sendSafe && this.playing && !this.#wentBack) {
      const move = safeMove(this.game, this.board);
      if (!move) return;
      this.#take({ move, automatic: true });
      this.#undone = []; // those moves were for another board
    }
  }
}
