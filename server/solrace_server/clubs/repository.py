"""Each club's record and its members. They share a shelf, so one write changes any of them."""

from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple, TypeVar

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.clubs import ClubRole, Visibility
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Store
from solrace_server.store.stored import pack, readable, unpack
from solrace_server.store.stored_clubs import Club, Member

_Result = TypeVar("_Result")


class LoadedClub(NamedTuple):
    """A club as it was read for one viewer. A stranger is the empty string."""

    id: str
    club: Club
    viewer: str
    member: Member | None

    @property
    def role(self) -> ClubRole | None:
        return role_in(self.club, self.viewer) if self.member else None

    @property
    def organises(self) -> bool:
        return self.role in (ClubRole.OWNER, ClubRole.ORGANISER)

    @property
    def is_listed(self) -> bool:
        return self.club.visibility != Visibility.PRIVATE


def role_in(club: Club, member: str) -> ClubRole:
    if member == club.owner:
        return ClubRole.OWNER
    return ClubRole.ORGANISER if member in club.organisers else ClubRole.MEMBER


def members_only(club: str) -> Refusal:
    return Refusal(Code.FORBIDDEN, "members_only", club=club)


class Draft:
    """The changes of one write. It keeps the club's counts and its index of links in step."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.items: dict[str, Item] = {}

    def put(self, player: str, before: Member | None, after: Member | None) -> None:
        for member, step in ((before, -1), (after, 1)):
            if member is None:
                continue
            self.club.members += step
            if member.team:
                self.club.teams[member.team] = self.club.teams.get(member.team, 0) + step
            if member.link:
                self.mark(f"link:{member.link}", player if step > 0 else None)
        self.club.teams = {team: size for team, size in self.club.teams.items() if size > 0}
        key = f"member:{player}"
        self.items[key] = Item(key, pack(after), -after.number) if after else Item(key, None)

    def mark(self, key: str, text: str | None) -> None:
        self.items[key] = Item(key, text.encode() if text else None)


class ClubRepository:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def create(self, id_: str, draft: Draft) -> None:
        record = Item("club", pack(draft.club))
        await self._store.put(shelves.club(id_), record, *draft.items.values())

    async def find(
        self, id_: str, viewer: str = "", *, even_dissolved: bool = False
    ) -> LoadedClub | None:
        stored, member = await self._store.get(shelves.club(id_), "club", f"member:{viewer}")
        if stored is None or ((club := unpack(stored, Club)).dissolved and not even_dissolved):
            return None
        return LoadedClub(id_, club, viewer, readable(member, Member))

    async def load(self, id_: str, viewer: str = "") -> LoadedClub:
        if loaded := await self.find(id_, viewer):
            return loaded
        raise _no_such_club()

    async def as_reader(self, id_: str, viewer: str) -> LoadedClub:
        if (loaded := await self.load(id_, viewer)).member or loaded.is_listed:
            return loaded
        raise members_only(id_)

    async def as_member(self, id_: str, player: str) -> LoadedClub:
        if (loaded := await self.load(id_, player)).member:
            return loaded
        raise members_only(id_)

    async def as_organiser(self, id_: str, player: str) -> LoadedClub:
        if (loaded := await self.as_member(id_, player)).organises:
            return loaded
        raise Refusal(Code.FORBIDDEN, "not_club_organiser")

    async def change(self, id_: str, edit: Callable[[Draft], Awaitable[_Result]]) -> _Result:
        """`edit` may read the shelf. It is called again if anyone has written to it meanwhile."""
        while True:
            [stored] = await self._store.get(shelves.club(id_), "club")
            if stored is None or (club := unpack(stored, Club)).dissolved:
                raise _no_such_club()
            result = await edit(draft := Draft(club))
            if not draft.items and pack(club) == stored:
                return result
            club.version += 1
            items = Item("club", pack(club)), *draft.items.values()
            if await self._store.put(shelves.club(id_), *items, expecting={"club": stored}):
                return result

    async def members(self, id_: str, players: Iterable[str]) -> dict[str, Member]:
        """Those of these players who are members."""
        players = list(players)
        stored = await self._store.get(shelves.club(id_), *(f"member:{one}" for one in players))
        return _readable_members(zip(players, stored, strict=True))

    async def earliest(self, id_: str, count: int, skip: int = 0) -> dict[str, Member]:
        return _readable_members(await self._store.top(shelves.club(id_), count, skip))

    async def all_members(self, id_: str) -> dict[str, Member]:
        """Every member, in the order of joining."""
        members: dict[str, Member] = {}
        async for key, value, _ in self._store.items(shelves.club(id_)):
            if key.startswith("member:"):
                members |= _readable_members([(key, value)])
        return dict(sorted(members.items(), key=lambda item: item[1].number))

    async def marked(self, id_: str, key: str) -> str | None:
        [value] = await self._store.get(shelves.club(id_), key)
        return value.decode(errors="replace") if value else None

    async def clubs_of(self, player: str) -> list[LoadedClub]:
        """The index is written before a member is, so it may name a club that they are not in."""
        ids = sorted({item.key async for item in self._store.items(shelves.clubs_of(player))})
        found = [await self.find(id_, player) for id_ in ids]
        return [loaded for loaded in found if loaded and loaded.member]


def _readable_members(rows: Iterable[tuple[str, bytes | None]]) -> dict[str, Member]:
    found = ((key.removeprefix("member:"), readable(value, Member)) for key, value in rows)
    return {player: member for player, member in found if member}


def _no_such_club() -> Refusal:
    return Refusal(Code.NOT_FOUND, "no_such_club")
