// What a club's room adds to the lobby and to a tournament's view: whose event it is, and the teams.

import { h, person, redraw } from "../ui/dom.js";
import { link, NEW_TAB } from "../ui/navigation.js";
import { dateWithZone, timeOfDay } from "../ui/times.js";
import { say } from "../ui/words.js";
import { teamsTable, totalsIn } from "../widgets/teams.js";
import { clubPath } from "./routes.js";

/** @typedef {import("../client/client.js").Client} Client */

/** @param {Client} client @param {ClubState} club @param {ClubPanels} panels */
export function drawClub(client, club, { heading, teams }) {
  const { room, results, code } = client;
  const isEarly = !room.tournament && club.counts && client.now() < club.starts_at;
  const isDecided = room.tournament
    ? room.tournament.status === "over"
    : Boolean(results) || !club.counts;
  heading.hidden = false;
  redraw(heading, [club, isEarly, isDecided], () => {
    // Whoever follows a link before the result stays online in their seat.
    const where = isDecided ? {} : NEW_TAB;
    const name = code ? link(clubPath(club.club), person(club.name), where) : person(club.name);
    const counts = room.tournament ? "club.tournament_counts" : "club.room_counts";
    return [
      h(
        "div",
        {},
        h(
          "p",
          {},
          h("strong", {}, name),
          club.title && !room.tournament && " · ",
          !room.tournament && club.title && person(club.title),
        ),
        isEarly && h("p", {}, say("club.room_starts", { time: dateWithZone(club.starts_at) })),
        club.counts && !isDecided && h("p", { class: "muted small" }, say(counts)),
        !club.counts &&
          !room.tournament &&
          h("p", { class: "muted small" }, say("club.room_friendly")),
      ),
      isDecided &&
        code &&
        link(clubPath(club.club, "event", club.event), say("club.room_results"), {
          class: "button",
        }),
    ];
  });

  const totals = totalsIn(client);
  const count = client.teams?.best ?? 0;
  teams.hidden = !totals.length;
  redraw(teams, [totals, count], () =>
    totals.length
      ? [
          h("h2", {}, say("web.teams")),
          teamsTable(totals),
          h("p", { class: "muted small" }, say("web.team_best", { count })),
        ]
      : [],
  );
}

/** What a casual room waits for. Only those who are online are counted. @param {Client} client @param {ClubState} club */
export function awaitedInClub(client, { starts_at, counts }) {
  const present = client.room.players.filter((seat) => seat.online && !seat.bot && !seat.ghost);
  const count = { ready: present.filter((seat) => seat.ready).length, of: present.length };
  if (counts && client.now() < starts_at)
    return say("club.room_early", { ...count, time: timeOfDay(starts_at) });
  return present.length < 2 ? say("club.room_alone") : say("web.ready_count", count);
}
