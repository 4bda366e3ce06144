"""A player is an id. This keeps their name, which is only a label, and their account."""

import hashlib
from collections.abc import AsyncIterator, Callable, Iterable
from datetime import UTC, datetime
from functools import partial

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.accounts import Named
from solrace_server.clock import DAY_MS, Clock
from solrace_server.store.changes import change_item
from solrace_server.store.contract import Item, Store
from solrace_server.store.shelves import ACCOUNTS, MODERATORS, NAMES, RECOVERY_KEYS, TOKENS
from solrace_server.store.stored import Account, Ban, NewLabel, Visit, pack, readable

_NAME_FIXED_MS = 7 * DAY_MS
_MOST_VISITS = 100


class Accounts:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock

    async def names(self, *players: str) -> list[str | None]:
        stored = await self._store.get(NAMES, *players)
        return [name.decode(errors="replace") if name else None for name in stored]

    async def named(self, players: Iterable[str | None]) -> dict[str, Named]:
        """Names to show, so an erased player gets a stand-in."""
        ids = list(dict.fromkeys(filter(None, players)))
        names = zip(ids, await self.names(*ids), strict=True)
        return {player: Named(player, name or limits.ERASED_NAME) for player, name in names}

    async def of(self, *players: str) -> list[Account]:
        return list(map(_unpacked, await self._store.get(ACCOUNTS, *players)))

    async def find(self, player: str) -> tuple[str, Account]:
        """Their name and account. Raises `Refusal` if there is no such player."""
        [name], [account] = await self.names(player), await self.of(player)
        if name is None or account.erased:
            raise _unknown()
        return name, account

    async def search(self, part: str) -> AsyncIterator[str]:
        """The players with this id, or with this in their name. It reads every name."""
        part = part.strip()
        async for player, stored, _ in self._store.items(NAMES):
            name = (stored or b"").decode(errors="replace")
            if player == part or part.casefold() in name.casefold():
                yield player

    async def create(self, player: str, name: str, account: Account) -> None:
        await self._store.put(NAMES, Item(player, name.encode()))
        await self._store.put(ACCOUNTS, Item(player, pack(account)))

    async def change(self, player: str, edit: Callable[[Account], object]) -> Account:
        """`edit` changes the account in place. It is called again if another node got in first."""
        return await change_item(self._store, ACCOUNTS, player, _unless_erased, edit)

    async def update(self, player: str, **fields: object) -> Account:
        def edit(account: Account) -> None:
            for name, value in fields.items():
                setattr(account, name, value)

        return await self.change(player, edit)

    async def rename(self, player: str, name: str, *, by_moderator: bool = False) -> Account:
        """Give them a name that has been cleaned.

        The account is written first, and the name only if it is still the old one. So a rename
        that crosses a moderator's, or an erasure, starts again and is then refused.
        """
        now, new = self._clock.now(), Item(player, name.encode())

        def edit(old: str, account: Account) -> None:
            if by_moderator:
                account.renamed_at, account.name_fixed_until = now, now + _NAME_FIXED_MS
            elif name != old:
                if now < (until := account.name_fixed_until):
                    raise Refusal(Code.FORBIDDEN, "name_fixed", until=_in_utc(until))
                account.renamed_at = now
            account.named, account.first_name = True, first_name(old, account)

        while stored := (await self._store.get(NAMES, player))[0]:
            account = await self.change(player, partial(edit, stored.decode(errors="replace")))
            if await self._store.put(NAMES, new, expecting={player: stored}):
                return account
        raise _unknown()

    async def changed_labels(
        self, players: Iterable[str], since: int
    ) -> tuple[list[NewLabel], list[NewLabel]]:
        """The names that a document of that time lacks.

        First come those that erasing or a moderator has imposed, then those that players chose.
        """
        ids, now = list(players), self._clock.now()
        changed = {
            player: account
            for player, account in zip(ids, await self.of(*ids), strict=True)
            if account.erased or account.renamed_at > since or now < account.name_fixed_until
        }
        imposed, chosen = list[NewLabel](), list[NewLabel]()
        names = await self.names(*changed)
        for (player, account), name in zip(changed.items(), names, strict=True):
            if account.erased:
                imposed.append(NewLabel(player, None))
            elif now < account.name_fixed_until:
                imposed.append(NewLabel(player, name))
            else:
                chosen.append(NewLabel(player, name))
        return imposed, chosen

    async def holders(self, names: set[str]) -> list[tuple[str, str]]:
        """The players who have one of these names, each with it. It reads every name."""
        wanted = {name.encode() for name in names}
        rows = self._store.items(NAMES)
        return [(key, name.decode()) async for key, name, _ in rows if name and name in wanted]

    async def hide(self, player: str, other: str, *, hidden: bool) -> None:
        def edit(account: Account) -> None:
            account.hidden = [one for one in account.hidden if one != other]
            if hidden:
                account.hidden.append(other)
            if len(account.hidden) > limits.HIDDEN_PLAYERS:
                raise Refusal(Code.BAD_MESSAGE, "too_many_hidden", most=limits.HIDDEN_PLAYERS)

        if hidden:
            await self.find(other)
        await self.change(player, edit)

    async def note_visit(self, player: str, code: str, visit: Visit) -> None:
        """Rooms in which they only spoke make way first, so that their tournaments stay."""

        def edit(account: Account) -> None:
            visits = account.visits
            visits.pop(code, None)
            if len(visits) >= _MOST_VISITS:
                del visits[min(visits, key=lambda room: visits[room].title is not None)]
            visits[code] = visit

        await self.change(player, edit)

    async def is_moderator(self, player: str) -> bool:
        return all(await self._store.get(MODERATORS, player))

    async def moderators(self) -> list[str]:
        return sorted({item.key async for item in self._store.items(MODERATORS)})

    async def appoint(self, player: str, *, appointed: bool) -> None:
        since = b"%d" % self._clock.now() if appointed else None
        await self._store.put(MODERATORS, Item(player, since))

    async def _revoke(self, player: str, account: Account) -> None:
        if account.devices:
            await self._store.put(TOKENS, *(Item(token, None) for token in account.devices))
        if account.recovery_key:
            await self._store.put(RECOVERY_KEYS, Item(account.recovery_key, None))
        if await self.is_moderator(player):
            await self.appoint(player, appointed=False)

    async def erase(self, player: str) -> None:
        """It is safe to repeat. A mark stays, by which documents filed later lose the name."""
        while True:
            [stored] = await self._store.get(ACCOUNTS, player)
            await self._revoke(player, _unpacked(stored))
            mark = Item(player, pack(Account(erased=True)))
            if await self._store.put(ACCOUNTS, mark, expecting={player: stored}):
                break
        await self._store.put(NAMES, Item(player, None))

    def ban_of(self, account: Account) -> Ban | None:
        """The account's ban, if one is in force."""
        ban = account.ban
        return ban if ban and (ban.until is None or self._clock.now() < ban.until) else None

    def check_not_banned(self, account: Account) -> None:
        if (ban := self.ban_of(account)) is None:
            return
        if ban.until is None:
            raise Refusal(Code.FORBIDDEN, "banned", reason=ban.reason)
        raise Refusal(Code.FORBIDDEN, "banned_until", reason=ban.reason, until=_in_utc(ban.until))


def first_name(name: str, account: Account) -> str | None:
    """The name that format 1 last had for them, if they are as old as that."""
    return (account.first_name or name) if account.created_at is None else None


def is_rated(account: Account) -> bool:
    return not (account.bot or account.unrated)


def tag_of(player: str) -> str:
    """It tells two players of one name apart."""
    return hashlib.sha256(player.encode()).hexdigest()[:4].upper()


def _unknown() -> Refusal:
    return Refusal(Code.NOT_FOUND, "unknown_player")


def _unpacked(value: bytes | None) -> Account:
    return readable(value, Account) or Account()


def _unless_erased(value: bytes | None) -> Account:
    if (account := _unpacked(value)).erased:
        raise _unknown()
    return account


def _in_utc(at: int) -> str:
    return datetime.fromtimestamp(at / 1000, UTC).strftime("%Y-%m-%d %H:%M UTC")
