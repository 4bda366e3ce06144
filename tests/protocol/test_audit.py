import json
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solrace_protocol.audit import verify
from solrace_protocol.errors import Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.record import read_record, write_record
from solrace_server.room import views
from tests.support.cards import WIN, moves_to
from tests.support.rooms import ANN, BOB, SEED, started_race


def recorded():
    driven = started_race(ANN, BOB)
    for person, moves in [(BOB, [*moves_to(3), "u"]), (ANN, WIN)]:
        for move in moves:
            driven.wait(10)
            driven.play(person, move)
    driven.race.solution = WIN
    driven.ask(BOB, ask.Done())
    return write_record(views.record(driven.room, driven.race))


FILE = recorded()


def changed(path, value):
    document = part = json.loads(FILE)
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value(part[path[-1]]) if callable(value) else value
    return json.dumps(document).encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_true_file_passes_however_an_editor_saved_it(encoding):
    record = read_record(json.dumps(json.loads(FILE), indent=2).encode(encoding))
    verify(record)
    assert write_record(record) == FILE


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (["seed"], SEED, "commitment"),
        (["commitment"], "0" * 64, "commitment"),
        (["seed"], "2", "Ann's move 1, 1-f, can't be played. "),
        (["seed"], "-", "not a deal"),
        (["game"], "spider", "spider"),
        (["undo"], "off", "Bob's move .*, u, .*Undo and restart are off"),
        (["duration_ms"], 10**9, "time limit"),
        (["duration_ms"], 20, "Ann's move 1, at"),
        (["players", 1, "moves", 2, 0], 0, "Bob's move 3, at 0 ms"),
        (["players", 1, "moves", 1, 1], "1-1", "Bob's move 2, 1-1"),
        (
            ["players", 0, "moves"],
            lambda moves: [*moves, [moves[-1][0], "u"]],
            "after they had won",
        ),
        (["players", 1, "best"], 4, "Bob's best score is given as 4, but the moves reach 3"),
        (["players", 1, "best_ms"], 1, "timed at 1 ms"),
        (["players", 1, "rank"], 1, "Bob's place is given as 1"),
        (["players"], lambda runs: runs[::-1], "Bob is listed too early"),
        (["players", 1, "player"], "ann", "twice"),
        (["players"], [], "players"),
        (["solution"], lambda moves: moves[:-1], "does not win"),
        (["solution", 4], "1" * 5000 + "-f", "solution's move 5"),
        (["version"], 2, "Upgrade"),
        (["format"], "other", "not a solrace race file"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_the_first_thing_that_is_wrong_is_named(path, value, named):
    with pytest.raises(Refusal, match=named) as refused:
        verify(read_record(changed(path, value)))
    assert refused.value.explain("ru") != str(refused.value)


def places_in(part, path=()):
    children = part.items() if isinstance(part, dict) else enumerate(part[:3])
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from places_in(child, (*path, key))


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(codec=None)),
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(st.text(), parts, max_size=3),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.sampled_from(list(places_in(json.loads(FILE)))), ANYTHING, st.integers())
def test_no_file_raises_anything_but_a_refusal(path, value, seed):
    rng, scratched = random.Random(seed), bytearray(FILE)
    scratched[rng.randrange(len(FILE))] = rng.randrange(256)
    for file in (changed(path, value), bytes(scratched)):
        with suppress(Refusal):
            verify(read_record(file))
    for file in (FILE[: rng.randrange(len(FILE))], b"[" * 100_000):
        with pytest.raises(Refusal):
            read_record(file)
