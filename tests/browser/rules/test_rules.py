"""The browser's rules say what Python's do, on generated games of every game and option."""

import hashlib
import itertools
import json
import random
from pathlib import Path

import msgspec
import pytest

from solrace_protocol.errors import IllegalMove
from solrace_protocol.rules.advice import best_move, no_useful_move, safe_move
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.collect import collect_order
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import GAMES, Build, Empty
from solrace_protocol.rules.legality import is_dead_end, legal_moves, sources
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Transfer, parse_move
from solrace_protocol.settings import parse_settings
from tests.support.browser import async_fixture
from tests.support.cards import endgame, random_move

REPLAY = (Path(__file__).parent / "replay.js").read_text().partition("\n")[2].rstrip(";\n")


def report(line, probes):
    def refusal(probe):
        try:
            line.check(parse_move(probe))
        except IllegalMove as illegal:
            return [illegal.reason, illegal.details]

    game, board = line.game, line.board
    best = [best_move(game, board, source) for source in sources(board)]
    safe = safe_move(game, board)
    return {
        "board": msgspec.structs.astuple(board),
        "legal": list(map(str, legal_moves(game, board))),
        "refusals": list(map(refusal, probes)),
        "best": [move and str(move) for move in best],
        "safe": safe and str(safe),
        "dead_end": is_dead_end(game, board),
        "no_useful_move": no_useful_move(game, board),
    }


def playout(settings, rng):
    """What the page is given, and what it should report. Like it, `seen` knows no hidden card."""
    game = settings.variant
    full = Line(game, settings.undo, deal(game, str(rng.randrange(1, 10**9))))
    dealt = {"columns": full.board.visible_columns(), "stock": game.stock}
    seen = Line(game, settings.undo, Board.as_seen(**dealt, decks=game.decks))
    steps, reports = [], []
    while len(steps) < 70 and (move := random_move(full, rng)):
        places = range(1, game.columns + 1)
        probes = [*"dura"] + [
            str(Transfer(rng.choice([*places, "w"]), rng.choice([*places, "f"]), cards))
            for cards in (1, 1, 1, 1, 2, 3)
        ]
        before, full = full, full.play(move)
        revealed = full.revealed if full.previous is before else ()
        steps.append({"probes": probes, "move": str(move), "revealed": revealed})
        reports.append(report(seen, probes))
        seen = seen.after(move, revealed)
    given = {"settings": msgspec.to_builtins(settings), "dealt": dealt, "steps": steps}
    return json.loads(json.dumps([given, reports]))


@async_fixture
async def page(site, visit):
    tab = await visit(site.url)
    await tab.shows("Choose a game")
    return tab.page


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
async def test_playouts(page, game):
    rng, boards = random.Random(game.id), 0
    draws = [{"draw": 1}, {"draw": 3}] if game.redeal else [{}]
    for build, groups, empty, draw in itertools.product(Build, (False, True), Empty, draws):
        rules = {"build": build, "groups": groups, "empty": empty, **draw}
        undo = rng.choice(list(UndoRule))
        given, expected = playout(
            parse_settings({"game": game.id, "rules": rules, "undo": undo}), rng
        )
        script = f"async text => JSON.stringify(await ({REPLAY})(JSON.parse(text)))"
        assert json.loads(await page.evaluate(script, json.dumps(given))) == expected
        boards += len(expected)
    assert boards > 500


async def test_auto_collect(page):
    rng = random.Random(2)
    boards = [endgame(rng) for _ in range(1500)]
    script = """async text => {
        const { collectOrder } = await importOwn("rules/collect.js");
        return JSON.parse(text).map(([columns, faceDown, stock, waste, foundations]) =>
            collectOrder({ columns, faceDown, stock, waste, foundations })?.length ?? null);
    }"""
    orders = map(collect_order, boards)
    expected = [None if order is None else len(order) for order in orders]
    given = json.dumps([msgspec.structs.astuple(board) for board in boards])
    assert await page.evaluate(script, given) == expected


async def test_sha256(page):
    texts = ["я" * length + "x" * (length % 2) for length in range(70)]
    script = 'async texts => texts.map((await importOwn("rules/commitment.js")).sha256)'
    assert await page.evaluate(script, texts) == [
        hashlib.sha256(t.encode()).hexdigest() for t in texts
    ]
