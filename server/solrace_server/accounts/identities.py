"""A player is whoever holds one of their tokens. Each is a device that can be signed out."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import tidy_code
from solrace_server.accounts.accounts import Accounts
from solrace_server.accounts.codes import OneTimeSecrets, hashed, new_code
from solrace_server.accounts.default_names import made_up_name
from solrace_server.clock import DAY_MS, Clock
from solrace_server.room.roles import Person
from solrace_server.store.contract import Item, Store, StoreFull
from solrace_server.store.shelves import RECOVERY_KEYS, TOKENS, TRANSFERS
from solrace_server.store.stored import Account, Device

_TRANSFER_GROUPS = 3
_RECOVERY_GROUPS = 6  # 102 bits
_MOST_DEVICES = 100


class Identity(NamedTuple):
    person: Person
    account: Account
    token: str

    def __repr__(self) -> str:
        return f"Identity({self.person.player!r})"  # keeps tokens out of logs


class Identities:
    def __init__(self, store: Store, clock: Clock, accounts: Accounts) -> None:
        self._store, self._clock, self._accounts = store, clock, accounts
        self.transfers = OneTimeSecrets(store, clock, TRANSFERS, limits.TRANSFER_MINUTES)

    async def create(
        self, name: str | None, language: str | None, label: str, player: str | None = None
    ) -> Identity:
        now, token = self._clock.now(), _new_token()
        person = Person(player or secrets.token_urlsafe(9), name or made_up_name(language))
        account = Account(now, language, named=bool(name), lists_all_devices=True)
        account.devices[hashed(token)] = Device(label, now, now)
        await self._accounts.create(*person, account)
        await self._store.put(TOKENS, Item(hashed(token), person.player.encode()))
        return Identity(person, account, token)

    async def by_token(self, token: str, label: str) -> Identity:
        key, now = hashed(token), self._clock.now()
        [stored] = await self._store.get(TOKENS, key)
        player = (stored or b"").decode(errors="replace")
        name, account = await self._find(player, "bad_token")
        if account.lists_all_devices and key not in account.devices:
            raise Refusal(Code.BAD_TOKEN, "bad_token")

        def touch(account: Account) -> None:
            device = account.devices.get(key, Device())
            account.devices[key] = device._replace(label=device.label or label, seen_at=now)

        if abs(now - (account.devices.get(key, Device()).seen_at or 0)) >= DAY_MS:
            with suppress(StoreFull):
                account = await self._accounts.change(player, touch)
        return Identity(Person(player, name), account, token)

    async def by_transfer(self, code: str, label: str) -> Identity:
        transfer = await self.transfers.redeem(tidy_code(code))
        if transfer and (transfer.token is None or await self._is_alive(transfer.token)):
            return await self.add_device(transfer.player, label)
        raise Refusal(Code.BAD_TOKEN, "bad_transfer", minutes=limits.TRANSFER_MINUTES)

    async def by_recovery_key(self, key: str, label: str) -> Identity:
        key = hashed(tidy_code(key))
        [stored] = await self._store.get(RECOVERY_KEYS, key)
        player = (stored or b"").decode(errors="replace")
        _, account = await self._find(player, "bad_recovery_key")
        if account.recovery_key != key:
            raise Refusal(Code.BAD_TOKEN, "bad_recovery_key")
        return await self.add_device(player, label)

    async def add_device(self, player: str, label: str) -> Identity:
        """At the limit, the device that has been unused the longest is signed out."""
        name, account = await self._find(player, "bad_token")
        now, token, devices = self._clock.now(), _new_token(), account.devices
        if len(devices) >= _MOST_DEVICES:
            await self.sign_out(player, min(devices, key=lambda key: devices[key].seen_at or 0))
        added = {hashed(token): Device(label, now, now)}
        account = await self._accounts.change(player, lambda one: one.devices.update(added))
        await self._store.put(TOKENS, Item(hashed(token), player.encode()))
        return Identity(Person(player, name), account, token)

    async def devices(self, player: str) -> dict[str, Device]:
        """Format 1 kept no list of them, so the first call for such a player reads every token."""
        [account] = await self._accounts.of(player)
        if account.lists_all_devices:
            return account.devices
        tokens = await self.tokens_of({player})

        def add(account: Account) -> None:
            account.devices = dict.fromkeys(tokens, Device()) | account.devices
            account.lists_all_devices = True

        return (await self._accounts.change(player, add)).devices

    async def tokens_of(self, players: set[str]) -> list[str]:
        """The hashes of these players' tokens. It reads every token."""
        wanted = {player.encode() for player in players}
        return [item.key async for item in self._store.items(TOKENS) if item.value in wanted]

    async def sign_out(self, player: str, hashed_token: str) -> None:
        await self._store.put(TOKENS, Item(hashed_token, None))
        await self._accounts.change(player, lambda one: one.devices.pop(hashed_token, None))

    async def transfer_code(self, player: str, token: str | None = None) -> tuple[str, int]:
        """A code, and when it expires. It dies sooner if that token does."""
        code = new_code(_TRANSFER_GROUPS)
        return code, await self.transfers.issue(tidy_code(code), player, token and hashed(token))

    async def new_recovery_key(self, player: str) -> str:
        """The account says which key holds, so the old one dies in the step that makes the new."""
        key, [account] = new_code(_RECOVERY_GROUPS), await self._accounts.of(player)
        stored = hashed(tidy_code(key))
        await self._store.put(RECOVERY_KEYS, Item(stored, player.encode()))
        await self._accounts.update(player, recovery_key=stored)
        if account.recovery_key:
            await self._store.put(RECOVERY_KEYS, Item(account.recovery_key, None))
        return key

    async def _is_alive(self, hashed_token: str) -> bool:
        return all(await self._store.get(TOKENS, hashed_token))

    async def _find(self, player: str, reason: str) -> tuple[str, Account]:
        try:
            if player:
                return await self._accounts.find(player)
        except Refusal as refusal:
            if refusal.code != Code.NOT_FOUND:
                raise
        raise Refusal(Code.BAD_TOKEN, reason)


def player_of_ticket(ticket: str) -> str:
    """One personal link makes one player, however often it is opened."""
    return hashed(f"player of {ticket}")[:16]


def _new_token() -> str:
    return secrets.token_urlsafe(24)
