"""Puts a club's parts together, and sees to what follows a change of the club as a whole."""

from solrace_protocol.messages import clubs as api
from solrace_server.accounts.accounts import Accounts
from solrace_server.accounts.identities import Identities
from solrace_server.archive.outbox import Outbox
from solrace_server.archive.retention import empty_shelf
from solrace_server.challenges import repository as challenges
from solrace_server.clock import Clock
from solrace_server.clubs.events import Events
from solrace_server.clubs.lifecycle import EventLifecycle, EventRooms
from solrace_server.clubs.members import Members
from solrace_server.clubs.news.news import News
from solrace_server.clubs.pages import ClubPages
from solrace_server.clubs.personal_links import PersonalLinks
from solrace_server.clubs.repository import ClubRepository, LoadedClub
from solrace_server.clubs.results import Results
from solrace_server.clubs.schedule import Schedule
from solrace_server.clubs.seasons import Seasons
from solrace_server.clubs.series import AllSeries
from solrace_server.clubs.tasks import ClubTasks, Task
from solrace_server.cluster.change_feed import ChangeFeed
from solrace_server.config import Network
from solrace_server.metrics import Metrics
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Store
from solrace_server.store.stored_clubs import ClubNews, EventResult
from solrace_server.workers.worker import Priority, Worker

RESULTS_CONSUMER = "seasons"


class Clubs:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        accounts: Accounts,
        identities: Identities,
        change_feed: ChangeFeed,
        outbox: Outbox,
        challenge_repo: challenges.ChallengeRepository,
        metrics: Metrics,
        webhook_allow: tuple[Network, ...],
    ) -> None:
        self._store, self._change_feed, self._server = store, change_feed, ""
        self._challenges = challenge_repo
        self.worker = Worker(Priority.URGENT)  # for large seasons
        self.repo = repo = ClubRepository(store)
        self.tasks = tasks = ClubTasks(store, clock)
        self.members = Members(store, clock, repo, tasks, change_feed)
        self.links = PersonalLinks(clock, repo, self.members, accounts, identities)
        self.events = events = Events(store)
        self.series = series = AllSeries(store, clock, repo, tasks, events)
        self.seasons = seasons = Seasons(store, clock, repo, tasks, events, outbox, self.worker)
        self.schedule = schedule = Schedule(store, clock)
        self.results = Results(repo, tasks, events, series, seasons)
        self.lifecycle = EventLifecycle(
            clock, repo, tasks, events, series, seasons, schedule, challenge_repo, outbox
        )
        self.pages = ClubPages(store, clock, repo, events, series, seasons, schedule, accounts)
        self.news = News(store, clock, outbox, metrics, self._describe, webhook_allow)
        outbox.subscribe(RESULTS_CONSUMER, EventResult, self.results.count)
        tasks.handlers = {
            Task.CLUB: self._reconcile,
            Task.EVENT: self.lifecycle.reconcile,
            Task.SERIES: series.reconcile,
            Task.SEASON: seasons.reconcile,
        }

    def start(self, rooms: EventRooms, server: str) -> None:
        """`server` is the address that the links in news begin with."""
        self.lifecycle.rooms, self._server = rooms, server
        self.tasks.start()

    async def stop(self) -> None:
        """Call this before the rooms are handed back."""
        await self.tasks.stop()

    async def close(self) -> None:
        await self.news.close()
        await self.worker.close()

    async def may_attempt(self, challenge: str, player: str) -> bool:
        """They may have left its club since they were given a room."""
        found = await self._challenges.find(challenge, player)
        if found is None or found.challenge.club is None or found.part.has_begun:
            return True
        loaded = await self.repo.find(found.challenge.club.club, player)
        return bool(loaded and loaded.member)

    async def _reconcile(self, club: str, _: str) -> None:
        """Its name, its visibility or its teams may have changed, or it may be dissolved."""
        await self.members.recount(club)
        if (loaded := await self.repo.find(club, even_dissolved=True)) is None:
            return
        await self._change_feed.post(club)
        if loaded.club.dissolved:
            await self._delete(loaded)
            return
        for event in await self.events.not_over(club):
            await self.tasks.add(club, Task.EVENT, event.id)

    async def _delete(self, loaded: LoadedClub) -> None:
        """Its record goes last, so that an interrupted run is finished. Its rooms and challenges
        let nobody in from now on, and lapse by themselves."""
        club, seasons = loaded.id, range(1, loaded.club.season + 2)
        await self.news.forget(club)
        for event in await self.events.not_over(club):
            await self.schedule.put(f"{club}:{event.id}", None)
        for player, member in (await self.repo.all_members(club)).items():
            if not member.unclaimed:
                await self._store.put(shelves.clubs_of(player), Item(club, None))
        own = [shelves.club_series(club), shelves.club_events(club)]
        for shelf in (*own, *(shelves.season(club, one) for one in seasons), shelves.club(club)):
            await empty_shelf(self._store, shelf, last="club")

    async def _describe(self, entry: ClubNews) -> api.News | None:
        return await self.pages.news(entry, self._server)
