"""Every way in which a caller becomes a player, a moderator or the operator."""

import hmac
from typing import Any

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.moderation import Role
from solrace_server.accounts.identities import Identity, player_of_ticket
from solrace_server.net.caller import Caller
from solrace_server.net.cookies import MOST_COOKIES, Cookies
from solrace_server.room.state import Room
from solrace_server.room.text import clean_name
from solrace_server.services import Services
from solrace_server.store.stored import Account


class SignInCases:
    def __init__(self, services: Services, admin_token: str | None) -> None:
        self._services, self._admin_token = services, admin_token
        self._accounts, self._identities = services.accounts, services.identities

    async def hello(self, caller: Caller, hello: ask.Hello, room: Room | None = None) -> None:
        """The caller becomes a new player or an old one."""
        if hello.transfer is not None:
            caller.spend(caller.address.wrong_codes, "too_many_guesses")
            identity = await self._identities.by_transfer(hello.transfer, caller.device)
        elif hello.token is not None:
            identity = await self._identities.by_token(hello.token, caller.device)
        elif room and hello.ticket and (seat := room.roster.seat_behind(hello.ticket)):
            identity = await self._by_ticket(caller, hello, room.seats[seat].name)
        elif hello.name is not None or hello.guest:
            identity = await self._create(caller, hello, self._services.limits.name_length)
        elif hello.ticket:
            raise Refusal(Code.FORBIDDEN, "bad_ticket")
        else:
            raise Refusal(Code.BAD_MESSAGE, "empty_hello")
        self._accounts.check_not_banned(identity.account)
        if hello.bot and not identity.account.bot:
            account = await self._accounts.update(identity.person.player, bot=True)
            identity = identity._replace(account=account)
            await self._services.change_feed.post(identity.person.player)
        caller.become(identity)

    async def by_token(self, caller: Caller, token: str, *, even_banned: bool = False) -> None:
        identity = await self._identities.by_token(token, caller.device)
        if not even_banned:
            self._accounts.check_not_banned(identity.account)
        caller.become(identity)

    async def by_recovery_key(self, caller: Caller, key: str) -> None:
        """A banned player gets a token too, with which they can export and erase."""
        caller.spend(caller.address.identities, "too_many_identities")
        with caller.guessing(caller.address.wrong_keys):
            caller.become(await self._identities.by_recovery_key(key, caller.device))

    async def passkey_options(self, caller: Caller) -> dict[str, Any]:
        caller.spend(caller.address.documents, "too_many_requests")
        return await self._services.passkeys.options_for_signing_in(caller.require_origin())

    async def by_passkey(self, caller: Caller, proof: dict[str, Any]) -> None:
        origin = caller.require_origin()
        caller.spend(caller.address.identities, "too_many_identities")
        with caller.guessing(caller.address.wrong_keys):
            player = await self._services.passkeys.player_of(proof, origin)
        caller.become(await self._identities.add_device(player, caller.device))

    async def as_staff(self, caller: Caller, token: str | None) -> Role:
        """The operator is no player. Raises `Refusal` for anyone but them and the moderators."""
        refusal = Refusal(Code.FORBIDDEN, "not_moderator")
        if not token:
            raise refusal
        if (identity := await self._unless_dead(token, caller)) is None:
            with caller.guessing(caller.address.wrong_admin_tokens):
                if not hmac.compare_digest(ascii(token), ascii(self._admin_token)):
                    raise refusal
            return Role.OPERATOR
        self._accounts.check_not_banned(identity.account)
        if not await self._accounts.is_moderator(identity.person.player):
            raise refusal
        caller.become(identity)
        return Role.MODERATOR

    async def keep_in_cookies(
        self, caller: Caller, cookies: Cookies, tokens: list[str]
    ) -> tuple[list[Identity], list[str | None]]:
        """Renews the browser's cookies, and makes one of each token. Returns all its players, and
        for each token the player whose cookie it has become."""
        caller.require_origin()
        held = cookies.tokens()
        found = {}
        for token in dict.fromkeys([*held.values(), *tokens]):
            caller.spend(caller.address.requests, "too_many_requests")
            if identity := await self._unless_dead(token, caller):
                found[token] = identity
        # A dead cookie may be another server's on this host, so it goes only to make room.
        if len(held) >= MOST_COOKIES:
            for player in [player for player, token in held.items() if token not in found]:
                cookies.drop(player, held.pop(player))
        players: dict[str, Identity] = {}
        for token, identity in found.items():
            player = identity.person.player
            if len({*held, *players, player}) <= MOST_COOKIES:
                players[player] = identity
                cookies.keep(player, token)
        owners = (found[token].person.player if token in found else None for token in tokens)
        return list(players.values()), [one if one in players else None for one in owners]

    async def _unless_dead(self, token: str, caller: Caller) -> Identity | None:
        try:
            return await self._identities.by_token(token, caller.device)
        except Refusal as refusal:
            if refusal.code != Code.BAD_TOKEN:
                raise
        return None

    async def _create(self, caller: Caller, hello: ask.Hello, name_length: int) -> Identity:
        caller.spend(caller.address.identities, "too_many_identities")
        name = None if hello.name is None else clean_name(hello.name, name_length)
        return await self._identities.create(name, hello.language, caller.device)

    async def _by_ticket(self, caller: Caller, hello: ask.Hello, seat_name: str) -> Identity:
        """A personal link always leads to the same player, and signs their other devices out.

        Once that player has raced or has a key, the link must not take them over, so it makes a
        new player instead.
        """
        assert hello.ticket is not None
        hello.name, player = hello.name or seat_name, player_of_ticket(hello.ticket)
        [account] = await self._accounts.of(player)
        longest = self._services.limits.roster_name_length
        if account == Account():
            name = clean_name(hello.name, longest)
            return await self._identities.create(name, hello.language, caller.device, player)
        self._accounts.check_not_banned(account)
        has_keys = (
            account.recovery_key or account.passkeys or await self._accounts.is_moderator(player)
        )
        if account.erased or has_keys or await self._services.archive.players.has_raced(player):
            return await self._create(caller, hello, longest)
        for token in account.devices:
            await self._identities.sign_out(player, token)
        await self._services.change_feed.post(player)
        return await self._identities.add_device(player, caller.device)
