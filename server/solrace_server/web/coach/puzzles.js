// Puzzles: every card is in view, and one move answers.

import { boardAsSeen, score } from "../rules/board.js";
import { cardsIn, GAMES } from "../rules/games.js";
import { Line } from "../rules/line.js";
import { Refusal } from "../rules/refusal.js";
import { h, panel, pause } from "../ui/dom.js";
import { framed, hero } from "../ui/frame.js";
import { goTo, link, NEW_TAB } from "../ui/navigation.js";
import { setTitle } from "../ui/screens.js";
import { TOOL_ICONS } from "../ui/toolbar.js";
import { describeMove, explain, inALine, label, say, sentences, signed } from "../ui/words.js";
import { LocalTable } from "./local-table.js";
import { fetchPuzzle, sendAnswer } from "./server.js";
import { Walk } from "./walk.js";

const ASK_AGAIN_MS = 2000;
const FAILING_MOVE_MS = 1200;
const WINNING_MOVE_MS = 600;

/** @typedef {import("./local-table.js").Offer} Offer */

const puzzleGames = () => Object.values(GAMES).filter((game) => game.headline);

/** Without a game it offers the choice, and makes no player. @param {string} id @returns {Page} */
export function puzzlesPage(id) {
  if (!id) return { element: gameChoice() };
  const game = puzzleGames().find((one) => one.id === id);
  if (!game) throw new Refusal("no_such_page", {}, "not_found");
  return new Puzzles(game).local.asPage(() => goTo("/puzzles"));
}

function gameChoice() {
  setTitle(say("puzzle.title"));
  const games = puzzleGames().map(({ id, stock }) =>
    panel(
      say(`game.${id}`),
      h("p", {}, say(stock ? "puzzle.about_endgames" : "puzzle.about_openings")),
      link(`/puzzles/${id}`, say("puzzle.begin"), { class: "button primary" }),
    ),
  );
  return framed(
    "stack puzzle-choice",
    hero(say("puzzle.title"), say("puzzle.about")),
    h("div", { class: "quarters" }, ...games),
    h("p", { class: "small" }, say("puzzle.about_rating")),
  );
}

/** @param {PuzzleScore} own */
const ownLine = ({ rating, solved, tried }, change = 0) =>
  say(tried ? "puzzle.own" : "puzzle.own_at_first", {
    rating: change ? `${rating} (${signed(change)})` : rating,
    solved,
    tried,
  });

class Puzzles {
  /** @type {{puzzle: Puzzle, start: Line} | undefined} */
  #task;
  /** The line that is being shown, once the puzzle is answered. @type {Walk | undefined} */
  #walk;
  /** @type {Solution | undefined} */
  #solution;
  #next = { id: "next-puzzle", text: say("puzzle.next"), run: () => this.#fetchNext() };

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    /** @type {LocalTable} */
    this.local = new LocalTable(game, {
      title: inALine(say("puzzle.title"), say(`game.${game.id}`)),
      heading: say(`game.${game.id}`),
      play: (move) => this.#answer(move),
      controls: () => this.#controls(),
      takeKey: (event) => Boolean(this.#walk?.takeKey(event)),
    });
    this.local.element.classList.add("puzzle");
    this.local.table.fanned = true;
    this.local.table.element.style.setProperty("--waste", JSON.stringify(label("do.waste")));
    this.local.picker.tapOnlyPicks = true;
    this.#fetchNext();
  }

