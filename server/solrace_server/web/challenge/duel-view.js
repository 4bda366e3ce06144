// A live quick race's room before and after its race. It takes the lobby's place.

import { resultsBody, verdict } from "../results/summary.js";
import { confirmThen } from "../ui/dialogs.js";
import { button, h, panel, redraw, setText } from "../ui/dom.js";
import { goTo } from "../ui/navigation.js";
import { inALine, label, noticeLine, say, sentences } from "../ui/words.js";
import { Chat } from "../widgets/chat.js";
import { roomFrame } from "../widgets/room-frame.js";
import { anotherRace, nameOffer } from "./own-part.js";
import { ratedLine } from "./words.js";

export class DuelView {
  #title = h("h1");
  #subtitle = h("p");
  #actions = h("div", { class: "row launch" });
  #notice = h("p", { class: "server-notice", role: "status" });
  #results = h("section", { class: "panel results" });

  /** @param {RoomContext} page */
  constructor(page) {
    this.page = page;
    this.chat = new Chat(page);
    this.chatPanel = panel(label("do.chat"), this.chat.element, nameOffer());
    const heading = h(
      "div",
      { class: "hero" },
      h("div", { role: "status" }, this.#title, this.#subtitle),
      h("div", { class: "stack next" }, this.#actions),
    );
    this.element = roomFrame(
      page,
      "stack duel",
      heading,
      this.#notice,
      this.#results,
      this.chatPanel,
    );
  }

  /** What the table says of this race: a few words for its title, and more for the countdown. */
  aboutRace() {
    const { room, player } = this.page.client;
    const { rated } = room.settings;
    const rival = room.players.find((seat) => seat.player !== player);
    return {
      brief: inALine(say("quick.brief_live"), say(rated ? "rules.rated" : "quick.brief_unrated")),
      whole: sentences(rival && say("quick.live_against", { name: rival.name }), ratedLine(rated)),
    };
  }

  /** The race is run whether or not the player stays, so the countdown asks too. */
  leave() {
    const { client } = this.page;
    const go = () => {
      if (client.online) client.leave();
      goTo("/");
    };
    if (client.isBetweenRaces) go();
    else if (!client.online) confirmThen(say("web.leave_offline"), say("web.leave"), go);
    else if (client.ownBoard && !client.racing) go();
    else confirmThen(say("quick.ask_leave"), say("web.leave"), go);
  }

  update() {
    const { page } = this;
    const { room, results, filed, player, notice } = page.client;
    const { game, rated } = room.settings;
    const isMissing = Boolean(room.duel?.rival_missing);
    const [title, subtitle] = results
      ? [verdict(results, player), sentences(say("quick.was_live"), !rated && ratedLine(rated))]
      : isMissing
        ? [say("quick.rival_missing"), say("quick.rival_missing_about")]
        : [say("quick.rival_found"), sentences(say("quick.awaits_rival"), ratedLine(rated))];
    setText(this.#title, title);
    setText(this.#subtitle, subtitle);
    setText(this.#notice, noticeLine(notice));
    redraw(this.#actions, [Boolean(results), isMissing], () => [
      results ? anotherRace(game) : isMissing && anotherRace(game, say("quick.look_again")),
      !results && button(say("web.leave"), () => this.leave()),
    ]);
    this.#results.hidden = this.chatPanel.hidden = !results;
    redraw(this.#results, [results?.race, filed], () =>
      results ? resultsBody(page, results) : [],
    );
    this.chat.update();
  }
}
