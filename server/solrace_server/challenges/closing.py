"""What happens to a challenge with nobody asking: it gets its deal, and it closes and is filed.

A queue says when to reconcile each. Any node may, and two at once: every step is conditional or
safe to repeat, and the archive counts a race once.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from solrace_protocol.messages.challenges import Kind
from solrace_server.challenges.filing import Filing
from solrace_server.challenges.repository import ChallengeRepository, LoadedChallenge
from solrace_server.clock import Clock
from solrace_server.routines import cancel_all
from solrace_server.store.contract import Item, Store
from solrace_server.store.shelves import CHALLENGES_DUE, CLOSED_CHALLENGES
from solrace_server.store.stored import Challenge, SealedDeal
from solrace_server.workers.deal_pool import DealKind, DealPool, fresh_seed

_SEARCH_SECONDS = 30  # for a winnable deal. Only a daily deal waits for longer
_GRACE_MS = 3600_000  # past its time limit, for an attempt whose room is lost or held by an outage
_TAKE_OVER_MS = 60_000  # for a node to load an attempt's room and hand it in


class Closing:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        repo: ChallengeRepository,
        filing: Filing,
        pool: DealPool,
        update_offer: Callable[[LoadedChallenge], Awaitable[None]],
    ) -> None:
        self._store, self._clock, self._repo = store, clock, repo
        self._filing, self._pool, self._update_offer = filing, pool, update_offer
        self._searches: dict[str, asyncio.Task[None]] = {}  # by challenge
        self._overdue_since: dict[str, int] = {}  # by challenge, on the steady clock
        repo.due.start(self._handle)

    async def close(self) -> None:
        await self._repo.due.stop()
        await cancel_all(*self._searches.values())

    async def _handle(self, key: str) -> None:
        if await self._reconcile(key.partition(":")[0]):
            await self._store.put(CHALLENGES_DUE, Item(key, None))

    async def _reconcile(self, id_: str) -> bool:
        """Returns whether all that was due is done."""
        if (loaded := await self._repo.find(id_)) is None or loaded.challenge.closed:
            self._overdue_since.pop(id_, None)
            return True
        if loaded.deal is None:
            await self._find_deal(loaded)
        loaded = await self._repo.change(id_, self._shut_if_over)
        if loaded.challenge.kind == Kind.QUICK:
            await self._update_offer(loaded)
        if (shut_at := loaded.challenge.shut_at) is None:
            return self._clock.now() < loaded.challenge.closes_at
        await self._filing.publish(loaded)
        await self._store.put(CLOSED_CHALLENGES, Item(id_, b"%d" % shut_at, -shut_at))
        await self._repo.change(id_, lambda one: setattr(one.challenge, "closed", True))
        self._overdue_since.pop(id_, None)
        return True

    def _shut_if_over(self, loaded: LoadedChallenge) -> None:
        challenge, turnout, now = loaded.challenge, loaded.turnout, self._clock.now()
        is_over = self._gives_up_on(loaded) if turnout.playing else now >= challenge.closes_at
        # A quick race has only its first player on the list until a second is found.
        invited = challenge.invited
        is_full = invited is not None and turnout.finished >= max(2, len(invited))
        if challenge.shut_at is None and (is_over or is_full):
            challenge.shut_at = now

    def _gives_up_on(self, loaded: LoadedChallenge) -> bool:
        """Whether to close it without the attempts that are still under way.

        The date alone does not show that they are lost: a race keeps its time over a jump of the
        clock, and a server that was down has yet to load its rooms. So this node also waits.
        """
        settings, steady = loaded.challenge.settings, self._clock.steady()
        longest_ms = round(1000 * (settings.countdown + settings.time_limit))
        if self._clock.now() < loaded.challenge.closes_at + longest_ms + _GRACE_MS:
            self._overdue_since.pop(loaded.id, None)
            return False
        since = self._overdue_since.setdefault(loaded.id, steady)
        return steady - since >= longest_ms + _TAKE_OVER_MS

    async def _find_deal(self, loaded: LoadedChallenge) -> None:
        async def search() -> None:
            try:
                await self._repo.seal(loaded.id, await self._deal_for(loaded.challenge))
            finally:
                del self._searches[loaded.id]

        if loaded.id not in self._searches:
            self._searches[loaded.id] = asyncio.create_task(search())
        await self._searches[loaded.id]

    async def _deal_for(self, challenge: Challenge) -> SealedDeal:
        if challenge.settings.winnable:
            with suppress(TimeoutError):
                async with asyncio.timeout(None if challenge.day else _SEARCH_SECONDS):
                    proof = await self._pool.take(DealKind.of(challenge.settings))
                return SealedDeal(proof.seed, proof.solution)
        return SealedDeal(fresh_seed(), "")
