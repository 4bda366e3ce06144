"""Where a game was lost: any of its positions, and the winning line to step through."""

from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from solrace_cli.client.api import SignedInApi
from solrace_cli.tui.coach.known_positions import KnownPositions
from solrace_cli.tui.coach.practice import Position, play_from_here
from solrace_cli.tui.coach.stepper import Stepper
from solrace_cli.tui.review.timeline import MARKS, Timeline, legend, prospect_at
from solrace_cli.tui.table.pages import waste_page
from solrace_cli.tui.table.widget import Table
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.tui.widgets.layout import spread
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.moves import describe_move
from solrace_cli.wording.times import clock_face
from solrace_protocol.messages.to_client import Review
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import DECK
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.settings import Overrides

_STRIDE = 10  # moves, for PgUp and PgDn
_FEWEST_TIMELINE_ROWS = 5  # the line, the player and three rivals
_OTHER_ROWS = 21  # what is not the timeline. Rows beyond these go to more rivals


class ReviewScreen(KeyedScreen[None]):
    def __init__(
        self, ui: UiStyle, game_id: str, rules: Overrides, review: Review, server: SignedInApi
    ) -> None:
        super().__init__(ui)
        game = rules.applied_to(game_id)
        self._game, self._rules, self._review, self._server = game, rules, review, server
        foundations = (0,) * 4 * game.decks
        dealt = Board(tuple(review.columns), tuple(review.face_down), review.stock, (), foundations)
        self._played = Stepper(Line(game, UndoRule.UNLIMITED, dealt), review.moves)
        self._played.go_to(review.winnable_at or 0)
        self._win = Stepper(self._played.line, review.line)
        self._stepper = self._played  # whichever of the two lines is on the table

        self._known = KnownPositions()
        self._known.learn_win(self._win.lines[-1])
        if review.lost_at is not None:
            self._known.learn_loss(self._played.lines[review.lost_at])

        self.table = Table(ui, on_move=lambda _: None, on_refusal=lambda _: None)
        scores = [line.board.score for line in self._played.lines]
        self._timeline = Timeline(ui, review, scores, self._choose)

    def compose(self) -> ComposeResult:
        yield Static(id="headline")
        yield Static(Text(self._verdict(), "bold"), id="verdict")
        yield self._timeline
        yield self.table
        yield Static(id="notice")
        yield Static(id="hints")

    def on_mount(self) -> None:
        self.draw()

    def controls(self) -> list[Control]:
        stepper, board = self._stepper, self._stepper.line.board
        other = "term.my_game" if stepper is self._win else "term.winning_line"
        may_play = bool(self._review.seed) and not board.won  # An older server has no coach.
        return [
            Control("left", "term.back", partial(stepper.step, -1)),
            Control("right", "term.forward", partial(stepper.step, 1)),
            *[Control("s", other, self._switch_line)] * bool(self._win.moves),
            *[Control("p", "practice.start", self._practise)] * may_play,
            Control("pageup", "term.ten_back", partial(stepper.step, -_STRIDE), hinted=False),
            Control("pagedown", "term.ten_on", partial(stepper.step, _STRIDE), hinted=False),
            Control("home", "term.to_start", partial(self._choose, 0), hinted=False),
            Control("end", "term.to_end", partial(stepper.go_to, len(stepper.moves)), hinted=False),
            *[Control("x", "term.last_winnable", self._to_last_winnable, hinted=False)]
            * (self._review.winnable_at is not None),
            *[Control("v", "do.waste", self._show_waste, hinted=False)] * bool(board.waste),
            *self.navigation(),
        ]

    def press(self, key: str) -> bool:
        return super().press("right" if key in ("space", "enter") else key)

    def _choose(self, played: int) -> None:
        self._stepper = self._played
        self._played.go_to(played)
        self.draw_soon()

    def _to_last_winnable(self) -> None:
        self._choose(self._review.winnable_at or 0)

    def _switch_line(self) -> None:
        """The two part at the last winnable position."""
        was_on_win = self._stepper is self._win
        self._to_last_winnable()
        self._win.go_to(0)
        self._stepper = self._played if was_on_win else self._win

    async def _practise(self) -> None:
        start = Position(self._rules, self._review.seed, self._stepper.line)
        await play_from_here(self, self._server, start, self._known)

    async def _show_waste(self) -> None:
        await self.ask(waste_page(self.ui, self._stepper.line.board.waste))

    # Drawing.

    def draw(self) -> None:
        width, height = self.size
        self.table.show(self._game, self._stepper.line.board, playable=False)
        self.table.mark(self._stepper.next_move)
        self._timeline.show(self._played.played, max(_FEWEST_TIMELINE_ROWS, height - _OTHER_ROWS))
        title = Text(self.ui.say("review.title"), f"bold {colours.ACCENT}")
        self.fill("#headline", spread(title, legend(self.ui), width - 2))
        self.fill("#hints", self.hints())
        self.fill("#notice", self.fresh_notice() or self._caption())

    def _caption(self) -> Text:
        stepper, review, say = self._stepper, self._review, self.ui.say
        on_win = stepper is self._win
        if stepper.next_move is None:
            said = say("review.end" if on_win else "term.you_stopped")
        else:
            move = describe_move(self.ui.words, stepper.line.board, stepper.next_move)
            key = "review.step" if on_win else "term.your_move"
            said = say(key, step=stepper.played + 1, steps=len(stepper.moves), move=move)
        left = Text(said, f"bold {colours.ACCENT}")
        if on_win:
            return left
        sign, colour, word = MARKS[prospect_at(review, stepper.played)]
        times = [0, *review.times]
        clock = f"{clock_face(times[stepper.played])}  " if stepper.played < len(times) else ""
        right = Text.assemble((clock, colours.QUIET), (f"{sign} {say(word)}", colour))
        return spread(left, right, self.size.width - 2)

    def _verdict(self) -> str:
        review, say = self._review, self.ui.say
        won, lost = review.winnable_at, review.lost_at
        if won is None:
            return say("review.lost_deal" if lost == 0 else "review.unknown")
        if won == len(review.moves):
            verdict = say("review.still_winnable")
        elif lost == won + 1:
            board, move = self._played.lines[won].board, self._played.moves[won]
            described = describe_move(self.ui.words, board, move)
            verdict = say("review.thrown_away", number=lost, move=described)
        elif lost is None:
            verdict = say("review.unknown_after", number=won)
        else:
            verdict = say("review.lost_between", number=won, lost=lost)
        if review.unseen and review.unseen in DECK:
            return f"{verdict} {say('review.unseen', card=self.ui.face(review.unseen))}"
        return f"{verdict} {say('review.caveat')}" if self._game.stock else verdict
