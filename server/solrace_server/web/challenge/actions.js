// What the buttons on a challenge's page do. All but the dialogs may reject with a `Refusal`.

import { ensurePlayer } from "../client/greeting.js";
import { enterRoom, playAlone } from "../setup/create-room.js";
import { openForm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { withCoach } from "../ui/lazy.js";
import { goTo } from "../ui/navigation.js";
import { say } from "../ui/words.js";
import { deadlineField } from "./deadline.js";

export class ChallengeActions {
  #feed;

  /** @param {import("./feed.js").ChallengeFeed} feed */
  constructor(feed) {
    this.#feed = feed;
  }

  /** Open the player's attempt. Its clock does not start yet. */
  async play() {
    await ensurePlayer();
    const { room } = await this.#feed.call("POST", "/attempt");
    if (!this.#feed.isClosed) enterRoom(room, this.#feed.challenge.challenge);
  }

  async again() {
    const { challenge } = await this.#feed.call("POST", "/again");
    if (!this.#feed.isClosed) goTo(`/challenge/${challenge}`);
  }

  async review() {
    const [review, { openReview }] = await Promise.all([
      this.#feed.call("GET", "/review"),
      withCoach(import("../coach/review.js")),
    ]);
    if (!this.#feed.isClosed) openReview(this.#feed.challenge.settings, review);
  }

  /** Play the deal of a closed challenge alone. */
  practise() {
    const { settings, seed } = this.#feed.challenge;
    const { game, rules, undo, time_limit } = settings;
    const deal = seed ?? undefined;
    return playAlone({ settings: { game, rules, undo, time_limit, deal, countdown: 0 } });
  }

  openExtending() {
    const feed = this.#feed;
    const deadline = deadlineField(
      say("challenge.extend_by"),
      () => feed.challenge.closes_at,
      feed.challenge.created_at,
    );
    const extend = () =>
      feed.call("PATCH", "", { closes_at: deadline.chosen() }).then(() => feed.refresh());
    openForm(say("challenge.extend"), say("form.save"), extend, deadline.element);
  }

  openClosing() {
    const feed = this.#feed;
    const close = () => feed.call("POST", "/close").then(() => feed.refresh());
    const warning = h("p", {}, say("challenge.close_about"));
    openForm(say("challenge.close_early"), say("challenge.close_yes"), close, warning);
  }
}