  async #fetchNext() {
    const { local } = this;
    this.#showLine(undefined);
    this.#task = this.#solution = undefined;
    local.coach.dataset.prospect = "";
    local.table.element.classList.add("waiting");
    local.setSubtitle(say("puzzle.title"));
    local.speak([say("puzzle.making")]);
    local.toolbar.update();
    try {
      while (!local.signal.aborted) {
        const { puzzle, own } = await fetchPuzzle(this.game.id);
        if (puzzle) return this.#set(puzzle, own);
        await pause(ASK_AGAIN_MS);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      local.speak([explain(error)], [{ ...this.#next, text: say("web.try_again") }]);
    }
  }

  /** @param {Puzzle} puzzle @param {PuzzleScore} own */
  #set(puzzle, own) {
    const { game, local } = this;
    const start = new Line(game, "off", boardAsSeen({ ...puzzle, stock: 0 }, game.decks));
    this.#showLine(undefined);
    this.#task = { puzzle, start };
    this.#solution = undefined;
    local.coach.dataset.prospect = "";
    local.setSubtitle(
      inALine(
        say("puzzle.rating", { rating: puzzle.rating }),
        puzzle.replay && say("puzzle.from_own_game"),
      ),
    );
    local.table.element.classList.remove("waiting");
    local.show(start.board, { playable: true, animated: false });
    local.speak([say("puzzle.task"), !own.solved && say("puzzle.how"), ownLine(own)]);
  }

  /** The server marks further answers too, and rates none of them. */
  #tryAgain() {
    if (this.#task && this.#solution) this.#set(this.#task.puzzle, this.#solution.own);
  }

  /** @param {Move} move */
  #answer(move) {
    if (!this.#task) return;
    const { puzzle, start } = this.#task;
    start.check(move);
    this.local.show(start.after(move).board);
    sendAnswer(puzzle, move).then(
      (solution) => this.#judge(start.board, move, solution),
      (refusal) => {
        if (!(refusal instanceof Refusal)) throw refusal;
        this.local.tell(explain(refusal));
        // It was answered in another tab, or the answer to this one's was lost.
        if (refusal.reason === "no_such_puzzle") this.#fetchNext();
        else this.local.show(start.board, { playable: true });
      },
    );
  }

  /** @param {Board} board @param {Move} move @param {Solution} solution */
  #judge(board, move, solution) {
    this.#solution = solution;
    if (!solution.solved) return this.#showFailing(board, solution);
    const { local } = this;
    const others = solution.keeps.filter((other) => other !== move);
    const right = sentences(
      say("puzzle.solved", { move: describeMove(board, move) }),
      others.length && say("puzzle.also_keeps", { moves: listOf(board, others) }),
    );
    local.coach.dataset.prospect = "winnable";
    local.speak(
      [right, ownLine(solution.own, solution.change)],
      [this.#next, this.#winOffer(board, solution, 1)],
    );
    local.toolbar.update();
  }

  /** @param {Board} board @param {Solution} solution */
  #showFailing(board, solution) {
    const { local, game } = this;
    const run = () => this.#showKeeps(board, solution);
    /** @type {Walk} */
    const walk = new Walk(game, board, solution.failing, () => {
      local.show(walk.board, { marked: walk.nextMove });
      local.speak(
        [
          failed,
          walk.describe("puzzle.failing_step") || say("puzzle.failing_end"),
          ownLine(solution.own, solution.change),
        ],
        [{ id: "keeps", text: say("puzzle.show_keeps"), run }, this.#next],
      );
    });
    const cards = Math.max(...walk.boards.map(score));
    const failed = say("puzzle.failed", { cards, all: cardsIn(game) });
    local.coach.dataset.prospect = "lost";
    this.#showLine(walk, 1, FAILING_MOVE_MS);
  }

  /** @param {Board} board @param {Solution} solution */
  #showKeeps(board, solution) {
    const { local } = this;
    this.#showLine(undefined);
    local.coach.dataset.prospect = "winnable";
    local.show(board, { marked: solution.line[0] });
    local.speak(
      [
        say("puzzle.keeps", { moves: listOf(board, solution.keeps) }),
        ownLine(solution.own, solution.change),
      ],
      [this.#next, this.#winOffer(board, solution, 0)],
    );
  }

  /** @param {Board} board @param {Solution} solution @param {number} made of the win's moves @returns {Offer} */
  #winOffer(board, solution, made) {
    const { local } = this;
    /** @type {Walk} */
    const walk = new Walk(this.game, board, solution.line, () => {
      local.show(walk.board, { marked: walk.nextMove });
      local.speak(
        [walk.describe("review.step") || say("review.end"), ownLine(solution.own, solution.change)],
        [this.#next],
      );
    });
    const run = () => this.#showLine(walk, made, WINNING_MOVE_MS);
    return { id: "win", text: say("puzzle.show_win"), run };
  }

  /** It plays by itself until a step is asked for. @param {Walk | undefined} walk */
  #showLine(walk, made = 0, pace = 0) {
    this.#walk?.stop();
    this.#walk = walk;
    walk?.goTo(made);
    walk?.runIfWelcome(pace, this.local.signal);
  }

  /** @returns {(import("../ui/toolbar.js").Control | false)[]} */
  #controls() {
    const replay = this.#task?.puzzle.replay;
    const otherGames = puzzleGames().filter((game) => game !== this.game);
    return [
      ...(this.#walk?.controls() ?? []),
      this.#solution?.solved === false && {
        id: "again",
        text: say("puzzle.try_again"),
        key: "u",
        icon: TOOL_ICONS.undo,
        run: () => this.#tryAgain(),
      },
      Boolean(this.#solution) && { ...this.#next, key: "n" },
      Boolean(replay) && {
        id: "replay",
        text: say("web.watch_replay"),
        run: () => open(`/race/${replay}`, NEW_TAB.target),
      },
      ...otherGames.map(({ id }) => ({
        id,
        text: inALine(say("puzzle.title"), say(`game.${id}`)),
        run: () => goTo(`/puzzles/${id}`),
      })),
    ];
  }
}

/** Twins and empty columns make some moves read alike. @param {Board} board @param {Move[]} moves */
const listOf = (board, moves) =>
  [...new Set(moves.map((move) => describeMove(board, move)))].join("; ");
