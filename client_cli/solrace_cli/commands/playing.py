"""The commands that open the terminal screens."""

import gc
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from solrace_cli.commands.flags import (
    Data,
    Language,
    Name,
    OptionalGame,
    Race,
    Server,
    argument,
    data_folder,
    flag,
    one_of,
)
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import LOCAL_SERVER, parse_link, parse_server
from solrace_protocol.plan import Format

if TYPE_CHECKING:
    from solrace_cli.tui.destinations import Invocation

Password = Annotated[str | None, flag("password", "TEXT")]
Ascii = Annotated[bool, flag("ascii")]
Deal = Annotated[str | None, flag("deal", "DEAL")]


def play(
    game: OptionalGame = None,
    deal: Deal = None,
    bots: Annotated[bool, flag("bots")] = False,
    untimed: Annotated[bool, flag("untimed")] = False,
    server: Server = None,
    password: Password = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    from solrace_cli.tui.destinations import Alone, Destination, Invocation, Menu, destination_of

    destination: Menu | Destination = Menu()
    if game and "/" in game:
        destination = destination_of(parse_link(game), watch=False)
    elif game or deal or bots or untimed:
        destination = Alone(_settings(game, deal) | ({"untimed": True} if untimed else {}), bots)
    server = server and parse_server(server)
    _open(
        Invocation(
            destination, data_folder(data), server, name, lang, ascii, password, nearby=LOCAL_SERVER
        )
    )


def host(
    game: OptionalGame = None,
    deal: Deal = None,
    lan: Annotated[bool, flag("lan")] = False,
    port: Annotated[int | None, flag("port", "N", min=0, max=65535)] = None,
    tournament: Annotated[str | None, flag("tournament", **one_of(Format))] = None,
    server: Server = None,
    password: Password = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    from solrace_cli.tui.destinations import Host, Invocation

    destination = Host(_settings(game, deal, tournament), lan, port)
    server = server and parse_server(server)
    _open(Invocation(destination, data_folder(data), server, name, lang, ascii, password))


def open_link(
    context: typer.Context,
    link: Annotated[str, argument("LINK")],
    server: Server = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    """Both `join` and `watch`."""
    from solrace_cli.tui.destinations import Invocation, destination_of

    parsed = parse_link(link, server or LOCAL_SERVER)
    destination = destination_of(parsed, watch=context.info_name == "watch")
    try:
        _open(Invocation(destination, data_folder(data), None, name, lang, ascii))
    except Refusal as refusal:
        if refusal.reason != "unreachable" or server or "/" in link:
            raise
        raise Refusal(refusal.code, "code_needs_server") from None


def replay(
    race: Race, name: Name = None, lang: Language = None, ascii: Ascii = False, data: Data = None
) -> None:
    from solrace_cli.files.records import source_of
    from solrace_cli.tui.destinations import Invocation, Replay

    _open(Invocation(Replay(source_of(race)), data_folder(data), None, name, lang, ascii))


def _settings(game: str | None, deal: str | None, format: str | None = None) -> dict[str, Any]:
    from solrace_protocol.settings import parse_settings

    given = {"game": game, "deal": deal, "tournament": format and {"format": format}}
    settings = {key: value for key, value in given.items() if value}
    parse_settings(settings)  # a typo is reported before the screen is taken over
    return settings


def _open(invocation: "Invocation") -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(Code.UNAVAILABLE, "no_terminal")
    from solrace_cli.tui.app import Solrace

    gc.freeze()  # or each full collection would walk through all that was just imported
    terminal = Solrace(invocation)
    failure = terminal.run()
    if failure is not None:
        raise failure
    raise typer.Exit(terminal.return_code or 0)
