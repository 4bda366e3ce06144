// The front page's clubs: the viewer's own with their next events, and the schedule of listed events.

import { api } from "../client/api.js";
import { Feed } from "../client/feed.js";
import { tabPlayer } from "../client/storage.js";
import { button, h, panel, person, redraw } from "../ui/dom.js";
import { link } from "../ui/navigation.js";
import { dateWithZone } from "../ui/times.js";
import { inALine, say } from "../ui/words.js";

const REFRESH_EVERY_MS = 60_000;
const EVENTS_AT_FIRST = 4;

export class ClubsAndSchedule {
  #clubs = h("ul", { class: "listed" });
  #events = h("div");
  own = panel(say("home.your_clubs"), this.#clubs);
  schedule = panel(say("home.schedule"), this.#events);
  #isUnfolded = false;
  #feed = new Feed(
    { own: [], scheduled: [] },
    fetchClubsAndSchedule,
    () => REFRESH_EVERY_MS,
    () => this.#draw(),
  );

  constructor() {
    this.own.classList.add("own-clubs");
    this.schedule.classList.add("schedule");
    this.#draw();
    this.#feed.refresh();
  }

  close() {
    this.#feed.close();
  }

  #draw() {
    const { own, scheduled } = this.#feed.value;
    const shown = this.#isUnfolded ? scheduled : scheduled.slice(0, EVENTS_AT_FIRST);
    const count = scheduled.length - shown.length;
    const unfold = () => {
      this.#isUnfolded = true;
      this.#draw();
    };
    this.own.hidden = !own.length;
    this.schedule.hidden = !scheduled.length;
    redraw(this.#clubs, own, () => own.map(ownClubRow));
    redraw(this.#events, [shown, count], () => [
      h("ul", { class: "listed" }, ...shown.map(scheduledRow)),
      count > 0 && button(say("home.more", { count }), unfold, "link"),
    ]);
  }
}

/** @returns {Promise<{own: OwnClub[], scheduled: Scheduled[]}>} */
async function fetchClubsAndSchedule() {
  const [clubs, scheduled] = await Promise.all([
    tabPlayer() && api("GET", "/api/clubs"),
    api("GET", "/api/schedule"),
  ]);
  return { own: clubs?.own ?? [], scheduled };
}

/** @param {{title: string, settings: Settings}} event */
const titleOf = ({ title, settings }) => title || say(`game.${settings.game}`);

/** @param {OwnClub} club */
export function ownClubRow({ club, name, next }) {
  const isOn =
    next?.stage === "under_way" || (next?.stage === "upcoming" && next.starts_at <= Date.now());
  const about = next
    ? inALine(titleOf(next), isOn ? say("home.on_now") : dateWithZone(next.starts_at))
    : say("home.nothing_planned");
  return h(
    "li",
    {},
    h("div", {}, link(`/club/${club}`, person(name), { "data-id": club }), h("small", {}, about)),
    isOn && next?.path && link(next.path, say("home.do_play"), { "data-id": next.path }),
  );
}

/** @param {Scheduled} event */
function scheduledRow(event) {
  const { starts_at, path, calendar, club_name } = event;
  const kind = event.kind === "tournament" && say("tournament.title");
  return h(
    "li",
    {},
    h(
      "div",
      {},
      link(path, person(titleOf(event)), { "data-id": path }),
      h("small", {}, dateWithZone(starts_at)),
      h("small", {}, inALine(kind, club_name)),
    ),
    h("a", { href: calendar, download: true, class: "small" }, say("web.add_to_calendar")),
  );
}
