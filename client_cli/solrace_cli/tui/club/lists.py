"""A server's clubs and its schedule, from which each opens, and founding a club."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias, cast

from rich.text import Text

from solrace_cli.tui.club.links import calendar_file
from solrace_cli.tui.club.session import Go, destination_at
from solrace_cli.tui.destinations import OpenClub
from solrace_cli.tui.entry.passwords import ServerPassword
from solrace_cli.tui.entry.session import ServerSession
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.asking import Asker
from solrace_cli.tui.widgets.dialogs import Choice, ChoicePage
from solrace_cli.tui.widgets.layout import columns
from solrace_cli.tui.widgets.paths import unquoted
from solrace_cli.tui.widgets.saving import ask_and_save
from solrace_cli.wording.clubs import event_title, kind_name, next_event
from solrace_cli.wording.language import capital
from solrace_cli.wording.times import day_and_time
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import ClubLink, parse_link
from solrace_protocol.messages.accounts import Language
from solrace_protocol.messages.clubs import ClubCard, Clubs, Invite, NewClub, OwnClub, Scheduled
from solrace_protocol.text import printable

_Item: TypeAlias = tuple[str | Text, Callable[[], Awaitable[object]]]
_CLUB_COLUMNS = (29, 15, 29)
_EVENT_COLUMNS = (20, 23, 9, 20)


class ClubLists:
    def __init__(
        self, asker: Asker, session: ServerSession, password: ServerPassword, go: Go
    ) -> None:
        self._asker, self._ui, self._say = asker, asker.ui, asker.ui.say
        self._session, self._api, self._password, self._go = session, session.api, password, go

    async def browse_clubs(self) -> None:
        await self._browse(self._say("club.clubs"), self._clubs)

    async def browse_schedule(self) -> None:
        await self._browse(self._say("term.schedule"), self._schedule)

    async def _browse(
        self, title: str, fetch: Callable[[], Awaitable[tuple[str, list[_Item]]]]
    ) -> None:
        """Offer the items until the person goes back. Each may change the list, or who they are."""
        place = 0
        while True:
            about, items = await fetch()
            options = [(label, number) for number, (label, _) in enumerate(items)]
            page = ChoicePage(title, Text(f"{about}\n", colours.QUIET), options, place)
            if (chosen := await self._asker.ask(page)) is None:
                return
            place = chosen
            try:
                await items[chosen][1]()
            except Refusal as refusal:
                await self._asker.tell_refusal(title, refusal)

    # Clubs.

    async def _clubs(self) -> tuple[str, list[_Item]]:
        await self._session.as_viewer()
        clubs, say = await self._api.call("GET", "/api/clubs", Clubs), self._say
        own = {club.club for club in clubs.own}
        items: list[_Item] = [
            *map(self._club_item, clubs.own),
            (say("club.found"), self._found),
            (say("term.open_club_link"), self._open_link),
            *(self._club_item(club) for club in clubs.listed if club.club not in own),
        ]
        return say("term.clubs_about"), items

    def _club_item(self, club: ClubCard) -> _Item:
        say, is_own = self._say, isinstance(club, OwnClub)
        note = say(f"club.visibility_{club.visibility}")
        if isinstance(club, OwnClub):
            note = next_event(self._ui.words, club.next, self._session.now())
        members = say("club.member_count", count=club.members)
        line = columns(_CLUB_COLUMNS, printable(club.name), members, note)
        line.stylize(colours.ACCENT * is_own)
        return line, partial(self._go, OpenClub(ClubLink(self._api.server, club.club)))

    async def _found(self) -> None:
        async def found(name: str) -> Invite:
            def request(password: str | None) -> Awaitable[Invite]:
                body = NewClub(name, language=language, password=password)
                return self._api.call("POST", "/api/clubs", Invite, body)

            return await self._password.use(request)

        language = cast(Language, self._ui.words.language)
        if not await self._session.as_player(stay_viewer=True):
            return
        if made := await self._asker.until_accepted(self._say("club.name"), found):
            await self._go(OpenClub(ClubLink(self._api.server, made.club), is_new=True))

    async def _open_link(self) -> None:
        if link := await self._asker.until_accepted(self._say("term.club_link"), _club_link):
            await self._go(OpenClub(link))

    # The schedule.

    async def _schedule(self) -> tuple[str, list[_Item]]:
        events = await self._api.call("GET", "/api/schedule", list[Scheduled])
        items: list[_Item] = [(self._line(each), partial(self._open, each)) for each in events]
        return self._say("term.schedule_about" if events else "term.schedule_empty"), items

    def _line(self, event: Scheduled) -> Text:
        words = self._ui.words
        return columns(
            _EVENT_COLUMNS,
            day_and_time(words, event.starts_at),
            event_title(words, event),
            kind_name(words, event.kind),
            printable(event.club_name or ""),
        )

    async def _open(self, event: Scheduled) -> None:
        """Opening a room would seat the person, so they are asked first."""

        async def enter(*, watch: bool) -> None:
            await self._go(destination_at(self._api.server, event.path, watch=watch))

        say = self._say
        ways: list[_Item] = [(say("club.play"), partial(enter, watch=False))]
        if event.room:
            ways.append((capital(say("term.watch_it")), partial(enter, watch=True)))
        ways.append((say("club.add_to_calendar"), partial(self._save_calendar, event)))
        if event.club:  # Only members get in, so the way that works for everyone comes first.
            club = OpenClub(ClubLink(self._api.server, event.club))
            ways.insert(0, (say("club.to_club"), partial(self._go, club)))
        words = self._ui.words
        title = f"{event_title(words, event)} · {day_and_time(words, event.starts_at)}"
        if way := await self._asker.ask(Choice(title, ways)):
            await way()

    async def _save_calendar(self, event: Scheduled) -> None:
        file = await calendar_file(self._api.server, event.calendar, event.starts_at)
        if path := await ask_and_save(self._asker, *file):
            await self._asker.tell(self._say("term.saved", path=printable(str(path))))


async def _club_link(typed: str) -> ClubLink:
    try:
        link = parse_link(unquoted(typed))
    except Refusal:  # Its advice would be about rooms.
        link = None
    if not isinstance(link, ClubLink):
        raise Refusal(Code.BAD_MESSAGE, "not_a_club_link")
    return link
