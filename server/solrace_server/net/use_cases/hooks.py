"""An organiser's care of the hooks to which a club's news goes."""

import math

from msgspec.structs import asdict

from solrace_protocol.messages import hooks as api
from solrace_protocol.messages.clubs import NewsType
from solrace_server.clubs.news import backlog
from solrace_server.net.caller import Caller, TooFast
from solrace_server.services import Services
from solrace_server.store.stored_hooks import Hook


class HookCases:
    def __init__(self, services: Services) -> None:
        self._clock = services.clock
        self._repo, self._news = services.clubs.repo, services.clubs.news

    async def all(self, caller: Caller, club: str) -> api.Hooks:
        await self._repo.as_organiser(club, caller.asking())
        return api.Hooks([self._shown(hook) for hook in await self._news.hooks.of(club)])

    async def add(self, caller: Caller, club: str, address: str) -> api.AddedHook:
        """It counts as a new room does, since it costs a look-up and brings fresh tests."""
        await self._repo.as_organiser(club, caller.asking())
        caller.spend(caller.address.rooms, "too_many_requests")
        hook = await self._news.add_hook(club, address)
        return api.AddedHook(**asdict(self._shown(hook)), secret=hook.destination.secret)

    async def test(self, caller: Caller, club: str, hook_id: str) -> api.Hook:
        await self._repo.as_organiser(club, caller.asking())
        if wait_ms := await self._news.count_test(club, hook_id):
            raise TooFast("hook_tested_too_often", wait_ms, seconds=math.ceil(wait_ms / 1000))
        return self._shown(await self._news.test(club, hook_id))

    async def switch_on(self, caller: Caller, club: str, hook_id: str) -> api.Hook:
        await self._repo.as_organiser(club, caller.asking())
        return self._shown(await self._news.switch_on(club, hook_id))

    async def remove(self, caller: Caller, club: str, hook_id: str) -> None:
        await self._repo.as_organiser(club, caller.asking())
        await self._news.hooks.remove(club, hook_id)

    def _shown(self, hook: Hook) -> api.Hook:
        now = self._clock.now()
        retry_at = {one.id: backlog.due_at(hook, one, now) for one in hook.waiting}
        deliveries = [
            api.HookDelivery(
                delivery=one.id,
                type=NewsType(one.type),
                at=one.at,
                tries=one.tries,
                outcome=api.Outcome(one.outcome),
                status=one.status,
                retry_at=retry_at.get(one.id),
            )
            for one in hook.recent
        ]
        return api.Hook(
            hook=hook.id,
            kind=api.HookKind(hook.destination.kind),
            label=hook.destination.label,
            created_at=hook.created_at,
            off=api.OffReason(hook.off) if hook.off else None,
            off_at=hook.off_at,
            waiting=len(hook.waiting),
            deliveries=deliveries,
        )
