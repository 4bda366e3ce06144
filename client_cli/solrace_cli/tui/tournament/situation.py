"""Where the viewer stands in a tournament and what it waits for, as the server says, in words."""

from solrace_cli.client import Client
from solrace_cli.tui.lobby.overview import waiting_for
from solrace_cli.tui.tournament import phrases
from solrace_cli.tui.tournament.view import TournamentView
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.times import clock_face, local_time, zoned_time
from solrace_protocol.messages.tables import PlayerState, Status, TournamentState, WaitsFor
from solrace_protocol.messages.to_client import Phase

_LONGEST_COUNTDOWN_MS = 3_600_000  # anything further off is told by its date


def own_line(ui: UiStyle, client: Client) -> str:
    state, view = client.situation.state, TournamentView.of(client)
    rival = opponent_line(ui, client)
    if state is PlayerState.PAIRED and rival:
        return rival
    if state is PlayerState.WATCHING and client.is_organiser:
        return ""
    start = client.room.tournament.next_at if client.room.tournament else None
    if start and _is_far_off(client, start) and (early := f"you.{state}_early") in ui.words:
        return ui.say(early, time=zoned_time(start))
    return f"{phrases.for_format(ui, f'you.{state}', view.plan)} {rival}".strip()


def opponent_line(ui: UiStyle, client: Client) -> str:
    rival, state = client.situation.opponent, client.situation.opponent_state
    if rival is None:
        return ""
    key = f"opponent.{state}"
    is_settled = state is PlayerState.PAIRED and client.room.phase is Phase.COUNTDOWN
    if is_settled or key not in ui.words:
        key = "tournament.opponent"
    return ui.say(key, name=TournamentView.of(client).name(rival, phrases.NAME_WIDTH))


def awaited_line(ui: UiStyle, client: Client) -> str:
    state = client.room.tournament
    if state is None or not state.playing:
        return ""
    return waiting_for(ui, client, state.waiting_for, state.playing)


def next_line(ui: UiStyle, client: Client, state: TournamentState) -> str:
    room, say = client.room, ui.say
    about = {"round": state.round, "game": room.settings.game}
    signup = state.status is Status.SIGNUP
    match state.waits_for:
        case WaitsFor.PAUSE:
            return say("term.round_paused", **about)
        case WaitsFor.PLAYERS:
            return say("term.round_on", playing=state.playing, of=len(client.progress), **about)
        case WaitsFor.MISSED_START:
            return say("waits.missed_start")
        case WaitsFor.RETURNS:
            return say("term.round_lacks_players", **about)
    if room.looking:
        return say("notice.no_winnable_deal" if room.random_offered else "notice.looking")
    if (at := room.starts_at or state.next_at) is None:
        return say("waits.organiser_start" if signup else "term.round_waits", **about)
    if _is_far_off(client, at):
        return say("term.starts_on" if signup else "term.round_at", at=zoned_time(at), **about)
    left = clock_face(at - client.race_time() + 999)
    if signup:
        return say("term.starts_at", at=local_time(at, "%H:%M"), time=left)
    return say("term.round_in", time=left, **about)


def _is_far_off(client: Client, at: int) -> bool:
    return at - client.race_time() > _LONGEST_COUNTDOWN_MS
