// A tournament's room for whoever is not at a table: what is next, the tools, the results so far.

import { button, h, panel, person, redraw, setText } from "../dom.js";
import { variantOf } from "../games.js";
import { link, NEW_TAB } from "../navigation.js";
import { Chat } from "../pages/chat.js";
import { confirmThen, openDialog, openHowToPlay } from "../pages/dialogs.js";
import { invitation, watchLinks } from "../pages/invitation.js";
import { framed } from "../pages/preferences.js";
import { resultsBody } from "../pages/results.js";
import { inALine, label, roomRules, say } from "../words.js";
import { exportLinks } from "./final.js";
import { Bookkeeper, entryText, titleOf } from "./ledger.js";
import { openPerson, rolesOf } from "./people.js";
import { logList, Sheets } from "./sheets.js";
import { announcementIn, headline, ownNews, planLine, problemOf } from "./status.js";
import { toolsOf } from "./tools.js";

export { openTools } from "./tools.js";

const ANNOUNCEMENT_MS = 15_000;
/** What a racer is told of at once. */
const PRESSING = ["announce", "add_time", "void", "end_round", "resume"];

export class Hall {
  #title = h("h1");
  #plan = h("p");
  #headline = h("h2");
  #clock = h("span", { class: "clock", role: "timer" });
  #news = h("div", { class: "own", role: "status" });
  #actions = h("div", { class: "row" });
  #announcement = h("p", { class: "announcement" });
  #tools = h("div", { class: "row tools" });
  #organiser = panel(say("organiser.title"), this.#tools);
  #entrants = h("section", { class: "panel stack" });
  #sheets = new Sheets();
  #rules = h("div", { class: "stack" });
  #invitation = h("section", { class: "panel stack" });
  #frame = 0;

