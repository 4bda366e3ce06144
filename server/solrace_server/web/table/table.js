// Shows a board. Each card is one element that lives as long as the table, so moving it animates.

import { foundationFor, foundationSuit } from "../rules/board.js";
import { UNKNOWN } from "../rules/cards.js";
import { buildsOn, canDraw } from "../rules/legality.js";
import { DRAW, FOUNDATION, parseTransfer, WASTE } from "../rules/notation.js";
import { h, put } from "../ui/dom.js";
import { TOOL_ICONS } from "../ui/toolbar.js";
import { cardName, label, say } from "../ui/words.js";
import { cardElement, paint, suitSign } from "./card-art.js";
import { layOut, STOCK } from "./layout.js";

export const COLUMN_KEYS = "abcdefghijklm";
const FLIGHT_MS = 260;

/** @typedef {import("./layout.js").PileLayout} PileLayout */
/** @typedef {{from: string, to: string, cards: number}} LastMove a move that was made, by the ids of its piles */
/**
 * @typedef {object} Spot
 * @property {Place} place
 * @property {number} [cards] from the exposed card to the one that is meant
 * @property {boolean} [bare] on the felt below a column
 */

export class Table {
  element = h("div", { class: "table", role: "group", "aria-label": say("table.name") });
  /** @type {Board | null} */
  board = null;
  fanned = false;
  /** @type {PileLayout[]} */
  pileLayouts = [];
  /** @type {Map<string, HTMLElement[]>} */
  #cards = new Map();
  /** @type {Map<string, HTMLElement>} */
  #piles = new Map();
  /** How each card was last drawn. @type {Map<HTMLElement, string>} */
  #drawnAs = new Map();
  #cardWidth = 0;
  #cardHeight = 0;
  /** @type {[Spot | null, Place[]]} */
  #marks = [null, []];
  /** @type {LastMove | null} */
  #lastMove = null;

  /** A table that is only watched takes no keys. @param {Game} game */
  constructor(game, { watched = false } = {}) {
    this.game = game;
    this.watched = watched;
    new ResizeObserver(() => this.draw({ animated: false })).observe(this.element);
  }

  /** @param {Board} board */
  show(board, { animated = true } = {}) {
    if (board === this.board) return;
    const isFirst = !this.board;
    this.board = board;
    this.markRelated(null);
    this.draw({ animated: animated && !isFirst });
  }

  toggleFan() {
    this.fanned = !this.fanned;
    this.draw();
  }

  /** The control that spreads the waste out, in a game that has one. @returns {import("../ui/toolbar.js").Control | false} */
  wasteControl() {
    return (
      this.game.stock > 0 && {
        id: "waste",
        text: label("do.waste"),
        key: "v",
        icon: TOOL_ICONS.waste,
        run: () => this.toggleFan(),
        idle: !this.board?.waste.length,
        pressed: this.fanned,
      }
    );
  }

