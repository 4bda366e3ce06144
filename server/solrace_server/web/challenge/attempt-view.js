// An attempt's room before and after its race. It takes the lobby's place.

import { lateMovesLine } from "../results/summary.js";
import { confirmThen } from "../ui/dialogs.js";
import { button, h, redraw } from "../ui/dom.js";
import { framed } from "../ui/frame.js";
import { reopen } from "../ui/navigation.js";
import { duration, inALine, noticeLine, say, sentences } from "../ui/words.js";
import { nameOffer } from "./own-part.js";
import { kindName, placeLine, ratedLine, scoreLine, termsOf } from "./words.js";

export class AttemptView {
  #body = h("div", { class: "stack" });
  element = framed("panel stack message-page attempt", this.#body);

  /** @param {RoomContext} page */
  constructor(page) {
    this.page = page;
  }

  get #attempt() {
    return /** @type {AttemptState} */ (this.page.client.room.attempt);
  }

  /** What the table says of this race: a few words for its title, and more for the countdown. */
  aboutRace() {
    const { kind, rated } = this.#attempt;
    const recorded = this.page.client.room.players.find((seat) => seat.ghost);
    if (kind !== "quick")
      return {
        brief: inALine(kindName(kind), rated && say("rules.rated")),
        whole: recorded ? say("attempt.ghosts") : "",
      };
    const which = recorded
      ? say("quick.against_recording", { name: recorded.name })
      : say("quick.sets_pace");
    return {
      brief: inALine(
        say(recorded ? "quick.brief_recording" : "quick.brief_pace"),
        say(rated ? "rules.rated" : "quick.brief_unrated"),
      ),
      whole: sentences(which, recorded || rated ? ratedLine(rated) : say("challenge.unrated")),
    };
  }

  /** Going away changes nothing in an attempt, so the server is not told. */
  leave() {
    const { client } = this.page;
    const go = () => {
      history.replaceState(null, "", `/challenge/${this.#attempt.challenge}`);
      reopen();
    };
    if (!client.online && client.ownBoard?.pending)
      confirmThen(say("web.leave_offline"), say("web.leave"), go);
    else if (client.racing || client.room.phase === "countdown")
      confirmThen(say("attempt.ask_leave"), say("attempt.leave"), go);
    else go();
  }

  update() {
    const { room, results, notice } = this.page.client;
    const { game } = room.settings;
    // The room's page is in the middle of its own update, which has to end first.
    if (this.#hasNoMoreToSay) queueMicrotask(() => this.page.client.closed || this.leave());
    const facts = [room.attempt, room.phase, Boolean(results), notice];
    redraw(this.#body, facts, () => [
      h("p", { class: "muted" }, inALine(kindName(this.#attempt.kind), say(`game.${game}`))),
      ...this.#stage(),
      h("p", { class: "server-notice" }, noticeLine(notice)),
    ]);
  }

  /** The challenge's page has the result and all else, but not that the time ran out or moves came late. */
  get #hasNoMoreToSay() {
    const { online, results, lateMoves } = this.page.client;
    return online && this.#attempt.stage === "counted" && results?.ended !== "time" && !lateMoves;
  }

  #stage() {
    const { stage, kind } = this.#attempt;
    if (stage === "late")
      return [
        h("h1", {}, say("challenge.too_late")),
        h("p", {}, say("attempt.late")),
        button(say("attempt.to_table"), () => this.leave(), "primary"),
        // Its maker may have extended it since.
        kind === "challenge" && button(say("web.try_again"), () => this.page.send("start"), "link"),
      ];
    if (stage === "counted" || this.page.client.room.phase === "finished") return this.#result();
    if (stage === "waiting" && kind !== "quick") return this.#warning();
    return [
      h("h1", {}, say("attempt.starting")),
      h("progress", { class: "searching", "aria-label": say("attempt.starting") }),
      h("p", { role: "status" }, say("attempt.starting_about")),
    ];
  }

  #warning() {
    const { page } = this;
    const { settings } = page.client.room;
    return [
      h("h1", {}, say("attempt.one")),
      h("p", {}, say("attempt.one_about", { time: duration(settings.time_limit) })),
      this.#attempt.rated && h("p", {}, say("challenge.rated")),
      h("p", { class: "muted small" }, termsOf(settings)),
      nameOffer(),
      button(say("attempt.start"), () => page.send("start"), "primary"),
      page.lessonOffer.element,
      h(
        "div",
        { class: "row" },
        button(say("web.how_to_play"), () => page.openHowToPlay(), "link"),
        button(say("attempt.not_now"), () => this.leave(), "link"),
      ),
    ];
  }

  #result() {
    const { client } = this.page;
    const { results, room, player } = client;
    const { kind, stage, rank, finished } = this.#attempt;
    const own = results?.standings.find((row) => row.player === player);
    const isQuick = kind === "quick";
    const place = rank && finished && !isQuick && placeLine(rank, finished, false);
    return [
      h("h1", {}, own ? scoreLine(room.settings.game, own.best) : say("web.results")),
      results?.ended === "time" && h("p", {}, say("ended.time")),
      client.lateMoves > 0 && h("p", { class: "warning" }, lateMovesLine(client)),
      h(
        "p",
        { class: "own-place", role: "status" },
        stage === "counted" ? place || say("attempt.counted") : say("attempt.counting"),
      ),
      button(
        say(isQuick ? "attempt.to_result" : "attempt.to_table"),
        () => this.leave(),
        "primary",
      ),
    ];
  }
}
