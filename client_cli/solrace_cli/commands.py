"""The `solrace` command. Each subcommand imports what it needs late, so that all start quickly."""

import io
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from platformdirs import user_data_path

from solrace_cli import words as phrases
from solrace_protocol.errors import Code, Refusal, SolraceError
from solrace_protocol.links import DEFAULT_PORT, LOCAL_SERVER, RoomLink, parse_server
from solrace_protocol.locales import LANGUAGES, Catalogue, catalogue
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

_language = phrases.system_language()  # of error messages, until a flag says otherwise


def flag(name: str, help: str, **more: Any) -> Any:
    """An option, and the SOLRACE_* variable that stands in for it."""
    variable = "SOLRACE_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=help, **more)


def _choose_language(language: str | None) -> str | None:
    global _language
    if language is not None and language not in LANGUAGES:
        raise typer.BadParameter(f"choose one of: {', '.join(LANGUAGES)}")
    _language = language or _language
    return language


Data = Annotated[Path | None, flag("data", "The data folder.", show_default="your user's")]
Name = Annotated[str | None, flag("name", "Who you are. Each name is an identity of its own.")]
Server = Annotated[str | None, flag("server", "A running server to use.", metavar="URL")]
Language = Annotated[
    str | None, flag("lang", "en or ru.", show_default="the locale's", callback=_choose_language)
]
Ascii = Annotated[bool, flag("ascii", "Draw with ASCII only.")]
Deal = Annotated[
    str | None, flag("deal", "random, a deal number or a revealed seed.", show_default="winnable")
]
GameId = Annotated[str | None, typer.Argument(help="A game from `solrace games`.")]
Game = Annotated[str, typer.Argument(help="A game from `solrace games`.")]
Seed = Annotated[str, typer.Argument(help="A deal number or a revealed seed.")]
Json = Annotated[bool, flag("json", "Print JSON.")]
Link = Annotated[str, typer.Argument(help="A room's link, or its code with --server.")]


@app.command()
def play(
    game: GameId = None,
    deal: Deal = None,
    bots: Annotated[bool, flag("bots", "Race three bots, at once.")] = False,
    server: Server = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    """Open the menu, or start a game at once: alone, or against bots."""
    from solrace_cli.tui.plan import Alone, Menu, Plan

    goal = Alone(_settings(game, deal), bots) if game or deal or bots else Menu()
    _open(Plan(goal, _folder(data), server and parse_server(server), name, lang, ascii))


@app.command()
def host(
    game: GameId = None,
    deal: Deal = None,
    lan: Annotated[bool, flag("lan", "Let friends on the local network in.")] = False,
    port: Annotated[
        int | None,
        flag("port", "The port to serve on.", min=0, max=65535, show_default="a free one"),
    ] = None,
    server: Server = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    """Serve, make a room, take a seat and show the invitation. With --server, make it there."""
    from solrace_cli.tui.plan import Host, Plan

    goal = Host(_settings(game, deal), lan, port)
    _open(Plan(goal, _folder(data), server and parse_server(server), name, lang, ascii))


@app.command()
def join(
    link: Link,
    server: Server = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    """Take a seat in a room, or take yours back."""
    from solrace_cli.tui.plan import Enter, Plan

    goal = Enter(RoomLink.parse(link, server or LOCAL_SERVER), watch=False)
    _open(Plan(goal, _folder(data), None, name, lang, ascii))


@app.command()
def watch(
    link: Link,
    server: Server = None,
    name: Name = None,
    lang: Language = None,
    ascii: Ascii = False,
    data: Data = None,
) -> None:
    """Watch a room's races."""
    from solrace_cli.tui.plan import Enter, Plan

    goal = Enter(RoomLink.parse(link, server or LOCAL_SERVER), watch=True)
    _open(Plan(goal, _folder(data), None, name, lang, ascii))


@app.command()
def games(game: GameId = None, lang: Language = None) -> None:
    """List the games, or explain one."""
    from solrace_cli.printing import print_game, print_games

    if game is None:
        print_games(_words(), GAMES.values())
    else:
        print_game(_words(), find_game(game))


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

        print_deal(_words(), rules, seed)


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
    outcome = solve_deal(_words(), variant, parse_seed(seed), seconds, positions or sys.maxsize)
    if as_json:
        moves = list(map(str, outcome.moves))
        print(
            json.dumps({"result": outcome.verdict, "moves": moves, "positions": outcome.positions})
        )
    else:
        print_outcome(_words(), outcome)


@app.command()
def serve(
    host: Annotated[
        str, flag("host", "Where to listen. 0.0.0.0 lets the network in.")
    ] = "127.0.0.1",
    port: Annotated[int, flag("port", "The port to serve on.", min=0, max=65535)] = DEFAULT_PORT,
    data: Data = None,
    redis: Annotated[
        str | None, flag("redis", "Keep rooms in this Redis, not in SQLite.", metavar="URL")
    ] = None,
    public_url: Annotated[
        str | None, flag("public-url", "The address in invitations, behind a proxy.", metavar="URL")
    ] = None,
    advertise: Annotated[
        str | None,
        flag("advertise", "This node's address for others. Not used yet.", metavar="URL"),
    ] = None,
    pool: Annotated[
        int, flag("pool", "Winnable deals of each kind to keep ready.", min=0, max=1000)
    ] = 5,
    unlimited: Annotated[bool, flag("unlimited", "Lift the rate limits, for tests.")] = False,
    open_browser: Annotated[
        bool, flag("open", "Open the front page, where there is a desktop.")
    ] = False,
    lang: Language = None,
) -> None:
    """Run a server, with the browser client."""
    from solrace_cli import serving
    from solrace_cli.printing import print_welcome

    config = serving.Config(
        host=host,
        port=port,
        data=_folder(data),
        redis=redis or None,
        public_url=parse_server(public_url) if public_url else None,
        pool=pool,
        unlimited=unlimited,
    )

    def on_ready(addresses: serving.Addresses) -> None:
        print_welcome(_words(), addresses.local, addresses.public or addresses.network)
        if open_browser:
            serving.open_on_desktop(addresses.local)

    serving.serve(config, on_ready)


def _words() -> Catalogue:
    return catalogue(_language)


def _folder(data: Path | None) -> Path:
    return data.expanduser() if data else user_data_path("solrace", appauthor=False)


def _settings(game: str | None, deal: str | None) -> dict[str, Any]:
    settings = {key: value for key, value in {"game": game, "deal": deal}.items() if value}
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
        sys.exit(f"solrace: {phrases.explain(_words(), error)}")
