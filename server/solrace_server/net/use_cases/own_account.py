"""What a player can see of their own account, and do to it."""

from contextlib import suppress
from typing import Any

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import accounts as api
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages.moderation import Action
from solrace_server.accounts.accounts import first_name, tag_of
from solrace_server.accounts.codes import hashed
from solrace_server.accounts.identities import Identity
from solrace_server.net.caller import Caller
from solrace_server.room.roles import Person
from solrace_server.room.text import clean_name
from solrace_server.runtime.relabelling import Relabelling
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services
from solrace_server.store.stored import NewLabel


class OwnAccountCases:
    def __init__(self, services: Services, rooms: Rooms, relabelling: Relabelling) -> None:
        self._services, self._rooms, self._relabelling = services, rooms, relabelling
        self._accounts, self._identities = services.accounts, services.identities

    async def describe(self, identity: Identity) -> api.Me:
        person, account, _ = identity
        ban = self._accounts.ban_of(account)
        return api.Me(
            *person,
            tag=tag_of(person.player),
            named=account.named,
            language=account.language,
            declared_bot=account.bot,
            moderator=await self._accounts.is_moderator(person.player),
            recovery_key=account.recovery_key is not None,
            passkeys=len(account.passkeys),
            hidden=list((await self._accounts.named(account.hidden)).values()),
            ban=ban and api.Ban(*ban),
        )

    async def player_page(self, caller: Caller, player: str | None, skip: int) -> tell.PlayerPage:
        viewer = caller.asking()
        async with caller.address.worker_turn:
            return await self._services.archive.players.page(player or viewer, viewer, skip)

    async def rename(self, caller: Caller, typed: str) -> None:
        player, name = caller.asking(), clean_name(typed, self._services.limits.name_length)
        account = await self._accounts.rename(player, name)
        caller.become(Identity(Person(player, name), account, caller.token))

    async def set_language(self, caller: Caller, language: str) -> None:
        account = await self._accounts.update(caller.asking(), language=language)
        caller.become(Identity(caller.person, account, caller.token))

    async def hide(self, caller: Caller, other: str, *, hidden: bool) -> None:
        await self._accounts.hide(caller.asking(), other, hidden=hidden)

    def events(self, caller: Caller) -> list[api.Event]:
        visits = reversed(caller.account.visits.items())
        return [api.Event(code, one.title, one.at) for code, one in visits if one.title is not None]

    # Devices.

    async def transfer_code(self, caller: Caller) -> tell.TransferCode:
        return tell.TransferCode(
            *await self._identities.transfer_code(caller.asking(), caller.token)
        )

    async def new_recovery_key(self, caller: Caller) -> str:
        return await self._identities.new_recovery_key(caller.asking())

    async def devices(self, caller: Caller) -> list[api.Device]:
        devices = await self._identities.devices(caller.asking())
        current = hashed(caller.token)
        return [api.Device(_device_id(key), key == current, *one) for key, one in devices.items()]

    async def sign_out(self, caller: Caller, device: str) -> bool:
        """Returns whether it was the caller's own device."""
        player = caller.asking()
        for key in await self._identities.devices(player):
            if _device_id(key) == device:
                await self._identities.sign_out(player, key)
                await self._services.change_feed.post(player)
                return key == hashed(caller.token)
        raise Refusal(Code.NOT_FOUND, "no_such_device")

    def passkeys(self, caller: Caller) -> list[api.Passkey]:
        passkeys = caller.account.passkeys.items()
        return [api.Passkey(key, one.label, one.created_at) for key, one in passkeys]

    async def passkey_options(self, caller: Caller) -> dict[str, Any]:
        caller.asking()
        passkeys = self._services.passkeys
        return await passkeys.options_for_adding(
            caller.person, caller.account, caller.require_origin()
        )

    async def add_passkey(self, caller: Caller, proof: dict[str, Any]) -> api.Passkey:
        player, origin = caller.asking(), caller.require_origin()
        async with caller.address.worker_turn:
            key, passkey = await self._services.passkeys.add(player, proof, origin, caller.device)
        return api.Passkey(key, passkey.label, passkey.created_at)

    async def remove_passkey(self, caller: Caller, passkey: str) -> None:
        await self._services.passkeys.remove(caller.asking(), passkey)

    # Exporting and erasing.

    async def export(self, caller: Caller) -> dict[str, Any]:
        """It has no secret, and nothing that would tell who has reported them."""
        assert caller.identity is not None
        player, services = caller.asking(), self._services
        caller.spend(caller.address.exports, "too_many_requests")
        page = await services.archive.players.page(player, player)
        return {
            "account": await self.describe(caller.identity),
            "created_at": caller.account.created_at,
            "unrated": caller.account.unrated,
            "devices": await self.devices(caller),
            "passkeys": self.passkeys(caller),
            "games": page.games,
            "races": await services.archive.players.all_races(page),
            "challenges": await services.challenges.pages.all_of(player),
            "unfinished_games": (await services.challenges.pages.home(player)).games,
            "clubs": [
                {"club": one.id, "name": one.club.name, "role": one.role}
                | {name: getattr(one.member, name) for name in ("joined_at", "team", "listed_as")}
                for one in await services.clubs.repo.clubs_of(player)
            ],
            "puzzles": await services.coach.puzzles.export(player),
            "rooms": await self._visits(caller),
            "reports": [
                {"at": one.at, "player": one.player, "replay": one.replay, "comment": one.comment}
                async for _, one in services.moderation.reports.all()
                if one.by == player
            ],
            "moderation": [
                {"at": one.at, "action": one.action, "text": one.text, "until": one.until}
                async for _, one in services.moderation.actions.all()
                if one.player == player and one.action != Action.RESOLVE
            ],
        }

    async def erase(self, caller: Caller) -> None:
        player, name = caller.person
        key = await self._relabelling.order(
            NewLabel(player, None, first_name(name, caller.account))
        )
        await self._accounts.erase(player)
        await self._services.change_feed.post(player)
        await self._relabelling.wait_for(key)

    async def _visits(self, caller: Caller) -> list[dict[str, Any]]:
        visits = []
        for code, visit in caller.account.visits.items():
            remarks: list[tell.Remark] = []
            with suppress(Refusal):  # the room is gone
                remarks += (await self._rooms.loader.read(code)).room.chat
            own = (remark for remark in remarks if remark.player == caller.person.player)
            visits.append(
                {
                    "room": None if visit.watch_only else code,
                    "tournament": visit.title,
                    "at": visit.at,
                    "chat": [{"at": remark.at, "text": remark.text} for remark in own],
                }
            )
        return visits


def _device_id(hashed_token: str) -> str:
    return hashed_token[:12]
