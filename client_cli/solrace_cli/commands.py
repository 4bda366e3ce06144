"""The `solrace` command. Each subcommand imports what it needs late, so that all start quickly."""

import io
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from solrace_cli import operating
from solrace_cli import words as phrases
from solrace_cli.flags import Data, Json, Language, data_folder, flag, spoken
from solrace_protocol.errors import Code, Refusal, SolraceError
from solrace_protocol.links import LOCAL_SERVER, parse_link, parse_server
from solrace_protocol.rules.deals import deal as deal_cards
from solrace_protocol.rules.deals import parse_seed
from solrace_protocol.rules.games import GAMES, find_game
from solrace_protocol.settings import parse_settings

if TYPE_CHECKING:
    from solrace_cli.tui.plan import Plan

app = typer.Typer(
    help="Race your friends at solitaire, on the same deal. Start with: solrace play",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)

app.add_typer(operating.app)

Name = Annotated[str | None, flag("name", "Who you are. Each name is an identity of its own.")]
Server = Annotated[str | None, flag("server", "A running server to use.", metavar="URL")]
Password = Annotated[str | None, flag("password", "For a server that asks for one to make a room.")]
Ascii = Annotated[bool, flag("ascii", "Draw with ASCII only.")]
Deal = Annotated[
    str | None, flag("deal", "random, a deal number or a revealed seed.", show_default="winnable")
]
GameId = Annotated[str | None, typer.Argument(help="A game from `solrace games`.")]
Game = Annotated[str, typer.Argument(help="A game from `solrace games`.")]
Seed = Annotated[str, typer.Argument(help="A deal number or a revealed seed.")]
Race = Annotated[str, typer.Argument(help="A race's file, or its link.")]
Link = Annotated[str, typer.Argument(help="A link, or a room's code with --server.")]


