"""A finished race on the wall, with a timeline under it."""

import time
from functools import partial

import msgspec
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from solrace_cli.client.api import SignedInApi
from solrace_cli.files.records import find_solution
from solrace_cli.tui.coach.known_positions import KnownPositions
from solrace_cli.tui.coach.practice import Position, play_from_here
from solrace_cli.tui.coach.stepper import Stepper
from solrace_cli.tui.destinations import Alone, Destination, RaceGhosts
from solrace_cli.tui.people.reporting import SendReport, report_race
from solrace_cli.tui.replay.playback import Playback
from solrace_cli.tui.replay.scrubber import Scrubber
from solrace_cli.tui.wall.sidebar import WIDE, sidebar
from solrace_cli.tui.wall.widget import View, Wall
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.tui.widgets.layout import spread
from solrace_cli.tui.widgets.saving import save_record
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.times import clock_face, local_time
from solrace_protocol.errors import Refusal
from solrace_protocol.links import RaceLink
from solrace_protocol.rules.line import Line, UndoRule

_SPEEDS = (0.5, 1, 2, 4, 8, 16, 32, 64, 128)
_LONGEST_VIEWING_MS = 240_000  # a replay starts at the lowest speed that ends within this
_SCRUBS = 40  # how many presses of → lead from the deal to the end


