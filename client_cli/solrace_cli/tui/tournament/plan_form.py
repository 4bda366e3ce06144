"""The form in which an organiser plans a tournament. The server says how the plan would go."""

import asyncio
from typing import Any

import msgspec
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Grid, Vertical
from textual.widgets import Button, Input, Label, Select, Static

from solrace_cli.client import Client
from solrace_cli.tui.settings.form import SettingsForm
from solrace_cli.tui.tournament.phrases import hours, moment
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.dialogs import Choice
from solrace_cli.tui.widgets.form import Form, number_in
from solrace_cli.tui.widgets.moments import parse_moment
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.rules import game_and_changes
from solrace_cli.wording.times import duration, local_time
from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.to_client import PlanEstimate
from solrace_protocol.plan import Format, Scoring, Seeding
from solrace_protocol.settings import Plan, RoundGame, Settings, parse_settings

_USUAL_FIELD = 8
_TYPING_SECONDS = 0.2


class PlanForm(Form):
    def __init__(self, ui: UiStyle, client: Client) -> None:
        super().__init__(ui, ui.say("form.save"))
        self._client = client
        self._of_club = client.room.club is not None  # a club's event has its title and start
        self._settings = client.room.settings.for_round(0)
        self._plan = self._settings.tournament or Plan(format=Format.SWISS)
        self._later = list(self._plan.games[1:])
        self._changed = asyncio.Event()
        self._forecast_line = Static(classes="forecast")
        state = client.room.tournament
        # The start, including any time that was added.
        self._next_at = state.next_at if state else None
        self._shown_start = local_time(self._next_at) if self._next_at else ""

    def compose(self) -> ComposeResult:
        plan, seated = self._plan, len(self._client.room.players)
        with Vertical(classes="window wide"):
            with Grid():
                yield from self._box("title", plan.title, limits.TITLE_LENGTH)
                yield Label(self._ui.say("organiser.form_format"))
                formats = [(self._about(each), each) for each in Format]
                yield Select(
                    formats, value=plan.format, id="format", allow_blank=False, compact=True
                )
                yield from self._box("players", str(seated if seated > 1 else _USUAL_FIELD))
                yield from self._box("rounds", str(plan.rounds or ""))
                for name in ("game", "later"):
                    yield Label(self._ui.say(f"term.plan_{name}"))
                    yield Button("", id=name, classes="row", compact=True)
                yield from self.choice("scoring", Scoring, plan.scoring)
                yield from self.choice("drop_worst", (False, True), plan.drop_worst)
                yield from self.choice("seeding", Seeding, plan.seeding)
                yield from self.choice("manual", (False, True), plan.manual)
                yield from self._box("break", f"{plan.break_ / 60:g}")
                yield from self.choice("check_in", (False, True), plan.check_in)
                yield from self._box("start", self._shown_start)
            yield self._forecast_line
            yield from self.foot()

    def _about(self, format: Format) -> str:
        about = self._ui.say(f"format.about_{format}")
        return f"{self._ui.say(f'format.{format}')}: {about[0].lower()}{about[1:]}"

    def _box(self, name: str, value: str, most: int = 16) -> ComposeResult:
        say, hint = self._ui.say, f"term.plan_{name}_hint"
        yield Label(say(f"term.plan_{name}"), classes=f"box-{name}")
        placeholder = say(hint) if hint in self._ui.words else ""
        yield Input(
            value, placeholder, max_length=most, id=name, classes=f"box-{name}", compact=True
        )

    def on_mount(self) -> None:
        self.query(".box-title, .box-start").set(display=not self._of_club)
        self.run_worker(self._keep_forecasting())
        self._apply_changes()

    def on_input_changed(self) -> None:
        self._apply_changes()

    def on_select_changed(self) -> None:
        self._apply_changes()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id != "submit":
            self.run_worker(self._edit_game() if event.button.id == "game" else self._edit_later())

    def read(self) -> dict[str, Any]:
        chosen: dict[str, Any] = {select.id or "": select.value for select in self.query(Select)}
        if chosen["format"] is not Format.SERIES:
            del chosen["scoring"], chosen["drop_worst"]
        first = [_round_game(self._settings)] if self._later else []
        plan = chosen | {
            "title": self.query_one("#title", Input).value.strip(),
            "rounds": self._count("rounds", limits.ROUNDS),
            "break": number_in(self.query_one("#break", Input)) * 60,
            "games": msgspec.to_builtins(first + self._later),
            "starts_at": self._start(),
        }
        return {**msgspec.to_builtins(self._settings), "tournament": plan}

    def show_error(self, text: str) -> None:
        """The forecast reports the same errors while the organiser types, so they share a line."""
        self._forecast_line.update(Text(text, colours.BAD))

    def _start(self) -> float | None:
        """An unchanged box gives the plan's own start, so that the server keeps any added time."""
        typed = self.query_one("#start", Input).value
        if self._of_club or (self._next_at and typed == self._shown_start):
            return self._plan.starts_at
        return parse_moment(typed, self._client.now())

    def _count(self, name: str, most: int) -> int | None:
        typed = self.query_one(f"#{name}", Input).value.strip()
        if typed and not (typed.isdecimal() and 1 <= int(typed) <= most):
            what = self._ui.say(f"term.plan_{name}")
            raise Refusal(Code.BAD_SETTINGS, "bad_count", what=what, most=most)
        return int(typed) if typed else None

    def _apply_changes(self) -> None:
        is_series = self.query_one("#format", Select).value is Format.SERIES
        self.query(".scoring, .drop_worst").set(display=is_series)
        usual = parse_settings({"game": self._settings.game, "tournament": {"format": "swiss"}})
        rules = game_and_changes(self._ui.words, self._settings, usual)
        self.query_one("#game", Button).label = Text(f"{rules}…")
        later = ", ".join(self._ui.say(f"game.{each.game}") for each in self._later)
        self.query_one("#later", Button).label = Text(later or self._ui.say("term.same_game"))
        self._changed.set()

    async def _keep_forecasting(self) -> None:
        """Ask for one forecast at a time, so that no answer is matched to the wrong request."""
        while await self._changed.wait():
            await asyncio.sleep(_TYPING_SECONDS)
            self._changed.clear()
            if self in self.app.screen_stack:  # a closed form loses its boxes before its workers
                await self._forecast()

    async def _forecast(self) -> None:
        ui, client = self._ui, self._client
        try:
            settings, players = self.read(), self._count("players", limits.SEATS) or _USUAL_FIELD
            plan = parse_settings(settings).tournament or self._plan
            outlook = await client.request("plan", PlanEstimate, settings=settings, players=players)
        except Refusal as refusal:
            said = Text(ui.explain(refusal), colours.BAD)
        else:
            is_kept = plan.starts_at == self._plan.starts_at
            start = self._next_at if is_kept else round((plan.starts_at or 0) * 1000)
            ends_by = (start or client.now()) + outlook.longest_ms
            key = "manual" if plan.manual else "timed" if plan.starts_at else "now"
            text = ui.say(
                f"term.foresee_{key}",
                rounds=ui.say("tournament.rounds", count=outlook.rounds),
                time=hours(ui, outlook.play_ms),
                at=moment(ends_by + 59_999, client.now()),
            )
            said = Text(text, colours.GOOD)
        self._forecast_line.update(said)

    def _describe(self, game: RoundGame) -> str:
        return f"{self._ui.say(f'game.{game.game}')}, {duration(self._ui.words, game.time_limit)}"

    async def _edit_game(self) -> None:
        """The first round's game, and the settings that hold for every round."""
        form = SettingsForm(
            self._ui, self._settings, self._button, alone=False, of_club=self._of_club
        )
        if chosen := await self.app.push_screen_wait(form):
            self._settings = parse_settings(chosen)
            self._apply_changes()

    async def _edit_later(self) -> None:
        say, show = self._ui.say, self.app.push_screen_wait
        while True:
            drops = (say("term.drop_game", what=self._describe(each)) for each in self._later)
            options = [(say("term.add_game"), -1), *((text, n) for n, text in enumerate(drops))]
            if (chosen := await show(Choice(say("term.later_about"), options))) is None:
                return
            if chosen >= 0:
                del self._later[chosen]
            elif added := await show(
                SettingsForm(self._ui, self._settings, self._button, alone=True, game_only=True)
            ):
                self._later.append(_round_game(parse_settings(added)))
            self._apply_changes()


def _round_game(settings: Settings) -> RoundGame:
    return RoundGame(game=settings.game, rules=settings.rules, time_limit=settings.time_limit)
