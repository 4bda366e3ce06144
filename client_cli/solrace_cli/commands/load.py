"""`solrace load`."""

import json
import math
from typing import Annotated

import typer

from solrace_cli.commands.flags import Json, Language, argument, bad_value, flag
from solrace_protocol import limits
from solrace_protocol.links import parse_server

LONGEST = 600  # seconds


def _a_number(value: float) -> float:
    """NaN is neither below nor above a range, so it would pass for being inside."""
    if math.isnan(value):
        raise bad_value("usage.give_a_number")
    return value


def load(
    url: Annotated[str, argument("URL")],
    seconds: Annotated[float, flag("seconds", "N", min=1, max=LONGEST, callback=_a_number)] = 10,
    rooms: Annotated[int, flag("rooms", "N", min=1, max=10000)] = 50,
    players: Annotated[int, flag("players", "N", min=1, max=limits.SEATS)] = 8,
    spectators: Annotated[int, flag("spectators", "N", min=0, max=limits.SPECTATORS)] = 0,
    follow: Annotated[int, flag("follow", "N", min=0, max=limits.FOLLOWED_BOARDS)] = 0,
    rate: Annotated[float, flag("rate", "N", min=0, max=100, callback=_a_number)] = 2,
    as_json: Json = False,
    lang: Language = None,
) -> None:
    from solrace_cli.load import process
    from solrace_cli.load.crowd import Load
    from solrace_cli.load.report import offer

    server, wanted = parse_server(url), Load(rooms, players, spectators, rate)
    process.allow_connections(wanted.connections)
    report = process.run(offer(server, wanted, seconds, follow))
    print(json.dumps(report.as_json()) if as_json else report)
    if not report.all_stored:
        raise typer.Exit(1)
