"""Planning one of a club's events: a race, a tournament or a challenge."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.widgets import Input, Label

from solrace_cli.tui.challenge.deadlines import DAY, SPANS
from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.entry.passwords import ServerPassword
from solrace_cli.tui.settings.form import SettingsForm
from solrace_cli.tui.widgets.asking import Asker
from solrace_cli.tui.widgets.dialogs import Choice
from solrace_cli.tui.widgets.moments import parse_moment
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.clubs import kind_name
from solrace_cli.wording.times import duration, local_zone
from solrace_protocol import limits
from solrace_protocol.errors import Refusal
from solrace_protocol.messages.clubs import EventKind, EventPage, NewEvent
from solrace_protocol.plan import Format
from solrace_protocol.settings import parse_settings


@dataclass
class _Draft:
    """What has been chosen so far. It outlives the form, so that a refusal loses nothing."""

    kind: EventKind
    settings: dict[str, Any] = field(default_factory=dict)
    title: str = ""
    start: str = ""  # as typed
    format: Format = Format.SWISS
    span: int = DAY
    error_text: str = ""

    def request(self, now: int, password: str | None) -> NewEvent:
        start = parse_moment(self.start, now)
        event = NewEvent(
            kind=self.kind,
            title=self.title,
            settings=dict(self.settings),
            starts_at=start and start * 1000,
            zone=local_zone(),
            password=password,
        )
        if self.kind is EventKind.TOURNAMENT:
            event.settings["tournament"] = {"format": self.format}
        elif self.kind is EventKind.CHALLENGE:
            event.closes_at = (event.starts_at or now) + self.span * 1000
        return event


class EventForm(SettingsForm):
    """A tournament's rounds and breaks are set in its room, where the server forecasts them."""

    TITLE_KEY = "club.new_event"
    SEALED = True

    def __init__(self, ui: UiStyle, draft: _Draft, now: Callable[[], int]) -> None:
        super().__init__(ui, parse_settings(draft.settings), ui.say("term.make_it"), alone=True)
        self._draft, self._now = draft, now

    def more_rows(self) -> ComposeResult:
        say, draft = self._ui.say, self._draft
        is_tournament = draft.kind is EventKind.TOURNAMENT
        yield Label(say("term.plan_title"))
        yield Input(draft.title, id="title", max_length=limits.TITLE_LENGTH, compact=True)
        if is_tournament:
            formats = [(say(f"format.{each}"), each) for each in Format]
            yield from self.row("format", say("organiser.form_format"), formats, draft.format)
        yield Label(say("club.starts"))
        hint = say("term.starts_when_told" if is_tournament else "term.starts_now")
        yield Input(draft.start, hint, id="start", compact=True)
        if draft.kind is EventKind.CHALLENGE:
            spans = [(duration(self._ui.words, span), span) for span in SPANS]
            yield from self.row("span", say("term.open_for"), spans, draft.span)

    def on_mount(self) -> None:
        self.show_error(self._draft.error_text)

    def read(self) -> dict[str, Any]:
        draft, settings = self._draft, super().read()
        draft.title = self.query_one("#title", Input).value.strip()
        draft.start = self.query_one("#start", Input).value
        draft.format = settings.pop("format", draft.format)
        draft.span = settings.pop("span", draft.span)
        parse_moment(draft.start, self._now())  # a mistyped time is refused while the form is open
        return settings


async def plan_event(asker: Asker, club: ClubSession, password: ServerPassword) -> bool:
    """False means that the organiser has given up."""
    ui = asker.ui
    kinds = [
        (f"{kind_name(ui.words, kind):12}{ui.say(f'club.kind_about_{kind}')}", kind)
        for kind in EventKind
    ]
    if (kind := await asker.ask(Choice(ui.say("club.kind"), kinds))) is None:
        return False
    draft = _Draft(kind)
    while settings := await asker.ask(EventForm(ui, draft, club.session.now)):
        draft.settings = settings
        try:
            await password.use(partial(_create, club, draft))
        except Refusal as refusal:
            draft.error_text = ui.explain(refusal)
        else:
            return True
    return False


async def _create(club: ClubSession, draft: _Draft, password: str | None) -> EventPage:
    request = draft.request(club.session.now(), password)
    return await club.api.call("POST", "/events", EventPage, request)
