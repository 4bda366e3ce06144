"""The body of the lobby: the invitation or the results, the rules, and who is here."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from solrace_cli.client import Client
from solrace_cli.tui.lobby.club import about_event, why_not_yet
from solrace_cli.tui.lobby.invitation import invitation
from solrace_cli.tui.lobby.results import name_cell, own_result, results_page
from solrace_cli.tui.people.everyone import is_muted
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.layout import grid
from solrace_cli.tui.widgets.shortening import ShortNames
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.names import in_brackets, kind_of
from solrace_cli.wording.rules import room_rules
from solrace_protocol.messages.to_client import Seated
from solrace_protocol.text import printable

_BESIDE_A_NAME = 30  # the width that a player's wins and state take together
_AWAITED_NAMED = 3
_AWAITED_WIDTH = 48  # for the names of all those whom the race waits for


def between_races(
    ui: UiStyle, client: Client, width: int, *, alone: bool, embedded: bool
) -> RenderableType:
    parts: list[RenderableType] = []
    if results := client.results:
        parts += [*results_page(ui, client, results, width, embedded=embedded), ""]
    if (club := client.room.club) and (about := about_event(ui, client, club)):
        parts += [about, ""]
    if not (results or alone):
        parts += [invitation(ui, client, brief=club is not None), ""]
    parts += [Text(room_rules(ui.words, client.room.settings)), ""]
    if not alone or len(client.room.players) > 1:
        parts += [_players(ui, client, width), _spectators(ui, client)]
    return Group(*parts)


def lobby_notice(ui: UiStyle, client: Client) -> Text:
    """One's own result, which long standings may hide, or else whom the race waits for."""
    people = [seat for seat in client.room.players if not (seat.bot or seat.ghost or seat.absent)]
    if club := client.room.club:
        people = [seat for seat in people if seat.online]
    awaited = [seat.player for seat in people if not seat.ready]
    is_ready = any(seat.ready for seat in people if seat.player == client.player)
    if not is_ready and (result := own_result(ui, client)):
        return result
    ready = len(people) - len(awaited)
    if club and (reason := why_not_yet(ui, client, club, ready, len(people))):
        return Text(reason, colours.QUIET)
    if len(people) < 2:
        return Text()
    said = ui.say("web.ready_count", ready=ready, of=len(people))
    if is_ready and awaited:
        said += " " + waiting_for(ui, client, awaited, len(awaited))
    return Text(said, colours.QUIET)


def waiting_for(ui: UiStyle, client: Client, players: Sequence[str], count: int) -> str:
    """Name those who are waited for. There are `count` of them, and `players` are the first."""
    seated = {seat.player: seat.name for seat in client.room.players}
    named = [seated[player] for player in players if player in seated][:_AWAITED_NAMED]
    short = ShortNames(seated.values())
    names = ", ".join(short.fit(name, _AWAITED_WIDTH // len(named)) for name in named)
    if more := count - len(named):
        return ui.say("waits.players_more", names=names, count=more)
    return ui.say("waits.players", names=names)


def _players(ui: UiStyle, client: Client, width: int) -> Table:
    players = grid(ui, "column.player", "column.wins", "column.state")
    names = ShortNames(seat.name for seat in client.room.players)
    roles = {one.player: "club.role_organiser" for one in client.room.cohosts if client.room.club}
    roles[client.room.host or ""] = "lobby.host"
    for seat in client.room.players:
        role = ui.say(roles[seat.player]) if seat.player in roles else ""
        notes = in_brackets(kind_of(ui.words, seat), role, _muted(ui, client, seat.player))
        name = name_cell(client, names, seat, notes, width - _BESIDE_A_NAME)
        players.add_row(name, str(seat.wins), _readiness(ui, seat))
    return players


def _muted(ui: UiStyle, client: Client, player: str) -> str:
    return ui.say("tournament.muted") if is_muted(client.room, player) else ""


def _readiness(ui: UiStyle, seat: Seated) -> Text:
    if seat.absent:
        return Text(ui.say("state.absent"), colours.QUIET)
    if not seat.online:
        return Text(ui.say("state.offline"), colours.BAD)
    if seat.ready:
        return Text(f"✓ {ui.say('state.ready')}", f"bold {colours.GOOD}")
    return Text(ui.say("state.not_ready"), colours.QUIET)


def _spectators(ui: UiStyle, client: Client) -> Text:
    room = client.room
    names = [
        printable(one.name) + in_brackets(_muted(ui, client, one.player)) for one in room.spectators
    ]
    if room.watching > len(names):
        names.append(f"+{room.watching - len(names)}")
    casters = [printable(caster.name) for caster in room.casters]
    lists = {"lobby.watching": names, "term.casters": casters}
    said = (ui.say(key, names=", ".join(names)) for key, names in lists.items() if names)
    return Text("\n".join(said), colours.QUIET)
