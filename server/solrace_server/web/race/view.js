// A room as a racer sees it: the table, with the race around it.

import { isWon, score } from "../rules/board.js";
import { face } from "../rules/cards.js";
import { cardsIn, isOpenDeal } from "../rules/games.js";
import { ranksLast } from "../rules/ranking.js";
import { celebrate } from "../table/celebration.js";
import { listenToPiles, tableAction } from "../table/keyboard.js";
import { CardPicker } from "../table/picker.js";
import { listenToPointer } from "../table/pointer.js";
import { COLUMN_KEYS, Table } from "../table/table.js";
import { button, h, redraw, setText } from "../ui/dom.js";
import { briefName } from "../ui/names.js";
import { clockFace } from "../ui/times.js";
import { Toolbar } from "../ui/toolbar.js";
import {
  canSay,
  dealSearchLine,
  describeMove,
  inALine,
  label,
  moreWords,
  roomRules,
  roundLine,
  say,
} from "../ui/words.js";
import { Bars, racersByPlace } from "../widgets/bars.js";
import { Chat } from "../widgets/chat.js";
import { clockElement, secondsToStart, setClock } from "../widgets/clock.js";
import { stopOfferingLesson } from "../widgets/lesson-offer.js";
import { currentNotice } from "../widgets/notice.js";
import { controlsOf } from "./controls.js";
import { pauseCover } from "./pausing.js";

export class RaceView {
  /** The win is being celebrated, and the results wait. */
  celebrating = false;
  #clock = clockElement();
  #place = h("strong");
  #gap = h("small");
  #score = h("span", { class: "score" });
  #message = h("div", { class: "table-message" });
  #notice = h("div", { class: "notice", role: "status" });
  /** The latest hint. It is shown under the table, where it covers no card. @type {{board: Board, text: string, column?: number} | undefined} */
  #hint;

