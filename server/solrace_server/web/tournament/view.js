// A tournament's room for whoever is not at a table: what is next, the tools, the results so far.

import { lateMovesLine } from "../results/summary.js";
import { openDialog } from "../ui/dialogs.js";
import { button, h, oncePerFrame, panel, redraw, setText } from "../ui/dom.js";
import { whenNeeded, withStyles } from "../ui/lazy.js";
import { link, NEW_TAB } from "../ui/navigation.js";
import { label, noticeLine, roomRules, say, sentences } from "../ui/words.js";
import { Chat } from "../widgets/chat.js";
import { clockElement } from "../widgets/clock.js";
import { invitation, watchLinks } from "../widgets/invitation.js";
import { roomFrame } from "../widgets/room-frame.js";
import { actionButton, actionsOf } from "./actions.js";
import { entrantsBody } from "./entrants.js";
import { ResultsLoader } from "./results-loader.js";
import {
  announcementIn,
  awaitedLine,
  headline,
  opponentLine,
  ownResults,
  planLine,
  situationLine,
  statusLines,
} from "./status.js";
import { entryText, titleOf } from "./words.js";

/** There are no results before the start, so sign-up does without their code. */
const loadTabs = () => withStyles(import("./tabs.js"));

const REDRAW_DIALOG_MS = 500;
/** The log's actions that a racer is told of at once. */
const ANNOUNCED_TO_RACERS = ["add_time", "void", "end_round", "resume"];

/**
 * @typedef {object} OrganiserTools
 * @property {(page: RoomContext) => import("../ui/dialogs.js").Choice[]} toolsOf
 * @property {(page: RoomContext, one: Someone) => void} openPerson
 */

