// The modules in this folder follow solrace_protocol/rules, and generated games hold them to it.

export const RANKS = "A23456789TJQK";
export const SUITS = ["C", "S", "H", "D"];
export const KING = 13;
export const UNKNOWN = "??";

/** @param {Card} card */
export const rank = (card) => RANKS.indexOf(card[0]) + 1;
/** @param {Card} card */
export const suit = (card) => card[1];
/** @param {number} height @param {string} suitLetter */
export const cardOf = (height, suitLetter) => RANKS[height - 1] + suitLetter;
/** @param {Card} card */
export const isRed = (card) => "HD".includes(suit(card));
/** @param {Card} card */
export const rankSign = (card) => card[0].replace("T", "10");
/** The card as a player reads it: `10♦`. @param {Card} card */
export const face = (card) => rankSign(card) + "♣♠♥♦"[SUITS.indexOf(suit(card))];
