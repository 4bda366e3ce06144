// A room between races: the last results, who is here and ready, the rules, the invitation, chat.

import { resultsBody, verdict, whyItEnded } from "../results/summary.js";
import { isPerson } from "../rules/games.js";
import { button, h, panel, redraw, setText } from "../ui/dom.js";
import { whenNeeded, withCoach, withWords } from "../ui/lazy.js";
import { moreButton, personLink } from "../ui/listing.js";
import { NEW_TAB } from "../ui/navigation.js";
import {
  inALine,
  kindOf,
  label,
  noticeLine,
  roomRules,
  roomTitle,
  say,
  sentences,
  usualScore,
} from "../ui/words.js";
import { Chat } from "../widgets/chat.js";
import { invitation } from "../widgets/invitation.js";
import { toolsTitle } from "../widgets/room-controls.js";
import { roomFrame } from "../widgets/room-frame.js";

const loadHostTools = () => withWords(import("../host/tools.js"), "moderation");
const loadNextBot = () => withCoach(import("../coach/next-bot.js"));

export class LobbyView {
  #title = h("h1");
  #subtitle = h("p");
  #actions = h("div", { class: "row launch" });
  #waiting = h("p", { class: "small" });
  #results = h("section", { class: "panel results" });
  #nextBot = h("div", { class: "panel row next-bot", hidden: true });
  #nextBotCode = whenNeeded(loadNextBot, () => this.page.update());
  #rules = h("div", { class: "stack" });
  #players = h("div", { class: "stack" });
  #invitation = h("div", { class: "stack" });
  #invite = panel(say("page.invite"), this.#invitation);
  #notice = h("p", { class: "server-notice", role: "status" });
  #changes = h("p", { class: "announcement" });