  /** @param {import("../pages/room.js").RoomPage} page */
  constructor(page) {
    this.page = page;
    this.chat = new Chat(page);
    this.books = new Bookkeeper(page.client);
    const next = h("header", {}, this.#headline, this.#clock);
    const main = [
      h("section", { class: "panel stack next-up" }, next, this.#news, this.#actions),
      this.#organiser,
      this.#entrants,
      this.#sheets.element,
    ];
    const side = [
      panel(label("do.chat"), this.chat.element),
      this.#invitation,
      panel(say("web.rules"), this.#rules),
    ];
    this.element = framed(
      "hall",
      h("div", { class: "hero" }, h("div", {}, this.#title, this.#plan)),
      this.#announcement,
      h(
        "div",
        { class: "split" },
        h("div", { class: "stack" }, ...main),
        h("div", { class: "stack" }, ...side),
      ),
    );
  }

  /** This is called whichever view is shown. @param {LogEntry} entry */
  hearOf(entry) {
    const { page } = this;
    if (!PRESSING.includes(entry.action) && entry.whom !== page.client.me?.name) return;
    page.tell(entryText(entry), entry.action === "announce" ? ANNOUNCEMENT_MS : undefined);
  }

  /** In a crowd the news comes in bursts, so the drawing waits for the next frame. */
  update() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      const { tournament, settings } = this.page.client.room;
      if (tournament && settings.tournament) this.#draw(settings.tournament, tournament);
    });
  }

  tick() {
    const { client } = this.page;
    if (!client.room.tournament) return;
    const { text, clock } = headline(client, client.room.tournament);
    setText(this.#headline, text);
    setText(this.#clock, clock);
  }

  /** @param {Plan} plan @param {TournamentState} state */
  #draw(plan, state) {
    const { page } = this;
    const { client } = page;
    const { room } = client;
    const ledger = this.books.ledger(plan);
    const signup = state.status === "signup";
    setText(this.#title, titleOf(plan));
    setText(this.#plan, planLine(plan, state));
    setText(this.#announcement, announcementIn(client.log, state));
    this.tick();

    const news = [
      ...ownNews(client, state, ledger),
      (client.runsThings || !signup) && problemOf(state),
    ];
    redraw(this.#news, news, () => news.map((line) => line && h("p", {}, line)));
    const offers = this.#offers(state, ledger);
    redraw(this.#actions, [offers, state.link], () => [
      ...offers.map(([text, run, kind]) => keepingFocus(button(text, run, kind))),
      ...(state.link ? lastingLinks(state.link) : []),
    ]);
    const tools = client.runsThings ? toolsOf(page) : [];
    this.#organiser.hidden = !tools.length;
    redraw(this.#tools, tools, () =>
      tools.map(([text, run, kind]) => keepingFocus(button(text, run, kind))),
    );

    this.#entrants.hidden = !signup;
    this.#sheets.element.hidden = signup;
    if (!signup) this.#sheets.update(ledger);
    else redraw(this.#entrants, [room, client.log.length], () => this.#entrantsBody(plan));
    redraw(this.#rules, room.settings, () => this.#rulesBody());
    const invites = !state.closed && (signup || state.late_entry);
    redraw(this.#invitation, [invites, client.origin], () => [
      h("h2", {}, say(invites && client.code ? "web.invite_players" : "web.for_spectators")),
      invites ? invitation(client) : watchLinks(client),
    ]);
    this.chat.update();
  }

  /** What the viewer can do now. @param {TournamentState} state @param {import("./ledger.js").Ledger} ledger @returns {import("./tools.js").Tool[]} */
  #offers({ status, closed, late_entry }, ledger) {
    const { page } = this;
    const { client } = page;
    const { me, room, results } = client;
    const mine = ledger.byPlayer.get(client.player);
    const seated = me && !client.isWatching;
    const running = status === "running";
    const mayEnter = me
      ? status !== "over"
      : client.code && !closed && (status === "signup" || late_entry);
    const withdraw = (/** @type {boolean} */ withdrawn) => () =>
      page.send("withdraw", { withdrawn });
    const checkIn = () => page.send("ready", { ready: !me?.ready });
    const askFirst = () =>
      confirmThen(say("tournament.ask_withdraw"), say("tournament.withdraw"), withdraw(true));
    const urged = client.runsThings ? "" : "primary";
    /** @type {[unknown, string, () => void, string][]} */
    const offers = [
      [
        !seated && mayEnter,
        me ? "web.play_here" : "tournament.enter",
        () => page.takeSeat(true),
        urged,
      ],
      [seated && !mine && late_entry, "tournament.enter", withdraw(false), "primary"],
      [
        seated && status === "signup" && ledger.plan.check_in,
        me?.ready ? "tournament.check_out" : "tournament.check_in",
        checkIn,
        me?.ready ? "" : "primary",
      ],
      [
        seated && running && mine?.out === "withdrawn",
        "tournament.come_back",
        withdraw(false),
        "primary",
      ],
      [room.phase === "racing" && !client.isPaused, "web.watch_round", () => page.show("wall"), ""],
      [results, "web.round_results", () => this.#openResults(), "link"],
      [seated && running && mine && !mine.out, "tournament.withdraw", askFirst, "link"],
      [seated && status === "signup" && !closed, "do.stand", () => page.takeSeat(false), "link"],
    ];
    return offers.filter(([shown]) => shown).map(([, key, run, kind]) => [label(key), run, kind]);
  }

  #openResults() {
    const { page } = this;
    const { results } = page.client;
    if (results)
      openDialog(say("web.round_results"), ...resultsBody(page, results)).classList.add("wide");
  }

  /** @param {Plan} plan */
  #entrantsBody({ check_in }) {
    const { page } = this;
    const { client } = page;
    const { players } = client.room;
    const here = { count: players.filter((seat) => seat.ready).length, of: players.length };
    /** @param {Seated} seat */
    const row = (seat) => {
      const { player, name, unclaimed, online, ready } = seat;
      const state = unclaimed ? "unclaimed" : check_in && ready ? "checked_in" : "";
      const badge = state ? say(`tournament.${state}`) : !online && say("state.offline");
      const tools = {
        type: "button",
        class: "quiet more",
        "data-id": player,
        "aria-label": say("web.manage", { name }),
      };
      return h(
        "li",
        { class: player === client.player ? "me" : undefined },
        h("div", {}, h("strong", {}, person(name)), h("small", {}, rolesOf(client, player))),
        badge && h("span", { class: `badge ${state === "checked_in" ? "ready" : ""}` }, badge),
        client.runsThings && h("button", { ...tools, onclick: () => openPerson(page, seat) }, "⋯"),
      );
    };
    const openLog = () => openDialog(say("tournament.log"), logList(client.log));
    return [
      h(
        "h2",
        {},
        inALine(say("web.players"), check_in ? say("web.checked_in_count", here) : players.length),
      ),
      players.length
        ? h(
            "ul",
            { class: "players sheet", tabindex: 0, "aria-label": say("web.players") },
            ...players.map(row),
          )
        : h("p", { class: "muted" }, say("web.nobody_yet")),
      client.log.length > 0 && h("div", {}, button(say("tournament.log"), openLog, "link")),
    ];
  }

  #rulesBody() {
    const { page } = this;
    const { room, code } = page.client;
    const projector = `${code ? `/r/${code}` : `/watch/${room.watch_key}`}?projector`;
    return [
      h("p", {}, roomRules(room.settings)),
      h(
        "div",
        { class: "row" },
        button(say("web.how_to_play"), () => openHowToPlay(variantOf(room.settings))),
        link(projector, say("web.projector"), { class: "button", ...NEW_TAB }),
        button(say("web.leave"), () => page.leave(), "link"),
      ),
    ];
  }
}

/** @param {HTMLElement} control */
function keepingFocus(control) {
  control.dataset.id = control.textContent ?? "";
  return control;
}

/** @param {string} id */
const lastingLinks = (id) => [
  link(`/tournament/${id}`, say("tournament.final_table"), { class: "button primary", ...NEW_TAB }),
  ...exportLinks(id),
];