class ReplayScreen(KeyedScreen[Destination | None]):
    """Its result is the race that the person wants on this deal, if any."""

    def __init__(
        self,
        ui: UiStyle,
        playback: Playback,
        me: str | None = None,
        *,
        may_race: bool = True,
        report: SendReport | None = None,
        server: SignedInApi | None = None,
    ) -> None:
        """`server` is the race's own, whose coach is asked in practice. A file has none."""
        super().__init__(ui)
        self.playback = playback
        self.wall = Wall(ui, self.draw_soon)
        self._me, self._may_race, self._report = me, may_race, report
        self._server, self._known = server, KnownPositions()
        self._scrubber = Scrubber(lambda share: self._seek(share * playback.end))
        self._speed: float = next(
            (s for s in _SPEEDS[1:] if playback.end / s <= _LONGEST_VIEWING_MS), _SPEEDS[-1]
        )
        self._playing = True
        self._ticked_at = time.monotonic()
        self._about_solver = "replay.solving"

    def compose(self) -> ComposeResult:
        yield Static(id="headline")
        with Horizontal(id="body"):
            yield self.wall
            yield Static(id="side")
        yield self._scrubber
        yield Static(id="notice")
        yield Static(id="hints")

    def on_mount(self) -> None:
        self.set_interval(0.1, self._tick)
        self.run_worker(self._find_solution())
        self.draw()

    def controls(self) -> list[Control]:
        playback, scrub = self.playback, self.playback.end / _SCRUBS
        has_server = isinstance(playback.source, RaceLink)
        race = Control("r", "term.race_ghosts" if has_server else "replay.play_deal", self._race)
        return [
            Control("space", "term.pause" if self._playing else "term.play", self._switch_playing),
            Control("p", "practice.start", self._practise),
            *[race] * self._may_race,
            Control("right", "term.forward", lambda: self._seek(playback.at + scrub)),
            Control("left", "term.back", lambda: self._seek(playback.at - scrub), hinted=False),
            Control(".", "term.step", partial(self._step, 1)),
            Control(",", "term.step_back", partial(self._step, -1), hinted=False),
            Control("+", "term.faster", partial(self._change_speed, 1)),
            Control("-", "term.slower", partial(self._change_speed, -1), hinted=False),
            Control("home", "term.to_start", partial(self._seek, 0), hinted=False),
            Control("end", "term.to_end", partial(self._seek, playback.end), hinted=False),
            *([Control("s", "term.solver", self._show_solver)] if playback.solver else []),
            *self.wall.controls(sideways=False),
            Control("z", "term.save", partial(save_record, self, playback.record), has_server),
            *self._reporting(),
            *self.navigation(),
        ]

    def _reporting(self) -> list[Control]:
        source = self.playback.source
        if not (self._report and isinstance(source, RaceLink)):
            return []
        report = partial(report_race, self.asker, self._report, source.replay)
        return [Control(None, "term.report_race", report)]

    def press(self, key: str) -> bool:
        pressed = super().press("+" if key == "=" else key)
        self._lay_out()
        return pressed

    def _switch_playing(self) -> None:
        self._playing = not self._playing
        if self._playing and self.playback.at >= self.playback.end:
            self.playback.seek(0)

    def _seek(self, at: float) -> None:
        self.playback.seek(at)
        self.draw_soon()

    def _step(self, direction: int) -> None:
        """With boards open, only their moves count."""
        self._playing = False
        opened = self.wall.view in (View.ONE, View.PAIR)
        self.playback.step(direction, self.wall.on_screen() if opened else [])

    def _change_speed(self, step: int) -> None:
        self._speed = _SPEEDS[max(0, min(_SPEEDS.index(self._speed) + step, len(_SPEEDS) - 1))]

    def _show_solver(self) -> None:
        assert self.playback.solver is not None
        solver, chosen = self.playback.solver.recording.player, self.wall.chosen
        self.wall.open(*([chosen] if chosen and chosen != solver else []), solver)

    def _race(self) -> None:
        record, source = self.playback.record, self.playback.source
        terms = {"game": record.game, "deal": record.seed, "undo": record.undo.value}
        alone = Alone({**terms, "rules": msgspec.to_builtins(record.rules)})
        if self.is_active:
            self.dismiss(RaceGhosts(source) if isinstance(source, RaceLink) else alone)

    async def _practise(self) -> None:
        """From the chosen board. The chart has none, so there it is one's own or the first."""
        playback, record = self.playback, self.playback.record
        self._playing = False
        tracks = playback.tracks
        track = tracks.get(self.wall.chosen or self._me or "") or next(iter(tracks.values()), None)
        if track is None or (line := track.line_at(playback.at)).board.won:
            self.show_notice(Text(self.ui.say("term.nothing_to_play")))
            return
        for winner in filter(None, (playback.solver, track)):
            self._known.learn_win(winner.line_at(playback.end))
        # The race may have restricted undo, which practice never does.
        dealt = Line(playback.game, UndoRule.UNLIMITED, line.start().board)
        line = Stepper(dealt, map(str, line.moves())).lines[-1]
        start = Position(record.rules, record.seed, line)
        await play_from_here(self, self._server, start, self._known)

    async def _find_solution(self) -> None:
        try:
            solution = await find_solution(self.playback.record, self.playback.source)
        except Refusal as refusal:
            self._about_solver = f"refusal.{refusal.reason}"
        else:
            self._about_solver = f"replay.solver_{solution.result}"
            if solution.result == "won":
                self._about_solver = "term.solver_won"
                self.playback.add_solver(self.ui.say("replay.solver"), solution.moves)
        self.draw_soon()

    def _tick(self) -> None:
        before, self._ticked_at = self._ticked_at, time.monotonic()
        if self._playing and self.is_active:
            self._seek(self.playback.at + (self._ticked_at - before) * 1000 * self._speed)
            self._playing = self.playback.at < self.playback.end
        self.fill("#notice", self._notice_line())

    def _lay_out(self) -> None:
        self.wall.show(self.playback.race_view(self._me), with_ticker=self.size.width < WIDE)

    def draw(self) -> None:
        playback, (width, height) = self.playback, self.size
        self._lay_out()
        self.query_one("#side").display = width >= WIDE
        if width >= WIDE and self.wall.race:
            self.fill("#side", sidebar(self.ui, self.wall.race, height - 5))
        self._scrubber.share = playback.at / playback.end
        self._scrubber.refresh()
        self.fill("#headline", self._headline(width - 2))
        self.fill("#notice", self._notice_line())
        self.fill("#hints", self.hints())

    def _headline(self, width: int) -> Text:
        playback, record, say = self.playback, self.playback.record, self.ui.say
        left = Text(say(f"game.{record.game}"), "bold")
        if record.practice:
            left.append(f" · {say('term.practice')}", colours.RIVAL)
        left.append(f" · {say('term.replay')} · {local_time(record.began_at)}", colours.QUIET)
        right = Text.assemble(
            (f"{'▶' if self._playing else '││'} ×{self._speed:g}  ", colours.ACCENT),
            (f"{clock_face(playback.at)} / {clock_face(record.duration_ms)}", "bold"),
        )
        return spread(left, right, width)

    def _notice_line(self) -> Text:
        if notice := self.fresh_notice():
            return notice
        if self.wall.view in (View.ONE, View.PAIR):
            tracks = [self.playback.tracks[player] for player in self.wall.on_screen()]
            counts = [(track.played(self.playback.at), len(track.times)) for track in tracks]
            said = (self.ui.say("term.move_of", move=move, of=of) for move, of in counts)
            return Text(" · ".join(said), colours.QUIET)
        return Text(self.ui.say(self._about_solver), colours.QUIET)