  /** @param {RoomContext} page */
  constructor(page) {
    this.page = page;
    this.client = page.client;
    this.chat = new Chat(page);
    const social = !page.alone;
    const panels = h(
      "div",
      { class: "quarters" },
      panel(say("web.players"), this.#players),
      social && this.#invite,
      panel(say("web.rules"), this.#rules),
      social && panel(label("do.chat"), this.chat.element),
    );
    const heading = h(
      "div",
      { class: "hero" },
      h("div", {}, this.#title, this.#subtitle),
      h("div", { class: "stack next" }, this.#actions, this.#waiting),
    );
    this.element = roomFrame(
      page,
      "stack",
      heading,
      this.#notice,
      page.clubPanels.heading,
      this.#changes,
      this.#nextBot,
      this.#results,
      page.lessonOffer.element,
      page.clubPanels.teams,
      page.recoveryOffer.element,
      panels,
    );
  }

  update() {
    const { client, page } = this;
    const { room, results, actsAsHost, me } = client;
    setText(
      this.#title,
      results ? verdict(results, client.player) : say(`game.${room.settings.game}`),
    );
    setText(this.#subtitle, results ? whyItEnded(results) : roomTitle(client.code));
    setText(this.#waiting, page.alone ? "" : this.#whatIsAwaited());
    setText(this.#changes, page.changes);
    setText(this.#notice, noticeLine(client.notice));
    this.#invite.classList.toggle("first", !results && !room.club);
    this.#results.hidden = !results;
    redraw(this.#results, [results?.race, client.filed], () =>
      results ? resultsBody(page, results) : [],
    );
    redraw(
      this.#actions,
      [me?.ready, actsAsHost, Boolean(results), room.players.length, client.access.retries],
      () => this.#buttons(),
    );
    const hadBots = Boolean(results?.standings.some((row) => row.bot));
    this.#nextBotCode(hadBots && client.online)?.drawNextBot(page, this.#nextBot);
    redraw(this.#rules, [room.settings, actsAsHost], () => this.#rulesBody());
    redraw(
      this.#players,
      [
        room.players,
        room.settings,
        room.host,
        room.spectators,
        room.watching,
        room.casters,
        room.muted,
        client.isOrganiser,
      ],
      () => this.#playersBody(),
    );
    redraw(this.#invitation, [client.origin, room.locked], () => [
      room.locked && h("p", { class: "warning" }, say("web.locked")),
      room.club && h("p", { class: "muted" }, say("web.members_link")),
      !page.alone && invitation(client),
    ]);
    this.chat.update();
  }

  #whatIsAwaited() {
    const { room, results } = this.client;
    const players = room.players.filter((seat) => isPerson(seat) && !seat.absent);
    const count = { ready: players.filter((seat) => seat.ready).length, of: players.length };
    const { game } = room.settings;
    return sentences(
      results && results.game !== game && say("web.next_game", { game }),
      this.page.awaitedInClub() ??
        (players.length < 2 ? say("web.waiting_for_friends") : say("web.ready_count", count)),
    );
  }

  #buttons() {
    const { page } = this;
    const { me, actsAsHost, results, room, access } = this.client;
    if (!this.client.code) return [];
    const start = () => page.send("start");
    const retry = access.retries && button(say("web.retry"), () => page.send("retry"));
    if (page.alone) return [button(label("do.again"), start, "primary"), retry];
    const hasRivals = room.players.some((seat) => seat !== me);
    const ready = me?.ready ? "do.not_ready" : results ? "do.rematch" : "web.ready";
    const first = me
      ? button(
          label(ready),
          () => page.send("ready", { ready: !me.ready }),
          me.ready ? "" : "primary",
        )
      : button(label("do.sit"), () => page.takeSeat(true), "primary");
    first.dataset.id = "ready";
    // The second half of a double click would take the first back.
    first.addEventListener(
      "click",
      (event) => event.detail > 1 && event.stopImmediatePropagation(),
      true,
    );
    return [
      first,
      actsAsHost && button(say(hasRivals ? "web.start_now" : "web.start_alone"), start),
      retry,
    ];
  }

  #rulesBody() {
    const { settings } = this.client.room;
    return [
      h("p", {}, roomRules(settings)),
      h(
        "div",
        { class: "row" },
        button(say("web.how_to_play"), () => this.page.openHowToPlay()),
        this.client.actsAsHost &&
          button(say("web.change_settings"), async () =>
            (await loadHostTools()).openSettings(this.page),
          ),
      ),
    ];
  }

  #playersBody() {
    const { page, client } = this;
    const { players, spectators, watching, casters = [] } = client.room;
    const names = [
      ...spectators.map(({ player, name }) =>
        casters.some((caster) => caster.player === player)
          ? `${name} (${say("wall.caster")})`
          : name,
      ),
      ...(watching > spectators.length ? [`+${watching - spectators.length}`] : []),
    ];
    return [
      h("ul", { class: "players" }, ...players.map((seat) => this.#playerRow(seat))),
      watching > 0 &&
        h("p", { class: "muted" }, say("lobby.watching", { names: names.join(", ") })),
      h(
        "div",
        { class: "row" },
        client.actsAsHost &&
          button(label("do.add_bot"), async () => (await loadHostTools()).openBots(page)),
        client.me && !page.alone && button(label("do.stand"), () => page.takeSeat(false), "link"),
        button(say("web.leave"), () => page.leave(), "link"),
        !page.alone && button(toolsTitle(client), () => page.openTools(), "link"),
      ),
    ];
  }

  /** @param {Seated} seat */
  #playerRow(seat) {
    const { player, ready, online, absent, wins } = seat;
    const { client } = this;
    const state = absent ? "absent" : !online ? "offline" : ready ? "ready" : "not_ready";
    const notes = [
      kindOf(seat),
      usualScore(client.room.settings, seat.bot),
      player === client.room.host && say("lobby.host"),
      client.room.muted?.some((one) => one.player === player) && say("tournament.muted"),
      wins > 0 && say("web.wins", { count: wins }),
    ];
    return h(
      "li",
      { class: player === client.player ? "me" : undefined },
      h("div", {}, h("strong", {}, personLink(seat, NEW_TAB)), h("small", {}, inALine(...notes))),
      client.actsAsHost &&
        player !== client.player &&
        moreButton(seat, () => this.page.openPerson(seat)),
      h("span", { class: `badge ${state}` }, say(`state.${state}`)),
    );
  }
}