  /** @param {RoomContext} page */
  constructor(page) {
    this.page = page;
    this.table = new Table(page.game);
    this.picker = new CardPicker(this.table, (move) =>
      page.client.act((ownBoard) => ownBoard.play(move)),
    );
    this.bars = new Bars();
    this.chat = new Chat(page);
    this.toolbar = new Toolbar(
      () => controlsOf(page, this.table, this.chat),
      (action) => page.attempt(action),
    );
    listenToPointer(this.picker, (action) => page.attempt(action));
    listenToPiles(this.picker, (action) => page.attempt(action));

    const { settings, unproven } = page.client.room;
    const note = isOpenDeal(settings) ? "status.open_deal" : unproven && "status.random_deal";
    const open = h(
      "small",
      {},
      inALine(roundLine(page.client.room), page.aboutRace()?.brief, note && say(note)),
    );
    const title = h("h1", {}, h("span", {}, say(`game.${page.game.id}`)), open);
    const status = h(
      "div",
      { class: "status" },
      this.#clock,
      h("div", { class: "place" }, this.#place, this.#gap),
      this.#score,
    );
    this.element = h(
      "main",
      { class: "race" },
      h("div", { class: "hud" }, title, status, this.bars.element),
      h("div", { class: "felt" }, this.table.element, this.#message, this.#notice),
      this.toolbar.element,
      h("div", { class: "chat-home" }, !page.alone && this.chat.element),
    );
  }

  /** Where the toasts go. */
  get surface() {
    return this.table.element;
  }

  update() {
    const { client, alone, game } = this.page;
    const racers = racersByPlace(client);
    this.#drawTable();
    this.bars.update(alone && racers.length < 2 ? [] : racers, cardsIn(game), {
      me: client.player,
      rival: client.rival,
    });
    this.#drawStatus(racers);
    this.toolbar.update();
    this.chat.update();
    this.tick();
  }

  /** Redraw what changes with time alone. */
  tick() {
    const { client } = this.page;
    const { room } = client;
    setClock(this.#clock, client);

    const paused = client.isPaused;
    const rival = room.players.find(({ player }) => player === client.rival)?.name;
    const count = !paused && room.starts_at && secondsToStart(client);
    const looking = dealSearchLine(room);
    const offer = room.random_offered && client.isOrganiser;
    redraw(this.#message, [count, looking, offer, paused, rival, client.access.pauses], () => [
      ...(paused ? pauseCover(this.page) : []),
      count ? countdown(count) : null,
      looking && h("p", { class: "looking" }, looking),
      offer && button(label("do.deal_random"), () => this.page.send("deal_random"), "primary"),
      count && rival
        ? h("p", { class: "looking" }, say("tournament.opponent", { name: rival }))
        : null,
      count ? h("p", { class: "looking" }, this.page.aboutRace()?.whole) : null,
      room.phase === "countdown" && !paused && h("p", {}, roomRules(room.settings)),
    ]);

    const hint = client.racing && this.#hint?.board === client.ownBoard?.board ? this.#hint : null;
    const notice = this.celebrating ? null : currentNotice(this.page, hint?.text);
    this.table.markColumn(hint?.column);
    const offers = this.toolbar.controls.filter(
      ({ id, idle }) => !idle && notice?.offers?.includes(id),
    );
    this.#notice.classList.toggle("danger", Boolean(notice?.isOffline));
    redraw(this.#notice, [notice, offers], () => [
      notice && h("p", {}, notice.text),
      ...offers.map(({ id, text }, n) =>
        button(text, () => this.toolbar.run(id), n ? "" : "primary"),
      ),
    ]);
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    const action = !event.ctrlKey && !event.metaKey && tableAction(this.picker, event);
    if (!action) return this.toolbar.takeKey(event);
    event.preventDefault();
    this.page.attempt(action);
  }

  /** @param {Hint} hint */
  async showHint({ seq, move, reason }) {
    if (reason) await moreWords("reasons").catch(() => {}); // the move is of use without its reason
    const { ownBoard } = this.page.client;
    this.page.tell("");
    if (!ownBoard || ownBoard.pending || ownBoard.acked !== seq) return; // the player has moved on
    this.picker.suggest(move);
    const { board } = ownBoard;
    const what = move
      ? say("notice.hint", { move: describeMove(board, move) })
      : say("notice.no_hint");
    const why = reason && describeReason(reason);
    this.#hint = why
      ? { board, text: `${what}. ${why}`, column: reason.column }
      : { board, text: what };
    this.tick();
  }

  #drawTable() {
    const { table, page } = this;
    const { ownBoard, racing, isPaused } = page.client;
    table.element.classList.toggle("under-cover", isPaused);
    this.picker.follow(ownBoard && racing && !isPaused ? ownBoard.board : null);
    if (!ownBoard || this.celebrating) return;
    if (table.board && !score(table.board) && score(ownBoard.board))
      stopOfferingLesson(page.game.id);
    if (isWon(ownBoard.board) && table.board && !isWon(table.board)) {
      this.celebrating = true;
      celebrate(table, ownBoard.board).then(() => {
        this.celebrating = false;
        page.update();
      });
    } else {
      table.show(ownBoard.board);
    }
  }

  /** @param {Placed[]} racers */
  #drawStatus(racers) {
    const { client, game } = this.page;
    const { board } = this.table;
    setText(this.#score, board ? `${score(board)}/${cardsIn(game)}` : "");
    const mine = racers.find(({ player }) => player === client.player);
    const opponent = racers.find(({ player }) => player === client.rival);
    const rival = opponent ?? racers.find((other) => other !== mine);
    if (!mine || !rival) return;
    const lead = mine.best - rival.best;
    const gap = lead > 0 ? "race.ahead" : opponent ? "web.behind_opponent" : "race.behind";
    const place = label("status.place", { place: mine.rank, of: racers.length });
    setText(
      this.#place,
      opponent ? say("web.against", { name: briefName(opponent.name, racers) }) : place,
    );
    const cards = lead ? say(gap, { count: Math.abs(lead) }) : say("race.level");
    setText(this.#gap, ranksLast(rival) ? "" : cards);
  }
}

/** It is empty for a kind that this page does not know. @param {Reason} reason */
function describeReason({ kind, card, other, column }) {
  const details = {
    card: card ? face(card) : "",
    other: other ? face(other) : "",
    column: column ? COLUMN_KEYS[column - 1].toUpperCase() : "",
  };
  return canSay(`reason.${kind}`) ? say(`reason.${kind}`, details) : "";
}

/** @param {number} seconds */
const countdown = (seconds) =>
  seconds < 60
    ? h("p", { class: "count" }, seconds)
    : h("p", { class: "count long" }, clockFace(seconds * 1000));
