"""What all the rooms and connections of one server share."""

from solrace_server.limits import Limits
from solrace_server.node.archive import Archive
from solrace_server.node.clock import Clock
from solrace_server.node.identities import Identities
from solrace_server.node.metrics import Metrics
from solrace_server.node.ratings import Ratings
from solrace_server.node.solutions import Solutions
from solrace_server.node.solvers import Solvers
from solrace_server.node.worker import Worker
from solrace_server.store.contract import Store


class Services:
    def __init__(self, store: Store, clock: Clock, limits: Limits, pool_size: int) -> None:
        self.store = store
        self.clock = clock
        self.limits = limits
        self.metrics = Metrics()
        self.identities = Identities(store, limits.name_length)
        self.solvers = Solvers(store, pool_size)
        self.reckoner = Worker(urgent=True)  # for sums that are too long for the event loop
        self.scribe = Worker(urgent=True)  # for organisers' files, which must hold up no round
        self.archive = Archive(
            store, self.identities, Ratings(store, self.identities, self.reckoner)
        )
        self.solutions = Solutions(self.archive)

    async def close(self) -> None:
        await self.solvers.close()
        await self.solutions.close()
        await self.reckoner.close()
        await self.scribe.close()