export class TournamentView {
  #title = h("h1");
  #plan = h("p");
  #headline = h("h2");
  #clock = clockElement();
  #situation = "";
  #status = h("div", { class: "own", role: "status" });
  #actions = h("div", { class: "row" });
  #announcement = h("p", { class: "announcement" });
  #notice = h("p", { class: "server-notice", role: "status" });
  #tools = h("div", { class: "row tools" });
  #organiser = panel(say("organiser.title"), this.#tools);
  #entrants = h("section", { class: "panel stack" });
  /** @type {import("./tabs.js").ResultTabs | undefined} */
  #tabs;
  #tabsCode = whenNeeded(loadTabs, () => this.update());
  #rules = h("div", { class: "stack" });
  #invitation = h("section", { class: "panel stack" });
  #people = h(
    "div",
    {},
    button(say("web.people"), () => this.page.openTools(), "link"),
  );
  #organiserCode;
  /** A large tournament sends messages in bursts, so the view is drawn at most once a frame. */
  update = oncePerFrame(() => {
    const { tournament, settings } = this.page.client.room;
    if (tournament && settings.tournament) this.#draw(settings.tournament, tournament);
  });

  /** @param {RoomContext} page @param {() => Promise<OrganiserTools>} loadOrganiser */
  constructor(page, loadOrganiser) {
    this.#organiserCode = whenNeeded(loadOrganiser, () => this.update());
    this.page = page;
    this.chat = new Chat(page);
    this.resultsLoader = new ResultsLoader(page.client, () => this.update());
    const next = h("header", {}, this.#headline, this.#clock);
    const main = [
      h("section", { class: "panel stack next-up" }, next, this.#status, this.#actions),
      page.lessonOffer.element,
      this.#organiser,
      page.clubPanels.teams,
      this.#entrants,
      page.recoveryOffer.element,
    ];
    const side = [
      panel(label("do.chat"), this.chat.element, this.#people),
      this.#invitation,
      panel(say("web.rules"), this.#rules),
    ];
    this.element = roomFrame(
      page,
      "stack tournament",
      h("div", { class: "hero" }, h("div", {}, this.#title, this.#plan)),
      page.clubPanels.heading,
      this.#notice,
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
  onLogEntry(entry) {
    const { page } = this;
    const isAboutMe = entry.whom !== undefined && entry.whom === page.client.me?.name;
    if (entry.action === "announce") {
      if (this.element.isConnected) page.tell(entryText(entry));
      else page.showAnnouncement(entryText(entry));
    } else if (isAboutMe || ANNOUNCED_TO_RACERS.includes(entry.action)) {
      page.tell(entryText(entry));
    }
  }

  /**
   * What the table and the wall say during a round. A racer hears only of an opponent who is not
   * playing.
   */
  roundNotice() {
    const { client } = this.page;
    const { room, situation } = client;
    if (client.racing)
      return ["racing", "done", "paired"].includes(situation?.opponent_state ?? "")
        ? ""
        : opponentLine(client);
    const own = situationLine(client);
    return own && sentences(own, room.tournament && awaitedLine(room, room.tournament));
  }

  /** Show the results in a dialog, for a racer who can't leave the table. */
  async openResults() {
    const { tournament: plan } = this.page.client.room.settings;
    if (!plan) return;
    const tabs = new (await loadTabs()).ResultTabs();
    const draw = () => tabs.update(this.resultsLoader.results(plan));
    const timer = setInterval(draw, REDRAW_DIALOG_MS);
    const dialog = openDialog(titleOf(plan), tabs.element);
    dialog.classList.add("wide");
    dialog.addEventListener("close", () => clearInterval(timer));
    tabs.element.classList.remove("panel");
    draw();
  }

  tick() {
    const { client } = this.page;
    if (!client.room.tournament) return;
    const { text, clock } = headline(client, client.room.tournament);
    setText(this.#headline, text);
    setText(this.#clock, clock);
    // No message says that the start has come near enough to wait for.
    if (this.#situation !== situationLine(client)) this.update();
  }

  /** @param {Plan} plan @param {TournamentState} state */
  #draw(plan, state) {
    const { page } = this;
    const { client } = page;
    const { room } = client;
    const results = this.resultsLoader.results(plan);
    const signup = state.status === "signup";
    setText(this.#title, titleOf(plan));
    setText(this.#plan, planLine(plan, room.settings.game, state));
    setText(this.#announcement, announcementIn(client.log, state));
    setText(this.#notice, noticeLine(client.notice));
    this.#situation = situationLine(client);
    this.tick();

    const status = [...statusLines(client, state), lateMovesLine(client), ...ownResults(results)];
    redraw(this.#status, status, () => status.map((line) => line && h("p", {}, line)));
    const actions = actionsOf(page, state, results);
    const tabsCode = signup ? undefined : this.#tabsCode(client.online);
    redraw(this.#actions, [actions, tabsCode && state.link], () => [
      ...(tabsCode && state.link
        ? [finalTableLink(state.link), ...tabsCode.exportLinks(state.link)]
        : []),
      ...actions.map(actionButton),
    ]);
    const organiser = client.isOrganiser ? this.#organiserCode(client.online) : undefined;
    const tools = organiser?.toolsOf(page) ?? [];
    this.#organiser.hidden = !tools.length;
    this.#people.hidden = client.isOrganiser; // their tools have a longer list
    redraw(this.#tools, tools, () => tools.map(actionButton));

    this.#entrants.hidden = !signup;
    if (tabsCode && !this.#tabs) {
      this.#tabs = new tabsCode.ResultTabs();
      this.#entrants.after(this.#tabs.element);
    }
    if (this.#tabs) this.#tabs.element.hidden = signup;
    if (!signup) this.#tabs?.update(results);
    const manage = organiser && ((/** @type {Seated} */ seat) => organiser.openPerson(page, seat));
    redraw(this.#entrants, signup && [room, client.log.length, Boolean(manage)], () =>
      signup ? entrantsBody(client, plan, manage) : [],
    );
    redraw(this.#rules, [room.settings, signup], () => this.#rulesBody(plan, signup));
    const invites = !room.club && !state.closed && (signup || state.late_entry);
    this.#invitation.classList.toggle("first", invites && signup && client.isOrganiser);
    redraw(this.#invitation, [invites, client.origin, room.locked], () => [
      h("h2", {}, say(invites && client.code ? "web.invite_players" : "web.for_spectators")),
      room.locked && h("p", { class: "warning" }, say("web.locked")),
      invites ? invitation(client) : watchLinks(client),
    ]);
    this.chat.update();
  }

  /** @param {Plan} plan @param {boolean} signup */
  #rulesBody(plan, signup) {
    const { page } = this;
    const { room, code } = page.client;
    const isScheduled = code && signup && plan.starts_at && room.settings.listed && !room.club;
    // A projector is no member of a club, so it gets in by the watch-only link.
    const projector = `${code && !room.club ? `/r/${code}` : `/watch/${room.watch_key}`}?projector`;
    return [
      h("p", {}, roomRules(room.settings)),
      h(
        "div",
        { class: "row" },
        button(say("web.how_to_play"), () => page.openHowToPlay()),
        link(projector, say("web.projector"), { class: "button", ...NEW_TAB }),
        isScheduled &&
          h("a", { href: `/r/${code}/event.ics`, download: true }, say("web.add_to_calendar")),
        button(say("web.leave"), () => page.leave(), "link"),
      ),
    ];
  }
}

/** @param {string} id */
const finalTableLink = (id) =>
  link(`/tournament/${id}`, say("tournament.final_table"), { class: "button primary", ...NEW_TAB });
