"""A club's screen: its tabs, its links, and what the viewer can do about their membership."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from rich.text import Text

from solrace_cli.client.api import segment
from solrace_cli.tui.club.entry import ClubEntry
from solrace_cli.tui.club.event_screen import EventScreen
from solrace_cli.tui.club.links import LinkPage
from solrace_cli.tui.club.planning import plan_event
from solrace_cli.tui.club.session import ClubSession, address_of
from solrace_cli.tui.club.tabbed_screen import TabbedScreen
from solrace_cli.tui.club.tabs.events import EventsTab
from solrace_cli.tui.club.tabs.members import MembersTab
from solrace_cli.tui.club.tabs.placings import fetch_event
from solrace_cli.tui.club.tabs.season import SeasonTab
from solrace_cli.tui.club.tabs.series import SeriesTab
from solrace_cli.tui.club.tabs.tab import Tab
from solrace_cli.tui.club.tabs.teams import TeamsTab, TeamTable
from solrace_cli.tui.destinations import OpenClub
from solrace_cli.tui.entry.identities import Identities
from solrace_cli.tui.entry.passwords import ServerPassword
from solrace_cli.tui.lobby.invitation import qr_page
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control
from solrace_cli.tui.widgets.layout import spread
from solrace_cli.tui.widgets.shortening import cut
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.clubs import about_club, club_facts, own_standing, season_title
from solrace_cli.wording.names import plain_name
from solrace_protocol.links import is_loopback
from solrace_protocol.messages.accounts import Empty
from solrace_protocol.messages.clubs import (
    ClubKey,
    ClubPage,
    ClubRole,
    PersonalLink,
    SeasonGrid,
    Visibility,
)
from solrace_protocol.text import printable


class ClubScreen(TabbedScreen):
    def __init__(
        self,
        ui: UiStyle,
        club: ClubSession,
        wanted: OpenClub,
        identities: Identities,
        password: ServerPassword,
    ) -> None:
        super().__init__(ui, club)
        self._wanted, self._password = wanted, password
        self._entry = ClubEntry(self.asker, identities, club)
        self._events = EventsTab(self, club, self._show_event)
        self._season = SeasonTab(self, club, wanted.link.season or club.page.season.season)
        self._teams = TeamsTab(self, club, self._team_table)
        self._series = SeriesTab(self, club, self._show_event)
        self._members = MembersTab(self, club, self.reload_soon)
        if wanted.link.season:
            self.open_tab(self._season)

    def on_mount(self) -> None:
        if event := self._wanted.link.event:
            self.call_later(self.perform, Control(None, "", partial(self._show_event, event)))
        elif self._wanted.is_new:
            self.call_later(self.press, "c")

    def tabs(self) -> Sequence[Tab[Any, Any]]:
        public: list[Tab[Any, Any]] = [self._events, self._season, self._teams, self._series]
        return [*public, self._members] if self.club.page.role else public

    async def reload(self) -> None:
        await self.club.reload()
        await super().reload()

    async def _team_table(self) -> TeamTable:
        """Of the season that the table's tab shows."""
        shown: ClubPage | SeasonGrid = self.club.page
        if self._season.season != shown.season.season:
            shown = await self.club.api.call("GET", f"/seasons/{self._season.season}", SeasonGrid)
        best = self.ui.say("term.team_best", count=shown.season.terms.team_best)
        about = f"{season_title(self.ui.words, shown.season)} · {best}"
        own = shown.own.team if shown.own else None
        return TeamTable(shown.teams, own, "club.points", about)

    async def _show_event(self, event: str) -> None:
        page = await self.wait_for(fetch_event(self.club, event))
        if self.is_active:
            await self.ask(EventScreen(self.ui, self.club, page))

    # What it says.

    def headline(self, width: int) -> Text:
        facts = Text(club_facts(self.ui.words, self.club.page), colours.QUIET)
        if self.club.is_organiser:
            facts.append(f" · {self.ui.say(f'club.role_{self.club.page.role}')}", colours.ACCENT)
        return spread(Text(printable(self.club.page.name), "bold"), facts, width)

    def summary(self, width: int) -> list[Text]:
        page, say = self.club.page, self.ui.say
        standing = own_standing(self.ui.words, page.season, page.own)
        if page.role is None:
            standing = say("term.press_to_join" if self._may_join else "club.listed_about")
        hooks = say("club.hooks_off", count=page.hooks_off) if page.hooks_off else ""
        return [
            Text(cut(" ".join(about_club(page)), width), colours.QUIET),
            Text(standing, f"bold {colours.ACCENT}"),
            Text(hooks, colours.BAD),
        ]

    # What can be done.

    @property
    def _may_join(self) -> bool:
        return self.club.page.role is None and self.club.page.visibility is Visibility.OPEN

    def own_controls(self) -> list[Control]:
        page, is_member = self.club.page, self.club.page.role is not None
        invites = page.invite is not None
        controls = [
            (self._may_join, Control("j", "term.join", self._join)),
            (self.club.is_organiser, Control("n", "club.new_event", self._plan_event)),
            (invites, Control("c", "term.invitation", self._show_invitation)),
            (invites and self.ui.unicode, Control("#", "term.qr", self._show_qr, hinted=False)),
            (self.club.is_organiser, Control("o", "term.organise", self._point_to_browser)),
            (True, Control("f", "term.feed", self._show_feed)),
            (True, Control("a", "term.about_club", self._show_about)),
            (page.role is ClubRole.MEMBER, Control(None, "club.new_link", self._replace_own_link)),
            (is_member, Control(None, "club.leave", self._leave)),
        ]
        return [control for is_offered, control in controls if is_offered]

    async def _join(self) -> None:
        if await self._entry.offer_to_join(self.club.page, ClubKey()):
            self.reload_soon()

    async def _plan_event(self) -> None:
        if await plan_event(self.asker, self.club, self._password):
            self.open_tab(self._events)

    async def _show_link(self, title: str, link: str, about: str) -> None:
        if is_loopback(urlsplit(link).hostname):
            about += f"\n\n{self.ui.say('term.link_is_local')}"
        await self.ask(LinkPage(self.ui, title, link, about))

    async def _show_invitation(self) -> None:
        say, link = self.ui.say, self.club.link(invite=self.club.page.invite)
        await self._show_link(say("club.invitation"), link, say("term.invitation_about"))

    async def _show_qr(self) -> None:
        await self.ask(qr_page(self.ui, self.club.link(invite=self.club.page.invite)))

    async def _point_to_browser(self) -> None:
        say = self.ui.say
        about = say("term.organise_about", account=say("term.account"), code=say("term.give_code"))
        await self._show_link(say("club.for_organisers"), self.club.link(), about)

    async def _show_feed(self) -> None:
        page, say = self.club.page, self.ui.say
        link = printable(address_of(self.club.session.public_server, page.calendar))
        is_secret = "key=" in page.calendar
        about = f"{say('club.calendar_about')} {say('club.calendar_is_yours') * is_secret}"
        await self._show_link(say("club.calendar_address"), link, about)

    async def _show_about(self) -> None:
        page = self.club.page
        names = ", ".join(plain_name(member.name) for member in page.organisers)
        paragraphs = [
            "\n".join(about_club(page)),
            self.ui.say("term.club_organisers", names=names) if names else "",
            self.ui.say("term.its_link", link=self.club.link()),
        ]
        await self.asker.tell(printable(page.name), "\n\n".join(filter(None, paragraphs)) + "\n")

    @property
    def _own_path(self) -> str:
        return f"/members/{segment(self.club.session.player or '')}"

    async def _replace_own_link(self) -> None:
        say = self.ui.say
        if await self.asker.agrees(say("term.ask_new_own_link")):
            given = await self.club.api.call("POST", f"{self._own_path}/link", PersonalLink)
            link = self.club.link(ticket=given.ticket)
            await self._show_link(say("term.own_link_title"), link, say("club.keep_link"))

    async def _leave(self) -> None:
        say, is_owner = self.ui.say, self.club.page.role is ClubRole.OWNER
        if is_owner and await self._has_successor():
            self.open_tab(self._members)
            self.show_notice(Text(say("term.hand_over_first"), colours.ACCENT), seconds=30)
            return
        about = say("club.leave_last" if is_owner else "club.leave_about")
        if await self.asker.agrees(f"{say('club.leave')}? {about}", "club.leave"):
            await self.club.api.call("DELETE", self._own_path, Empty)
            self.close()

    async def _has_successor(self) -> bool:
        """A member who has not opened their link cannot take the club over."""
        members = (await self._members.fetch(0)).members
        return any(not (one.unclaimed or one.role is ClubRole.OWNER) for one in members)
