// A room during a race: the table, with the race around it.

import { button, h, redraw, setText, svg } from "../dom.js";
import { cardsIn, isOpenDeal } from "../games.js";
import { boardAsSeen, isWon, score } from "../rules/board.js";
import { celebrate } from "../table/finale.js";
import { Hand } from "../table/hand.js";
import { keyOf, listenToPiles, tableAction } from "../table/keyboard.js";
import { listenToPointer } from "../table/pointer.js";
import { Table } from "../table/table.js";
import { clockFace, describeMove, label, roomRules, say } from "../words.js";
import { Bars, ranked } from "./bars.js";
import { Chat } from "./chat.js";
import { controlsOf } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { secondsToStart } from "./news.js";
import { standingNotice } from "./notice.js";

export class Race {
  /** The win is being celebrated, and the results wait. */
  celebrating = false;
  #clock = h("span", { class: "clock", role: "timer" });
  #place = h("strong");
  #gap = h("small");
  #score = h("span", { class: "score" });
  #curtain = h("div", { class: "curtain" });
  #notice = h("div", { class: "notice", role: "status" });
  #toolbar = h("nav", { class: "toolbar", "aria-label": say("web.tools") });
  #chatHome = h("div", { class: "chat-home" });
  #unread = false;
  /** Whose board the table shows, and from which message. @type {{player: string | null, snapshot?: Snapshot}} */
  #showing = { player: null };

  /** @param {import("./room.js").RoomPage} page */
  constructor(page) {
    this.page = page;
    this.table = new Table(page.game);
    this.hand = new Hand(this.table, (move) => page.client.act((seat) => seat.play(move)));
    this.bars = new Bars(page);
    this.chat = new Chat(page);
    listenToPointer(this.hand, (action) => page.attempt(action));
    listenToPiles(this.hand, (action) => page.attempt(action));

    const { settings, unproven } = page.client.room;
    const note = isOpenDeal(settings) ? "status.open_deal" : unproven && "status.random_deal";
    const open = note && h("small", {}, say(note));
    const title = h("h1", {}, h("span", {}, say(`game.${page.game.id}`)), open);
    const status = h(
      "div",
      { class: "status" },
      this.#clock,
      h("div", { class: "place" }, this.#place, this.#gap),
      this.#score,
    );
    if (!page.alone) this.#chatHome.append(this.chat.element);
    this.element = h(
      "main",
      { class: "race" },
      h("div", { class: "hud" }, title, status, this.bars.element),
      h("div", { class: "felt" }, this.table.element, this.#curtain, this.#notice),
      this.#toolbar,
      this.#chatHome,
    );
  }

  update() {
    const standing = ranked(this.page.client.progress.values());
    this.#layTable();
    this.bars.update(this.page.alone && standing.length < 2 ? [] : standing);
    this.#drawStatus(standing);
    this.#drawToolbar();
    this.chat.update();
    this.tick();
  }

  /** Redraw what changes with time alone. */
  tick() {
    const { client } = this.page;
    const { room } = client;
    const left = room.ends_at ? room.ends_at - client.now() + 999 : room.settings.time_limit * 1000;
    setText(this.#clock, clockFace(client.results?.duration_ms ?? left));
    this.#clock.classList.toggle("urgent", room.phase === "racing" && left < 60_000);

    const count = room.starts_at && secondsToStart(client);
    const closed = room.phase === "racing" && !this.page.shown && client.progress.size > 0;
    const looking =
      room.looking && say(room.random_offered ? "notice.no_winnable_deal" : "notice.looking");
    const offer = room.random_offered && client.isHost;
    redraw(this.#curtain, [count, closed, looking, offer], () => [
      count ? h("p", { class: "count" }, count) : null,
      looking && h("p", { class: "looking" }, looking),
      offer && button(label("do.deal_random"), () => this.page.send("deal_random"), "primary"),
      room.phase === "countdown" && h("p", {}, roomRules(room.settings)),
      closed && h("p", {}, say("refusal.boards_closed")),
    ]);

    const notice = this.celebrating ? null : standingNotice(this.page);
    const offers = controlsOf(this).filter(({ id, idle }) => !idle && notice?.offers?.includes(id));
    this.#notice.classList.toggle("grave", Boolean(notice?.grave));
    redraw(this.#notice, [notice, offers], () => [
      notice && h("p", {}, notice.text),
      ...offers.map(({ id, text }, n) => button(text, () => this.run(id), n ? "" : "primary")),
    ]);
  }

  /** @param {string} id */
  run(id) {
    const control = controlsOf(this).find((other) => other.id === id);
    if (control) this.page.attempt(control.run);
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    const key = keyOf(event);
    const chord = event.ctrlKey || event.metaKey;
    const wanted = chord ? { z: event.shiftKey ? "y" : "u", y: "y" }[key] : key;
    const action =
      (!chord && tableAction(this.hand, event)) ||
      controlsOf(this).find((c) => wanted && c.key === wanted)?.run;
    if (!action) return;
    event.preventDefault();
    this.page.attempt(action);
  }

  /** @param {Hint} hint */
  showHint({ seq, move }) {
    const { seat } = this.page.client;
    if (!seat || seat.pending || seat.acked !== seq) return; // the player has moved on
    this.hand.suggest(move);
    this.page.tell(
      move ? say("notice.hint", { move: describeMove(seat.board, move) }) : say("notice.no_hint"),
    );
  }

  fanWaste() {
    this.table.fanned = !this.table.fanned;
    this.table.draw();
    this.#drawToolbar();
  }

  get showsChat() {
    return this.chat.element.offsetParent !== null;
  }

  missChat() {
    this.#unread = true;
  }

  openChat() {
    if (!this.showsChat) {
      openDialog(label("do.chat"), this.chat.element).addEventListener("close", () =>
        this.#chatHome.append(this.chat.element),
      );
    }
    this.chat.input.focus();
    this.#unread = false;
    this.#drawToolbar();
  }

  #layTable() {
    const { table, page } = this;
    const { client, shown } = page;
    const own = shown === client.player ? client.seat : null;
    const snapshot = own ? undefined : client.boards.get(shown ?? "");
    const animated = shown === this.#showing.player;
    this.hand.follow(own && client.racing ? own.board : null);
    if (this.celebrating) return;

    if (own && animated && isWon(own.board) && table.board && !isWon(table.board)) {
      this.celebrating = true;
      celebrate(table, own.board).then(() => {
        this.celebrating = false;
        page.update();
      });
    } else if (own) {
      table.show(own.board, { animated });
    } else if (snapshot && snapshot !== this.#showing.snapshot) {
      table.show(boardAsSeen(snapshot, page.game.decks), { animated });
    }
    if (own || snapshot) this.#showing = { player: shown, snapshot };
    table.element.classList.toggle("unseen-board", !shown);
  }

