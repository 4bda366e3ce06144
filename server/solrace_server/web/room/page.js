// A room's page: it keeps the client, and shows one of the room's views.

import { Client } from "../client/client.js";
import { rename } from "../client/connection.js";
import {
  forgetWayBack,
  preferences,
  rememberVisit,
  tabPlayer,
  visitTo,
} from "../client/storage.js";
import { STRENGTHS, variantOf } from "../rules/games.js";
import { Refusal, refusalOf } from "../rules/refusal.js";
import { closeDialogs } from "../ui/dialogs.js";
import { announce, h } from "../ui/dom.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { whenNeeded, withClub, withCoach, withStyles, withWords } from "../ui/lazy.js";
import { askName } from "../ui/name-form.js";
import { NEW_TAB, reopen } from "../ui/navigation.js";
import { showScreen } from "../ui/screens.js";
import { Toasts } from "../ui/toasts.js";
import { isShortcut } from "../ui/toolbar.js";
import { clipped, explain, noticeLine, say } from "../ui/words.js";
import { RecoveryOffer } from "../widgets/account-links.js";
import { LessonOffer } from "../widgets/lesson-offer.js";
import { offlineText } from "../widgets/notice.js";
import { Announcer } from "./announcer.js";
import { RoomChanges } from "./changes.js";
import { Entry } from "./entry.js";
import { leaveRoom } from "./leaving.js";
import { Views } from "./views.js";

const THINKING_MS = 60_000;
const FIRST_RIVALS = STRENGTHS.slice(0, 3);

const loadMenus = () => withStyles(withWords(import("./menus.js"), "moderation"), "moderation");
const loadClub = () => withClub(import("../club/room.js"));

