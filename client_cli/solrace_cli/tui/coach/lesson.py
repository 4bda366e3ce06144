"""A first deal: the newcomer makes the moves that teach something, and the coach plays the rest."""

from functools import partial

from rich.text import Text

from solrace_cli.tui.coach.local_table import STRONG, LocalTable
from solrace_cli.tui.coach.stepper import Stepper
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control
from solrace_cli.tui.widgets.style import UiStyle
from solrace_protocol.lessons import Step, lesson_for
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.collect import collect_order
from solrace_protocol.rules.games import GAMES
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.rules.notation import Action, Move, parse_move


class LessonScreen(LocalTable):
    def __init__(self, ui: UiStyle, game_id: str) -> None:
        super().__init__(ui, GAMES[game_id])
        lesson = lesson_for(game_id)
        self._steps, self._index = lesson.steps, 0
        self._line = Line(self.game, UndoRule.UNLIMITED, lesson.dealt)
        self._stretch: Stepper | None = None  # what the coach is playing

    def on_mount(self) -> None:
        self._begin_step()

    @property
    def _step(self) -> Step:
        return self._steps[self._index]

    @property
    def board(self) -> Board:
        return (self._stretch.line if self._stretch else self._line).board

    @property
    def is_playable(self) -> bool:
        return not (self._stretch or self.board.won)

    @property
    def marked(self) -> Move | None:
        if self._stretch:
            return self._stretch.next_move
        if self._step.move:
            return parse_move(self._step.move)
        if self.board.won:
            return None
        # At the finish any move is taken, and one that blocks the way up has to be taken back.
        return next(iter(collect_order(self.board) or ()), Action.UNDO)

    def play(self, move: Move) -> None:
        after = self._line.play(move)
        if self._step.move is None:
            self._line = after
        elif move == self.marked:
            self._line, self._index = after, self._index + 1
            self._begin_step()
        else:
            self.show_notice(Text(self.ui.say("lesson.other_move"), colours.RIVAL))

    def _begin_step(self) -> None:
        if self._step.first:
            self._stretch = Stepper(self._line, self._step.first)
            self.show_moves(self._stretch, then=self._end_stretch)

    def _end_stretch(self) -> None:
        assert self._stretch is not None
        self.stop_showing()
        # The line begins anew, so that undo does not lead back into the coach's moves.
        self._line = Line(self.game, UndoRule.UNLIMITED, self._stretch.lines[-1].board)
        self._stretch = None

    def own_controls(self) -> list[Control]:
        if self._stretch:
            return [Control("enter", "term.skip", self._end_stretch)]
        if self.board.won:
            return [Control("enter", "term.go_on", self.close)]
        draw = Control("space", "do.draw", partial(self.play, Action.DRAW))
        collect = Control("x", "do.collect", partial(self.play, Action.COLLECT))
        return [
            *[draw] * bool(self.board.stock),
            Control("u", "do.undo", partial(self.play, Action.UNDO)),
            *[collect] * (self._step.move is None),
        ]

    def headline(self) -> tuple[Text, Text]:
        say = self.ui.say
        count = say("lesson.count", step=self._index + 1, steps=len(self._steps))
        return (
            Text(say("lesson.title", game=self.game.id), "bold"),
            Text.assemble(f"{self.board.score}/{self.game.cards}  ", (count, STRONG)),
        )

    def caption(self) -> Text:
        say = self.ui.say
        if self._stretch:
            return Text(say("lesson.coach_plays"), STRONG)
        if self.board.won:
            return Text(f"★ {say('lesson.won')}", f"bold {colours.GOOD}")
        faces = {name: self.ui.face(card) for name, card in self._step.cards.items()}
        return Text.assemble(
            (say(f"lesson.{self._step.kind}", **faces), STRONG), "\n", self._keys()
        )

    def _keys(self) -> Text:
        move = self.marked or Action.UNDO
        if self._step.move is None and move is not Action.UNDO:
            return Text(self.ui.say("term.keys_finish"), colours.GOOD)
        return self.keys_for(move)