  /** @param {ReturnType<typeof ranked>} standing */
  #drawStatus(standing) {
    const { client, shown, game } = this.page;
    const row = standing.find(({ player }) => player === (shown ?? client.player));
    const rival = standing.find((other) => other !== row);
    setText(
      this.#score,
      this.table.board && shown ? `${score(this.table.board)}/${cardsIn(game)}` : "",
    );
    if (!row || row.player !== client.player) {
      setText(this.#place, row ? say("status.watching", { name: row.name }) : "");
      setText(
        this.#gap,
        row && rival ? say("status.place", { place: row.rank, of: standing.length }) : "",
      );
    } else if (rival) {
      const lead = row.best - rival.best;
      setText(this.#place, label("status.place", { place: row.rank, of: standing.length }));
      setText(
        this.#gap,
        lead
          ? say(lead > 0 ? "race.ahead" : "race.behind", { count: Math.abs(lead) })
          : say("race.level"),
      );
    }
  }

  #drawToolbar() {
    const tools = controlsOf(this).filter((control) => control.icon);
    redraw(
      this.#toolbar,
      tools.map(({ id }) => id),
      () =>
        tools.map(({ id, text, icon, key }) =>
          h(
            "button",
            {
              type: "button",
              "data-id": id,
              title: key && `${text} (${key})`,
              onclick: (event) => this.#useTool(id, event),
            },
            svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icon })),
            h("span", {}, text),
          ),
        ),
    );
    for (const [n, { id, idle }] of tools.entries()) {
      const tool = this.#toolbar.children[n];
      tool.setAttribute("aria-disabled", `${Boolean(idle)}`);
      if (id === "waste") tool.setAttribute("aria-pressed", `${this.table.fanned}`);
      if (id === "chat") tool.classList.toggle("unread", this.#unread);
    }
  }

  /** After a click the focus leaves the button, or the next Space would press it and not draw. @param {string} id @param {MouseEvent} event */
  #useTool(id, { detail, currentTarget }) {
    if (detail && currentTarget instanceof HTMLElement) currentTarget.blur();
    this.run(id);
  }
}
