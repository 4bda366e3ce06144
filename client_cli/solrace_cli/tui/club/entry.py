"""The way into a club. A link changes nothing until the person has seen where it leads."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from rich.text import Text

from solrace_cli.files.profile import Player
from solrace_cli.tui.club.session import ClubSession
from solrace_cli.tui.entry.identities import Identities
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.asking import Asker
from solrace_cli.tui.widgets.dialogs import Choice
from solrace_cli.tui.widgets.shortening import cut
from solrace_cli.wording.clubs import about_club, club_facts
from solrace_cli.wording.names import plain_name
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import ClubLink
from solrace_protocol.messages.accounts import SignedIn
from solrace_protocol.messages.clubs import ClubCard, ClubKey, Door
from solrace_protocol.text import printable

_Answer: TypeAlias = Callable[[], Awaitable[bool]]
_ABOUT_WIDTH = 280  # five lines of the dialog, which leaves room for its answers


class ClubEntry:
    """Each method returns False if the person has given up."""

    def __init__(self, asker: Asker, identities: Identities, club: ClubSession) -> None:
        self._asker, self._say, self._identities = asker, asker.ui.say, identities
        self._club, self._session, self._target = club, club.session, club.session.target

    async def enter(self, link: ClubLink) -> bool:
        if link.ticket:
            return await self._by_personal_link(link.ticket)
        await self._session.as_viewer()
        if link.invite:
            key = ClubKey(invite=link.invite)
            door = await self._club.api.call("POST", "/door", Door, key)
            return door.role is not None or await self.offer_to_join(door, key)
        return True

    async def offer_to_join(self, club: ClubCard, key: ClubKey) -> bool:
        viewer = self._identities.kept(self._target)
        label = self._say("club.join")
        if viewer and viewer.named:
            label = self._say("club.join_as", name=plain_name(viewer.name))
        question = self._say("club.invited" if key.invite else "club.open_about")
        return await self._choose(club, question, [(label, partial(self._join, key))])

    async def _by_personal_link(self, ticket: str) -> bool:
        key, say = ClubKey(ticket=ticket), self._say
        viewer = self._identities.holder_of(self._target, ticket)
        viewer, door = await self._look_up(viewer or self._identities.kept(self._target), key)
        if viewer and door.ticket_is_yours:
            return await self._stay(viewer)
        name = plain_name(door.ticket_name or "")
        answers: list[tuple[str, _Answer]] = [
            (say("club.continue_as", name=name), partial(self._sign_in, ticket))
        ]
        about = [say("club.link_is_for", name=name)]
        if viewer:
            own = plain_name(viewer.name)
            about.append(say("term.player_stays", name=own))
            if door.role:
                # It is most likely an organiser, who is trying a link that is meant for another.
                answers.insert(0, (say("term.open_club_as", name=own), partial(self._stay, viewer)))
            elif not door.ticket_is_used:
                answers.append((say("term.take_place_as", name=own), partial(self._join, key)))
        return await self._choose(door, " ".join(about), answers)

    async def _look_up(self, viewer: Player | None, key: ClubKey) -> tuple[Player | None, Door]:
        """Someone who was signed out comes as nobody, since this link may be their way back."""
        self._session.api.token = viewer.token if viewer else None
        try:
            return viewer, await self._club.api.call("POST", "/door", Door, key)
        except Refusal as refusal:
            if viewer is None or refusal.code != Code.BAD_TOKEN:
                raise
            return await self._look_up(None, key)

    async def _choose(
        self, club: ClubCard, question: str, answers: list[tuple[str, _Answer]]
    ) -> bool:
        plain, about = "not bold", cut(" ".join(about_club(club)), _ABOUT_WIDTH)
        card = Text.assemble(
            (printable(club.name), f"bold {colours.ACCENT}"),
            (f"\n{club_facts(self._asker.ui.words, club)}", f"{plain} {colours.QUIET}"),
            *((f"\n\n{paragraph}", plain) for paragraph in (about, question) if paragraph),
        )
        options: list[tuple[str, _Answer | None]] = [*answers, (self._say("term.not_now"), None)]
        answer = await self._asker.ask(Choice[_Answer | None](card, options))
        return answer is not None and await answer()

    async def _stay(self, viewer: Player) -> bool:
        self._identities.use(self._target, viewer)
        await self._session.as_viewer()
        return True

    async def _sign_in(self, ticket: str) -> bool:
        self._session.api.token = None
        member = await self._club.api.call("POST", "/sign-in", SignedIn, ClubKey(ticket=ticket))
        player = Player(member.player, member.token, member.name)
        return await self._stay(self._identities.adopt(self._target, player, ticket))

    async def _join(self, key: ClubKey) -> bool:
        if not await self._session.as_player(stay_viewer=True):
            return False
        await self._club.api.call("POST", "/members", ClubCard, key)
        return True
