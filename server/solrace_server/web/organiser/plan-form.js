// The organiser's form. As it is filled in, the server says how the event would go, or why it
// can't.

import { askServer } from "../client/connection.js";
import { Refusal } from "../rules/refusal.js";
import { playWithFriends } from "../setup/create-room.js";
import { defaultSettings, settingsFields } from "../setup/settings.js";
import { latestTime, lengthText } from "../tournament/words.js";
import { openDialog } from "../ui/dialogs.js";
import { debounced, h, panel, setText } from "../ui/dom.js";
import { alertLine, form, labelled, submitTo, toggle } from "../ui/fields.js";
import { framed, hero } from "../ui/frame.js";
import { setTitle } from "../ui/screens.js";
import { explain, inALine, say } from "../ui/words.js";
import { defaultPlan, input, laterGamesFields, planFields, withPlan } from "./plan-fields.js";

const MOST_PLAYERS = 512;
const USUAL_FIELD = 8;

/** @typedef {(fields: {settings: Settings, players: number}) => Promise<PlanEstimate>} Planner */

/**
 * @param {Settings} given @param {number} players how many are expected @param {Planner} planner
 * @param {string} action @param {(settings: Settings) => Promise<unknown>} onSubmit
 * @param {{more?: HTMLElement, shownStart?: number, inClub?: boolean}} options a further field, and those of `planFields`
 */
function planForm(given, players, planner, action, onSubmit, { more, shownStart, inClub }) {
  const { tournament: plan = defaultPlan(), ...room } = structuredClone(given);
  const [first, ...later] = plan.games;
  const settings = { ...room, ...first };
  const outlook = h("p", { role: "status" });
  const errorLine = alertLine();
  const soon = debounced(updateEstimate);
  let questions = 0;
  const keepsStart = () => plan.starts_at === given.tournament?.starts_at;

  /** @returns {Settings} */
  function wanted() {
    if (plan.starts_at && !keepsStart() && plan.starts_at * 1000 < Date.now()) {
      throw new Refusal("other", { message: say("web.start_in_past") });
    }
    return withPlan(settings, plan, later);
  }

  async function updateEstimate() {
    const turn = ++questions;
    /** @param {string} kind @param {string} text */
    const show = (kind, text) => {
      if (turn !== questions) return;
      outlook.className = kind;
      setText(outlook, text);
    };
    try {
      const planned = await planner({ settings: wanted(), players });
      const start = keepsStart() ? shownStart : (plan.starts_at ?? 0) * 1000;
      show("advice", outlookText(plan, start, [settings, ...later], planned));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      show("warning", explain(error));
    }
  }

  const expected = input({ type: "number", min: 2, max: MOST_PLAYERS, value: players }, (text) => {
    players = Math.max(0, Math.min(Math.round(Number(text)), MOST_PLAYERS));
  });
  const element = form(
    "stack plan",
    () => submitTo(errorLine, () => onSubmit(wanted())),
    ...planFields(plan, { shownStart, inClub }),
    more,
    h("h3", {}, say("web.tournament_games")),
    ...settingsFields(settings, inClub),
    laterGamesFields(later, soon),
    h(
      "div",
      { class: "outlook" },
      labelled(say("organiser.form_players"), expected),
      outlook,
      errorLine,
      h("button", { class: "primary" }, action),
    ),
  );
  element.addEventListener("input", soon);
  updateEstimate();
  return element;
}

/**
 * How long the event would take. It names the games too, since their fields may be out of sight.
 * @param {Plan} plan @param {number | undefined} start @param {{game: string}[]} games @param {PlanEstimate} outlook
 */
function outlookText({ manual }, start, games, { rounds, longest_ms, play_ms = 0 }) {
  const names = new Set(games.slice(0, rounds).map(({ game }) => say(`game.${game}`)));
  const longest = say("tournament.longest", { time: lengthText(play_ms) });
  const time = latestTime((start || Date.now()) + longest_ms);
  return inALine(
    [...names].join(", "),
    say("tournament.rounds", { count: rounds }),
    manual ? `${longest}, ${say("web.plus_breaks")}` : longest,
    !manual && say(start ? "tournament.ends_by" : "web.if_started_now", { time }),
  );
}

/** @returns {Page} */
export function newTournamentPage() {
  let plays = false;
  const fields = planForm(
    { ...defaultSettings(), boards: "casters" },
    USUAL_FIELD,
    (question) => askServer({ type: "plan", ...question }, "plan"),
    say("web.make_tournament"),
    (settings) => playWithFriends({ settings }, plays ? "" : "?watch"),
    {
      more: toggle(say("organiser.form_plays"), plays, (on) => {
        plays = on;
      }),
    },
  );
  setTitle(say("tournament.create"));
  const head = hero(say("tournament.create"), say("web.tournament_about"));
  return { element: framed("stack narrow", head, panel(say("web.the_plan"), fields)) };
}

/** Before the start it changes the plan; after the end it begins another. @param {RoomContext} page */
export function openPlan({ client }) {
  const { players, tournament } = client.room;
  const settings = structuredClone(client.room.settings);
  // The last tournament's start time is no use to the next.
  if (settings.tournament && tournament?.status === "over") settings.tournament.starts_at = null;
  /** @param {Settings} wanted */
  const save = async (wanted) => {
    await client.ask("configure", { settings: wanted });
    dialog.close();
  };
  const expected = players.length < 2 ? USUAL_FIELD : players.length;
  const fields = planForm(
    settings,
    expected,
    (question) => client.ask("plan", question),
    say("form.save"),
    save,
    { shownStart: tournament?.next_at, inClub: Boolean(client.room.club) },
  );
  const dialog = openDialog(say("tournament.title"), fields);
  dialog.classList.add("wide");
}
