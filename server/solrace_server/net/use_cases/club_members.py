"""Founding a club, getting into it, and an organiser's work with its members."""

from functools import partial

from msgspec.structs import asdict

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import ClubLink, parse_server
from solrace_protocol.messages import clubs as api
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_server.clubs import views
from solrace_server.clubs.members import is_invited, new_key
from solrace_server.clubs.repository import Draft, members_only
from solrace_server.clubs.tasks import Task
from solrace_server.net.caller import Caller
from solrace_server.net.use_cases.rooms import RoomCases
from solrace_server.room import club as club_room
from solrace_server.room.text import clean_about, clean_name
from solrace_server.runtime.runner import Runner
from solrace_server.services import Services
from solrace_server.store.stored_clubs import Club
from solrace_server.workers import rosters


class ClubMemberCases:
    def __init__(self, services: Services, room_cases: RoomCases) -> None:
        self._services, self._room_cases = services, room_cases
        self._clubs, self._repo = services.clubs, services.clubs.repo

    # The club.

    async def found(self, caller: Caller, request: api.NewClub) -> api.Invite:
        self._room_cases.check_password(caller, request.password)
        club = Club(
            clean_name(request.name, limits.TITLE_LENGTH),
            self._services.clock.now(),
            caller.asking(),
            invite=new_key(),
            secret=new_key(),
            language=request.language or caller.account.language or "en",
            about=clean_about(request.about),
            visibility=str(request.visibility),
        )
        self._room_cases.count_room(caller)
        return api.Invite(await self._clubs.members.found(club), club.invite)

    async def change(self, caller: Caller, id_: str, request: api.ChangeClub) -> None:
        async def change(draft: Draft) -> None:
            club = draft.club
            if request.name is not None:
                club.name = clean_name(request.name, limits.TITLE_LENGTH)
            if request.about is not None:
                club.about = clean_about(request.about)
            club.visibility = str(request.visibility or club.visibility)
            club.language = request.language or club.language
            if club.is_barred_from_lists and club.visibility != api.Visibility.PRIVATE:
                raise Refusal(Code.FORBIDDEN, "club_unlisted")

        await self._repo.as_organiser(id_, caller.asking())
        async with caller.address.worker_turn, self._clubs.tasks.afterwards(id_, Task.CLUB):
            await self._repo.change(id_, change)

    async def dissolve(self, caller: Caller, id_: str) -> None:
        async def dissolve(draft: Draft) -> None:
            if draft.club.owner != caller.person.player:
                raise Refusal(Code.FORBIDDEN, "not_club_owner")
            draft.club.dissolved = True

        await self._repo.as_organiser(id_, caller.asking())
        async with self._clubs.tasks.afterwards(id_, Task.CLUB):
            await self._repo.change(id_, dissolve)

    # Getting in.

    async def new_invite(self, caller: Caller, id_: str) -> api.Invite:
        async def replace_invite(draft: Draft) -> api.Invite:
            draft.club.invite = new_key()
            return api.Invite(id_, draft.club.invite)

        await self._repo.as_organiser(id_, caller.asking())
        return await self._repo.change(id_, replace_invite)

    async def door(self, caller: Caller, id_: str, key: api.ClubKey) -> api.Door:
        loaded, links = await self._repo.load(id_, caller.asking()), self._clubs.links
        door = api.Door(
            **asdict(views.card(loaded)),
            ticket_name=None,
            ticket_is_yours=False,
            ticket_is_used=False,
        )
        if key.ticket:
            player, member = await links.holder(id_, key.ticket)
            door.ticket_name = await links.name_of(player, member)
            door.ticket_is_yours = player == loaded.viewer
            door.ticket_is_used = not member.unclaimed
        elif not (loaded.member or is_invited(loaded.club, key.invite)):
            if key.invite and loaded.club.visibility != api.Visibility.OPEN:
                raise Refusal(Code.FORBIDDEN, "bad_invite")
            if not loaded.is_listed:
                raise members_only(id_)
        return door

    async def join(self, caller: Caller, id_: str, key: api.ClubKey) -> api.ClubCard:
        if key.ticket:
            await self._clubs.links.take_place(id_, key.ticket, caller.asking())
        else:
            await self._clubs.members.join(id_, caller.asking(), key.invite)
        return views.card(await self._repo.load(id_, caller.person.player))

    async def sign_in(self, caller: Caller, id_: str, key: api.ClubKey) -> None:
        caller.spend(caller.address.identities, "too_many_identities")
        caller.become(await self._clubs.links.sign_in(id_, key.ticket or "", caller.device))

    async def why_barred(self, caller: Caller, runner: Runner) -> Refusal | None:
        """A club's room lets in only members, and learns each one's role and team here."""
        if (booking := runner.room.club) is None:
            return None
        loaded = await self._repo.find(booking.club, caller.person.player)
        member = loaded.member if loaded else None
        team, organises = member.team if member else None, bool(loaded and loaded.organises)
        runner.commit_result(partial(club_room.enrol, runner.room, caller.person, team, organises))
        return None if member else members_only(booking.club)

    # Members.

    async def set_role(self, caller: Caller, id_: str, player: str, role: api.ClubRole) -> None:
        await self._repo.as_organiser(id_, by := caller.asking())
        await self._clubs.members.set_role(id_, by, player, role)

    async def remove(self, caller: Caller, id_: str, player: str) -> None:
        await self._repo.as_member(id_, by := caller.asking())
        async with caller.address.worker_turn:
            await self._clubs.members.remove(id_, by, player)

    async def set_team(self, caller: Caller, id_: str, request: api.SetTeam) -> None:
        await self._repo.as_organiser(id_, caller.asking())
        team = None if request.team is None else clean_name(request.team)
        async with caller.address.worker_turn:
            await self._clubs.members.set_team(id_, request.players, team)

    # From a roster.

    async def check_organiser(self, caller: Caller, id_: str) -> None:
        await self._repo.as_organiser(id_, caller.person.player)

    async def read_roster(
        self, caller: Caller, id_: str, request: ask.RosterRequest
    ) -> tell.Message:
        await self._repo.as_organiser(id_, caller.asking())
        return await self._room_cases.by_roster_worker(caller, rosters.answer, request)

    async def add(self, caller: Caller, id_: str, typed: list[str]) -> list[api.PersonalLink]:
        await self._repo.as_organiser(id_, caller.asking())
        longest = self._services.limits.roster_name_length
        names = await self._room_cases.by_roster_worker(
            caller, partial(rosters.distinct_names, longest), typed
        )
        async with caller.address.worker_turn:
            return await self._clubs.links.add(id_, names)

    async def unused_links(
        self, caller: Caller, id_: str, server: str | None
    ) -> list[api.PersonalLink]:
        await self._repo.as_organiser(id_, caller.asking())
        async with caller.address.worker_turn:
            links = await self._clubs.links.unused(id_)
        return await self._with_qr_codes(caller, id_, server, links)

    async def new_link(
        self, caller: Caller, id_: str, player: str, server: str | None
    ) -> api.PersonalLink:
        if (by := caller.asking()) == player:
            await self._repo.as_member(id_, by)
        else:
            await self._repo.as_organiser(id_, by)
        server = server and parse_server(server)
        link = await self._clubs.links.replace(id_, player)
        return (await self._with_qr_codes(caller, id_, server, [link]))[0]

    async def _with_qr_codes(
        self, caller: Caller, id_: str, server: str | None, links: list[api.PersonalLink]
    ) -> list[api.PersonalLink]:
        if not server:
            return links
        draw = partial(rosters.with_qr_codes, str(ClubLink(parse_server(server), id_)))
        drawn = await self._room_cases.by_roster_worker(caller, draw, links[: limits.SEATS])
        return drawn + links[limits.SEATS :]
