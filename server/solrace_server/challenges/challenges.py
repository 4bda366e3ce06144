"""Puts the parts together, and runs those that nobody asks for."""

import asyncio

from solrace_protocol.rules.games import GAMES
from solrace_server.accounts.accounts import Accounts
from solrace_server.archive.archive import Archive
from solrace_server.archive.outbox import Outbox
from solrace_server.challenges.activity import PlayerActivity
from solrace_server.challenges.attempts import Attempts
from solrace_server.challenges.closing import Closing
from solrace_server.challenges.daily import Daily
from solrace_server.challenges.filing import Filing
from solrace_server.challenges.matchmaking import Matchmaker
from solrace_server.challenges.pages import ChallengePages
from solrace_server.challenges.quick import QuickRaces
from solrace_server.challenges.repository import ChallengeRepository
from solrace_server.clock import Clock
from solrace_server.routines import cancel_all, routine
from solrace_server.store.contract import Store
from solrace_server.workers.deal_pool import DealPool

_PREPARE_SECONDS = 600
_FIRST_PREPARE_SECONDS = 60  # so that a new server fills its pool for rooms first


class Challenges:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        accounts: Accounts,
        archive: Archive,
        outbox: Outbox,
        pool: DealPool,
    ) -> None:
        self.repo = repo = ChallengeRepository(store, clock)
        self.activity = activity = PlayerActivity(store, clock)
        self.daily = Daily(clock, repo)
        self.matchmaker = Matchmaker(store, clock)
        self.attempts = Attempts(store, clock, repo, activity, accounts)
        self.quick = QuickRaces(store, clock, repo, activity, accounts, archive.ratings)
        filing = Filing(repo, accounts, archive, outbox)
        self.closing = Closing(store, clock, repo, filing, pool, self.quick.update_offer)
        self.pages = ChallengePages(
            store, clock, repo, self.daily, activity, accounts, archive.ratings
        )
        self._routines: list[asyncio.Task[None]] = []
        if pool.keeps_stock:
            self._routines.append(
                routine(self.daily.prepare, every=_PREPARE_SECONDS, after=_FIRST_PREPARE_SECONDS)
            )

    async def erase(self, player: str) -> None:
        """Their results stay, under the bare id."""
        await self.activity.erase(player)
        for game in GAMES:
            await self.quick.erase(player, game)

    async def close(self) -> None:
        await cancel_all(*self._routines)
        await self.closing.close()
