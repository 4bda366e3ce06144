// What a move does to a board. Nothing here checks that the move is legal.

import { foundationFor } from "./board.js";
import { KING } from "./cards.js";
import { DRAW, FOUNDATION, parseTransfer, WASTE } from "./notation.js";

/** @typedef {{board: Board, revealed: Pile}} Effect */

/**
 * `named` gives the real cards for the `??` that the move turns up, once they are known.
 * @param {Game} game @param {Board} board @param {Move} move @param {Pile} [named]
 * @returns {Effect}
 */
export function effectOf(game, board, move, named = []) {
  const moved = parseTransfer(move);
  if (moved) return carry(board, moved, named);
  if (move === DRAW) return draw(game, board, named);
  const foundations = board.foundations.map(() => KING);
  const columns = board.columns.map(() => []);
  return { board: { ...board, columns, waste: [], foundations }, revealed: [] };
}

/** @param {Game} game @param {Board} board @param {Pile} named @returns {Effect} */
function draw(game, board, named) {
  if (!board.stock.length)
    return { board: { ...board, stock: board.waste, waste: [] }, revealed: [] };
  const revealed = named.length ? named : board.stock.slice(0, game.draw);
  const stock = board.stock.slice(game.draw);
  return { board: { ...board, stock, waste: [...board.waste, ...revealed] }, revealed };
}

/** @param {Board} board @param {import("./notation.js").Transfer} move @param {Pile} named @returns {Effect} */
function carry(board, { source, target, cards }, named) {
  const columns = [...board.columns];
  const faceDown = [...board.faceDown];
  const foundations = [...board.foundations];
  const from = Number(source) - 1;
  const lifted = (source === WASTE ? board.waste : columns[from]).slice(-cards);
  const waste = source === WASTE ? board.waste.slice(0, -1) : board.waste;
  /** @type {Pile} */
  let revealed = [];

  if (source !== WASTE) {
    const left = columns[from].slice(0, -cards);
    if (left.length && left.length === faceDown[from]) {
      faceDown[from] -= 1;
      revealed = named.length ? named : left.slice(-1);
      left.splice(-1, 1, ...revealed);
    }
    columns[from] = left;
  }

  if (target === FOUNDATION) foundations[foundationFor(board, lifted[0])] += 1;
  else columns[Number(target) - 1] = [...columns[Number(target) - 1], ...lifted];

  return { board: { columns, faceDown, stock: board.stock, waste, foundations }, revealed };
}
