"""What happens to a challenge with nobody asking: it gets its deal, and it closes and is filed.

A queue says when to reconcile each. Any node may, and two at once: every step is conditional or
safe to repeat, and the archive counts a race once.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from solrace_protocol.messages.challenges import Kind
from solrace_protocol.ranking import ranked
from solrace_protocol.record import Record, Recording, write_record
from solrace_protocol.rules.deals import commitment
from solrace_server.accounts.accounts import Accounts
from solrace_server.archive.archive import Archive
from solrace_server.archive.outbox import Outbox
from solrace_server.archive.retention import time_in
from solrace_server.challenges import ranks
from solrace_server.challenges.repository import ChallengeRepository, LoadedChallenge
from solrace_server.clock import Clock
from solrace_server.room.events import Ending
from solrace_server.routines import cancel_all
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Store
from solrace_server.store.shelves import CHALLENGES_DUE, CLOSED_CHALLENGES
from solrace_server.store.stored import Challenge, SealedDeal
from solrace_server.store.stored_clubs import EventResult, Placing
from solrace_server.workers.deal_pool import DealKind, DealPool, fresh_seed

IN_THE_FILE = 512  # the best of a larger field

_SEARCH_SECONDS = 30  # for a winnable deal. Only a daily deal waits for longer
_GRACE_MS = 3600_000  # past its time limit, for an attempt whose room is lost or held by an outage
_TAKE_OVER_MS = 60_000  # for a node to load an attempt's room and hand it in
_FILE_BYTES = 64 * 2**20
_MOVES_A_READ = 16  # players'
_RESULTS_A_READ = 100
_DELETED_AT_ONCE = 200


class Closing:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        repo: ChallengeRepository,
        accounts: Accounts,
        archive: Archive,
        outbox: Outbox,
        pool: DealPool,
        update_offer: Callable[[LoadedChallenge], Awaitable[None]],
    ) -> None:
        self._store, self._clock, self._repo = store, clock, repo
        self._accounts, self._archive, self._pool = accounts, archive, pool
        self._outbox, self._update_offer = outbox, update_offer
        self._searches: dict[str, asyncio.Task[None]] = {}  # by challenge
        self._overdue_since: dict[str, int] = {}  # by challenge, on the steady clock
        repo.due.start(self._handle)

    async def close(self) -> None:
        await self._repo.due.stop()
        await cancel_all(*self._searches.values())

    async def forget(self, before: int) -> None:
        """For `--keep`. The index's entry goes last, so that an interrupted run is finished."""
        while oldest := await self._store.top(CLOSED_CHALLENGES, 1):
            [(id_, closed_at)] = oldest
            if time_in(closed_at) >= before:
                return
            await self._store.put(shelves.challenge(id_), Item("challenge", None))
            for shelf in (shelves.challenge(id_), shelves.challenge_moves(id_)):
                gone = [Item(item.key, None) async for item in self._store.items(shelf)]
                for start in range(0, len(gone), _DELETED_AT_ONCE):
                    await self._store.put(shelf, *gone[start : start + _DELETED_AT_ONCE])
            await self._store.put(CLOSED_CHALLENGES, Item(id_, None))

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
        if loaded.turnout.finished:
            await self._file(loaded)
        if club := loaded.challenge.club:
            placings = await self._placings(loaded)
            await self._outbox.publish(
                EventResult(club.club, club.event, f"/challenge/{id_}", placings)
            )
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
        """On the attempts that are still under way.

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

    async def _file(self, loaded: LoadedChallenge) -> None:
        """As an ordinary race, so that its replay, its ratings and its players' pages follow."""
        challenge, settings, deal = loaded.challenge, loaded.challenge.settings, loaded.deal
        assert deal is not None
        assert challenge.shut_at is not None
        results = await self._repo.results(loaded.id, IN_THE_FILE)
        moves, named = (
            await self._moves(loaded.id, list(results)),
            await self._accounts.named(results),
        )
        recordings = [
            Recording(
                one,
                named[one].name,
                0,
                result.best,
                result.best_ms,
                [],
                declared_bot=result.declared_bot,
            )
            for one, result in results.items()
            if one in moves
        ]
        recordings = [replace(recording, rank=rank) for rank, recording in ranked(recordings)]
        people = [recording for recording in recordings if not recording.declared_bot]
        record = Record(
            id=challenge.replay,
            game=settings.game,
            rules=settings.rules,
            undo=settings.undo,
            seed=deal.seed,
            commitment=commitment(settings.game, deal.seed),
            began_at=challenge.shut_at,
            time_limit_ms=round(settings.time_limit * 1000),
            duration_ms=max(result.last_ms for result in results.values()),
            ended=Ending.ALL_DONE,
            rated=settings.rated and len(people) > 1 and any(one.best for one in people),
            solution=deal.solution.split() or None,
            players=recordings,
        )
        whole = [replace(one, moves=msgspec.Raw(moves[one.player])) for one in recordings]
        document = write_record(replace(record, players=whole))
        await self._archive.file(record, document, listed=challenge.kind == Kind.DAILY)

    async def _placings(self, loaded: LoadedChallenge) -> list[Placing]:
        """Of the whole field, though its file has only the best."""
        placings, rank_of = list[Placing](), dict[float, int]()
        for skip in range(0, loaded.turnout.finished, _RESULTS_A_READ):
            for player, one in (await self._repo.results(loaded.id, _RESULTS_A_READ, skip)).items():
                rank = rank_of.setdefault(ranks.order(one), len(placings) + 1)
                placings.append(Placing(player, rank, one.best, one.best))
        return placings

    async def _moves(self, id_: str, players: list[str]) -> dict[str, bytes]:
        """Of the first of these players, as far as they fit into a file."""
        moves: dict[str, bytes] = {}
        for start in range(0, len(players), _MOVES_A_READ):
            some = players[start : start + _MOVES_A_READ]
            stored = await self._store.get(shelves.challenge_moves(id_), *some)
            moves |= {one: value or b"[]" for one, value in zip(some, stored, strict=True)}
            if sum(map(len, moves.values())) > _FILE_BYTES:
                break
        return moves
