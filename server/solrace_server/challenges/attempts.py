"""An attempt's steps in the store: its room, its start and its result. Each is safe to repeat.

Each is one write that expects the challenge to be as it was read, so none can cross its closing.
"""

import asyncio
from weakref import WeakValueDictionary

import msgspec

from solrace_protocol.record import Recording
from solrace_server.accounts.accounts import Accounts
from solrace_server.challenges import ranks
from solrace_server.challenges.book import Book, Opened
from solrace_server.challenges.inbox import Inbox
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
        self, store: Store, clock: Clock, book: Book, inbox: Inbox, accounts: Accounts
    ) -> None:
        self._store, self._clock = store, clock
        self._book, self._inbox, self._accounts = book, inbox, accounts
        # This node's writes to one challenge take turns, or a crowd's would fail each other.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def give_room(self, opened: Opened, player: str, code: str) -> bool:
        """False if another request has given them one meanwhile."""
        item, shelf = Item(f"room:{player}", code.encode()), shelves.challenge(opened.id)
        return await self._store.put(shelf, item, expecting=opened.expecting(item.key))

    async def admit(self, id_: str, player: str) -> Admission | None:
        """It waits for the deal. An attempt that began in time may get it after the deadline."""
        if (opened := await self._begin(id_, player)) is None:
            return None
        await self._inbox.add(player, id_)
        if day := opened.challenge.day:  # now, since yesterday's attempt may end after today's
            await self._inbox.extend_streak(player, opened.challenge.settings.game, day)
        if opened.deal is None:
            await self._book.look_at(id_)
        while opened.deal is None:
            await asyncio.sleep(_DEAL_SECONDS)
            opened = await self._book.open(id_)
        return Admission(opened.deal.seed, await self._pacers(opened))

    async def hand_in(self, id_: str, racer: Racer) -> tuple[int | None, int]:
        """Returns its rank, and among how many."""
        player, moves = racer.player, racer.moves.timed()
        result = AttemptResult(racer.timeline, moves[-1][0] if moves else 0, racer.declared_bot)
        opened = await self._book.find(id_, player)
        if opened and opened.part.result is None and opened.challenge.shut_at is None:
            await self._store.put(
                shelves.challenge_moves(id_), Item(player, msgspec.json.encode(moves))
            )
            opened = await self._count(id_, player, result)
        if opened is None or opened.part.result is None:
            return None, opened.turnout.finished if opened else 0
        challenge = opened.challenge
        if challenge.invited is not None or self._clock.now() >= challenge.closes_at:
            await self._book.look_at(id_)
        if (await self._accounts.of(player))[0].erased:
            await self._inbox.erase(player)
        ahead, _ = await self._book.ahead_and_behind(id_, opened.part.result)
        return ahead + 1, max(ahead + 1, opened.turnout.finished)

    async def _begin(self, id_: str, player: str) -> Opened | None:
        async with self._turns.setdefault(id_, asyncio.Lock()):
            while opened := await self._book.find(id_, player):
                if opened.part.has_begun:
                    return None if opened.part.result or opened.challenge.shut_at else opened
                if opened.why_not(player, now := self._clock.now()):
                    return None
                opened.turnout.playing += 1
                items = Item(f"began:{player}", b"%d" % now), Item("turnout", pack(opened.turnout))
                expected = opened.expecting("challenge", "turnout", items[0].key)
                if await self._store.put(shelves.challenge(id_), *items, expecting=expected):
                    return opened
        return None

    async def _count(self, id_: str, player: str, result: AttemptResult) -> Opened:
        shelf, key = shelves.challenge(id_), f"result:{player}"
        async with self._turns.setdefault(id_, asyncio.Lock()):
            while True:
                opened = await self._book.open(id_, player)
                if opened.part.result or opened.challenge.shut_at is not None:
                    return opened
                # The counts change only together with the turnout, which the write expects.
                counts = ranks.with_one_more(
                    result, await self._store.get(shelf, *ranks.keys(result))
                )
                turnout = opened.turnout
                turnout.playing -= opened.part.has_begun
                turnout.finished += 1
                turnout.latest = [*turnout.latest, player][-_LATEST:]
                items = Item(key, pack(result), ranks.order(result)), Item("turnout", pack(turnout))
                expected = opened.expecting("challenge", "turnout", key)
                if await self._store.put(shelf, *items, *counts, expecting=expected):
                    return opened._replace(part=opened.part._replace(result=result))

    async def _pacers(self, opened: Opened) -> list[Recording]:
        """Their scores over time, and none of their moves."""
        results, latest = (
            await self._book.results(opened.id, _LEADERS + _LATEST),
            opened.turnout.latest,
        )
        if opened.turnout.finished > len(results):
            stored = await self._store.get(
                shelves.challenge(opened.id), *(f"result:{one}" for one in latest)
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
