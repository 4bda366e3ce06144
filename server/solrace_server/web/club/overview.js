// A club's own page: what is next, its events and series, the leaders, and its calendar.

import { addressOf } from "../client/greeting.js";
import { h, person } from "../ui/dom.js";
import { link } from "../ui/navigation.js";
import { linkField } from "../ui/sharing.js";
import { inALine, say, sentences } from "../ui/words.js";
import { RecoveryOffer } from "../widgets/account-links.js";
import { eventList, isOn, nextEventCard } from "./events.js";
import { invitationField, joiningCard } from "./membership.js";
import { card, columns, control, controls, Pager } from "./parts.js";
import { clubPath, fetchClub, organises } from "./routes.js";
import { ClubScreen } from "./screen.js";
import { seriesCard } from "./series.js";
import { leadersTable, ownPlaceLine, teamsCard } from "./tables.js";
import { loadTools } from "./tools-loader.js";
import { moderates, unlistingCard } from "./unlisting.js";
import { seasonFacts, seasonName } from "./words.js";

/** @param {string} id */
export function overviewPage(id) {
  const screen = new ClubScreen(id, "overview");
  const pager = new Pager(() => screen.refresh());
  const recoveryOffer = new RecoveryOffer();
  /** @type {boolean | undefined} */
  let isModerator;

  async function fetchShown() {
    const club = await fetchClub(id);
    if (club.visibility !== "private") isModerator ??= await moderates();
    /** @type {ClubEvents} */
    const page = pager.skip
      ? await screen.call("GET", `/events?skip=${pager.skip}`)
      : { events: club.events, more: club.more_events };
    // An event's time may come with nothing else changed, and its button has to follow.
    return { club, page, due: club.events.map(isOn) };
  }

  return screen.show(fetchShown, ({ club, page }) => [
    club.hooks_off > 0 && hooksNotice(club),
    columns(
      [
        !club.role && joiningCard(screen, club),
        isBeginning(club) && firstSteps(screen, club),
        !(isBeginning(club) && !club.events.length) && nextEventCard(screen, club),
        club.leaders.length > 0 && seasonCard(club),
        page.events.length > 0 &&
          card(
            "club-events",
            say("club.events"),
            organises(club) && newEventButton(screen, club, ""),
            ...eventList(screen, club, page.events),
            controls(...pager.buttons(page.more)),
          ),
      ],
      [
        organises(club) && recoveryOffer.update(true),
        teamsCard(club.teams, say("club.points"), club.season.terms.team_best),
        club.series.length > 0 && seriesCard(screen, club),
        aboutCard(club),
        calendarCard(club),
        isModerator && club.visibility !== "private" && unlistingCard(club),
      ],
    ),
  ]);
}

/** The viewer organises a club that still lacks members or events. @param {ClubPage} club */
const isBeginning = (club) =>
  organises(club) && (club.members < 2 || !(club.events.length || club.series.length));

/** @param {ClubScreen} screen @param {ClubCard} club @param {string} kind */
const newEventButton = (screen, club, kind) =>
  control(say("club.new_event"), async () => (await loadTools()).openEventForm(screen, club), kind);

/** @param {ClubScreen} screen @param {ClubPage} club */
function firstSteps(screen, club) {
  const isAlone = club.members < 2;
  const openRoster = async () => (await loadTools()).openRoster(screen, club);
  const openLinks = async () => (await loadTools()).openUnusedLinks(screen, club);
  const people = [
    h("p", {}, say("club.first_members")),
    invitationField(club),
    controls(
      control(say("club.add_roster"), openRoster, isAlone ? "primary" : ""),
      !isAlone && control(say("club.links"), openLinks),
    ),
  ];
  const event = [
    h("p", {}, say("club.first_event")),
    controls(newEventButton(screen, club, isAlone ? "" : "primary")),
  ];
  const steps = club.events.length ? [people] : [people, event];
  const items = steps.map((step) => h("li", {}, h("div", { class: "stack" }, ...step)));
  return card("first-steps", say("club.first_steps"), null, h("ol", {}, ...items));
}

/** @param {ClubPage} club */
const hooksNotice = ({ club, hooks_off }) =>
  h(
    "p",
    { class: "announcement" },
    `${say("club.hooks_off", { count: hooks_off })} `,
    link(clubPath(club, "settings"), say("club.see_settings")),
  );

/** @param {ClubPage} club */
const seasonCard = ({ club, season, leaders, own }) =>
  card(
    "club-leaders",
    person(seasonName(season)),
    link(clubPath(club, "season", season.season), say("club.whole_table"), { "data-id": "table" }),
    h("p", { class: "muted small" }, seasonFacts(season)),
    own && ownPlaceLine(own, season),
    leadersTable(leaders, own),
  );

/** @param {ClubPage} club */
function aboutCard(club) {
  const names = club.organisers.flatMap(({ name }, n) => [n > 0 && ", ", person(name)]);
  return card(
    "club-people",
    say("club.about_title"),
    null,
    club.about && h("p", { class: "club-about" }, person(club.about)),
    h("p", { class: "muted" }, `${say("club.organisers")}: `, ...names),
    club.role &&
      controls(
        link(
          clubPath(club.club, "members"),
          organises(club) ? say("club.invite") : inALine(say("club.all_members"), club.members),
          { "data-id": "people" },
        ),
      ),
  );
}

/** @param {ClubPage} club */
function calendarCard({ calendar, visibility }) {
  const address = addressOf(calendar);
  const subscription = { href: address.replace(/^https?/, "webcal"), class: "button" };
  const about = sentences(
    say("club.calendar_about"),
    visibility === "private" && say("club.calendar_is_yours"),
  );
  return card(
    "club-calendar",
    say("club.calendar"),
    h("a", subscription, say("club.subscribe")),
    h("p", { class: "muted small" }, about),
    linkField(say("club.calendar_address"), address),
  );
}
