import { cardOf, KING, rank, SUITS, suit, UNKNOWN } from "./cards.js";
import { WASTE } from "./notation.js";

/**
 * The board of someone who is shown `??` for face-down cards and a count for the stock.
 * @param {{columns: Pile[], stock: number, waste?: Pile, foundations?: Pile}} seen
 * @param {number} decks
 * @returns {Board}
 */
export function boardAsSeen({ columns, stock, waste = [], foundations = [] }, decks) {
  return {
    columns,
    faceDown: columns.map((column) => column.filter((card) => card === UNKNOWN).length),
    stock: Array(stock).fill(UNKNOWN),
    waste,
    foundations: SUITS.flatMap((letter) => {
      const started = foundations.filter((top) => suit(top) === letter).map(rank);
      return [...started.sort((a, b) => b - a), ...Array(decks - started.length).fill(0)];
    }),
  };
}

/** @param {Dealt} dealt @param {number} decks @returns {Board} */
export const boardAsDealt = ({ columns, face_down, stock }, decks) => ({
  columns,
  faceDown: face_down,
  stock,
  waste: [],
  foundations: Array(SUITS.length * decks).fill(0),
});

/** A board of which every card is known, as its player saw it. @param {Board} board @returns {Board} */
export const withCardsFaceDown = (board) => ({
  ...board,
  columns: board.columns.map((column, n) =>
    column.map((card, depth) => (depth < board.faceDown[n] ? UNKNOWN : card)),
  ),
});

/** @param {Board} board */
export const decksOf = (board) => board.foundations.length / SUITS.length;
/** @param {Board} board */
export const score = (board) => board.foundations.reduce((sum, height) => sum + height, 0);
/** @param {Board} board */
export const isWon = (board) => board.foundations.every((height) => height === KING);
/** @param {Board} board @returns {Place[]} */
export const sources = (board) => [...board.columns.map((_, index) => `${index + 1}`), WASTE];
/** @param {Board} board @param {Place} source */
export const pileAt = (board, source) =>
  source === WASTE ? board.waste : board.columns[Number(source) - 1];
/** @param {Board} board @param {Place} source */
export const faceDownAt = (board, source) => board.faceDown[Number(source) - 1] ?? 0;

/** The foundations of one suit. @param {Board} board @param {string} letter */
export function heights(board, letter) {
  const first = SUITS.indexOf(letter) * decksOf(board);
  return board.foundations.slice(first, first + decksOf(board));
}

/** The index of the foundation that takes `card` now, or -1. @param {Board} board @param {Card} card */
export function foundationFor(board, card) {
  const index = heights(board, suit(card)).indexOf(rank(card) - 1);
  return index < 0 ? -1 : SUITS.indexOf(suit(card)) * decksOf(board) + index;
}

/** @param {Board} board @param {number} index */
export const foundationSuit = (board, index) => SUITS[Math.floor(index / decksOf(board))];

/** @param {Board} board @param {number} index @returns {Pile} */
export const foundationPile = (board, index) =>
  Array.from({ length: board.foundations[index] }, (_, n) =>
    cardOf(n + 1, foundationSuit(board, index)),
  );
