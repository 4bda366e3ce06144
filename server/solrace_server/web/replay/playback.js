// Play, pause, single steps, speed and the slider.

import { h, icon, redraw } from "../ui/dom.js";
import { clockFace } from "../ui/times.js";
import { say } from "../ui/words.js";

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32, 64];
const COMFORTABLE_MS = 3 * 60_000; // the first speed plays a race in no more than this
const LONGEST_FRAME_MS = 250; // a hidden tab does not play on
const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  back: "M19 6l-9 6 9 6zM6 5v14",
  forward: "M5 6l9 6-9 6zM18 5v14",
};

export class PlaybackControls {
  playing = false;
  #playhead;
  #onMove;
  #stepped;
  #frame = 0;
  #toggle = h("button", { type: "button", class: "primary", onclick: () => this.toggle() });
  /** @type {HTMLInputElement} */
  #slider;
  #speed;

  /**
   * @param {import("./playhead.js").Playhead} playhead @param {(jumped: boolean) => void} onMove
   * @param {() => string[]} stepped the players whose moves a single step goes through
   */
  constructor(playhead, onMove, stepped) {
    this.#playhead = playhead;
    this.#onMove = onMove;
    this.#stepped = stepped;
    const first =
      SPEEDS.find((speed) => speed >= 1 && playhead.length / speed <= COMFORTABLE_MS) ?? 16;
    this.#speed = h(
      "select",
      { "aria-label": say("replay.speed") },
      ...SPEEDS.map((speed) =>
        h("option", { value: speed, selected: speed === first }, `${speed}×`),
      ),
    );
    this.#slider = h("input", {
      type: "range",
      max: playhead.length,
      value: 0,
      "aria-label": say("web.timeline"),
      oninput: () => this.#jump(Number(this.#slider.value)),
    });
    /** @param {"back" | "forward"} name @param {1 | -1} way */
    const stepper = (name, way) =>
      h(
        "button",
        { type: "button", "aria-label": say(`replay.${name}`), onclick: () => this.#step(way) },
        icon(ICONS[name]),
      );
    const buttons = [stepper("back", -1), this.#toggle, stepper("forward", 1)];
    this.element = h("div", { class: "playback" }, ...buttons, this.#slider, this.#speed);
  }

  update() {
    const action = this.playing ? "pause" : "play";
    this.#toggle.setAttribute("aria-label", say(`replay.${action}`));
    redraw(this.#toggle, action, () => [icon(ICONS[action])]);
    this.#slider.value = `${this.#playhead.ms}`;
    this.#slider.setAttribute("aria-valuetext", clockFace(this.#playhead.ms));
  }

  toggle() {
    if (this.playing) {
      this.stop();
    } else {
      if (this.#playhead.atEnd) this.#jump(0);
      this.playing = true;
      this.#playFrom(performance.now());
    }
    this.#onMove(false);
  }

  stop() {
    this.playing = false;
    cancelAnimationFrame(this.#frame);
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether it was one of its keys */
  takeKey({ key, shiftKey, target }) {
    const way = key === "ArrowLeft" ? -1 : key === "ArrowRight" ? 1 : 0;
    const playhead = this.#playhead;
    if (way && shiftKey) this.#jump(playhead.ms + (way * playhead.length) / 20);
    else if (way) this.#step(way);
    else if (key === "Home" || key === "End") this.#jump(key === "Home" ? 0 : playhead.length);
    else if (key === " " && !(target instanceof HTMLButtonElement)) this.toggle();
    else return false;
    return true;
  }

  /** @param {number} before */
  #playFrom(before) {
    this.#frame = requestAnimationFrame((now) => {
      const passed = Math.max(0, Math.min(now - before, LONGEST_FRAME_MS));
      const speed = Number(this.#speed.value);
      this.#playhead.seek(this.#playhead.ms + passed * speed);
      if (this.#playhead.atEnd) this.stop();
      else this.#playFrom(now);
      this.#onMove(speed > 8);
    });
  }

  /** @param {number} ms */
  #jump(ms) {
    this.#playhead.seek(ms);
    this.#onMove(true);
  }

  /** @param {1 | -1} way */
  #step(way) {
    this.stop();
    this.#playhead.step(way, this.#stepped());
    this.#onMove(false);
  }
}