@app.command()
def play(
    game: Annotated[
        str | None, typer.Argument(help="A game from `solrace games`, or a replay's link.")
    ] = None,
    deal: Deal = None,
    bots: Annotated[bool, flag("bots", "Race three bots, at once.")] = False,
    server: Server = None,
    password: Password = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    """Open the menu, or start a game at once: alone, or against bots or a replay's ghosts."""
    from solrace_cli.tui.plan import Alone, Menu, Outing, Plan, following

    goal: Menu | Outing = Menu()
    if game and "/" in game:
        goal = following(parse_link(game), watch=False)
    elif game or deal or bots:
        goal = Alone(_settings(game, deal), bots)
    server = server and parse_server(server)
    _open(Plan(goal, data_folder(data), server, name, lang, ascii, password, nearby=LOCAL_SERVER))


@app.command()
def host(
    game: GameId = None,
    deal: Deal = None,
    lan: Annotated[bool, flag("lan", "Let friends on the local network in.")] = False,
    port: Annotated[
        int | None,
        flag("port", "The port to serve on.", min=0, max=65535, show_default="a free one"),
    ] = None,
    tournament: Annotated[
        str | None,
        flag(
            "tournament", "Organise one: series, swiss, round-robin or knockout.", metavar="FORMAT"
        ),
    ] = None,
    server: Server = None,
    password: Password = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    """Serve, make a room, take a seat and show the invitation. With --server, make it there."""
    from solrace_cli.tui.plan import Host, Plan

    goal = Host(_settings(game, deal, tournament), lan, port)
    server = server and parse_server(server)
    _open(Plan(goal, data_folder(data), server, name, lang, ascii, password))


@app.command()
def join(
    link: Link,
    server: Server = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    """Take a seat in a room, or take yours back. With a replay's link, race its ghosts."""
    from solrace_cli.tui.plan import Plan, following

    goal = following(parse_link(link, server or LOCAL_SERVER), watch=False)
    _open(Plan(goal, data_folder(data), None, name, lang, ascii))


@app.command()
def watch(
    link: Link,
    server: Server = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    """Watch a room's races, by its link or its watch-only link."""
    from solrace_cli.tui.plan import Plan, following

    goal = following(parse_link(link, server or LOCAL_SERVER), watch=True)
    _open(Plan(goal, data_folder(data), None, name, lang, ascii))


@app.command()
def replay(
    race: Race, name: Name = None, lang: Language = None, ascii: Ascii = False, data: Data = None
) -> None:
    """Play a finished race back."""
    from solrace_cli.records import source_of
    from solrace_cli.tui.plan import Plan, Replay

    _open(Plan(Replay(source_of(race)), data_folder(data), None, name, lang, ascii))


@app.command()
def verify(race: Race, lang: Language = None) -> None:
    """Deal a finished race anew, replay its moves and check its ranking."""
    from solrace_cli.printing import print_record
    from solrace_cli.records import load, source_of

    print_record(spoken(), load(source_of(race)))


@app.command()
def roster(
    file: Annotated[Path, typer.Argument(help="A list of players: .xlsx, CSV or plain text.")],
    column: Annotated[
        str | None, flag("column", "Where the names are: a heading, a number, or two as in 1+2.")
    ] = None,
    as_json: Json = False,
    lang: Language = None,
) -> None:
    """Show how a tournament's roster is understood."""
    from solrace_cli.rosters import print_roster

    print_roster(spoken(), file, column, as_json=as_json)


@app.command()
def games(game: GameId = None, lang: Language = None) -> None:
    """List the games, or explain one."""
    from solrace_cli.printing import print_game, print_games

    if game is None:
        print_games(spoken(), GAMES.values())
    else:
        print_game(spoken(), find_game(game))


@app.command()
def deal(
    game: Game,
    seed: Seed,
    as_json: Json = False,
    lang: Language = None,
) -> None:
    """Show all the cards of a deal."""
    rules, seed = find_game(game), parse_seed(seed)
    if as_json:
        board = deal_cards(rules, seed)
        print(json.dumps({"columns": board.columns, "stock": board.stock}))
    else:
        from solrace_cli.printing import print_deal

        print_deal(spoken(), rules, seed)


@app.command()
def solve(
    game: Game,
    seed: Seed,
    seconds: Annotated[float, flag("seconds", "Give up after this long.", min=0)] = 60,
    positions: Annotated[
        int | None, flag("positions", "Give up after this many.", min=1, show_default="no limit")
    ] = None,
    build: Annotated[str | None, flag("build", "Override: suit, any or alternate.")] = None,
    groups: Annotated[str | None, flag("groups", "Override: true or false.")] = None,
    empty: Annotated[str | None, flag("empty", "Override: any, kings or none.")] = None,
    draw: Annotated[int | None, flag("draw", "Override, in Klondike: 1 or 3.")] = None,
    as_json: Json = False,
    lang: Language = None,
) -> None:
    """Find a winning line, or prove that there is none."""
    from solrace_cli.solving import print_outcome, solve_deal

    in_groups = {"true": True, "false": False}.get(groups or "", groups)
    rules = {"build": build, "groups": in_groups, "empty": empty, "draw": draw}
    variant = parse_settings({"game": game, "rules": rules}).variant
    outcome = solve_deal(spoken(), variant, parse_seed(seed), seconds, positions or sys.maxsize)
    if as_json:
        moves = list(map(str, outcome.moves))
        print(
            json.dumps({"result": outcome.verdict, "moves": moves, "positions": outcome.positions})
        )
    else:
        print_outcome(spoken(), outcome)


def _settings(game: str | None, deal: str | None, format: str | None = None) -> dict[str, Any]:
    given = {"game": game, "deal": deal, "tournament": format and {"format": format}}
    settings = {key: value for key, value in given.items() if value}
    parse_settings(settings)  # a typo is reported before the screen is taken over
    return settings


def _open(plan: "Plan") -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(Code.UNAVAILABLE, "no_terminal")
    from solrace_cli.tui.app import Solrace

    terminal = Solrace(plan)
    failure = terminal.run()
    if failure is not None:
        raise failure
    raise typer.Exit(terminal.return_code or 0)


def main() -> None:
    for stream in (sys.stdout, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name may not fit the terminal's encoding
    try:
        app()
    except SolraceError as error:
        sys.exit(f"solrace: {phrases.explain(spoken(), error)}")