  draw({ animated = true } = {}) {
    const { element, board } = this;
    if (!board || !element.clientWidth) return;
    const layout = layOut(this.game, board, element.clientWidth, element.clientHeight, this.fanned);
    this.pileLayouts = layout.pileLayouts;
    this.#cardWidth = layout.card.width;
    this.#cardHeight = layout.card.height;
    element.classList.toggle("fanned", this.fanned);
    element.classList.toggle("still", !animated);
    element.classList.toggle("fine", layout.fine);
    element.classList.toggle("keyed", layout.fine && !layout.beside && !this.watched);
    element.style.setProperty("--card-width", `${layout.card.width}px`);
    element.style.setProperty("--card-height", `${layout.card.height}px`);
    element.style.setProperty("--index", `${layout.index}`);
    element.style.setProperty("--length", `${(100 * layout.card.height) / layout.card.width}px`);

    const arrivals = this.#assignElements();
    for (const pileLayout of this.pileLayouts) {
      this.#drawPile(pileLayout, board);
      for (const [n, card] of this.cardsOf(pileLayout.id).entries()) {
        this.#drawCard(card, pileLayout, n, animated && arrivals.has(card));
      }
    }
    this.markHeld(...this.#marks);
    this.markLastMove(this.#lastMove);
  }

  /** @param {string} id */
  cardsOf(id) {
    return this.#cards.get(id) ?? [];
  }

  /** @param {string} id */
  pileOf(id) {
    return this.#piles.get(id);
  }

  /** What is under a point of the viewport. @param {number} clientX @param {number} clientY @returns {Spot | null} */
  spotAt(clientX, clientY) {
    const frame = this.element.getBoundingClientRect();
    const [x, y] = [clientX - frame.left, clientY - frame.top];
    const slack = this.#cardWidth * 0.05 + 1;
    const pileLayout = this.pileLayouts.find(
      ({ box }) =>
        x >= box.x - slack &&
        x < box.x + box.width + slack &&
        y >= box.y - slack &&
        y < box.y + box.height + slack,
    );
    if (!pileLayout) return null;
    // By the layout, not by the elements: a quick second tap must not hit a card in flight.
    const index = pileLayout.points.findLastIndex(
      (point) =>
        x >= point.x - slack && x < point.x + this.#cardWidth + slack && y >= point.y - slack,
    );
    const bare = y > (pileLayout.points.at(-1) ?? pileLayout.box).y + this.#cardHeight * 1.25;
    const cards = index < 0 || bare ? undefined : pileLayout.cards.length - index;
    return { place: pileLayout.place, cards, bare };
  }

  /** Show what is picked up and where it may go. @param {Spot | null} held @param {Place[]} targets */
  markHeld(held, targets) {
    const lifted = held ? this.cardsOf(held.place).slice(-(held.cards ?? 1)) : [];
    const exposed = lifted.at(-1)?.dataset.card;
    const ids = targets.map((place) =>
      place === FOUNDATION && this.board && exposed
        ? `f${foundationFor(this.board, exposed)}`
        : place,
    );
    this.#marks = [held, targets];
    this.#mark("held", lifted);
    this.#mark(
      "target",
      ids.map((id) => this.cardsOf(id).at(-1) ?? this.pileOf(id)),
    );
    for (const [id, pile] of this.#piles)
      pile.setAttribute("aria-pressed", `${id === held?.place}`);
  }

  /** Light up a move that the solver suggests. @param {Move | undefined} move */
  markMove(move) {
    const moved = move ? parseTransfer(move) : null;
    if (moved) this.markHeld({ place: moved.source, cards: moved.cards }, [moved.target]);
    else this.markHeld(null, move === DRAW ? [STOCK] : []);
  }

  /** Outline a column that a sentence names, and show its letter. @param {number} [column] */
  markColumn(column) {
    this.#mark("named", [this.pileOf(`${column}`)]);
  }

  /** Show the last move: the cards where they landed, and the pile that they left. @param {LastMove | null} lastMove */
  markLastMove(lastMove) {
    this.#lastMove = lastMove;
    this.#mark("landed", lastMove ? this.cardsOf(lastMove.to).slice(-lastMove.cards) : []);
    this.#mark(
      "left",
      lastMove ? [this.cardsOf(lastMove.from).at(-1) ?? this.pileOf(lastMove.from)] : [],
    );
  }

  /** Show a card's twin, and the cards that it can go on. @param {Spot | null} spot */
  markRelated(spot) {
    const pointed = spot?.bare ? null : spot && this.cardsOf(spot.place).at(-(spot.cards ?? 1));
    const card = pointed?.dataset.card ?? UNKNOWN;
    const others =
      card === UNKNOWN ? [] : [...this.#cards.values()].flat().filter((e) => e !== pointed);
    const inPlay = others.filter((other) => other.dataset.place !== FOUNDATION);
    this.#mark(
      "twin",
      others.filter((other) => other.dataset.card === card),
    );
    this.#mark(
      "base",
      inPlay.filter((other) => buildsOn(this.game, card, other.dataset.card ?? UNKNOWN)),
    );
  }

