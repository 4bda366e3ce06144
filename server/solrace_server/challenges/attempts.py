"""An attempt's steps in the store: its room, its start and its result. Each is safe to repeat.

Each is one write that expects the challenge to be as it was read, so none can cross its closing.
"""

import asyncio
from weakref import WeakValueDictionary

import msgspec

from solrace_protocol.record import Recording
from solrace_server.accounts.accounts import Accounts
from solrace_server.challenges import ranks
from solrace_server.challenges.activity import PlayerActivity
from solrace_server.challenges.repository import ChallengeRepository, LoadedChallenge
from solrace_server.clock import Clock
from solrace_server.room.jobs import Admission
from solrace_server.room.playthrough import CARD_UP
from solrace_server.room.race import Racer
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Store
from solrace_server.store.stored import AttemptResult, pack, readable

# A player sees the bars of the leaders, and of those who finished last, who are of any strength.
_LEADERS, _LATEST = 4, 3
_DEAL_SECONDS = 0.2  # between looks for a deal that the solver is still searching for


class Attempts:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        repo: ChallengeRepository,
        activity: PlayerActivity,
        accounts: Accounts,
    ) -> None:
        self._store, self._clock = store, clock
        self._repo, self._activity, self._accounts = repo, activity, accounts
        # This node's writes to one challenge take turns, or a crowd's would fail each other.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def give_room(self, loaded: LoadedChallenge, player: str, code: str) -> bool:
        """False if another request has given them one meanwhile."""
        item, shelf = Item(f"room:{player}", code.encode()), shelves.challenge(loaded.id)
        return await self._store.put(shelf, item, expecting=loaded.expecting(item.key))

    async def admit(self, id_: str, player: str) -> Admission | None:
        """It waits for the deal. An attempt that began in time may get it after the deadline."""
        if (loaded := await self._begin(id_, player)) is None:
            return None
        await self._activity.add(player, id_)
        if day := loaded.challenge.day:  # now, since yesterday's attempt may end after today's
            await self._activity.extend_streak(player, loaded.challenge.settings.game, day)
        if loaded.deal is None:
            await self._repo.reconcile_later(id_)
        while loaded.deal is None:
            await asyncio.sleep(_DEAL_SECONDS)
            loaded = await self._repo.load(id_)
        return Admission(loaded.deal.seed, await self._pacers(loaded))

    async def hand_in(self, id_: str, racer: Racer) -> tuple[int | None, int]:
        """Returns its rank, and among how many."""
        player, moves = racer.player, racer.moves.timed()
        result = AttemptResult(racer.timeline, moves[-1][0] if moves else 0, racer.declared_bot)
        loaded = await self._repo.find(id_, player)
        if loaded and loaded.part.result is None and loaded.challenge.shut_at is None:
            await self._store.put(
                shelves.challenge_moves(id_), Item(player, msgspec.json.encode(moves))
            )
            loaded = await self._count(id_, player, result)
        if loaded is None or loaded.part.result is None:
            return None, loaded.turnout.finished if loaded else 0
        challenge = loaded.challenge
        if challenge.invited is not None or self._clock.now() >= challenge.closes_at:
            await self._repo.reconcile_later(id_)
        if (await self._accounts.of(player))[0].erased:
            await self._activity.erase(player)
        ahead, _ = await self._repo.ahead_and_behind(id_, loaded.part.result)
        return ahead + 1, max(ahead + 1, loaded.turnout.finished)

    async def _begin(self, id_: str, player: str) -> LoadedChallenge | None:
        async with self._locks.setdefault(id_, asyncio.Lock()):
            while loaded := await self._repo.find(id_, player):
                if loaded.part.has_begun:
                    return None if loaded.part.result or loaded.challenge.shut_at else loaded
                if loaded.why_not(player, now := self._clock.now()):
                    return None
                loaded.turnout.playing += 1
                items = Item(f"began:{player}", b"%d" % now), Item("turnout", pack(loaded.turnout))
                expected = loaded.expecting("challenge", "turnout", items[0].key)
                if await self._store.put(shelves.challenge(id_), *items, expecting=expected):
                    return loaded
        return None

    async def _count(self, id_: str, player: str, result: AttemptResult) -> LoadedChallenge:
        shelf, key = shelves.challenge(id_), f"result:{player}"
        async with self._locks.setdefault(id_, asyncio.Lock()):
            while True:
                loaded = await self._repo.load(id_, player)
                if loaded.part.result or loaded.challenge.shut_at is not None:
                    return loaded
                # The counts change only together with the turnout, which the write expects.
                counts = ranks.with_one_more(
                    result, await self._store.get(shelf, *ranks.keys(result))
                )
                turnout = loaded.turnout
                turnout.playing -= loaded.part.has_begun
                turnout.finished += 1
                turnout.latest = [*turnout.latest, player][-_LATEST:]
                items = Item(key, pack(result), ranks.order(result)), Item("turnout", pack(turnout))
                expected = loaded.expecting("challenge", "turnout", key)
                if await self._store.put(shelf, *items, *counts, expecting=expected):
                    return loaded._replace(part=loaded.part._replace(result=result))

    async def _pacers(self, loaded: LoadedChallenge) -> list[Recording]:
        """Earlier players to race against: their scores over time, and none of their moves."""
        results = await self._repo.results(loaded.id, _LEADERS + _LATEST)
        latest = loaded.turnout.latest
        if loaded.turnout.finished > len(results):
            stored = await self._store.get(
                shelves.challenge(loaded.id), *(f"result:{one}" for one in latest)
            )
            results = dict(list(results.items())[:_LEADERS])
            for player, value in zip(latest, stored, strict=True):
                if result := readable(value, AttemptResult):
                    results[player] = result
        named = await self._accounts.named(results)
        return [
            Recording(
                player,
                named[player].name,
                rank=1,
                best=result.best,
                best_ms=result.best_ms,
                moves=[(ms, CARD_UP) for ms in result.timeline],
                declared_bot=result.declared_bot,
            )
            for player, result in results.items()
        ]
