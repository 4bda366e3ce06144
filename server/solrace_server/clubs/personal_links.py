"""Members who come from a roster. Each has a link that is theirs for every event.

Until it is opened, the member is a name with a place kept for them. Then either the link makes a
player, and signs in as that player again later, or someone who has a player takes the place.
"""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.clubs import PersonalLink
from solrace_server.accounts.accounts import Accounts
from solrace_server.accounts.codes import hashed
from solrace_server.accounts.identities import Identities, Identity
from solrace_server.clock import Clock
from solrace_server.clubs.members import Members, new_key, new_member
from solrace_server.clubs.repository import ClubRepository, Draft
from solrace_server.store.stored import Account
from solrace_server.store.stored_clubs import Member


class PersonalLinks:
    def __init__(
        self,
        clock: Clock,
        repo: ClubRepository,
        members: Members,
        accounts: Accounts,
        identities: Identities,
    ) -> None:
        self._clock, self._repo, self._members = clock, repo, members
        self._accounts, self._identities = accounts, identities

    async def add(self, id_: str, names: Sequence[str]) -> list[PersonalLink]:
        """Names that the club has are left out, so a longer list can be read in again."""

        async def add(draft: Draft) -> list[PersonalLink]:
            members, links = await self._repo.all_members(id_), []
            known = [*await self._accounts.names(*members)]
            known += [member.listed_as for member in members.values()]
            taken = {name.casefold() for name in known if name}
            for name in (name for name in names if name.casefold() not in taken):
                member = new_member(draft, self._clock.now())
                member = _with_new_link(replace(member, listed_as=name, unclaimed=True))
                draft.put(player := secrets.token_urlsafe(9), None, member)
                links.append(PersonalLink(player, name, member.ticket or ""))
            return links

        links = await self._repo.change(id_, add)
        await self._members.recount(id_)
        return links

    async def unused(self, id_: str) -> list[PersonalLink]:
        return [
            PersonalLink(player, member.listed_as or "", member.ticket)
            for player, member in (await self._repo.all_members(id_)).items()
            if member.ticket and member.unclaimed
        ]

    async def replace(self, id_: str, player: str) -> PersonalLink:
        async def replace_link(draft: Draft) -> PersonalLink:
            member = await self._members.one(id_, player)
            if not (member.unclaimed or await self._signs_in(id_, player, member)):
                raise Refusal(Code.FORBIDDEN, "no_personal_link")
            changed = _with_new_link(member)
            link = PersonalLink(player, await self.name_of(player, member), changed.ticket or "")
            draft.put(
                player, member, changed if member.unclaimed else replace(changed, ticket=None)
            )
            return link

        return await self._repo.change(id_, replace_link)

    async def holder(self, id_: str, ticket: str) -> tuple[str, Member]:
        if player := await self._repo.marked(id_, f"link:{hashed(ticket)}"):
            return player, await self._members.one(id_, player)
        raise Refusal(Code.FORBIDDEN, "bad_club_link")

    async def name_of(self, player: str, member: Member) -> str:
        return (await self._accounts.names(player))[0] or member.listed_as or ""

    async def take_place(self, id_: str, ticket: str, player: str) -> None:
        async def take_place(draft: Draft) -> None:
            holder, member = await self.holder(id_, ticket)
            if holder == player:
                return
            if not member.unclaimed:
                raise Refusal(Code.FORBIDDEN, "club_link_used")
            if await self._repo.members(id_, [player]):
                raise Refusal(Code.FORBIDDEN, "already_member", name=member.listed_as)
            await self._members.reserve_membership(id_, player)
            draft.put(holder, member, None)
            draft.put(player, None, self._claimed(member))
            draft.mark(f"removed:{player}", None)

        await self._repo.change(id_, take_place)

    async def sign_in(self, id_: str, ticket: str, device: str) -> Identity:
        async def claim(draft: Draft) -> tuple[str, Member]:
            player, member = await self.holder(id_, ticket)
            if member.unclaimed:
                await self._members.reserve_membership(id_, player)
                draft.put(
                    player, member, member := replace(self._claimed(member), made_by_link=True)
                )
            return player, member

        player, member = await self._repo.change(id_, claim)
        if not await self._signs_in(id_, player, member):
            raise Refusal(Code.FORBIDDEN, "link_cannot_sign_in")
        if (account := (await self._accounts.of(player))[0]) == Account():
            return await self._identities.create(member.listed_as, None, device, player)
        self._accounts.check_not_banned(account)
        return await self._identities.add_device(player, device)

    async def _signs_in(self, id_: str, player: str, member: Member) -> bool:
        """The organisers have seen the link. So it does not lead to a player who was there before
        it, who has made a key of their own, or who has rights beyond a member's in this club."""
        [account] = await self._accounts.of(player)
        if not member.made_by_link or account.erased or account.recovery_key or account.passkeys:
            return False
        clubs = await self._repo.clubs_of(player)
        has_rights = any(loaded.id != id_ or loaded.organises for loaded in clubs)
        return not (has_rights or await self._accounts.is_moderator(player))

    def _claimed(self, member: Member) -> Member:
        return replace(member, unclaimed=False, ticket=None, joined_at=self._clock.now())


def _with_new_link(member: Member) -> Member:
    return replace(member, ticket=(ticket := new_key()), link=hashed(ticket))
