"""Puzzles: one move answers, and then the coach shows how it fails or how the game is won."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from rich.text import Text

from solrace_cli.client.api import Api, segment
from solrace_cli.tui.coach.local_table import STRONG, LocalTable
from solrace_cli.tui.coach.stepper import Stepper
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control
from solrace_cli.tui.widgets.style import UiStyle
from solrace_protocol.errors import Refusal
from solrace_protocol.messages.coach import (
    Answer,
    AskPuzzle,
    NextPuzzle,
    Puzzle,
    PuzzleScore,
    Solution,
)
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import GAMES
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Move

_MAKING_SECONDS = 2.0  # between questions, while a puzzle is being made


class _Answered(NamedTuple):
    solved: bool
    change: int
    keeps: list[Move]
    win: Stepper
    failing: Stepper


class PuzzleScreen(LocalTable):
    def __init__(self, ui: UiStyle, api: Api, game_id: str) -> None:
        super().__init__(ui, GAMES[game_id])
        self._api = api
        self._puzzle: Puzzle | None = None
        self._own: PuzzleScore | None = None
        self._answered: _Answered | None = None
        self._stepper: Stepper | None = None  # the line on the table, once there is an answer
        self._refusal: Refusal | None = None  # the server's, to the latest request

    def on_mount(self) -> None:
        self._next()

    @property
    def board(self) -> Board | None:
        if self._stepper:
            return self._stepper.line.board
        return self._puzzle.board if self._puzzle else None

    @property
    def is_playable(self) -> bool:
        return self._puzzle is not None and self._stepper is None

    @property
    def marked(self) -> Move | None:
        return self._stepper.next_move if self._stepper else None

    @property
    def _shows_failure(self) -> bool:
        return self._answered is not None and self._stepper is self._answered.failing

    def play(self, move: Move) -> None:
        assert self._puzzle is not None
        self._stepper = Stepper(Line(self.game, UndoRule.OFF, self._puzzle.board), [str(move)])
        self._request(partial(self._answer, self._puzzle, self._stepper.line, move))

    def own_controls(self) -> list[Control]:
        if self._answered is None:
            return [Control("n", "term.try_again", self._next)] * (self._refusal is not None)
        stepping = [
            Control("left", "term.back", partial(self._step, -1)),
            Control("right", "term.forward", partial(self._step, 1)),
        ]
        if self._shows_failure:
            return [
                Control("enter", "puzzle.show_win", self._show_win),
                Control("n", "puzzle.next", self._next),
                *stepping,
            ]
        failure = Control("s", "term.my_answer", self._show_failure, hinted=False)
        return [
            Control("enter", "puzzle.next", self._next),
            Control("n", "puzzle.next", self._next, hinted=False),
            *stepping,
            *[failure] * (not self._answered.solved),
        ]

    def _step(self, moves: int) -> None:
        assert self._stepper is not None
        self.stop_showing()
        self._stepper.step(moves)

    def _show_win(self) -> None:
        assert self._answered is not None
        self.stop_showing()
        self._stepper = self._answered.win
        self._stepper.go_to(0)

    def _show_failure(self) -> None:
        assert self._answered is not None
        self._stepper = self._answered.failing
        self._stepper.go_to(0)
        self.show_moves(self._stepper)

    # The server.

    def _next(self) -> None:
        self.stop_showing()
        self._puzzle = self._answered = self._stepper = None
        self._request(self._fetch)

    def _request(self, request: Callable[[], Awaitable[None]]) -> None:
        async def attempt() -> None:
            try:
                await request()
            except Refusal as refusal:
                self._refusal, self._stepper = refusal, None
            self.draw_soon()

        self._refusal = None
        self.run_worker(attempt(), exclusive=True)

    async def _fetch(self) -> None:
        question = AskPuzzle(self.game.id)
        while True:
            given = await self._api.call("POST", "/api/puzzles/next", NextPuzzle, question)
            self._puzzle, self._own = given.puzzle, given.own
            if given.puzzle:
                return
            self.draw_soon()
            await asyncio.sleep(_MAKING_SECONDS)

    async def _answer(self, puzzle: Puzzle, start: Line, move: Move) -> None:
        path = f"/api/puzzles/{segment(puzzle.puzzle)}/answer"
        solution = await self._api.call("POST", path, Solution, Answer(str(move)))
        keeps = [Stepper(start, [kept]).moves[0] for kept in solution.keeps]
        win, failing = Stepper(start, solution.line), Stepper(start, solution.failing)
        self._answered = _Answered(solution.solved, solution.change, keeps, win, failing)
        self._own = solution.own
        if solution.solved:
            self._show_win()
            win.step(1)
        else:
            self._show_failure()

    # Drawing.

    def headline(self) -> tuple[Text, Text]:
        say, puzzle, board = self.ui.say, self._puzzle, self.board
        left = Text.assemble(
            (say(f"game.{self.game.id}"), "bold"), (f" · {say('puzzle.title')}", colours.RIVAL)
        )
        if not (puzzle and board):
            return left, Text()
        rating = say("puzzle.rating", rating=puzzle.rating)
        return left, Text(f"{board.score}/{self.game.cards}  {rating}")

    def under_table(self) -> Text:
        """The whole waste, of which the table has room for only a few cards."""
        ui, puzzle, board = self.ui, self._puzzle, self.board
        if not (puzzle and board and puzzle.waste):
            return Text()
        # Dots stand for the cards that have gone, so that the table stays where it is.
        cards = [
            Text(ui.face(card), f"bold {ui.ink(card)} on {colours.PAPER}")
            if depth < len(board.waste)
            else Text("·" * len(ui.face(card)), colours.FAINT)
            for depth, card in enumerate(puzzle.waste)
        ]
        label = Text(ui.say("term.whole_waste"), colours.QUIET)
        return Text(" ").join([label, *cards])

    def caption(self) -> Text:
        say, puzzle, answered = self.ui.say, self._puzzle, self._answered
        if self._refusal:
            return Text(self.ui.explain(self._refusal), colours.BAD)
        if puzzle is None:
            return Text(say("puzzle.making" if self._own else "term.loading"), colours.QUIET)
        if answered:
            return Text("\n").join(self._about_answer(puzzle, answered))
        if self._stepper:
            return Text(say("practice.thinking"), colours.QUIET)
        note = say("puzzle.from_own_game") + ". " if puzzle.replay else ""
        return Text.assemble(
            (say("puzzle.task"), STRONG), "\n", (note + say("term.one_move"), colours.QUIET)
        )

    def _about_answer(self, puzzle: Puzzle, answered: _Answered) -> list[Text]:
        say, describe = self.ui.say, partial(self.describe, puzzle.board)
        if self._shows_failure:
            cards = answered.failing.lines[-1].board.score
            said = say("puzzle.failed", cards=cards, all=self.game.cards)
            step = self._about_step(answered.failing, "puzzle.failing_step", "puzzle.failing_end")
            return [Text(f"× {said}", f"bold {colours.BAD}"), step]
        if answered.solved and answered.win.moves:
            said = "✓ " + say("puzzle.solved", move=describe(answered.win.moves[0]))
        else:
            # Twins, and several empty columns, give moves that read alike.
            moves = dict.fromkeys(map(describe, answered.keeps))
            said = say("puzzle.keeps", moves="; ".join(moves))
        step = self._about_step(answered.win, "review.step", "review.end")
        return [Text(said, f"bold {colours.GOOD}"), step]

    def _about_step(self, stepper: Stepper, of_move: str, of_end: str) -> Text:
        if stepper.next_move is None:
            return Text(self.ui.say(of_end), STRONG)
        move = self.describe(stepper.line.board, stepper.next_move)
        said = self.ui.say(of_move, step=stepper.played + 1, steps=len(stepper.moves), move=move)
        return Text(said, STRONG)

    def footnote(self) -> Text:
        if (own := self._own) is None:
            return Text()
        change = self._answered.change if self._answered else 0
        gain = f" ({change:+})" if change else ""
        rating = f"{own.rating}{gain}"
        said = Text(self.ui.say("puzzle.own", rating=rating, solved=own.solved, tried=own.tried))
        said.highlight_words([gain] * bool(gain), colours.GOOD if change > 0 else colours.BAD)
        return said
