export const WASTE = "w";
export const FOUNDATION = "f";
export const DRAW = "d";
export const UNDO = "u";
export const RESTART = "r";
export const COLLECT = "a";

/** @typedef {{source: Place, target: Place, cards: number}} Transfer */

/** @param {Place} source @param {Place} target */
export const transfer = (source, target, cards = 1) =>
  `${source}-${target}${cards === 1 ? "" : `x${cards}`}`;

/** Null for a move that is not from one pile to another. @param {Move} move @returns {Transfer | null} */
export function parseTransfer(move) {
  const [source, target, cards = "1"] = move.split(/[-x]/);
  return target ? { source, target, cards: Number(cards) } : null;
}
