"""Permute the cards that a viewer has not seen, and every byte sent to them stays the same."""

import asyncio
import random
from types import SimpleNamespace
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.codecs import JSON, MSGPACK
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import GAMES
from solrace_protocol.rules.line import Line
from solrace_protocol.rules.notation import parse_move
from solrace_protocol.settings import parse_settings
from solrace_server.limits import Limits
from solrace_server.metrics import Metrics
from solrace_server.room.events import Opened
from solrace_server.room.fold import open_room
from solrace_server.runtime.audience import Visitor
from solrace_server.runtime.commits import Journal
from solrace_server.runtime.runner import Runner
from solrace_server.stalls import StallMonitor
from solrace_server.store.contract import Log
from solrace_server.time_slicer import TimeSlicer
from tests.support.cards import permuted, random_move
from tests.support.clock import ManualClock
from tests.support.rooms import ANN, BOB, CAT, SEED, line_of


class Tape:
    """A link that records."""

    def __init__(self, codec):
        self.codec, self.frames = codec, []

    def send(self, frame):
        self.frames.append(frame)

    def send_all(self, frames):
        self.frames += frames


class Unstored:
    """Commits that end when the test says so."""

    def __init__(self):
        self.slicer = TimeSlicer()  # its timer belongs to one event loop

    def include(self, journal):
        pass


async def frames_heard(room_settings, board, scripts):
    clock = ManualClock()
    room = open_room("CCCCCC", Opened(clock.now(), *ANN, room_settings, "secret"), Limits())
    metrics = Metrics()
    services = SimpleNamespace(
        clock=clock, solvers=None, metrics=metrics, stalls=StallMonitor(metrics)
    )
    services.coach = SimpleNamespace(raced_deals=SimpleNamespace(mark=lambda *_: None))
    runner = Runner(room, Journal(Unstored(), room.code, Log([], 1), ""), services, lambda _: None)
    visitors = {
        p: Visitor(p, Tape(codec)) for p, codec in {ANN: JSON, BOB: MSGPACK, CAT: JSON}.items()
    }

    async def handle(person, request):
        runner.handle(visitors[person], request)
        clock.advance(100)
        if runner.journal.unstored:
            runner.journal.begin_write()
            runner.journal.end_write()
        await runner.journal.caught_up()

    with (
        mock.patch("solrace_server.room.race.deal", return_value=board),
        mock.patch("solrace_server.runtime.runner.fresh_seed", return_value=SEED),
    ):
        for person, request in [(ANN, ask.Join()), (BOB, ask.Join()), (CAT, ask.Watch())]:
            runner.admit(visitors[person])
            await handle(person, request)
        await handle(ANN, ask.Start())
    for person, moves in scripts.items():
        for watcher in visitors:
            await handle(watcher, ask.Follow([person.player]))
        for seq, move in enumerate(moves, 1):
            for probe in ("a", "7-1x3", "7-fx2", "w-1x2"):  # refusals must not tell either
                if probe != move and not line_of(room.race, person.player).allows(
                    parse_move(probe)
                ):
                    await handle(person, ask.Play(1, seq, probe))
            await handle(person, ask.Play(1, seq, move))
        for viewer in visitors:
            await handle(viewer, ask.Sync(person.player))
            await handle(viewer, ask.Watch() if viewer == CAT else ask.Join())
    await handle(ANN, ask.Cancel())
    return {person: visitor.channel.frames for person, visitor in visitors.items()}


def script(game, board, rng, length):
    """Random moves, and the places of the hidden cards that they leave unseen."""
    line, moves = Line(game, "unlimited", board), []
    stock, face_down = len(board.stock), board.face_down
    for _ in range(length):
        if move := random_move(line, rng):
            line = line.play(move)
            moves.append(str(move))
            stock, face_down = (
                min(stock, len(line.board.stock)),
                map(min, face_down, line.board.face_down),
            )
            face_down = tuple(face_down)
    unseen = {("stock", len(board.stock) - 1 - n) for n in range(stock)}
    return moves, unseen | {
        (column, n) for column, count in enumerate(face_down) for n in range(count)
    }


@settings(max_examples=30)
@given(
    st.sampled_from([game.id for game in GAMES.values() if game.stock] + ["klondike"] * 3),
    st.sampled_from(["everyone", "nobody"]),
    st.integers(1, 10**6),
)
def test_unseen_cards_never_change_a_viewers_bytes(game, boards, number):
    room_settings = parse_settings(
        {"game": game, "boards": boards, "countdown": 0, "deal": "random"}
    )
    rng, board = random.Random(number), deal(GAMES[game], str(number))
    (anns, unseen_by_ann), (bobs, unseen_by_bob) = (
        script(GAMES[game], board, rng, n) for n in (20, 6)
    )
    scripts = {ANN: anns, BOB: bobs}

    def heard(board):
        return asyncio.run(frames_heard(room_settings, board, scripts))

    original = heard(board)
    other = permuted(board, unseen_by_ann & unseen_by_bob)
    assert other != board
    assert heard(other) == original
    assert not any(SEED.encode() in frame for frames in original.values() for frame in frames)


def test_a_rivals_draws_do_not_change_a_racers_bytes_but_do_change_a_spectators():
    room_settings, board = (
        parse_settings({"countdown": 0, "deal": "random"}),
        deal(GAMES["sixty-thieves"], "1"),
    )
    scripts = {ANN: ["d"] * 10, BOB: ["d"]}
    other = permuted(board, {("stock", n) for n in range(1, 44)})
    first, second = (asyncio.run(frames_heard(room_settings, b, scripts)) for b in (board, other))
    assert [first[person] == second[person] for person in (ANN, BOB, CAT)] == [False, True, False]