  /** @param {string} name @param {(Element | undefined)[]} elements */
  #mark(name, elements) {
    for (const marked of this.element.querySelectorAll(`.${name}`)) marked.classList.remove(name);
    for (const element of elements) element?.classList.add(name);
  }

  /**
   * Give each card of the new layout an element, and return those that changed pile.
   * Cards have no identity but their face, so a pile keeps the elements that still fit it, and
   * the rest go to wherever a card of their face has appeared.
   */
  #assignElements() {
    /** @type {HTMLElement[]} */
    const loose = [];
    for (const { id, cards } of this.pileLayouts) {
      const elements = this.cardsOf(id);
      const misfit = elements.findIndex(
        ({ dataset: { card } }, n) =>
          !cards[n] || (card !== cards[n] && card !== UNKNOWN && cards[n] !== UNKNOWN),
      );
      if (misfit >= 0) loose.push(...elements.splice(misfit).reverse());
      this.#cards.set(id, elements);
    }
    const arrivals = new Set(loose);
    // The stock comes last and takes whatever elements are left, since it shows any card face down.
    for (const { id, cards } of [...this.pileLayouts].reverse()) {
      const elements = this.cardsOf(id);
      for (const card of cards.slice(elements.length)) {
        const same = loose.findIndex((element) => element.dataset.card === card);
        const back = loose.findIndex((element) => element.dataset.card === UNKNOWN);
        const [found] = loose.splice(same >= 0 ? same : Math.max(0, back), 1);
        elements.push(found ?? this.element.appendChild(cardElement(card)));
      }
    }
    return arrivals;
  }

  /** @param {HTMLElement} element @param {PileLayout} pileLayout @param {number} n @param {boolean} flies */
  #drawCard(element, { place, cards, points }, n, flies) {
    // A move changes a few cards of a hundred, and touching the rest is most of a phone's frame.
    const drawnAs = JSON.stringify([cards[n], place, n, points[n], points[n + 1]]);
    if (this.#drawnAs.get(element) === drawnAs) return;
    this.#drawnAs.set(element, drawnAs);

    if (element.dataset.card !== cards[n]) {
      paint(element, cards[n]).classList.add("turning");
      element.onanimationend = () => element.classList.remove("turning");
    }
    if (flies) {
      element.classList.add("flying");
      setTimeout(() => element.classList.remove("flying"), FLIGHT_MS);
    }
    const isCovered = points[n + 1]?.x === points[n].x && points[n + 1].y === points[n].y;
    element.dataset.place = place;
    element.style.setProperty("--depth", `${n + 1}`);
    element.style.translate = `${points[n].x}px ${points[n].y}px`;
    element.classList.toggle("covered", isCovered);
    element.classList.toggle("overlapped", n < cards.length - 1);
    element.setAttribute("role", "img");
    element.setAttribute("aria-hidden", `${isCovered}`);
    element.setAttribute("aria-label", cardName(cards[n]));
  }

  /** @param {PileLayout} pileLayout @param {Board} board */
  #drawPile({ id, place, cards, box }, board) {
    let pile = this.#piles.get(id);
    if (!pile) {
      const key = COLUMN_KEYS[Number(id) - 1];
      const tabindex = id === "1" && !this.watched ? 0 : -1; // the arrows lead to the others
      pile = h("button", {
        type: "button",
        class: "pile",
        tabindex,
        "data-id": id,
        "data-place": place,
        "data-key": key,
      });
      this.#piles.set(id, this.element.appendChild(pile));
      if (place === FOUNDATION) put(pile, suitSign(foundationSuit(board, Number(id.slice(1)))));
    }
    Object.assign(pile.style, {
      left: `${box.x}px`,
      top: `${box.y}px`,
      width: `${box.width}px`,
      height: `${box.height}px`,
    });
    if (place === STOCK) {
      pile.dataset.count = cards.length ? `${cards.length}` : canDraw(this.game, board) ? "↻" : "";
    }
    pile.setAttribute("aria-label", this.#nameOf(id, place, cards, board));
  }

  /** @param {string} id @param {Place} place @param {Pile} cards @param {Board} board */
  #nameOf(id, place, cards, board) {
    if (place === STOCK) return say("table.stock", { count: cards.length });
    const shown =
      place === FOUNDATION
        ? cards.slice(-1)
        : place === WASTE && !this.fanned
          ? cards.slice(-3)
          : cards;
    const names = [...shown].reverse().map(cardName).join(", ") || say("table.empty");
    if (place === WASTE) return say("table.waste", { cards: names });
    if (place !== FOUNDATION)
      return say("table.column", { key: COLUMN_KEYS[Number(id) - 1], cards: names });
    const suit = say(`card.suit_${foundationSuit(board, Number(id.slice(1)))}`);
    return say("table.foundation", { suit, cards: names });
  }
}
