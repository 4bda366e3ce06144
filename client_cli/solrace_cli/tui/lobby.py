"""What a room shows between races: the invitation, who is here, the results and the chat."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from solrace_cli.client import Client
from solrace_cli.tui import look as colours
from solrace_cli.tui.look import Look
from solrace_cli.words import bot_label, clock_face, command_name, room_rules
from solrace_protocol.errors import printable
from solrace_protocol.messages.to_client import Remark, Results, Seated, Standing
from solrace_protocol.rules.deals import commitment
from solrace_protocol.rules.games import find_game


def between_races(look: Look, client: Client, *, alone: bool) -> RenderableType:
    parts: list[RenderableType] = []
    if client.results:
        parts += [_results(look, client, client.results), _seed(look, client, client.results), ""]
        if client.late_moves > 0:
            parts.insert(
                -1, Text(look.say("results.late_moves", count=client.late_moves), colours.BAD)
            )
    elif not alone:
        parts += [invitation(look, client), ""]
    parts += [Text(room_rules(look.words, client.room.settings)), ""]
    if not alone or len(client.room.players) > 1:
        parts += [_players(look, client), _spectators(look, client)]
    return Group(*parts)


def invitation(look: Look, client: Client) -> Text:
    code = client.room.room
    command = "solrace" if client.reachable else command_name()
    lines = [
        Text(look.say("lobby.invite", code=f"{code[:3]} {code[3:]}"), "bold"),
        Text.assemble(
            (f"  {client.invitation}", f"bold {colours.ACCENT}"),
            f"  {look.say('lobby.in_browser')}",
        ),
        Text(f"  {command} join {client.invitation}"),
        Text(f"  {command} watch {client.invitation}", colours.QUIET),
    ]
    if not client.reachable:
        lines.append(Text(look.say("lobby.loopback"), colours.QUIET))
    return Text("\n").join(lines)


def remarks(client: Client, said: Iterable[Remark]) -> Text:
    def line(remark: Remark) -> Text:
        seated = any(seat.player == remark.player for seat in client.room.players)
        name = printable(remark.name) if seated else f"({printable(remark.name)})"
        style = colours.ACCENT if remark.player == client.player else colours.GOOD
        return Text.assemble((f"{name}: ", f"bold {style}"), printable(remark.text))

    return Text("\n").join(map(line, said))


def _players(look: Look, client: Client) -> Table:
    table = _grid(look, "column.player", "column.wins", "column.state")
    for seat in client.room.players:
        name = _name(look, client, seat)
        if seat.player == client.room.host:
            name.append(f" ({look.say('lobby.host')})", f"not bold {colours.QUIET}")
        table.add_row(name, str(seat.wins), _readiness(look, seat))
    return table


def _readiness(look: Look, seat: Seated) -> Text:
    if not seat.online:
        return Text(look.say("state.offline"), colours.BAD)
    if seat.ready:
        return Text(f"✓ {look.say('state.ready')}", f"bold {colours.GOOD}")
    return Text(look.say("state.not_ready"), colours.QUIET)


def _spectators(look: Look, client: Client) -> Text:
    room = client.room
    names = [printable(spectator.name) for spectator in room.spectators]
    if room.watching > len(names):
        names.append(f"+{room.watching - len(names)}")
    return Text(look.say("lobby.watching", names=", ".join(names)) if names else "", colours.QUIET)


def _results(look: Look, client: Client, results: Results) -> RenderableType:
    total = find_game(results.game).cards
    table = _grid(
        look, "column.rank", "column.player", "column.cards", "column.time", "column.moves"
    )
    for row in results.standings:
        table.add_row(
            f"{row.rank}" + " ★" * (row.rank == 1 and row.best > 0),
            _name(look, client, row),
            f"{row.best}/{total}",
            f"{clock_face(row.best_ms)}.{row.best_ms % 1000 // 100}" if row.best else "–",
            str(row.moves),
        )
    why = f"ended.{results.ended}"
    title = Text(look.say("results.title", race=results.race), f"bold {colours.ACCENT}")
    title.append(f" {look.say(why)}" if why in look.words else "", "not bold")
    return Group(title, table)


def _seed(look: Look, client: Client, results: Results) -> Text:
    seed = printable(results.seed)
    if client.commitment is None:
        return Text(look.say("results.deal", seed=seed), colours.QUIET)
    if client.commitment == commitment(results.game, results.seed):
        return Text(look.say("results.seed_matches", seed=seed), colours.QUIET)
    return Text(look.say("results.seed_differs", seed=seed), f"bold {colours.BAD}")


def _name(look: Look, client: Client, one: Seated | Standing) -> Text:
    name = Text(
        printable(one.name), f"bold {colours.ACCENT}" if one.player == client.player else ""
    )
    if one.bot:
        name.append(f" ({bot_label(look.words, one.bot)})", colours.QUIET)
    if isinstance(one, Standing) and one.hints:
        name.append(f" ({look.say('results.hints', count=one.hints)})", f"not bold {colours.QUIET}")
    return name


def _grid(look: Look, *headings: str) -> Table:
    return Table(
        *map(look.say, headings), box=None, header_style=colours.QUIET, padding=(0, 3, 0, 0)
    )
