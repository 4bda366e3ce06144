"""What people are told of a club and its events. Names are looked up as a page is served.

A viewer is a player's id, or the empty string for a stranger.
"""

import hmac

from msgspec.structs import asdict

from solrace_protocol import limits
from solrace_protocol.links import ClubLink
from solrace_protocol.messages import clubs as api
from solrace_server.accounts.accounts import Accounts
from solrace_server.clock import Clock
from solrace_server.clubs import views
from solrace_server.clubs.events import Events
from solrace_server.clubs.members import is_invited
from solrace_server.clubs.repository import ClubRepository, LoadedClub, members_only, role_in
from solrace_server.clubs.schedule import Schedule
from solrace_server.clubs.season_pages import LEADERS, SeasonPages
from solrace_server.clubs.seasons import Seasons
from solrace_server.clubs.series import AllSeries
from solrace_server.store.contract import Store
from solrace_server.store.shelves import LISTED_CLUBS
from solrace_server.store.stored_clubs import ClubEvent, ClubNews, Member

_EVENTS_A_PAGE = 20
_MEMBERS_A_PAGE = 100
_LISTED = 50
_IN_A_FEED = 150  # events
_LOOKED_THROUGH = 8  # for a club's next event, which may come after some that are skipped


class ClubPages:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        repo: ClubRepository,
        events: Events,
        series: AllSeries,
        seasons: Seasons,
        schedule: Schedule,
        accounts: Accounts,
    ) -> None:
        self._store, self._clock, self._repo, self._events = store, clock, repo, events
        self._series, self._seasons, self._schedule = series, seasons, schedule
        self._accounts = accounts
        self.seasons = SeasonPages(repo, events, seasons, accounts)

    async def card(self, club: str, invite: str | None = None) -> api.ClubCard:
        loaded = await self._repo.load(club)
        if loaded.is_listed or is_invited(loaded.club, invite):
            return views.card(loaded)
        raise members_only(club)

    async def page(self, club: str, viewer: str) -> api.ClubPage:
        """It reads as much for a large, old club as for a small one."""
        loaded = await self._repo.as_reader(club, viewer)
        head = await self._seasons.head(club, loaded.club.season, viewer)
        events = await self._events_page(club, 0)
        return api.ClubPage(
            **asdict(views.card(loaded)),
            created_at=loaded.club.created_at,
            organisers=await self._named(loaded, await self._organisers(loaded)),
            invite=loaded.club.invite if loaded.organises else None,
            calendar=_calendar(loaded),
            events=events.events,
            more_events=events.more,
            series=await self.all_series(club),
            season=views.season(head),
            leaders=await self.seasons.leaders(club, head.number),
            own=await self.seasons.own(head, viewer),
            teams=views.teams(head),
            hooks_off=0,
        )

    async def clubs(self, viewer: str) -> api.Clubs:
        own = []
        for loaded in await self._repo.clubs_of(viewer) if viewer else ():
            events = await self._events.page(loaded.id, _LOOKED_THROUGH)
            to_come = (self.event_view(one) for one in events if not (one.is_over or one.cancelled))
            own.append(api.OwnClub(**asdict(views.card(loaded)), next=next(to_come, None)))
        ids = [id_ for id_, _ in await self._store.top(LISTED_CLUBS, _LISTED)]
        listed = [await self._repo.find(id_, viewer) for id_ in ids]
        return api.Clubs(
            sorted(own, key=lambda club: club.name.casefold()),
            [views.card(loaded) for loaded in listed if loaded and loaded.is_listed],
        )

    async def schedule(self) -> list[api.Scheduled]:
        entries, rows = await self._schedule.to_come(), []
        clubs = {id_: await self._repo.find(id_) for id_ in {e.by for e in entries if e.event}}
        for entry in entries:
            path = views.path_of(entry.room, entry.challenge) or ""
            row = api.Scheduled(
                entry.starts_at,
                api.EventKind(entry.kind),
                entry.title,
                entry.settings,
                path,
                f"{path}/event.ics",
                entry.room,
                entry.challenge,
            )
            if entry.event:
                if not ((loaded := clubs[entry.by]) and loaded.is_listed):
                    continue
                row.club, row.club_name = loaded.id, loaded.club.name
                row.calendar = _calendar(loaded, entry.event)
            rows.append(row)
        return rows

    async def members(self, club: str, viewer: str, skip: int) -> api.Members:
        loaded = await self._repo.as_member(club, viewer)
        organisers = await self._organisers(loaded)
        page = await self._repo.earliest(club, _MEMBERS_A_PAGE, skip)
        others = {player: member for player, member in page.items() if player not in organisers}
        return api.Members(
            await self._named(loaded, others if skip else organisers | others),
            skip + _MEMBERS_A_PAGE if skip + _MEMBERS_A_PAGE < loaded.club.members else None,
            dict(sorted(loaded.club.teams.items())),
        )

    async def events(self, club: str, viewer: str, skip: int) -> api.Events:
        await self._repo.as_reader(club, viewer)
        return await self._events_page(club, skip)

    async def event(self, club: str, id_: str, viewer: str, skip: int = 0) -> api.EventPage:
        return await self.event_in(await self._repo.as_reader(club, viewer), id_, skip)

    async def event_in(self, loaded: LoadedClub, id_: str, skip: int = 0) -> api.EventPage:
        event = await self._one_event(loaded.id, id_)
        return api.EventPage(
            **asdict(self.event_view(event)),
            **(await self.seasons.outcome(loaded.id, event, skip))._asdict(),
            club=views.card(loaded),
            calendar=_calendar(loaded, id_),
        )

    async def all_series(self, club: str) -> list[api.Series]:
        return [
            views.series(
                id_, one, list(map(self.event_view, await self._series.planned(club, id_, one)))
            )
            for id_, one in (await self._series.of(club)).items()
        ]

    async def feed(
        self, club: str, key: str | None, event: str | None = None
    ) -> tuple[api.ClubCard, list[api.ClubEvent]]:
        """A calendar cannot sign in, so each member has a key. It dies with their membership."""
        loaded = await self._repo.load(club, (key or "").partition(".")[0])
        has_key = loaded.member and hmac.compare_digest(ascii(key), ascii(_calendar_key(loaded)))
        if not (has_key or loaded.is_listed):
            raise members_only(club)
        card = views.card(loaded._replace(member=None))
        if event is not None:
            return card, [self.event_view(await self._one_event(club, event))]
        # The plan is read first, or a date that opens meanwhile would drop out of calendars.
        planned = [one for series in await self.all_series(club) for one in series.planned]
        events = list(map(self.event_view, await self._events.page(club, _IN_A_FEED)))
        stored = {one.event for one in events}
        return card, events + [one for one in planned if one.event not in stored]

    async def news(self, entry: ClubNews, server: str) -> api.News | None:
        """What a hook is told, as things stand now. None if the club or the event is gone."""
        if (loaded := await self._repo.find(entry.club)) is None:
            return None
        link = ClubLink(server, entry.club, event=entry.event, season=entry.season)
        news = api.News(type=api.NewsType(entry.type), club=views.card(loaded), url=str(link))
        if entry.event:
            if not (found := await self._events.find(entry.club, entry.event)):
                return None
            outcome = await self.seasons.outcome(entry.club, event := found[entry.event], 0)
            news.event, news.zone = self.event_view(event), event.zone
            news.placings = [placing for placing in outcome.placings[:LEADERS] if placing.rank]
            news.teams = outcome.teams
        if entry.season:
            head = await self._seasons.head(entry.club, entry.season)
            news.season, news.teams = views.season(head), views.teams(head)
            news.leaders = await self.seasons.leaders(entry.club, entry.season)
        return news

    async def _one_event(self, club: str, id_: str) -> ClubEvent:
        return (await self._series.event_or_date(club, id_))[0]

    async def _events_page(self, club: str, skip: int) -> api.Events:
        events = await self._events.page(club, _EVENTS_A_PAGE + 1, skip)
        more = skip + _EVENTS_A_PAGE if len(events) > _EVENTS_A_PAGE else None
        return api.Events(list(map(self.event_view, events[:_EVENTS_A_PAGE])), more)

    def event_view(self, event: ClubEvent) -> api.ClubEvent:
        return views.event(event, self._clock.now())

    async def _organisers(self, loaded: LoadedClub) -> dict[str, Member]:
        return await self._repo.members(loaded.id, [loaded.club.owner, *loaded.club.organisers])

    async def _named(self, loaded: LoadedClub, members: dict[str, Member]) -> list[api.Member]:
        """Only members learn what a roster called someone."""
        names = await self._accounts.names(*members)
        return [
            api.Member(
                player,
                name or member.listed_as or limits.ERASED_NAME,
                role_in(loaded.club, player),
                member.team,
                member.joined_at,
                member.unclaimed,
                member.unclaimed or member.made_by_link,
                member.listed_as
                if loaded.member and name not in (None, member.listed_as)
                else None,
            )
            for (player, member), name in zip(members.items(), names, strict=True)
        ]


def _calendar(loaded: LoadedClub, event: str | None = None) -> str:
    """A member's has their key though the club is listed, so that it works if that ends."""
    parts = {"key": loaded.member and _calendar_key(loaded), "event": event}
    query = "&".join(f"{name}={value}" for name, value in parts.items() if value)
    return f"/club/{loaded.id}/calendar.ics" + (f"?{query}" if query else "")


def _calendar_key(loaded: LoadedClub) -> str:
    assert loaded.member is not None
    signed = f"{loaded.viewer}:{loaded.member.number}".encode()
    return (
        f"{loaded.viewer}.{hmac.digest(loaded.club.secret.encode(), signed, 'sha256').hex()[:24]}"
    )
