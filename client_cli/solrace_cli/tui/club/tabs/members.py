"""A club's members, to one of whom its owner can hand it over."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rich.text import Text

from solrace_cli.client.api import segment
from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.club.tabs.lines import OWN, lay_out
from solrace_cli.tui.club.tabs.tab import Sheet, Tab
from solrace_cli.tui.destinations import OpenPlayerPages
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.keyed_screen import Control, KeyedScreen
from solrace_cli.wording.names import plain_name
from solrace_cli.wording.times import local_time
from solrace_protocol.links import PlayerLink
from solrace_protocol.messages.accounts import Empty
from solrace_protocol.messages.clubs import ChangeMember, ClubRole, Member, Members
from solrace_protocol.text import printable


class MembersTab(Tab[Members, Member]):
    LABEL = "club.tab_members"

    def __init__(
        self,
        screen: KeyedScreen[Any],
        club: ClubSession,
        on_change: Callable[[], None],
    ) -> None:
        super().__init__(screen, club)
        self._on_change = on_change

    async def fetch(self, skip: int) -> Members:
        return await self._club.api.call("GET", "/members", Members, query={"skip": skip})

    def rows_of(self, part: Members) -> Sequence[Member]:
        return part.members

    def id_of(self, row: Member) -> str:
        return row.player

    def more_after(self, part: Members) -> int | None:
        return part.more

    def own_controls(self, part: Members, row: Member | None) -> list[Control]:
        if row is None or row.unclaimed:
            return []
        server = self._club.server
        races = OpenPlayerPages(server, page=PlayerLink(server, row.player))
        controls = [Control("enter", "term.their_races", partial(self._go, races))]
        if self._club.page.role is ClubRole.OWNER and row.player != self._club.session.player:
            controls.append(Control("h", "term.hand_club_over", partial(self._hand_over, row)))
        return controls

    async def _hand_over(self, member: Member) -> None:
        name, path = plain_name(member.name), f"/members/{segment(member.player)}"
        question = self._say("club.hand_over_about", name=name)
        if await self._screen.asker.agrees(question, "club.hand_over"):
            await self._club.api.call("PATCH", path, Empty, ChangeMember(ClubRole.OWNER))
            self._screen.show_notice(Text(self._say("term.new_owner", name=name), colours.GOOD))
            self._on_change()

    def sheet(self, part: Members, width: int) -> Sheet:
        say = self._say
        cells = [
            (plain_name(member.name), printable(member.team or ""), self._standing(member))
            for member in part.members
        ]
        headings = (say("column.player"), say("term.column_team") * bool(part.teams), "")
        heading, lines = lay_out(headings, cells, width, stretch=0)
        for line, member in zip(lines, part.members, strict=True):
            is_viewer = member.player == self._club.session.player
            line.style = OWN if is_viewer else colours.QUIET * member.unclaimed
        notes = []
        if chosen := self.chosen:
            notes.append(say("term.member_since", day=local_time(chosen.joined_at, "%Y-%m-%d")))
            if chosen.listed_as:
                notes.append(say("club.listed_as", name=plain_name(chosen.listed_as)))
        return Sheet(heading, lines, [" · ".join(notes)])

    def _standing(self, member: Member) -> str:
        if member.role is not ClubRole.MEMBER:
            return self._say(f"club.role_{member.role}")
        return self._say("club.unclaimed") * member.unclaimed
