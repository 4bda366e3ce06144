// Where a game was lost: the player's moves under a chart, and the winning line to step through.

import { boardAsDealt } from "../rules/board.js";
import { face } from "../rules/cards.js";
import { variantOf } from "../rules/games.js";
import { h, put } from "../ui/dom.js";
import { clockFace } from "../ui/times.js";
import { TOOL_ICONS } from "../ui/toolbar.js";
import { describeMove, inALine, say, sentences } from "../ui/words.js";
import { LocalTable, withCards } from "./local-table.js";
import { openPractice } from "./practice.js";
import { Prospects } from "./prospects.js";
import { namesLosingMove, prospectAt, prospectName, ReviewChart } from "./review-chart.js";
import { Walk } from "./walk.js";

/** @param {Review} review @param {Board[]} played */
function verdictOf(review, played) {
  const { moves, winnable_at: won, lost_at: lost } = review;
  if (won === null) return say(lost === 0 ? "review.lost_deal" : "review.unknown");
  if (namesLosingMove(review))
    return say("review.thrown_away", {
      number: won + 1,
      move: describeMove(played[won], moves[won]),
    });
  if (lost !== null) return say("review.lost_between", { number: won, lost });
  return say(won < moves.length ? "review.unknown_after" : "review.still_winnable", {
    number: won,
  });
}

/** What the player could not have known. @param {Game} game @param {Review} review */
function excuseOf(game, { unseen, winnable_at }) {
  if (unseen) return say("review.unseen", { card: face(unseen) });
  return game.stock > 0 && winnable_at !== null && say("review.caveat");
}

/** @param {Pick<Settings, "game" | "rules">} settings @param {Review} review */
export function openReview(settings, review) {
  // The server leaves empty lists out.
  const { times = [], rivals = [] } = review;
  new ReviewScreen(settings, { ...review, times, rivals }).local.openOverPage();
}

class ReviewScreen {
  #caption = h("p", { class: "caption", role: "status" });
  #review;
  #deal;
  #prospects;
  #played;
  /** From the last position that was still winnable. */
  #winning;
  /** The one of the two that is on the table. */
  #walk;
  #chart;

  /** @param {Pick<Settings, "game" | "rules">} settings @param {Review} review */
  constructor(settings, review) {
    const game = variantOf(settings);
    const dealt = boardAsDealt(review, game.decks);
    const { moves, line, winnable_at: won, lost_at: lost } = review;
    this.#review = review;
    this.#deal = { game: settings.game, rules: settings.rules, seed: review.seed };
    this.#prospects = new Prospects(game, dealt);
    if (won !== null) this.#prospects.learn(moves.slice(0, won), { prospect: "winnable", line });
    if (lost !== null) this.#prospects.learn(moves.slice(0, lost), { prospect: "lost", line: [] });

    this.#played = new Walk(game, dealt, moves, () => this.#draw());
    this.#played.made = won ?? 0;
    this.#winning = new Walk(game, this.#played.board, line, () => this.#draw());
    this.#walk = won === moves.length && line.length ? this.#winning : this.#played;
    this.#chart = new ReviewChart(review, this.#played.boards, (made) =>
      this.#follow(this.#played, made),
    );
    /** @type {LocalTable} */
    this.local = new LocalTable(game, {
      title: say("review.title"),
      controls: () => this.#controls(),
      takeKey: (event) => this.#walk.takeKey(event),
      figure: h("div", { class: "figure-and-caption" }, this.#chart.element, this.#caption),
    });
    this.local.element.classList.add("review");
    this.local.setSubtitle(say(`game.${game.id}`));
    this.local.speak([sentences(verdictOf(review, this.#played.boards), excuseOf(game, review))]);
    this.#draw();
  }

  get #showsWin() {
    return this.#walk === this.#winning;
  }

  /** @param {Walk} walk @param {number} made */
  #follow(walk, made) {
    this.#walk = walk;
    walk.goTo(made);
  }

  #draw() {
    const walk = this.#walk;
    const caption = this.#showsWin
      ? walk.describe("review.step") || say("review.end")
      : this.#describePosition();
    this.local.show(walk.board, { marked: walk.nextMove });
    put(this.#caption, ...withCards(caption));
    this.#chart.mark(this.#showsWin ? (this.#review.winnable_at ?? 0) : walk.made, caption);
  }

  #describePosition() {
    const review = this.#review;
    const { made } = this.#played;
    const isLosing = namesLosingMove(review) && made === review.winnable_at;
    return inALine(
      clockFace(review.times[made - 1] ?? 0),
      prospectName(prospectAt(review, made)),
      this.#played.describe(isLosing ? "review.losing_step" : "review.own_step") ||
        say("review.stopped"),
    );
  }

  #practise() {
    const { moves, line, winnable_at: won } = this.#review;
    const { made } = this.#walk;
    const path = this.#showsWin
      ? [...moves.slice(0, won ?? 0), ...line.slice(0, made)]
      : moves.slice(0, made);
    openPractice(this.#deal, this.#prospects.dealt, path, this.#prospects);
  }

  /** @returns {(import("../ui/toolbar.js").Control | false)[]} */
  #controls() {
    const { line, winnable_at: won } = this.#review;
    const waste = this.local.table.wasteControl();
    return [
      ...this.#walk.controls(),
      line.length > 0 && {
        id: "winning",
        text: say("review.winning_line"),
        key: "l",
        icon: TOOL_ICONS.hint,
        run: () =>
          this.#showsWin ? this.#follow(this.#played, won ?? 0) : this.#follow(this.#winning, 0),
        pressed: this.#showsWin,
      },
      {
        id: "practise",
        text: say("practice.start"),
        key: "p",
        icon: "M7 4l13 8-13 8z",
        run: () => this.#practise(),
      },
      waste && { ...waste, icon: undefined },
    ];
  }
}
