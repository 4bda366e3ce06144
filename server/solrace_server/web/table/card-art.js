// The cards, drawn in SVG on a 100 × 140 face. Colours and the level of detail come from table.css.

import { rank, rankSign, suit, UNKNOWN } from "../rules/cards.js";
import { h, svg } from "../ui/dom.js";

/** Each fits a box of 20 around the origin. @type {Record<string, string>} */
const SUIT_SHAPES = {
  H: "M0 10C-3 5-10 1-10-4.5a5.1 5.1 0 0 1 10-1.3a5.1 5.1 0 0 1 10 1.3C10 1 3 5 0 10Z",
  D: "M0-10.5Q3.6-4.6 8.4 0Q3.6 4.6 0 10.5Q-3.6 4.6-8.4 0Q-3.6-4.6 0-10.5Z",
  S: "M0-10.5C3-6 9.5-2.6 9.5 2.3a4.4 4.4 0 0 1-8.4 1.8Q1.4 8 4 10H-4Q-1.4 8-1.1 4.1a4.4 4.4 0 0 1-8.4-1.8C-9.5-2.6-3-6 0-10.5Z",
  C: "M-2.8-1.9a4.7 4.7 0 1 1 5.6 0a4.7 4.7 0 1 1-1.8 5.9Q1.3 8 4 10H-4Q-1.3 8-1 4a4.7 4.7 0 1 1-1.8-5.9Z",
};

// For each rank up to ten, the rows that have a pip at both sides and those with one in the middle.
// Rows run from 0 to 6.
const PIP_ROWS = [
  [[], [3]],
  [[], [0, 6]],
  [[], [0, 3, 6]],
  [[0, 6], []],
  [[0, 6], [3]],
  [[0, 3, 6], []],
  [[0, 3, 6], [1.5]],
  [
    [0, 3, 6],
    [1.5, 4.5],
  ],
  [[0, 2, 4, 6], [3]],
  [
    [0, 2, 4, 6],
    [1, 5],
  ],
];

/** The upper half of a court figure, as [class, outline] from back to front. @type {Record<string, string[][]>} */
const COURTS = {
  J: [
    ["gold", "M38 49q-5 12-1 17h26q4-5-1-17z"],
    ["skin", "M41 48h18v9a9 9.5 0 0 1-18 0z"],
    ["robe", "M35 50q-1-11 15-11t15 9q-14-3-30 2z"],
    ["gold", "M56 43q7-10 18-7q-5 8-18 7z"],
  ],
  Q: [
    ["hair", "M39 48q-5 12-8 23h38q-3-11-8-23z"],
    ["skin", "M42 48h16v9a8 9.5 0 0 1-16 0z"],
    ["gold", "M40 49l-3-9 7 4 6-8 6 8 7-4-3 9q-10-3-20 0z"],
    ["robe", "M48 58.5a2 2 0 0 0 4 0z"],
  ],
  K: [
    ["silver", "M38 48q-4 10-1 17h26q3-7-1-17z"],
    ["skin", "M41 48h18v12H41z"],
    ["silver", "M40 57q5 2 10 0q5 2 10 0q0 12-10 17q-10-5-10-17z"],
    ["gold", "M38 49l-2-13 7 6 7-7 7 7 7-6-2 13z"],
  ],
};

/** @param {string} letter @param {number} x @param {number} y @param {number} size */
const pip = (letter, x, y, size, upsideDown = false) =>
  svg("path", {
    d: SUIT_SHAPES[letter],
    transform: `translate(${x} ${y}) scale(${size / 20}) rotate(${upsideDown ? 180 : 0})`,
  });

/** @param {Card} card */
function pips(card) {
  const [sides, middle] = PIP_ROWS[rank(card) - 1];
  /** @param {number} x */
  const at = (x) => (/** @type {number} */ row) =>
    pip(suit(card), x, 47 + row * 12.5, rank(card) === 1 ? 52 : 21, row > 3);
  return [...sides.map(at(27)), ...sides.map(at(73)), ...middle.map(at(50))];
}

/** @param {Card} card */
function court(card) {
  const half = (/** @type {number} */ turn) =>
    svg(
      "g",
      { class: "figure", transform: `rotate(${turn} 50 84)` },
      svg("path", { class: "robe", d: "M18 84q2-15 22-19h20q20 4 22 19z" }),
      svg("path", { class: "gold", d: "M33 67l7-2 10 13 10-13 7 2-12 17H45z" }),
      ...COURTS[card[0]].map(([kind, d]) => svg("path", { class: kind, d })),
      svg("path", { class: "eyes", d: "M46 53.5v.5M54 53.5v.5" }),
    );
  return [
    svg("rect", { class: "ground", x: 9, y: 33, width: 82, height: 102, rx: 4 }),
    half(0),
    half(180),
    pip(suit(card), 20, 45, 14),
    pip(suit(card), 80, 123, 14, true),
  ];
}

/** @param {Card} card */
function faceOf(card) {
  const sign = rankSign(card);
  const squeezed = sign.length > 1 ? { textLength: 30, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    svg(
      "g",
      { class: "index" },
      svg("text", { x: 17.5, y: 26, ...squeezed }, sign),
      pip(suit(card), 43, 15.5, 20),
    ),
    svg("g", { class: "fine" }, ...(card[0] in COURTS ? court(card) : pips(card))),
    svg("g", { class: "plain" }, pip(suit(card), 50, 0, 66)),
  );
}

/** Make `element` show `card`, or a card back. @param {HTMLElement} element @param {Card} card */
export function paint(element, card) {
  element.dataset.card = card;
  element.dataset.suit = suit(card);
  element.replaceChildren(...(card === UNKNOWN ? [] : [faceOf(card)]));
  return element;
}

/** @param {Card} card */
export const cardElement = (card) => paint(h("div", { class: "card" }), card);

/** A suit on its own, for empty foundations and for confetti. @param {string} letter */
export const suitSign = (letter) =>
  svg("svg", { viewBox: "-11 -11 22 22", "aria-hidden": "true" }, pip(letter, 0, 0, 20));