/** @implements {RoomContext} */
export class RoomPage {
  #frame = h("div");
  toasts = new Toasts();
  element = h("div", {}, this.#frame, this.toasts.element);
  /** @type {Client | undefined} */
  #client;
  views = new Views(this);
  /** @type {import("./views.js").View | undefined} */
  #view;
  /** @type {Announcer | undefined} */
  #announcer;
  #phaseAndRace = "";
  #noticeShown = "";
  #changes = new RoomChanges(this);
  #entry;
  #madeToPlayAlone;
  recoveryOffer = new RecoveryOffer(NEW_TAB);
  lessonOffer = new LessonOffer(() => this.openLesson());
  /** Redraws the lesson that lies over the lobby, if one does. @type {(() => void) | undefined} */
  #updateLesson;
  #isOpeningLesson = false;
  clubPanels = {
    heading: h("section", { class: "panel row club-event", hidden: true }),
    teams: h("section", { class: "panel stack club-teams", hidden: true }),
  };
  #clubCode = whenNeeded(loadClub, () => this.update());
  #ticker = setInterval(() => this.#tick(), 250);
  #lifetime = new AbortController();

  /** @param {Address} address */
  constructor(address) {
    const visit = visitTo(address.key ?? address.code);
    this.address = address;
    this.code = address.code;
    const wantsToWatch = new URLSearchParams(location.search).has("watch") && !address.ticket;
    this.watch = !address.code || wantsToWatch;
    this.#madeToPlayAlone = Boolean(visit.alone);
    const { signal } = this.#lifetime;
    addEventListener("keydown", (event) => isShortcut(event) && this.#view?.takeKey?.(event), {
      signal,
    });
    addEventListener("resize", () => this.update(), { signal });
    document.addEventListener("visibilitychange", () => this.#tick(), { signal });
    addEventListener("storage", () => this.#offerRecovery(), { signal });
    this.isGuest = !tabPlayer()?.named && !address.code;
    this.#entry = new Entry(address, this.watch, this.#frame, signal, (who) => this.#enter(who));
    this.#entry.begin();
  }

  get client() {
    if (!this.#client) throw new Error("Nobody has entered yet");
    return this.#client;
  }

  get alone() {
    return this.#madeToPlayAlone || Boolean(this.client.room.attempt);
  }

  get changes() {
    return this.#changes.sinceReady;
  }

  /** The game on the table: the last race's, even if the host has since chosen another. */
  get game() {
    return variantOf(this.client.results ?? this.client.room.settings);
  }

  close() {
    this.#client?.close();
    this.#lifetime.abort();
    clearInterval(this.#ticker);
  }

  // What the views ask for.

  /** @param {() => void} action */
  attempt(action) {
    this.toasts.attempt(action);
  }

  /** @param {string} type @param {Record<string, unknown>} [fields] */
  send(type, fields) {
    this.attempt(() => this.client.send(type, fields));
  }

  /** @param {string} text @param {number} [milliseconds] */
  tell(text, milliseconds) {
    this.toasts.tell(text, milliseconds);
  }

  /** @param {string} text */
  showAnnouncement(text) {
    this.toasts.showAnnouncement(text);
  }

  /** @param {ViewName} view */
  show(view) {
    closeDialogs();
    this.views.wanted = view;
    this.update();
  }

  async openTools() {
    (await loadMenus()).openTools(this);
  }

  /** @param {Racer} one @param {Remark} [remark] */
  async openPerson(one, remark) {
    (await loadMenus()).openPerson(this, one, remark);
  }

  async openHidden() {
    (await loadMenus()).openHidden(this);
  }

  /** @param {string} replay @param {Racer[]} racers */
  async openRaceReport(replay, racers) {
    (await loadMenus()).openRaceReport(this, replay, racers);
  }

  openHowToPlay() {
    openHowToPlay(
      variantOf(this.client.room.settings),
      this.#isWaiting ? () => this.openLesson() : null,
    );
  }

  async openLesson() {
    if (this.#isOpeningLesson) return;
    this.#isOpeningLesson = true;
    try {
      const { fetchLesson, openLessonInRoom } = await withCoach(import("../coach/lesson.js"));
      const lesson = await fetchLesson(this.client.room.settings.game);
      if (this.#isWaiting) this.#updateLesson = openLessonInRoom(lesson, this);
      this.update();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.tell(explain(error));
    } finally {
      this.#isOpeningLesson = false;
    }
  }

  openTournament() {
    this.views.tournamentView?.openResults();
  }

  roundNotice() {
    return this.views.tournamentView?.roundNotice() ?? "";
  }

  aboutRace() {
    return this.views.challengeView?.aboutRace();
  }

  awaitedInClub() {
    const { client } = this;
    const { club } = client.room;
    return club && (this.#clubCode(client.online)?.awaitedInClub(client, club) ?? "");
  }

  followPreferences() {
    if (this.client.racing)
      this.client.act((ownBoard) => ownBoard.sendSafeCards(preferences.sendSafe));
  }

  /** Sit down or stand up. The address records the choice, so that a reload keeps it. @param {boolean} seated */
  takeSeat(seated) {
    /** @param {boolean} watching */
    const note = (watching) =>
      history.replaceState(null, "", `/r/${this.code}${watching ? "?watch" : ""}`);
    note(!seated); // the room shows the change before the request's answer has come
    this.client.sit(seated).then(
      () => this.update(),
      (refusal) => {
        if (this.client.closed) return; // the address may be another page's by now
        note(this.client.isWatching);
        this.tell(explain(refusal));
      },
    );
  }

  introduceGuest() {
    askName("", (name) => rename(name).then(reopen));
  }

  /** @param {string} [path] where to go, if not to the room's club or the front page */
  leave(path) {
    if (this.views.challengeView) this.views.challengeView.leave();
    else leaveRoom(this, path);
  }

  // Getting in.

  /** @param {Identity} identity */
  #enter(identity) {
    const role = this.watch ? "spectator" : "player";
    this.#client = new Client(this.address, identity, role, (message) => this.#onMessage(message));
  }

  /** @param {Refusal} cause */
  #onRefused(cause) {
    if (this.#lifetime.signal.aborted) return;
    closeDialogs();
    this.toasts.warn("");
    this.tell("");
    this.element.append(this.toasts.element);
    this.#view = undefined;
    if (["removed", "seat_passed"].includes(cause.reason)) forgetWayBack(this.code);
    this.#entry.refuse(cause, this.client.identity.name);
  }

  // From the client.

  /** @param {Message | null} message */
  #onMessage(message) {
    const { client } = this;
    if (client.closed && client.offlineCause) return this.#onRefused(client.offlineCause);
    if (message?.type === "room" && !this.#announcer) this.#onEntered();
    if (message?.type === "room") this.#changes.tell(message);
    if (message?.type === "room" || message?.type === "access") this.#rememberWayBack(client.room);
    if (["access", "filed", "table"].includes(message?.type ?? "")) this.#offerRecovery();
    if (message?.type === "board" && message.history) this.followPreferences();
    if (message?.type === "chat") this.#onRemark(message.remark);
    if (message?.type === "queued") this.tell(say("notice.thinking"), THINKING_MS);
    if (message?.type === "hint") this.views.race?.showHint(message);
    if (message?.type === "review" && message.race === client.results?.race) {
      this.tell("");
      this.#openReview(client.results, message);
    }
    if (message?.type === "log" && !message.whole)
      this.views.tournamentView?.onLogEntry(message.entries[0]);
    // The table already shows a pause, so that refusal needs no toast.
    if (message?.type === "error" && message.reason !== "paused")
      this.tell(explain(refusalOf(message)));
    this.update();
  }

  /** @param {Results} results @param {Review} review */
  async #openReview(results, review) {
    const { openReview } = await withCoach(import("../coach/review.js"));
    if (this.#isWaiting) openReview(results, review);
  }

  /** Whatever covers the table must not open once a race is starting. */
  get #isWaiting() {
    return !this.client.closed && this.client.isBetweenRaces;
  }

  #onEntered() {
    const { client } = this;
    this.#announcer = new Announcer(client);
    if (this.address.ticket) history.replaceState(null, "", `/r/${this.code}`);
    if (!this.#madeToPlayAlone || client.room.phase !== "lobby") return;
    if (visitTo(this.code).bots) {
      for (const strength of FIRST_RIVALS) client.send("add_bot", { strength });
      rememberVisit(this.code, { bots: false });
    }
    client.send("start");
  }

  /** The front page leads back to a tournament that is not over. @param {RoomState} room */
  #rememberWayBack({ tournament }) {
    const { code, me, isOrganiser, isWatching } = this.client;
    const belongs = tournament && tournament.status !== "over" && (me || isOrganiser);
    const wayBack = belongs ? `/r/${code}${isWatching ? "?watch" : ""}` : undefined;
    const [visit, plays] = [visitTo(code), Boolean(me)];
    if (code && (wayBack !== visit.wayBack || plays !== visit.plays))
      rememberVisit(code, { wayBack, plays });
  }

  #offerRecovery() {
    if (!this.#client?.hasEntered) return;
    const { room, filed, player, me, isOrganiser } = this.#client;
    const isRated = filed?.ratings?.some((change) => change.player === player);
    this.recoveryOffer.update(Boolean(isRated || (room.tournament && (me || isOrganiser))));
  }

  /** @param {Remark} remark */
  #onRemark({ player, name, text }) {
    if (player === this.client.player || this.client.hidden.has(player)) return;
    if (this.#view?.surface && this.#view.chat && !this.#view.chat.isInSight) {
      this.#view.chat.unread = true;
      this.tell(`${name}: ${clipped(text, 100)}`);
    } else {
      announce(`${name}: ${text}`);
    }
  }

  update() {
    const client = this.#client;
    if (!client || client.closed) return;
    this.toasts.warn(offlineText(client));
    if (!client.hasEntered) return;

    this.#onPhaseChange();
    const view = this.views.choose();
    if (view && view !== this.#view) {
      this.#view = view;
      client.follow([]); // the wall asks again for the boards that it shows
      showScreen(this.#frame, view.element);
      (view.surface ?? this.element).append(this.toasts.element);
    }
    view?.update();
    const isOver = client.room.tournament?.status === "over";
    const awaitsRace = client.me && client.isBetweenRaces && !isOver && !this.#madeToPlayAlone;
    this.lessonOffer.update(awaitsRace ? client.room.settings.game : "");
    this.#updateLesson?.();
    const { club } = client.room;
    if (club) this.#clubCode(client.online)?.drawClub(client, club, this.clubPanels);
    if (view?.surface) this.#showNotice(client.notice);
    else if (view) this.#noticeShown = client.notice;
    this.#announcer?.update();
  }

  /** The table and the wall have no room to keep the server's notice, so it is shown once. @param {string} notice */
  #showNotice(notice) {
    if (!notice || notice === this.#noticeShown) return;
    this.#noticeShown = notice;
    this.showAnnouncement(noticeLine(notice));
  }

  /** When the phase changes, whatever belonged to the last one goes. */
  #onPhaseChange() {
    const { phase, race, tournament } = this.client.room;
    const [wasPhase, wasRace] = this.#phaseAndRace.split(" ");
    if (phase === wasPhase && `${race}` === wasRace) return;
    this.#phaseAndRace = `${phase} ${race}`;
    if (!tournament) this.tell(wasPhase && phase === "lobby" ? say("notice.cancelled") : "");
    this.views.clear(phase === "finished" && `${race}` === wasRace);
    // An organiser may be in the middle of a form when a round begins or ends.
    if (!tournament || !this.client.isOrganiser || this.client.isInRound) closeDialogs();
  }

  #tick() {
    if (!this.#client?.hasEntered || this.#client.closed) return;
    // No message says that a club's starting time has come.
    if (this.#client.room.club && this.#client.room.phase === "lobby") this.update();
    this.#view?.tick?.();
    this.#announcer?.update();
  }
}
