"""Winnable deals: a few of each kind kept in the store, and the search for more.

The search tries one seed at a time. Rooms that are waiting take turns, and only when there is none
is the pool filled. When it is full, nothing runs.
"""

import asyncio
import logging
import secrets
from collections import Counter, defaultdict, deque
from typing import NamedTuple, Self

from solrace_protocol.rules.games import HEADLINE_GAMES, Game
from solrace_protocol.settings import Difficulty, Settings
from solrace_server.routines import cancel_all, routine
from solrace_server.solver.proofs import Proof, prove
from solrace_server.store.contract import Item, Shelf, Store, StoreError
from solrace_server.store.shelves import deal_pool
from solrace_server.store.stored import PooledDeal, pack, readable
from solrace_server.workers.worker import Worker

log = logging.getLogger(__name__)

# An easier or a harder deal is the one of this many that cost the solver least or most.
_CHOICE = 3
# Some options are never winnable. After this many misses in a row, only a waiting room gets more.
_MISSES_BEFORE_GIVING_UP = 1000


def fresh_seed() -> str:
    return secrets.token_hex(16)


class DealKind(NamedTuple):
    game: Game
    difficulty: Difficulty = Difficulty.ANY

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.variant, settings.difficulty)

    @property
    def shelf(self) -> Shelf:
        return deal_pool(self.game, self.difficulty)


class DealPool:
    def __init__(self, store: Store, size: int) -> None:
        self._store = store
        self._size = size
        self._worker = Worker()
        self._headline = tuple(map(DealKind, HEADLINE_GAMES))
        self._short = dict.fromkeys(self._headline if size else ())  # kinds that may need filling
        self._waiting: deque[tuple[DealKind, asyncio.Future[Proof]]] = deque()
        self._candidates: defaultdict[DealKind, list[Proof]] = defaultdict(list)
        self._misses: Counter[DealKind] = Counter()
        self._has_work = asyncio.Event()
        self._searching = routine(self._search)

    @property
    def idle(self) -> bool:
        return not self._short and not self._waiting

    @property
    def keeps_stock(self) -> bool:
        return bool(self._size)

    def want(self, kind: DealKind) -> None:
        """Keep deals of this kind in stock."""
        if self._size:
            self._short[kind] = None
            self._has_work.set()

    async def take(self, kind: DealKind) -> Proof:
        """A deal that nobody else will get. It may take for ever: cancel to give up."""
        try:
            if proof := await self._take_stored(kind):
                return proof
        except StoreError as error:
            log.error("%s", error)
        found: asyncio.Future[Proof] = asyncio.get_running_loop().create_future()
        self._waiting.append((kind, found))
        self._has_work.set()
        return await found

    async def close(self) -> None:
        await cancel_all(self._searching)
        await self._worker.close()

    async def _search(self) -> None:
        self._waiting = deque(entry for entry in self._waiting if not entry[1].done())
        if self._waiting:
            self._waiting.rotate(-1)
            await self._search_for_room(*self._waiting[-1])
        elif self._short:
            await self._fill()
        else:
            self._has_work.clear()
            await self._has_work.wait()

    async def _search_for_room(self, kind: DealKind, found: asyncio.Future[Proof]) -> None:
        if proof := await self._take_stored(kind) or await self._try_a_seed(kind):
            if found.done():
                await self._keep(kind, proof)
            else:
                found.set_result(proof)

    async def _fill(self) -> None:
        """The headline games come first. Other kinds take turns, so a hopeless one blocks none."""
        kind = next(kind for kind in (*self._headline, *self._short) if kind in self._short)
        stocked = await self._store.top(kind.shelf, 1, skip=self._size - 1)
        del self._short[kind]
        if not stocked and self._misses[kind] < _MISSES_BEFORE_GIVING_UP:
            self._short[kind] = None
            if proof := await self._try_a_seed(kind):
                await self._keep(kind, proof)

    async def _try_a_seed(self, kind: DealKind) -> Proof | None:
        proof = await self._worker.run(prove, kind.game, fresh_seed())
        self._misses[kind] = 0 if proof else self._misses[kind] + 1
        if proof is None or kind.difficulty is Difficulty.ANY:
            return proof
        self._candidates[kind].append(proof)
        if len(self._candidates[kind]) < _CHOICE:
            return None
        choose = min if kind.difficulty is Difficulty.EASIER else max
        return choose(self._candidates.pop(kind), key=lambda candidate: candidate.positions)

    async def _keep(self, kind: DealKind, proof: Proof) -> None:
        await self._store.put(kind.shelf, Item(proof.seed, pack(PooledDeal(*proof)), 0))

    async def _take_stored(self, kind: DealKind) -> Proof | None:
        try:
            while stock := await self._store.top(kind.shelf, 1):
                [(seed, entry)] = stock
                taken = await self._store.put(kind.shelf, Item(seed, None), expecting={seed: entry})
                if taken and (deal := readable(entry, PooledDeal)):
                    return Proof(*deal)
            return None
        finally:
            self.want(kind)
