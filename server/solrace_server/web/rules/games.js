// The games. The server sends them, so that each is defined only once.

/** @type {Record<string, Game>} */
export const GAMES = {};

export const STRENGTHS = ["beginner", "easy", "medium", "hard", "expert"]; // of bots

export async function loadGames() {
  Object.assign(GAMES, await (await fetch(new URL("../games.json", import.meta.url))).json());
}

/** The game as a room plays it. @param {Pick<Settings, "game" | "rules">} settings @returns {Game} */
export const variantOf = (settings) => ({ ...GAMES[settings.game], ...settings.rules });

/** @param {Game} game */
export const cardsIn = (game) => game.decks * 52;

/** @param {Racer} racer */
export const isPerson = ({ bot, ghost }) => !bot && !ghost;

/** @param {Settings} settings */
export const isOpenDeal = (settings) => /^[0-9a-f]+$/.test(settings.deal);
