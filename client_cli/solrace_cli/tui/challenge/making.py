"""Making a challenge: its form, and choosing whom to invite."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Input, Label, Select

from solrace_cli.client.api import Api, segment
from solrace_cli.files.fetching import fetch
from solrace_cli.tui.challenge.deadlines import DAY, SPANS, TYPED, parse_deadline
from solrace_cli.tui.entry.passwords import ServerPassword
from solrace_cli.tui.entry.session import ServerSession
from solrace_cli.tui.settings.form import SettingsForm
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.asking import Asker
from solrace_cli.tui.widgets.dialogs import ChoicePage
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.names import plain_name
from solrace_cli.wording.times import duration
from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import ChallengeLink, PlayerLink, parse_link
from solrace_protocol.messages.accounts import Named
from solrace_protocol.messages.challenges import ChallengeId, NewChallenge
from solrace_protocol.messages.to_client import PlayerPage
from solrace_protocol.settings import parse_settings


@dataclass
class Draft:
    """What has been chosen so far. It outlives the form, so that a refusal loses nothing."""

    settings: dict[str, Any] = field(default_factory=dict)
    span: int = DAY
    moment: str = ""
    limited: bool = False
    rated: bool = False
    people: dict[str, str] = field(default_factory=dict)  # by id, the names that are offered
    invited: set[str] = field(default_factory=set)
    error_text: str = ""

    def closes_at(self, now: int) -> int:
        return parse_deadline(self.moment, now) if self.span == TYPED else now + self.span * 1000

    def request(self, now: int, password: str | None) -> NewChallenge:
        settings = self.settings | {"rated": self.limited and self.rated}
        invited = sorted(self.invited) if self.limited else None
        return NewChallenge(self.closes_at(now), settings, invited, password=password)


class ChallengeForm(SettingsForm):
    TITLE_KEY = "term.make_challenge"
    SEALED = True

    def __init__(self, ui: UiStyle, draft: Draft, now: Callable[[], int]) -> None:
        button = ui.say("term.make_it")
        super().__init__(ui, parse_settings(draft.settings), button, alone=True)
        self._draft, self._now = draft, now

    def more_rows(self) -> ComposeResult:
        say, draft = self._ui.say, self._draft
        spans = [(duration(self._ui.words, span), span) for span in SPANS]
        spans.append((say("term.until_a_time"), TYPED))
        yield from self.row("span", say("term.open_for"), spans, draft.span)
        yield Label(say("term.deadline"), classes="moment")
        hint = say("term.deadline_hint")
        yield Input(draft.moment, hint, id="moment", classes="moment", compact=True)
        who = [(say("term.anyone_plays"), False), (say("term.invited_play"), True)]
        yield from self.row("limited", say("term.who_plays"), who, draft.limited)
        yield from self.choice("rated", (False, True), draft.rated)

    def on_mount(self) -> None:
        self.show_error(self._draft.error_text)

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select.id == "span":
            self.query(".moment").set(display=event.value == TYPED)
        elif event.select.id == "limited":
            self.query(".rated").set(display=bool(event.value))

    def read(self) -> dict[str, Any]:
        draft, settings = self._draft, super().read()
        draft.span, draft.limited = settings.pop("span"), settings.pop("limited")
        draft.rated, draft.moment = settings.pop("rated"), self.query_one("#moment", Input).value
        draft.closes_at(self._now())  # a mistyped deadline is refused while the form is open
        return settings


async def make_challenge(
    asker: Asker, session: ServerSession, password: ServerPassword
) -> ChallengeLink | None:
    async def create(password: str | None) -> ChallengeId:
        request = draft.request(session.now(), password)
        return await session.api.call("POST", "/api/challenges", ChallengeId, request)

    if not await session.as_player():
        return None
    draft = Draft()
    while settings := await asker.ask(ChallengeForm(asker.ui, draft, session.now)):
        draft.settings, draft.error_text = settings, ""
        try:
            if draft.limited and not await _choose_people(asker, session, draft):
                continue
            made = await password.use(create)
        except Refusal as refusal:
            draft.error_text = asker.ui.explain(refusal)
        else:
            return ChallengeLink(session.api.server, made.challenge)
    return None


async def _choose_people(asker: Asker, session: ServerSession, draft: Draft) -> bool:
    """False means that the person has gone back to the form."""
    say, place, error_text = asker.ui.say, 0, ""
    rivals = await session.api.call("GET", "/api/me/rivals", list[Named])
    draft.people |= {rival.player: rival.name for rival in rivals}
    while True:
        people = list(draft.people)
        labels = [
            f"[{'✓' if player in draft.invited else ' '}] {plain_name(name)}"
            for player, name in draft.people.items()
        ]
        labels += [say("term.invite_by_link"), say("term.invite_them", count=len(draft.invited))]
        body = Text(say("term.invite_about"), colours.QUIET).append(f"\n{error_text}", colours.BAD)
        options = [(label, number) for number, label in enumerate(labels)]
        chosen = await asker.ask(ChoicePage(say("term.whom_to_invite"), body, options, place))
        if chosen is None:
            return False
        place, error_text = chosen, ""
        if chosen < len(people):
            draft.invited ^= {people[chosen]}
        elif chosen == len(people):
            if found := await asker.until_accepted(
                say("term.players_link"), lambda text: _player_at(session.api, text, session.player)
            ):
                draft.people[found.player] = found.name
                draft.invited.add(found.player)
                place = len(draft.people) + 1
        elif 1 <= len(draft.invited) <= limits.INVITED:
            return True
        else:
            error_text = say("term.invite_between", most=limits.INVITED)


async def _player_at(api: Api, text: str, maker: str | None) -> PlayerPage:
    """One server may have several addresses, so only the id is taken from the link."""
    try:
        link = parse_link(text)
    except Refusal:
        link = None
    if not isinstance(link, PlayerLink):
        raise Refusal(Code.BAD_MESSAGE, "not_a_player_link", server=api.server)
    if link.player in (maker, "me"):
        raise Refusal(Code.BAD_MESSAGE, "invites_oneself")
    return await fetch(f"{api.server}/player/{segment(link.player)}.json", PlayerPage)
