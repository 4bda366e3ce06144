// The coach's routes. They need a player, so a tab that has none gets a guest.

import { api } from "../client/api.js";
import { ensurePlayer } from "../client/greeting.js";

/** @param {string} path @param {object} body */
async function post(path, body) {
  await ensurePlayer();
  return api("POST", path, body);
}

/** @param {PractisedDeal} deal @param {Move[]} moves with no undo or restart @returns {Promise<CoachOutlook>} */
export const fetchOutlook = ({ game, rules, seed }, moves) =>
  post("/api/coach/outlook", { game, rules, seed, moves });

/** @param {string} game @returns {Promise<NextPuzzle>} */
export const fetchPuzzle = (game) => post("/api/puzzles/next", { game });

/** @param {Puzzle} puzzle @param {Move} move @returns {Promise<Solution>} */
export const sendAnswer = ({ puzzle }, move) => post(`/api/puzzles/${puzzle}/answer`, { move });
