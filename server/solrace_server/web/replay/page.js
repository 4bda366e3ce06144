// A finished race, played again from its file.

import { fetchDocument } from "../client/documents.js";
import { openRaceReport } from "../moderation/outside-rooms.js";
import { boardAsDealt } from "../rules/board.js";
import { cardsIn, variantOf } from "../rules/games.js";
import { ranksLast } from "../rules/ranking.js";
import { Refusal } from "../rules/refusal.js";
import { playAlone } from "../setup/create-room.js";
import { openChoices } from "../ui/dialogs.js";
import { button, h, pause, setText } from "../ui/dom.js";
import { alertLine, labelled, submitTo } from "../ui/fields.js";
import { openHowToPlay } from "../ui/how-to-play.js";
import { withCoach } from "../ui/lazy.js";
import { messagePage, pageOrRefusal } from "../ui/message-page.js";
import { goTo } from "../ui/navigation.js";
import { openPreferences } from "../ui/preferences.js";
import { setTitle, showScreen } from "../ui/screens.js";
import { clockFace, dateAndTime } from "../ui/times.js";
import { Toasts } from "../ui/toasts.js";
import { isShortcut, Toolbar } from "../ui/toolbar.js";
import { explain, inALine, label, nameOf, practiceMark, say } from "../ui/words.js";
import { SpectatorScreen } from "../watch/screen.js";
import { leadChanges } from "../watch/ticker.js";
import { placed } from "../widgets/bars.js";
import { clockElement } from "../widgets/clock.js";
import { openGhostRace, openResults, openSharing } from "./dialogs.js";
import { checkMoves, readRecord } from "./file.js";
import { PlaybackControls } from "./playback.js";
import { Playhead } from "./playhead.js";
import { Recording } from "./recording.js";

const SOLVER = "solver";
const PLAYERS_IN_THE_TICKER = 16;
const ASK_SOLVER_EVERY_MS = 1000;
const SOLVER_TOAST_MS = 120_000;

/** @param {RaceRecord} record @returns {Promise<Dealt>} */
const fetchDeal = ({ game, seed }) => fetchDocument(`/deal/${game}/${seed}.json`);

/** @param {string} id */
export const replayPage = (id) =>
  pageOrRefusal(async () => {
    const record = await fetchDocument(`/race/${id}.json`, "no_such_race");
    return new Replay(record, await fetchDeal(record), id);
  });

/** It asks for a race's file, and then becomes its replay. @returns {Page} */
export function savedReplayPage() {
  /** @type {Replay | undefined} */
  let replay;
  const errorLine = alertLine();
  const input = h("input", { type: "file", onchange: () => submitTo(errorLine, open) });
  const field = labelled(say("web.which_file"), input);
  const element = h("div", {}, messagePage(say("web.open_file"), field, errorLine));

  setTitle(say("web.open_file"));

  async function open() {
    const [file] = input.files ?? [];
    if (!file) return;
    const record = await readRecord(file);
    const dealt = await fetchDeal(record);
    checkMoves(record, dealt);
    if (!element.isConnected) return; // the visitor went on while it was loading
    replay = new Replay(record, dealt);
    showScreen(element, replay.element);
  }

  return { element, close: () => replay?.close() };
}

class Replay {
  #clock = clockElement();
  #toasts = new Toasts();
  #lifetime = new AbortController();
  /** @type {Recording | undefined} */
  #solver;
  #showsSolver = false;
  #asksSolver = false;
  #dealt;
  #recordings;
  #timelines;
  #events;

