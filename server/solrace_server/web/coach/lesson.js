// The first deal: the newcomer makes the moves that teach something, and the coach plays the rest.

import { fetchStatic } from "../client/documents.js";
import { isWon } from "../rules/board.js";
import { face } from "../rules/cards.js";
import { collectOrder } from "../rules/collect.js";
import { GAMES } from "../rules/games.js";
import { Line } from "../rules/line.js";
import { COLLECT, UNDO } from "../rules/notation.js";
import { Refusal } from "../rules/refusal.js";
import { playAlone } from "../setup/create-room.js";
import { motionIsReduced } from "../ui/dom.js";
import { goTo } from "../ui/navigation.js";
import { TOOL_ICONS } from "../ui/toolbar.js";
import { explain, inALine, label, say } from "../ui/words.js";
import { stopOfferingLesson } from "../widgets/lesson-offer.js";
import { LocalTable } from "./local-table.js";
import { Walk } from "./walk.js";

const SLOWEST_MOVE_MS = 700;
const LONGEST_STRETCH_MS = 5000;

/** @typedef {import("./local-table.js").Offer} Offer */
/** @typedef {import("../ui/toolbar.js").Control} Control */

/** @param {string} game @returns {Promise<Lesson>} */
export async function fetchLesson(game) {
  const lessons = await fetchStatic("lessons.json");
  if (!Object.hasOwn(lessons, game)) throw new Refusal("no_such_page", {}, "not_found");
  return lessons[game];
}

/** @param {string} game */
export async function lessonPage(game) {
  const script = await fetchLesson(game);
  /** @param {boolean} bots */
  const play = (bots) => () =>
    playAlone(
      { settings: { game, time_limit: GAMES[game].minutes * 60, countdown: bots ? 3 : 0 } },
      bots,
    ).catch((refusal) => local.tell(explain(refusal)));
  const afterwards = [
    { id: "bots", text: say("lesson.race_bots"), run: play(true) },
    { id: "alone", text: say("menu.alone"), run: play(false) },
  ];
  /** @type {LocalTable} */
  const local = new FirstDeal(script, afterwards).local;
  return local.asPage(() => goTo("/"));
}

/**
 * The room's page stays connected beneath the lesson, so the seat is kept.
 * @param {Lesson} script @param {RoomContext} page @returns {() => void} follows a change in the room
 */
export function openLessonInRoom(script, page) {
  const back = { id: "room", text: say("lesson.back_to_room"), run: () => local.leave() };
  /** @type {LocalTable} */
  const local = new FirstDeal(script, [back], () => readyControl(page)).local;
  local.openOverPage();
  local.tell(say("lesson.seat_kept"));
  return () => (page.client.isBetweenRaces ? local.toolbar.update() : local.leave());
}

/** The others need not wait for the lesson's end. @param {RoomContext} page @returns {Control | false} */
function readyControl(page) {
  const { me, room } = page.client;
  if (!me || page.alone || room.tournament) return false;
  return {
    id: "ready",
    text: say("web.ready"),
    icon: "M5 13l4 4L19 7",
    run: () => page.send("ready", { ready: !me.ready }),
    pressed: me.ready,
  };
}

class FirstDeal {
  #index = 0;
  #line;
  /** The position in which the player took this step over. Undo goes no further back in the last step. */
  #given;
  /** @type {"coach" | "player" | "won"} */
  #turn = "player";
  #steps;
  #afterwards;

  /** @param {Lesson} script @param {Offer[]} afterwards @param {() => Control | false} [extraControl] */
  constructor({ game, dealt, steps }, afterwards, extraControl = () => false) {
    const board = { ...dealt, faceDown: dealt.face_down };
    this.#line = this.#given = new Line(GAMES[game], "unlimited", board);
    this.#steps = steps;
    this.#afterwards = afterwards;
    /** @type {LocalTable} */
    this.local = new LocalTable(GAMES[game], {
      title: say("lesson.title", { game }),
      heading: say(`game.${game}`),
      play: (move) => this.#play(move),
      controls: () => [...this.#controls(), extraControl()],
    });
    this.local.element.classList.add("lesson");
    stopOfferingLesson(game);
    this.#beginStep();
  }

  get #step() {
    return this.#steps[this.#index];
  }

  #beginStep() {
    const { local } = this;
    const { first } = this.#step;
    const start = this.#line.board;
    this.#line = this.#given = first.reduce((line, move) => line.after(move), this.#line);
    const count = say("lesson.count", { step: this.#index + 1, steps: this.#steps.length });
    local.setSubtitle(inALine(say("lesson.heading"), count));
    if (!first.length || motionIsReduced()) return this.#handOver();

    this.#turn = "coach";
    const walk = new Walk(local.game, start, first, () =>
      walk.nextMove ? local.show(walk.board) : this.#handOver(),
    );
    local.show(start);
    local.speak([say("lesson.coach_plays")]);
    this.#markUndo(false);
    walk.run(Math.min(SLOWEST_MOVE_MS, LONGEST_STRETCH_MS / first.length), local.signal);
  }

  #handOver() {
    const { kind, move, cards } = this.#step;
    const { board } = this.#line;
    const collecting = move ? null : collectOrder(board);
    const marked = move ?? collecting?.[0] ?? UNDO;
    const faces = Object.fromEntries(Object.entries(cards).map(([key, card]) => [key, face(card)]));
    const collect = { id: "collect", text: label("do.collect"), run: () => this.#play(COLLECT) };
    this.#turn = "player";
    this.local.show(board, { playable: true, marked });
    this.#markUndo(marked === UNDO);
    this.local.speak(
      [say(move || collecting ? `lesson.${kind}` : "lesson.blocked", faces), this.#howTo()],
      [Boolean(collecting) && collect],
    );
  }

  /** How a move is made, the first time that one of its kind is asked for. */
  #howTo() {
    const { kind, move } = this.#step;
    const way = move === UNDO ? "undo" : { ace: "tap", draw: "draw" }[kind];
    const hasKeys = matchMedia("(hover: hover)").matches;
    return way && inALine(say(`lesson.how_${way}`), hasKeys && say(`lesson.key_${way}`));
  }

  /** @param {boolean} isMarked */
  #markUndo(isMarked) {
    this.local.element.classList.toggle("undo-marked", isMarked);
  }

  /** @param {Move} move */
  #play(move) {
    if (this.#turn !== "player") return;
    const wanted = this.#step.move;
    this.#line.check(move);
    if (wanted ? move !== wanted : move === UNDO && this.#line === this.#given)
      return this.local.tell(say("lesson.other_move"));
    this.#line = this.#line.after(move);
    if (isWon(this.#line.board)) return this.#win();
    if (!wanted) return this.#handOver();
    this.#index += 1;
    this.#beginStep();
  }

  #win() {
    this.#turn = "won";
    this.local.speak([say("lesson.won")], this.#afterwards);
    this.local.celebrate(this.#line.board);
  }

  /** @returns {(Control | false)[]} */
  #controls() {
    const isPlayers = this.#turn === "player";
    return [
      {
        id: "undo",
        text: label("do.undo"),
        key: "u",
        icon: TOOL_ICONS.undo,
        run: () => this.#play(UNDO),
        idle: !isPlayers || !this.#line.previous,
      },
      this.local.table.wasteControl(),
      isPlayers &&
        !this.#step.move && {
          id: "collect",
          text: label("do.collect"),
          key: "x",
          run: () => this.#play(COLLECT),
        },
    ];
  }
}
