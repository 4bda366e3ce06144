// What can be done to one member: their team, their personal link, their role, and removing them.

import { tabPlayer } from "../client/storage.js";
import { openChoices, openForm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { labelled } from "../ui/fields.js";
import { say } from "../ui/words.js";
import { replaceLink } from "./roster.js";
import { organises } from "./routes.js";
import { askFirst } from "./screen.js";
import { teamNameInput } from "./team-form.js";

/** @typedef {import("./screen.js").ClubScreen} ClubScreen */
/** @typedef {import("../ui/dialogs.js").Choice} Choice */

/** @param {ClubScreen} screen @param {ClubCard} club @param {Member} member @param {string[]} teams */
export function openMember(screen, club, member, teams) {
  const { player, name, role, unclaimed, has_link } = member;
  const isViewer = player === tabPlayer()?.player;
  const isOwner = club.role === "owner";
  const route = `/members/${player}`;
  /** @param {ClubRole} role */
  const give = (role) => () => screen.change("PATCH", route, { role });
  /** @param {string} key @param {() => Promise<unknown>} action @returns {Choice} */
  const asking = (key, action) => [
    say(key),
    () => askFirst(say(key), say(`${key}_about`, { name }), action),
  ];

  /** @type {(Choice | false)[]} */
  const choices = [
    organises(club) && [say("club.choose_team"), () => openTeamChoice(screen, member, teams)],
    has_link && asking("club.new_link", () => replaceLink(screen, club, member)),
    isOwner &&
      role === "member" &&
      !unclaimed && [say("club.appoint"), () => screen.attempt(give("organiser"))],
    role === "organiser" && (isOwner || isViewer) && asking("club.dismiss", give("member")),
    isOwner && !isViewer && !unclaimed && asking("club.hand_over", give("owner")),
    !isViewer &&
      (isOwner || role === "member") &&
      asking("club.remove", () => screen.change("DELETE", route)),
  ];
  openChoices(
    name,
    choices.filter((choice) => choice !== false),
  );
}

/** @param {ClubScreen} screen @param {Member} member @param {string[]} teams */
function openTeamChoice(screen, { player, name, team }, teams) {
  const input = teamNameInput(team ?? "");
  const known = h(
    "datalist",
    { id: "known-teams" },
    ...teams.map((value) => h("option", { value })),
  );
  input.setAttribute("list", known.id);
  const save = () =>
    screen.change("POST", "/teams", { players: [player], team: input.value.trim() || null });
  openForm(name, say("form.save"), save, labelled(say("club.team_or_none"), input), known);
}