  /** Without an `id`, this server may not know the race. @param {RaceRecord} record @param {Dealt} dealt @param {string} [id] */
  constructor(record, dealt, id) {
    const game = variantOf(record);
    this.record = record;
    this.id = id;
    this.game = game;
    this.#dealt = boardAsDealt(dealt, game.decks);
    const recordings = record.players.map(
      (recording, n) => new Recording(game, this.#dealt, recording, n < PLAYERS_IN_THE_TICKER),
    );
    this.#recordings = new Map(recordings.map((recording) => [recording.racer.player, recording]));
    this.#timelines = new Map(
      recordings.map((recording) => [recording.racer.player, recording.timeline]),
    );
    this.#events = [
      ...leadChanges(this.#timelines, record.players),
      ...recordings.flatMap(deadEndsOf),
      ...record.players.filter(ranksLast).map(exclusionOf),
    ];
    this.playhead = new Playhead(record.duration_ms);
    this.playhead.add(recordings);

    /** @type {PlaybackControls} */
    this.playback = new PlaybackControls(
      this.playhead,
      (jumped) => this.#draw(jumped),
      () => this.#stepped(),
    );
    this.toolbar = new Toolbar(() => [...this.screen.controls(), ...this.#controls()]);
    const facts = inALine(
      say("replay.title"),
      dateAndTime(record.began_at),
      record.rated && say("rules.rated"),
      practiceMark(record),
    );
    const raceIt = id
      ? button(say("replay.race_it"), () => openGhostRace(id), "primary")
      : button(label("replay.play_deal"), () => this.#playDeal(), "primary");
    /** @type {SpectatorScreen} */
    this.screen = new SpectatorScreen(game, () => this.#draw(), {
      hud: [h("h1", {}, say(`game.${game.id}`), h("small", {}, facts)), this.#clock, raceIt],
      below: [this.playback.element],
      rail: [this.toolbar.element],
    });
    this.screen.surface.append(this.#toasts.element);
    this.element = this.screen.element;
    this.element.classList.add("replay");
    setTitle(say("replay.title"), say(`game.${game.id}`));
    addEventListener("keydown", (event) => this.#takeKey(event), { signal: this.#lifetime.signal });
  }

  close() {
    this.playback.stop();
    this.#lifetime.abort();
  }

  #draw(jumped = false) {
    const { playhead } = this;
    /** @param {Recording} recording */
    const rowOf = (recording) => recording.rowAt(playhead.positionOf(recording.racer.player));
    const solver = this.#showsSolver ? this.#solver : undefined;
    this.screen.update({
      racers: placed([...this.#recordings.values()].map(rowOf), cardsIn(this.game)),
      watchedBoardOf: (player) =>
        (this.#recordings.get(player) ?? solver)?.watchedBoardAt(playhead.positionOf(player)),
      timelines: this.#timelines,
      events: this.#events.filter(({ ms }) => playhead.ms && ms <= playhead.ms),
      length: playhead.length,
      cursor: playhead.ms,
      guest: solver && { ...rowOf(solver), rank: 0, status: "", note: say("web.solver_pace") },
      jumped,
    });
    setText(this.#clock, `${clockFace(playhead.ms)} / ${clockFace(playhead.length)}`);
    this.playback.update();
    this.toolbar.update();
  }

  #stepped() {
    const { opened } = this.screen.boardArea;
    return opened.length
      ? opened
      : [...this.#recordings.keys(), ...(this.#showsSolver ? [SOLVER] : [])];
  }

  /** @returns {(import("../ui/toolbar.js").Control | false)[]} */
  #controls() {
    const { record, id } = this;
    return [
      Boolean(id ?? record.solution) && {
        id: SOLVER,
        text: say("replay.solver"),
        key: "v",
        icon: "M5 9h14v10H5zM12 9V5M10 5h4M9 13v2M15 13v2",
        pressed: this.#showsSolver,
        run: () => this.#toggleSolver(),
      },
      {
        id: "practise",
        text: say("replay.play_from_here"),
        key: "p",
        icon: "M6 3h12v18H6zM10 8l5 4-5 4z",
        run: () => this.#chooseBoardToPlay(),
      },
      id !== undefined && {
        id: "share",
        text: say("web.link_short"),
        run: () => openSharing(id, record.game),
      },
      {
        id: "results",
        text: say("web.results"),
        run: () => openResults(this.game, [...this.#recordings.values()]),
      },
      id !== undefined && {
        id: "report",
        text: say("web.report_race"),
        run: () => openRaceReport(id, record.players),
      },
      { id: "help", text: say("web.how_to_play"), key: "?", run: () => openHowToPlay(this.game) },
      { id: "preferences", text: say("preference.title"), run: () => openPreferences() },
      { id: "leave", text: say("web.front_page"), run: () => goTo("/") },
    ];
  }

  #playDeal() {
    const { game, rules, undo, seed } = this.record;
    playAlone({ settings: { game, rules, undo, deal: seed, countdown: 0 } }).catch((refusal) =>
      this.#toasts.tell(explain(refusal)),
    );
  }

  #chooseBoardToPlay() {
    const recordings = this.#stepped().flatMap(
      (player) => this.#recordings.get(player) ?? this.#solver ?? [],
    );
    this.playback.stop();
    this.#draw();
    if (recordings.length === 1) this.#playFromHere(recordings[0]);
    else
      openChoices(
        say("replay.whose_board"),
        recordings.map((recording) => [
          nameOf(recording.racer),
          () => this.#playFromHere(recording),
        ]),
      );
  }

  /** @param {Recording} recording */
  async #playFromHere({ racer, moves }) {
    const made = moves.slice(0, this.playhead.positionOf(racer.player)).map(([, move]) => move);
    const { openPractice } = await withCoach(import("../coach/practice.js"));
    if (!this.#lifetime.signal.aborted && !document.querySelector("dialog.whole"))
      openPractice(this.record, this.#dealt, made);
  }

  /** The solver's board goes beside the one that is open, or beside the winner's in a crowd. */
  async #toggleSolver() {
    this.#solver ??= await this.#askSolver();
    if (!this.#solver) return;
    const { boardArea } = this.screen;
    const racers = boardArea.opened.filter((player) => player !== SOLVER);
    const [beside] = racers.length || this.#recordings.size < 4 ? racers : this.#recordings.keys();
    this.#showsSolver = !this.#showsSolver;
    this.screen.showBoards(() =>
      boardArea.open(
        this.#showsSolver && beside ? [beside, SOLVER] : racers,
        boardArea.followsLeader,
      ),
    );
  }

  /** The solver's moves have no times, so they are spread evenly over the race. */
  async #askSolver() {
    if (this.#asksSolver) return undefined;
    this.#asksSolver = true;
    this.#toasts.tell(say("replay.solving"), SOLVER_TOAST_MS);
    try {
      const { result, moves } = await this.#solution();
      this.#toasts.tell(result === "won" ? "" : say(`replay.solver_${result}`));
      if (result !== "won") return undefined;
      const pace = this.playhead.length / moves.length;
      /** @type {[number, Move][]} */
      const timed = moves.map((move, n) => [Math.floor((n + 1) * pace), move]);
      const recorded = { player: SOLVER, name: say("replay.solver"), moves: timed };
      const recording = new Recording(this.game, this.#dealt, recorded, false);
      this.playhead.add([recording]);
      return recording;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#toasts.tell(explain(error));
    } finally {
      this.#asksSolver = false;
    }
  }

  /** @returns {Promise<{result: string, moves: Move[]}>} */
  async #solution() {
    if (this.record.solution) return { result: "won", moves: this.record.solution };
    while (!this.#lifetime.signal.aborted) {
      const found = await fetchDocument(`/race/${this.id}/solution.json`);
      if (found) return found;
      await pause(ASK_SOLVER_EVERY_MS);
    }
    return { result: "unknown", moves: [] };
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    if (!isShortcut(event)) return;
    if (this.playback.takeKey(event)) event.preventDefault();
    else if (event.key === "Escape") this.toolbar.run("wall");
    else this.toolbar.takeKey(event);
  }
}

/** @param {Recording} recording */
const deadEndsOf = ({ deadEnds, moves, racer: { player } }) =>
  [...deadEnds].map((position) => ({ ms: moves[position - 1][0], kind: "stuck", player }));

/** A file does not say when a player was put out, so the time of their last move is used. @param {RecordedPlayer} recording */
const exclusionOf = ({ player, moves, state = "" }) => ({
  ms: moves.at(-1)?.[0] ?? 0,
  kind: state,
  player,
});
