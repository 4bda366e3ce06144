"""A table whose game is in no room, with the coach's words under it."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.timer import Timer
from textual.widgets import Static

from solrace_cli.tui.coach.stepper import Stepper
from solrace_cli.tui.table.pages import help_page, waste_page
from solrace_cli.tui.table.selection import COLUMN_KEYS
from solrace_cli.tui.table.widget import Table
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.tui.widgets.layout import spread
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.moves import describe_move
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import FOUNDATION, WASTE, Action, Move, Transfer

STRONG = f"bold {colours.ACCENT}"
_LONGEST_SHOWING_SECONDS = 8  # the more moves are shown, the faster they go
_SLOWEST_MOVE_SECONDS, _FASTEST_MOVE_SECONDS = 0.8, 0.04


class LocalTable(KeyedScreen[None]):
    """A subclass says what is on the table and what a move does."""

    CAPTION_ROWS: ClassVar[int] = 3  # kept free, so that the cards do not jump as the words change

    def __init__(self, ui: UiStyle, game: Game) -> None:
        super().__init__(ui)
        self.game = game
        self.table = Table(ui, self._take_move, self.show_refusal)
        self._showing: Timer | None = None

    @property
    def board(self) -> Board | None:
        raise NotImplementedError

    @property
    def is_playable(self) -> bool:
        raise NotImplementedError

    @property
    def marked(self) -> Move | None:
        raise NotImplementedError

    def play(self, move: Move) -> None:
        """It may raise `Refusal`."""
        raise NotImplementedError

    def own_controls(self) -> list[Control]:
        raise NotImplementedError

    def headline(self) -> tuple[Text, Text]:
        """Its left and right ends."""
        raise NotImplementedError

    def caption(self) -> Text:
        raise NotImplementedError

    def footnote(self) -> Text:
        """It gives way to notices."""
        return Text()

    def under_table(self) -> Text:
        return Text()

    def compose(self) -> ComposeResult:
        yield Static(id="headline")
        yield self.table
        yield Static(id="under-table")
        yield Static(id="caption")
        yield Static(id="notice")
        yield Static(id="hints")

    def on_mount(self) -> None:
        self.query_one("#caption").styles.min_height = self.CAPTION_ROWS
        self.draw()

    # From the player.

    def controls(self) -> list[Control]:
        has_waste = bool(self.board and self.board.waste)
        return [
            *self.own_controls(),
            *[Control("v", "do.waste", self._show_waste)] * has_waste,
            *self.navigation(self._help),
        ]

    def press(self, key: str) -> bool:
        pressed = self.table.take_key(key) or super().press(key)
        self._update_table()
        return pressed

    def _take_move(self, move: Move) -> None:
        self._notice = None
        self.play(move)
        self._update_table()
        self.draw_soon()

    async def _show_waste(self) -> None:
        await self.ask(waste_page(self.ui, self.board.waste if self.board else ()))

    async def _help(self) -> None:
        await self.ask(help_page(self.ui, self.game, watching=False))

    # Moves that play themselves.

    def show_moves(self, stepper: Stepper, then: Callable[[], None] = lambda: None) -> None:
        def step() -> None:
            if self._showing is not timer or not self.is_active:
                return
            stepper.step(1)
            if stepper.next_move is None:
                self.stop_showing()
                then()
            self.draw_soon()

        self.stop_showing()
        seconds = _LONGEST_SHOWING_SECONDS / max(1, len(stepper.moves))
        pace = max(_FASTEST_MOVE_SECONDS, min(seconds, _SLOWEST_MOVE_SECONDS))
        self._showing = timer = self.set_interval(pace, step)

    def stop_showing(self) -> None:
        if self._showing:
            self._showing.stop()
        self._showing = None

    # To the player.

    def describe(self, board: Board, move: Move) -> str:
        return describe_move(self.ui.words, board, move)

    def keys_for(self, move: Move) -> Text:
        """How to make a move, by keys and by mouse."""
        say = self.ui.say
        if not isinstance(move, Transfer):
            key = "term.keys_undo" if move is Action.UNDO else "term.keys_draw"
            return Text(say(key), colours.GOOD)
        first = WASTE if move.source == WASTE else COLUMN_KEYS[move.source - 1]
        second = "Enter" if move.target == FOUNDATION else COLUMN_KEYS[move.target - 1]
        return Text(say("term.keys_transfer", first=first, second=second), colours.GOOD)

    def _update_table(self) -> None:
        """This does not wait for a redraw, so that a quick second key acts on the new board."""
        self.table.show(self.game, self.board, playable=self.is_playable)
        self.table.mark(self.marked)

    def draw(self) -> None:
        self._update_table()
        under = self.under_table()
        self.query_one("#under-table").display = bool(under)
        self.fill("#under-table", under)
        self.fill("#headline", spread(*self.headline(), self.size.width - 2))
        self.fill("#caption", self.caption())
        self.fill("#hints", self.hints())
        self.fill("#notice", self.fresh_notice() or self.footnote())
