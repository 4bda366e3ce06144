import { collectOrder, hidesCards } from "./collect.js";
import { effectOf } from "./effects.js";
import { canDraw, checkTransfer } from "./legality.js";
import { COLLECT, DRAW, parseTransfer, RESTART, UNDO } from "./notation.js";
import { Refusal } from "./refusal.js";

/** The way from the deal to the present board: what undo and restart walk back along. */
export class Line {
  /** Whether any move since the deal revealed a card. @type {boolean} */
  peeked;
  /** @type {Line} */
  start;

  /** @param {Game} game @param {string} undo @param {Board} board @param {Line | null} previous @param {Pile} revealed */
  constructor(game, undo, board, previous = null, revealed = []) {
    this.game = game;
    this.undo = undo;
    this.board = board;
    this.previous = previous;
    this.revealed = revealed;
    this.peeked = revealed.length > 0 || Boolean(previous?.peeked);
    this.start = previous?.start ?? this;
  }

  /** Throws a `Refusal` unless the move may be played. @param {Move} move */
  check(move) {
    const moved = parseTransfer(move);
    if (moved) {
      checkTransfer(this.game, this.board, moved);
    } else if (move === DRAW) {
      if (!canDraw(this.game, this.board)) throw new Refusal("stock_empty");
    } else if (move === COLLECT) {
      if (hidesCards(this.board)) throw new Refusal("collect_hidden");
      if (!collectOrder(this.board)) throw new Refusal("collect_blocked");
    } else {
      if (this.undo === "off") throw new Refusal("undo_off");
      if (move === UNDO && !this.previous) throw new Refusal("nothing_to_undo");
      const crossesAPeek = move === UNDO ? this.revealed.length > 0 : this.peeked;
      if (this.undo === "no-peek" && crossesAPeek) throw new Refusal("no_peek");
    }
  }

  /** @param {Move} move */
  allows(move) {
    try {
      this.check(move);
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  /** Play a move that is known to be legal. @param {Move} move @param {Pile} [named] @returns {Line} */
  after(move, named) {
    if (move === UNDO) return this.previous ?? this;
    if (move === RESTART) return this.start;
    const { board, revealed } = effectOf(this.game, this.board, move, named);
    return new Line(this.game, this.undo, board, this, revealed);
  }
}
