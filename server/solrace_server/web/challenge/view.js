// A challenge of any kind: the viewer's part in it, its table, and what it is.

import { addressOf, greetServer, isPast } from "../client/greeting.js";
import { tabPlayer } from "../client/storage.js";
import { h, person, redraw, setText } from "../ui/dom.js";
import { link } from "../ui/navigation.js";
import { setTitle } from "../ui/screens.js";
import { explain, inALine, say } from "../ui/words.js";
import { RecoveryOffer } from "../widgets/account-links.js";
import { aboutBody, invitationBody } from "./about.js";
import { ChallengeActions } from "./actions.js";
import { ChallengeFeed, fetchChallenge } from "./feed.js";
import { histogramBody } from "./histogram.js";
import { ownPartBody } from "./own-part.js";
import { shareBody, shareText } from "./share.js";
import { standingsBody } from "./standings.js";
import { dayName, kindName, statusLine } from "./words.js";

const section = (/** @type {string} */ kind) => h("section", { class: `panel stack ${kind}` });

export class ChallengeView {
  #kind = h("small");
  #game = h("span");
  #subtitle = h("p");
  #trouble = h("p", { class: "warning", role: "status" });
  #invitation = section("invitation");
  #own = section("own-part");
  #share = section("share");
  #histogram = section("spread");
  #standings = section("challenge-table");
  #about = section("about");
  #recoveryOffer = new RecoveryOffer();
  heading = h(
    "div",
    { class: "hero challenge-heading" },
    h("div", {}, h("h1", {}, this.#kind, " ", this.#game), this.#subtitle),
  );
  /** The narrower column, to which a page may add. */
  side = h("div", { class: "stack" }, this.#about);
  body = h(
    "div",
    { class: "split challenge" },
    h(
      "div",
      { class: "stack" },
      this.#trouble,
      this.#invitation,
      this.#own,
      this.#recoveryOffer.element,
      this.#share,
      this.#histogram,
      this.#standings,
    ),
    this.side,
  );

  /** It rejects with a `Refusal`. @param {string} id */
  static async open(id) {
    return new ChallengeView(await fetchChallenge(id));
  }

  /** @param {Challenge} challenge */
  constructor(challenge) {
    this.feed = new ChallengeFeed(challenge, () => this.#update());
    this.actions = new ChallengeActions(this.feed);
    this.#update();
    // A greeting would make a player of someone who only looks. The page is of use without it.
    if (tabPlayer())
      greetServer().then(
        () => this.#update(),
        () => {},
      );
  }

  close() {
    this.feed.close();
  }

  #update() {
    const { feed, actions } = this;
    if (feed.isClosed) return;
    const { challenge, skip, trouble } = feed;
    const { kind, settings, day, own, closed, finished, standings, histogram, maker, club } =
      challenge;
    const viewer = tabPlayer();
    const isLate = closed || own?.refusal === "challenge_closed" || isPast(challenge.closes_at);
    const isMaker =
      kind === "challenge" && !club && Boolean(viewer) && maker?.player === viewer?.player;
    const address = addressOf(`/challenge/${challenge.challenge}`);
    const pasted = kind === "daily" && own?.stage === "finished" ? shareText(challenge) : "";

    const game = say(`game.${settings.game}`);
    setTitle(kindName(kind), game);
    redraw(this.#kind, club, () => [
      club && link(`/club/${club.club}`, person(club.name)),
      club && " · ",
      inALine(club?.title ? game : kindName(kind), day && dayName(day)),
    ]);
    setText(this.#game, club?.title || game);
    setText(this.#subtitle, statusLine(challenge, isLate));
    setText(this.#trouble, trouble ? say("challenge.stale", { why: explain(trouble) }) : "");
    this.#recoveryOffer.update(Boolean(own?.streak || own?.rating));

    // Others' results must not rebuild the buttons under the viewer's finger.
    const field = own?.stage === "finished" && [finished, kind === "quick" && standings];
    const state = [
      own,
      closed,
      isLate,
      challenge.opens_at,
      challenge.again,
      challenge.replay,
      challenge.seed,
    ];
    draw(this.#own, [state, field, maker, viewer?.name], () =>
      ownPartBody(challenge, actions, isLate),
    );
    draw(this.#invitation, [isMaker, isLate, address], () =>
      isMaker && !isLate ? invitationBody(address, actions) : [],
    );
    draw(this.#share, pasted, () => (pasted ? shareBody(pasted) : []));
    draw(this.#histogram, [histogram, own?.best], () =>
      kind === "daily" && finished ? histogramBody(histogram, own?.best ?? null) : [],
    );
    draw(this.#standings, [standings, skip, state, finished, challenge.playing], () =>
      standingsBody(feed),
    );
    draw(this.#about, [challenge.seed, challenge.unproven, challenge.invited, maker], () =>
      aboutBody(challenge),
    );
  }
}

/** Redraw a panel, and hide it if it is empty. @type {typeof redraw} */
function draw(panel, facts, build) {
  redraw(panel, facts, build);
  panel.toggleAttribute("hidden", !panel.hasChildNodes());
}
