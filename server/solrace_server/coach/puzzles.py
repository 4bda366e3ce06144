"""Gives a player a puzzle near their rating, and marks their answer."""

from functools import partial

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import coach as api
from solrace_protocol.rules.games import GAMES, HEADLINE_GAMES
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Move, parse_move
from solrace_server.coach.puzzle_maker import PuzzleMaker
from solrace_server.coach.raced_deals import RacedDeals
from solrace_server.coach.repository import PuzzleRepository
from solrace_server.store.stored_puzzles import Puzzle, Puzzler, PuzzleRating

_IN_STOCK = 10  # puzzles that a player has not seen. With fewer, more are made

# Ratings are Elo's, as if the player and the puzzle played each other. A new one moves faster.
_FIRST_STEP, _LEAST_STEP, _SETTLING_TRIES = 120, 24, 10


def rating_change(own: int, other: int, tried: int, *, won: bool) -> int:
    expected = 1 / (1 + 10 ** ((other - own) / 400))
    step = max(_LEAST_STEP, _FIRST_STEP * _SETTLING_TRIES / (_SETTLING_TRIES + tried))
    return round(step * (won - expected))


class Puzzles:
    def __init__(self, repo: PuzzleRepository, maker: PuzzleMaker, raced: RacedDeals) -> None:
        self._repo, self._maker, self._raced = repo, maker, raced

    async def next_for(self, player: str, game: str) -> api.NextPuzzle:
        """The same one until it is answered. One from their own games goes before a new one."""
        if game not in (names := [one.id for one in HEADLINE_GAMES]):
            raise Refusal(Code.BAD_MESSAGE, "no_puzzles_of", games=", ".join(names))
        puzzler = await self._repo.enrol(player)
        ratings, seen = await self._repo.ratings(game), set(puzzler.seen.get(game, ()))
        unseen = {id_: one.rating for id_, one in ratings.items() if id_ not in seen}
        self._maker.want(game, _IN_STOCK - len(unseen))
        self._maker.look_at_games_of(player)

        puzzle = puzzler.current.get(game) or await self._own_puzzle(player, puzzler, game)
        nearest = sorted(unseen, key=lambda one: abs(unseen[one] - puzzler.rating))
        for id_ in nearest[:_IN_STOCK]:
            if puzzle is None and (shared := await self._repo.shared(game, id_)):
                hand_out = partial(_hand_out, shared, set(ratings))
                puzzler = await self._repo.change(player, hand_out) or puzzler
                puzzle = puzzler.current.get(game)
        shown = _shown(puzzle, _rating_of(puzzle, ratings)) if puzzle else None
        return api.NextPuzzle(shown, _score(puzzler))

    async def answer(self, player: str, id_: str, move: Move) -> api.Solution:
        before = await self._repo.puzzler(player) or Puzzler()
        answerable = {one.id: one for one in [before.last, *_unanswered(before)] if one}
        if (puzzle := answerable.get(id_)) is None:
            raise Refusal(Code.NOT_FOUND, "no_such_puzzle")
        if puzzle.deal:
            await self._raced.check(puzzle.deal, player)
        wins, failures = _by_first_move(puzzle.wins), _by_first_move(puzzle.failures)
        if move not in wins | failures:
            Line(GAMES[puzzle.game], UndoRule.OFF, _shown(puzzle, 0).board).check(move)
            raise Refusal(Code.BAD_MESSAGE, "answer_is_one_card")
        solved, rating = move in wins, _rating_of(puzzle, await self._repo.ratings(puzzle.game))
        is_first = False  # only a puzzle's first answer counts

        def mark(puzzler: Puzzler) -> None:
            nonlocal is_first
            if is_first := any(one.id == id_ for one in _unanswered(puzzler)):
                puzzler.rating += rating_change(puzzler.rating, rating, puzzler.tried, won=solved)
                puzzler.tried, puzzler.solved = puzzler.tried + 1, puzzler.solved + solved
                puzzler.current = {g: one for g, one in puzzler.current.items() if one.id != id_}
                puzzler.own, puzzler.last = [one for one in puzzler.own if one.id != id_], puzzle

        def rate(own: PuzzleRating) -> None:
            own.rating += rating_change(own.rating, before.rating, own.tried, won=not solved)
            own.tried += 1

        after = await self._repo.change(player, mark) or before
        if is_first:
            await self._repo.rate(puzzle, rate)
        return api.Solution(
            solved=solved,
            keeps=list(map(str, wins)),
            line=wins.get(move) or min(wins.values(), key=len),
            failing=failures.get(move, []),
            change=after.rating - before.rating if is_first else 0,
            own=_score(after),
        )

    async def export(self, player: str) -> dict[str, object] | None:
        if puzzler := await self._repo.puzzler(player):
            waiting = [one.replay for one in puzzler.own]
            return {"score": _score(puzzler), "seen": puzzler.seen, "from_races": waiting}
        return None

    async def _own_puzzle(self, player: str, puzzler: Puzzler, game: str) -> Puzzle | None:
        for puzzle in puzzler.own:
            if puzzle.game == game and not await self._raced.refusal_for(puzzle.deal or "", player):
                return puzzle
        return None


def _hand_out(puzzle: Puzzle, in_stock: set[str], puzzler: Puzzler) -> None:
    if puzzler.current.setdefault(puzzle.game, puzzle) is puzzle:
        seen = [id_ for id_ in puzzler.seen.get(puzzle.game, ()) if id_ in in_stock]
        puzzler.seen[puzzle.game] = [*seen, puzzle.id]


def _unanswered(puzzler: Puzzler) -> list[Puzzle]:
    return [*puzzler.current.values(), *puzzler.own]


def _by_first_move(lines: list[str]) -> dict[Move, list[str]]:
    return {parse_move(line[0]): line for line in map(str.split, lines)}


def _rating_of(puzzle: Puzzle, ratings: dict[str, PuzzleRating]) -> int:
    return ratings[puzzle.id].rating if puzzle.id in ratings else puzzle.rating


def _score(puzzler: Puzzler) -> api.PuzzleScore:
    return api.PuzzleScore(puzzler.rating, puzzler.tried, puzzler.solved)


def _shown(puzzle: Puzzle, rating: int) -> api.Puzzle:
    return api.Puzzle(
        puzzle=puzzle.id,
        game=puzzle.game,
        columns=puzzle.columns,
        waste=puzzle.waste,
        foundations=puzzle.foundations,
        rating=rating,
        replay=puzzle.replay,
    )
