"""What all the rooms and connections of one server share."""

from solrace_server.accounts.accounts import Accounts
from solrace_server.accounts.identities import Identities
from solrace_server.accounts.moderation import ModerationRecords
from solrace_server.accounts.passkeys import Passkeys
from solrace_server.accounts.server_identity import ServerIdentity
from solrace_server.archive.archive import Archive
from solrace_server.archive.outbox import Outbox
from solrace_server.challenges.challenges import Challenges
from solrace_server.clock import Clock
from solrace_server.clubs.clubs import Clubs
from solrace_server.cluster.change_feed import ChangeFeed
from solrace_server.cluster.timekeeper import Timekeeper
from solrace_server.coach.coach import Coach
from solrace_server.config import Config
from solrace_server.metrics import Metrics
from solrace_server.stalls import StallMonitor
from solrace_server.store.contract import Store
from solrace_server.ticks import Ticks
from solrace_server.time_slicer import TimeSlicer
from solrace_server.workers.queues import Solvers
from solrace_server.workers.worker import Priority, Worker


class Services:
    def __init__(self, store: Store, clock: Clock, config: Config) -> None:
        self.store = store
        self.clock = clock
        self.limits = config.limits
        self.metrics = Metrics()
        self.slicer = TimeSlicer()
        self.stalls = StallMonitor(self.metrics)
        self.ticks = Ticks()
        self.timekeeper = Timekeeper(store, clock)
        self.change_feed = ChangeFeed(store)
        self.accounts = accounts = Accounts(store, clock)
        self.identities = Identities(store, clock, accounts)
        self.passkeys = Passkeys(store, clock, accounts)
        self.moderation = ModerationRecords(store)
        self.server = ServerIdentity(store)
        self.solvers = Solvers(store, config.pool)
        self.compute_worker = Worker(Priority.URGENT)  # for pairings and ratings
        # Organisers' files have a process of their own, so that a large one holds up no round.
        self.roster_worker = Worker(Priority.URGENT)
        self.document_worker = Worker(Priority.URGENT)  # for QR codes, spreadsheets and files
        self.migration_worker = Worker()
        self.evidence_worker = Worker()
        self.outbox = Outbox(store, clock, self.metrics)
        self.timekeeper.on_jump.append(self.outbox.clock_jumped)
        self.archive = Archive(
            store, self.outbox, accounts, self.server, self.compute_worker, self.document_worker
        )
        self.challenges = Challenges(
            store, clock, accounts, self.archive, self.outbox, self.solvers.pool
        )
        self.coach = Coach(store, clock, self.archive, self.solvers)
        self.clubs = Clubs(
            store,
            clock,
            accounts,
            self.identities,
            self.change_feed,
            self.outbox,
            self.challenges.repo,
            self.metrics,
            config.webhook_allow,
        )

    async def close(self) -> None:
        await self.challenges.close()
        self.change_feed.close()
        await self.outbox.close()
        await self.clubs.close()
        await self.coach.close()
        await self.solvers.close()
        await self.archive.solutions.close()
        await self.compute_worker.close()
        await self.roster_worker.close()
        await self.document_worker.close()
        await self.migration_worker.close()
        await self.evidence_worker.close()
