"""How fast each person in a race moved, and how often they chose as the solver does.

It is for a moderator to weigh, and proves nothing. Work is counted and never timed, so a race
always gives the same figures. docs/solver.md has the method, and what honest play looks like.
"""

from collections.abc import Hashable, Iterator, Sequence
from operator import itemgetter, sub
from statistics import median_low
from typing import NamedTuple

from solrace_protocol.messages.moderation import Evidence, RacerEvidence
from solrace_protocol.record import Record, Recording
from solrace_protocol.rules.advice import safe_move, way_to_progress
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.deals import deal, parse_seed
from solrace_protocol.rules.effects import effect_of
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.legality import legal_moves
from solrace_protocol.rules.line import Line
from solrace_protocol.rules.notation import Action, Move, parse_move
from solrace_server.solver.knowledge import known_board
from solrace_server.solver.lookahead import cheaper_or_draw

# The solver is asked about this many positions in a race. It searches `_SIGHT` from each.
SAMPLES_IN_A_RACE = 480
_SIGHT = 200
_MOST_SAMPLES = 80  # of one person
_FEWEST_SAMPLES = 20  # fewer would say nothing, so a large race compares only its leaders
# To find each sample, this many of the person's moves may be replayed and this many weighed.
_REPLAYED_FOR_A_SAMPLE = 250
_WEIGHED_FOR_A_SAMPLE = 8

_RUN = 10  # moves
_GOLDEN_RATIO = 0.6180339887


class _Turn(NamedTuple):
    line: Line  # before the move
    move: Move


class _Comparison(NamedTuple):
    is_match: bool
    chance: float


def evidence(record: Record) -> Evidence:
    """The record's moves must be legal, as those of a race that a server has filed are."""
    game = record.variant
    start = Line(game, record.undo, deal(game, parse_seed(record.seed)))
    people = [one for one in record.players if one.bot is None and not one.ghost]
    moved = [one for one in people if one.moves]
    samples = min(_MOST_SAMPLES, max(_FEWEST_SAMPLES, SAMPLES_IN_A_RACE // max(1, len(moved))))
    comparisons = {
        one.player: _comparisons(one, start, samples)
        for one in moved[: SAMPLES_IN_A_RACE // samples]
    }
    racers = [_summary(one, comparisons.get(one.player, [])) for one in people]
    return Evidence(record.id, record.game, racers)


def _summary(recording: Recording, comparisons: Sequence[_Comparison]) -> RacerEvidence:
    times: list[int] = list(map(itemgetter(0), recording.moves))
    return RacerEvidence(
        recording.player,
        recording.name,
        recording.best,
        moves=len(times),
        median_gap_ms=median_low(map(sub, times[1:], times)) if len(times) > 1 else None,
        fastest_ten_ms=min(map(sub, times[_RUN - 1 :], times), default=None),
        compared=len(comparisons),
        matched=sum(one.is_match for one in comparisons),
        by_chance=round(sum((one.chance for one in comparisons), 0.0), 1),
    )


def _comparisons(recording: Recording, start: Line, samples: int) -> list[_Comparison]:
    turns = _first_turns(recording.moves[: samples * _REPLAYED_FOR_A_SAMPLE], start)
    comparisons = []
    asked = 0
    for line, move in _spread(turns)[: samples * _WEIGHED_FOR_A_SAMPLE]:
        game, seen = line.game, known_board(line)
        if safe_move(game, seen):
            continue  # Anyone would send that card up, and a client may do it unasked.
        outcomes = dict(_outcomes(game, seen))
        if len(set(outcomes.values())) < 2:
            continue
        if planned := _plan(game, seen):
            wanted = outcomes[planned[0]]
            chance = list(outcomes.values()).count(wanted) / len(outcomes)
            comparisons.append(_Comparison(outcomes[move] == wanted, chance))
        if (asked := asked + 1) == samples:
            break
    return comparisons


def _plan(game: Game, seen: Board) -> tuple[Move, ...] | None:
    return cheaper_or_draw(game, seen, _SIGHT) or way_to_progress(game, seen, _SIGHT)


def _first_turns(moves: Sequence[tuple[int, str]], line: Line) -> list[_Turn]:
    """The first draw or card move from each board. Coming back to a board is no new evidence."""
    turns: dict[Board, _Turn] = {}
    for _, text in moves:
        move = parse_move(text)
        if move not in (Action.UNDO, Action.RESTART, Action.COLLECT):
            turns.setdefault(line.board, _Turn(line, move))
        line = line.after(move)
    return list(turns.values())


def _spread(turns: Sequence[_Turn]) -> list[_Turn]:
    """In an order of which every beginning is spread evenly over the game."""
    order = sorted(range(len(turns)), key=lambda index: index * _GOLDEN_RATIO % 1)
    return [turns[index] for index in order]


def _outcomes(game: Game, board: Board) -> Iterator[tuple[Move, Hashable]]:
    """Moves that differ only in which empty column they use have the same outcome."""
    for move in legal_moves(game, board):
        after, _ = effect_of(game, board, move)
        yield move, after.ignoring_column_order()
