"""Who is in a club, and as what. Each change checks its rights in the write that makes it."""

import hmac
import secrets
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AbstractAsyncContextManager, suppress

from msgspec.structs import replace

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.clubs import ClubRole, Visibility
from solrace_server.clock import Clock
from solrace_server.clubs.repository import ClubRepository, Draft, members_only, role_in
from solrace_server.clubs.tasks import ClubTasks, Task
from solrace_server.cluster.change_feed import ChangeFeed
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Store
from solrace_server.store.stored_clubs import Club, Member


def new_key() -> str:
    return secrets.token_hex(10)


def is_invited(club: Club, invite: str | None) -> bool:
    return hmac.compare_digest(ascii(invite), ascii(club.invite))


def new_member(draft: Draft, now: int) -> Member:
    if draft.club.members >= limits.CLUB_MEMBERS:
        raise Refusal(Code.ROOM_FULL, "club_full", most=limits.CLUB_MEMBERS)
    draft.club.joins += 1
    return Member(draft.club.joins, now)


class Members:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        repo: ClubRepository,
        tasks: ClubTasks,
        change_feed: ChangeFeed,
    ) -> None:
        self._store, self._clock = store, clock
        self._repo, self._tasks, self._change_feed = repo, tasks, change_feed

    async def found(self, club: Club) -> str:
        draft, id_ = Draft(club), secrets.token_hex(8)
        draft.put(club.owner, None, new_member(draft, club.created_at))
        await self.reserve_membership(id_, club.owner)
        async with self._tasks.afterwards(id_, Task.CLUB):
            await self._repo.create(id_, draft)
        return id_

    async def reserve_membership(self, id_: str, player: str) -> None:
        """Call this before they join. It refuses someone who is in too many clubs."""
        others = [loaded for loaded in await self._repo.clubs_of(player) if loaded.id != id_]
        if len(others) >= limits.CLUBS:
            raise Refusal(Code.ROOM_FULL, "too_many_clubs", most=limits.CLUBS)
        await self._store.put(shelves.clubs_of(player), Item(id_, b"%d" % self._clock.now()))

    async def join(self, id_: str, player: str, invite: str | None) -> None:
        """Someone who was removed needs an invitation that is newer than their removal."""

        async def join(draft: Draft) -> None:
            club = draft.club
            if await self._repo.members(id_, [player]):
                return
            if not (is_invited(club, invite) or club.visibility == Visibility.OPEN):
                raise Refusal(Code.FORBIDDEN, "bad_invite") if invite else members_only(id_)
            removed_under = await self._repo.marked(id_, f"removed:{player}")
            if removed_under and (removed_under == club.invite or not is_invited(club, invite)):
                raise Refusal(Code.FORBIDDEN, "removed_from_club")
            draft.mark(f"removed:{player}", None)
            draft.put(player, None, new_member(draft, self._clock.now()))
            await self.reserve_membership(id_, player)

        await self._repo.change(id_, join)
        await self.recount(id_)

    async def recount(self, id_: str) -> None:
        """The list of clubs has the largest on top."""
        loaded = await self._repo.find(id_)
        if loaded and loaded.is_listed:
            await self._store.put(shelves.LISTED_CLUBS, Item(id_, b"1", loaded.club.members))
        elif all(await self._store.get(shelves.LISTED_CLUBS, id_)):
            await self._store.put(shelves.LISTED_CLUBS, Item(id_, None))

    async def set_role(self, id_: str, by: str, player: str, role: ClubRole) -> None:
        async def set_role(draft: Draft) -> None:
            club, member = draft.club, await self.one(id_, player)
            if by != club.owner and (by, role) != (player, ClubRole.MEMBER):
                raise Refusal(Code.FORBIDDEN, "not_club_owner")
            if role is role_in(club, player):
                return
            if player == club.owner:
                raise Refusal(Code.FORBIDDEN, "hand_over_first")
            if member.unclaimed:
                raise Refusal(Code.FORBIDDEN, "member_not_here")
            club.organisers = [one for one in club.organisers if one != player]
            if role is not ClubRole.MEMBER:
                club.organisers.append(by if role is ClubRole.OWNER else player)
                club.owner = player if role is ClubRole.OWNER else by
            if len(club.organisers) >= limits.CLUB_ORGANISERS:
                raise Refusal(Code.ROOM_FULL, "too_many_organisers", most=limits.CLUB_ORGANISERS)

        await self._repo.change(id_, set_role)
        await self._change_feed.post(player)

    async def set_team(self, id_: str, players: Iterable[str], team: str | None) -> None:
        wanted = set(players)

        async def set_team(draft: Draft) -> None:
            if len(members := await self._repo.members(id_, wanted)) < len(wanted):
                raise _no_such_member()
            spellings = {name.casefold(): name for name in draft.club.teams}
            name = team and spellings.get(team.casefold(), team)
            for player, member in members.items():
                draft.put(player, member, replace(member, team=name))
            if len(draft.club.teams) > limits.CLUB_TEAMS:
                raise Refusal(Code.ROOM_FULL, "too_many_teams", most=limits.CLUB_TEAMS)

        async with self._tasks.afterwards(id_, Task.CLUB), self._rescoring(id_):
            await self._repo.change(id_, set_team)

    async def remove(self, id_: str, by: str, player: str) -> None:
        async def remove(draft: Draft) -> None:
            club, member = draft.club, await self.one(id_, player)
            if by != player:
                _check_outranks(club, by, player)
                draft.mark(f"removed:{player}", None if member.unclaimed else club.invite)
            elif player == club.owner and await self._heir(id_, club):
                raise Refusal(Code.FORBIDDEN, "hand_over_first")
            await self._take_out(id_, draft, player, member)

        await self._leave(id_, player, remove)

    async def erase(self, player: str) -> None:
        """A club that they own passes on. Their results stay, under the bare id."""
        async for id_, _, _ in self._store.items(shelves.clubs_of(player)):

            async def erase(draft: Draft, id_: str = id_) -> None:
                for member in (await self._repo.members(id_, [player])).values():
                    await self._take_out(id_, draft, player, member)

            with suppress(Refusal):  # the club is gone
                await self._leave(id_, player, erase)
            await self._store.put(shelves.clubs_of(player), Item(id_, None))

    async def one(self, id_: str, player: str) -> Member:
        if found := await self._repo.members(id_, [player]):
            return found[player]
        raise _no_such_member()

    def _rescoring(self, id_: str) -> AbstractAsyncContextManager[None]:
        return self._tasks.afterwards(id_, Task.SEASON)

    async def _leave(self, id_: str, player: str, edit: Callable[[Draft], Awaitable[None]]) -> None:
        async with self._tasks.afterwards(id_, Task.CLUB), self._rescoring(id_):
            await self._repo.change(id_, edit)
            await self._change_feed.post(player)
        await self._store.put(shelves.clubs_of(player), Item(id_, None))

    async def _take_out(self, id_: str, draft: Draft, player: str, member: Member) -> None:
        club = draft.club
        draft.put(player, member, None)
        if player == club.owner:
            heir = await self._heir(id_, club)
            club.owner, club.dissolved = heir or player, heir is None
        club.organisers = [one for one in club.organisers if one not in (player, club.owner)]

    async def _heir(self, id_: str, club: Club) -> str | None:
        """The first organiser, or else the member who has been there the longest."""
        if club.organisers:
            return club.organisers[0]
        members = (await self._repo.all_members(id_)).items()
        return next((one for one, its in members if one != club.owner and not its.unclaimed), None)


def _check_outranks(club: Club, by: str, player: str) -> None:
    if role_in(club, by) is ClubRole.MEMBER:
        raise Refusal(Code.FORBIDDEN, "not_club_organiser")
    if role_in(club, player) is not ClubRole.MEMBER and by != club.owner:
        raise Refusal(Code.FORBIDDEN, "not_club_owner")


def _no_such_member() -> Refusal:
    return Refusal(Code.NOT_FOUND, "no_such_member")
