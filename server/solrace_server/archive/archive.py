"""Puts the archive together: a finished race goes to the outbox, and from there to each part."""

from collections.abc import Sequence

from solrace_protocol.errors import SolraceError
from solrace_protocol.record import Record
from solrace_server.accounts.accounts import Accounts
from solrace_server.accounts.server_identity import ServerIdentity
from solrace_server.archive.files import Files, gzipped
from solrace_server.archive.outbox import Outbox
from solrace_server.archive.players import PlayerPages
from solrace_server.archive.races import Races
from solrace_server.archive.ratings import Ratings
from solrace_server.archive.solutions import Solutions
from solrace_server.store import shelves
from solrace_server.store.contract import Store
from solrace_server.store.stored import FinishedRace, RatingChange, Result
from solrace_server.workers.worker import Worker

RACE_CONSUMERS = ("races", "ratings", "players")


class Archive:
    def __init__(
        self,
        store: Store,
        outbox: Outbox,
        accounts: Accounts,
        server: ServerIdentity,
        compute_worker: Worker,
        document_worker: Worker,
    ) -> None:
        self._store, self._outbox = store, outbox
        self.files = Files(store, document_worker, accounts, server)
        self.races = Races(store, self.files, document_worker)
        self.ratings = Ratings(store, accounts, compute_worker)
        self.players = PlayerPages(store, accounts, self.ratings)
        self.solutions = Solutions(self.races)
        consumers = self.races.file, self.ratings.count, self.players.add
        for name, consumer in zip(RACE_CONSUMERS, consumers, strict=True):
            outbox.subscribe(name, FinishedRace, consumer)

    async def file(self, record: Record, document: bytes, *, listed: bool) -> list[RatingChange]:
        """When this returns, the race's link works, and the rest has happened or is sure to."""
        file = await gzipped(await self.files.signed(document))
        race = finished_race(record, file, listed=listed)
        if "races" not in await self._outbox.publish(race):
            raise SolraceError("A race's file is not stored yet.")
        return await self.ratings.changes(race)

    async def known(self, replays: Sequence[str]) -> list[str]:
        """Those of these races that are filed or on their way.

        A race is indexed before it leaves the queue.
        """
        queued = await self._store.get(shelves.outbox("races"), *replays)
        filed = await self._store.get(shelves.RACES, *replays)
        return [replay for replay, *found in zip(replays, queued, filed, strict=True) if any(found)]


def finished_race(record: Record, file: bytes, *, listed: bool) -> FinishedRace:
    results = [
        Result(**{field: getattr(recording, field) for field in Result.__struct_fields__})
        for recording in record.players
    ]
    return FinishedRace(
        record.id,
        record.game,
        record.began_at,
        record.rated,
        listed,
        results,
        file,
        record.practice,
    )
