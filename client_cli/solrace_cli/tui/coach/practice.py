"""Playing on from any position, with the coach saying whether it can still be won."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from rich.text import Text

from solrace_cli.client.api import Api, SignedInApi
from solrace_cli.tui.coach.known_positions import KnownPositions
from solrace_cli.tui.coach.local_table import STRONG, LocalTable
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.tui.widgets.style import UiStyle
from solrace_protocol import limits
from solrace_protocol.errors import IllegalMove, Refusal
from solrace_protocol.messages.coach import AskOutlook, Outlook, Prospect
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.collect import collect_order
from solrace_protocol.rules.line import Line
from solrace_protocol.rules.notation import Action, Move, Transfer
from solrace_protocol.settings import Overrides

Coach: TypeAlias = Callable[[AskOutlook], Awaitable[Outlook]]

_QUEUED_SECONDS = 1.0  # the wait before asking again while the coach has one of our questions
_REFUSED_SECONDS = 15.0
_VERDICTS = {
    Prospect.WINNABLE: ("✓", colours.GOOD),
    Prospect.LOST: ("×", colours.BAD),
    Prospect.UNKNOWN: ("?", colours.RIVAL),
}


class Position(NamedTuple):
    rules: Overrides
    seed: str
    line: Line  # from the deal, with every card known and undo unlimited


async def play_from_here(
    screen: KeyedScreen[Any], server: SignedInApi | None, start: Position, known: KnownPositions
) -> None:
    """Without a server, the solver on this machine is the coach."""
    coach: Coach
    async with AsyncExitStack() as stack:
        if server is None:
            from solrace_cli.embedded.solver import local_coach

            coach = await stack.enter_async_context(local_coach())
        elif api := await screen.wait_for(server()):
            coach = partial(_ask_server, api)
        else:
            return
        if screen.is_active:
            await screen.ask(PracticeScreen(screen.ui, coach, start, known))


async def _ask_server(api: Api, question: AskOutlook) -> Outlook:
    return await api.call("POST", "/api/coach/outlook", Outlook, question)


class PracticeScreen(LocalTable):
    CAPTION_ROWS = 2

    def __init__(self, ui: UiStyle, coach: Coach, start: Position, known: KnownPositions) -> None:
        super().__init__(ui, start.line.game)
        self._coach, self._start, self._known = coach, start, known
        self._line = start.line
        self._undone: list[Line] = []
        self._wants_move = False  # the player has asked for a winning move from this position
        self._refusal: Refusal | None = None  # the coach's, to the latest question
        self._ask_again = asyncio.Event()

    def on_mount(self) -> None:
        self.run_worker(self._keep_asking())

    @property
    def board(self) -> Board:
        return self._line.board

    @property
    def is_playable(self) -> bool:
        return not self.board.won

    @property
    def marked(self) -> Move | None:
        return self._known.winning_move(self._line) if self._wants_move else None

    def play(self, move: Move) -> None:
        self._go_to(self._line.play(move))
        self._undone.clear()
        self._known.learn_win(self._line)

    def own_controls(self) -> list[Control]:
        line, is_won = self._line, self.board.won
        may_win = self._known.prospect(line) in (Prospect.WINNABLE, None) and not is_won
        return [
            *[Control("!", "practice.show", self._show_move)] * may_win,
            Control("u", "do.undo", self._undo),
            Control("y", "do.redo", self._redo, hinted=False),
            *[Control("space", "do.draw", partial(self.play, Action.DRAW), hinted=False)]
            * line.allows(Action.DRAW),
            Control("x", "do.collect", partial(self.play, Action.COLLECT), hinted=False),
            Control("n", "term.to_takeover", self._start_again, hinted=False),
        ]

    def _go_to(self, line: Line) -> None:
        self._line, self._wants_move = line, False
        self._ask_again.set()

    def _undo(self) -> None:
        """It goes on past the position that was taken over, back to the deal."""
        before = self._line.play(Action.UNDO)
        self._undone.append(self._line)
        self._go_to(before)

    def _redo(self) -> None:
        if not self._undone:
            raise IllegalMove("nothing_to_redo")
        self._go_to(self._undone.pop())

    def _start_again(self) -> None:
        self._undone.clear()
        self._go_to(self._start.line)

    def _show_move(self) -> None:
        self._wants_move = True
        self._ask_again.set()

    # Asking the coach.

    async def _keep_asking(self) -> None:
        """One question is open at a time, and the next is about wherever the player is by then."""
        while True:
            self._ask_again.clear()
            line, patience = self._line, None
            if self._known.prospect(line) is None:
                try:
                    self._known.learn(line, await self._outlook(line))
                    self._refusal = None
                except Refusal as refusal:
                    is_queued = refusal.reason == "already_queued"
                    self._refusal = None if is_queued else refusal
                    patience = _QUEUED_SECONDS if is_queued else _REFUSED_SECONDS
                self.draw_soon()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._ask_again.wait(), patience)

    async def _outlook(self, line: Line) -> Outlook:
        moves = list(map(str, line.moves()))
        if len(moves) > limits.PRACTICE_MOVES:
            return Outlook(Prospect.UNKNOWN, [])
        rules, seed, _ = self._start
        return await self._coach(AskOutlook(game=self.game.id, rules=rules, seed=seed, moves=moves))

    # Drawing.

    def headline(self) -> tuple[Text, Text]:
        say = self.ui.say
        return (
            Text.assemble(
                (say(f"game.{self.game.id}"), "bold"),
                (f" · {say('practice.title')}", colours.RIVAL),
            ),
            Text(f"{self.board.score}/{self.game.cards}"),
        )

    def caption(self) -> Text:
        say, prospect = self.ui.say, self._known.prospect(self._line)
        if self.board.won:
            return Text(f"★ {say('practice.won')}", f"bold {colours.GOOD}")
        if prospect is None and self._refusal:
            return Text(self.ui.explain(self._refusal), colours.ACCENT)
        if prospect is None:
            return Text(say("practice.thinking"), colours.QUIET)
        sign, colour = _VERDICTS[prospect]
        lines = [Text(f"{sign} {say(f'practice.{prospect}')}", f"bold {colour}")]
        if move := self.marked:
            said = say("term.winning_move", move=self.describe(self.board, move))
            lines.append(Text(said, STRONG))
        return Text("\n").join(lines)

    def footnote(self) -> Text:
        move = self.marked
        if move is Action.COLLECT or (move is None and collect_order(self.board)):
            return Text(self.ui.say("notice.collect"), colours.GOOD)
        if isinstance(move, Transfer) and move.cards > 1 and self._is_gap(move):
            return Text(self.ui.say("term.keys_run", count=move.cards), colours.GOOD)
        if move:
            return self.keys_for(move)
        sees_more = self.board.stock or any(self.board.face_down)
        return Text(self.ui.say("term.coach_sees_all") if sees_more else "", colours.QUIET)

    def _is_gap(self, move: Transfer) -> bool:
        return isinstance(move.target, int) and not self.board.columns[move.target - 1]
