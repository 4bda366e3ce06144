"""The commands that print an answer and exit."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from solrace_cli.commands.flags import Game, Json, Language, OptionalGame, argument, flag, one_of
from solrace_cli.commands.language import answer_catalogue
from solrace_protocol.rules.games import GAMES, Build, Empty, find_game

Seed = Annotated[str, argument("SEED")]


def verify(
    file: Annotated[str, argument("FILE")],
    signed_by: Annotated[str | None, flag("signed-by", "URL")] = None,
    lang: Language = None,
) -> None:
    from solrace_cli.commands.printing import print_verified
    from solrace_cli.files.verifying import verified

    print_verified(answer_catalogue(lang), *verified(file, signed_by))


def roster(
    file: Annotated[Path, argument("FILE")],
    column: Annotated[str | None, flag("column", "COLUMN")] = None,
    encoding: Annotated[str | None, flag("encoding", "NAME")] = None,
    sheet: Annotated[str | None, flag("sheet", "SHEET")] = None,
    on: Annotated[list[str] | None, flag("on", "ROWS")] = None,
    off: Annotated[list[str] | None, flag("off", "ROWS")] = None,
    accept: Annotated[list[str] | None, flag("accept", "ROWS")] = None,
    rename: Annotated[list[str] | None, flag("rename", "ROW=NAME")] = None,
    as_json: Json = False,
    lang: Language = None,
) -> None:
    from solrace_cli.commands.rosters import parse_edits, print_roster

    edits = parse_edits(on or [], off or [], accept or [], rename or [])
    if not print_roster(
        answer_catalogue(lang), file, column, encoding, sheet, edits, as_json=as_json
    ):
        raise typer.Exit(1)


def games(game: OptionalGame = None, lang: Language = None) -> None:
    from solrace_cli.commands.printing import print_game, print_games

    if game is None:
        print_games(answer_catalogue(lang), GAMES.values())
    else:
        print_game(answer_catalogue(lang), find_game(game))


def deal(
    game: Game,
    seed: Seed,
    as_json: Json = False,
    lang: Language = None,
) -> None:
    from solrace_protocol.rules.deals import deal as deal_cards
    from solrace_protocol.rules.deals import parse_seed

    rules, seed = find_game(game), parse_seed(seed)
    if as_json:
        board = deal_cards(rules, seed)
        print(json.dumps({"columns": board.columns, "stock": board.stock}))
    else:
        from solrace_cli.commands.printing import print_deal

        print_deal(answer_catalogue(lang), rules, seed)


def solve(
    game: Game,
    seed: Seed,
    seconds: Annotated[float, flag("seconds", "N", min=0)] = 60,
    positions: Annotated[int | None, flag("positions", "N", min=1)] = None,
    build: Annotated[str | None, flag("build", **one_of(Build))] = None,
    groups: Annotated[str | None, flag("groups", **one_of(["true", "false"]))] = None,
    empty: Annotated[str | None, flag("empty", **one_of(Empty))] = None,
    draw: Annotated[int | None, flag("draw", "1|3")] = None,
    as_json: Json = False,
    lang: Language = None,
) -> None:
    from solrace_cli.commands.solving import print_outcome, solve_deal
    from solrace_protocol.rules.deals import parse_seed
    from solrace_protocol.settings import parse_settings

    in_groups = {"true": True, "false": False}.get(groups or "", groups)
    rules = {"build": build, "groups": in_groups, "empty": empty, "draw": draw}
    variant = parse_settings({"game": game, "rules": rules}).variant
    outcome = solve_deal(
        answer_catalogue(lang), variant, parse_seed(seed), seconds, positions or sys.maxsize
    )
    if as_json:
        moves = list(map(str, outcome.moves))
        print(
            json.dumps({"result": outcome.verdict, "moves": moves, "positions": outcome.positions})
        )
    else:
        print_outcome(answer_catalogue(lang), outcome)
