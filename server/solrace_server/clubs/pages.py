"""What people are told of a club and its events. Names are looked up as a page is served.

A viewer is a player's id, or the empty string for a stranger.
"""

import hmac

from msgspec.structs import asdict

from solrace_protocol import limits
from solrace_protocol.messages import clubs as messages
from solrace_server.accounts.accounts import Accounts
from solrace_server.clock import Clock
from solrace_server.clubs import told
from solrace_server.clubs.book import Book, Opened, members_only, role_in
from solrace_server.clubs.events import Events
from solrace_server.clubs.members import is_invited
from solrace_server.clubs.schedule import Schedule
from solrace_server.clubs.season_pages import SeasonPages
from solrace_server.clubs.seasons import Seasons
from solrace_server.clubs.series import AllSeries
from solrace_server.store.contract import Store
from solrace_server.store.shelves import LISTED_CLUBS
from solrace_server.store.stored_clubs import ClubEvent, Member

_EVENTS_A_PAGE = 20
_MEMBERS_A_PAGE = 100
_LISTED = 50
_IN_A_FEED = 150  # events
_LOOKED_THROUGH = 8  # for a club's next event, which may come after some that are skipped


class Pages:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        book: Book,
        events: Events,
        series: AllSeries,
        seasons: Seasons,
        schedule: Schedule,
        accounts: Accounts,
    ) -> None:
        self._store, self._clock, self._book, self._events = store, clock, book, events
        self._series, self._seasons, self._schedule = series, seasons, schedule
        self._accounts = accounts
        self.seasons = SeasonPages(book, events, seasons, accounts)
        self.grid = self.seasons.grid

    async def card(self, club: str, invite: str | None = None) -> messages.ClubCard:
        opened = await self._book.open(club)
        if opened.is_listed or is_invited(opened.club, invite):
            return told.card(opened)
        raise members_only(club)

    async def page(self, club: str, viewer: str) -> messages.ClubPage:
        """It reads as much for a large, old club as for a small one."""
        opened = await self._book.as_reader(club, viewer)
        head = await self._seasons.head(club, opened.club.season, viewer)
        events = await self._events_page(club, 0)
        return messages.ClubPage(
            **asdict(told.card(opened)),
            created_at=opened.club.created_at,
            organisers=await self._named(opened, await self._organisers(opened)),
            invite=opened.club.invite if opened.organises else None,
            calendar=_calendar(opened),
            events=events.events,
            more_events=events.more,
            series=await self.all_series(club),
            season=told.season(head),
            leaders=await self.seasons.leaders(club, head.number),
            own=await self.seasons.own(head, viewer),
            teams=told.teams(head),
            hooks_off=0,
        )

    async def clubs(self, viewer: str) -> messages.Clubs:
        own = []
        for opened in await self._book.clubs_of(viewer) if viewer else ():
            events = await self._events.page(opened.id, _LOOKED_THROUGH)
            to_come = (self.told_event(one) for one in events if not (one.is_over or one.cancelled))
            own.append(messages.OwnClub(**asdict(told.card(opened)), next=next(to_come, None)))
        ids = [id_ for id_, _ in await self._store.top(LISTED_CLUBS, _LISTED)]
        listed = [await self._book.find(id_, viewer) for id_ in ids]
        return messages.Clubs(
            sorted(own, key=lambda club: club.name.casefold()),
            [told.card(opened) for opened in listed if opened and opened.is_listed],
        )

    async def schedule(self) -> list[messages.Scheduled]:
        entries, rows = await self._schedule.to_come(), []
        clubs = {id_: await self._book.find(id_) for id_ in {e.by for e in entries if e.event}}
        for entry in entries:
            path = told.path_of(entry.room, entry.challenge) or ""
            row = messages.Scheduled(
                entry.starts_at,
                messages.EventKind(entry.kind),
                entry.title,
                entry.settings,
                path,
                f"{path}/event.ics",
                entry.room,
                entry.challenge,
            )
            if entry.event:
                if not ((opened := clubs[entry.by]) and opened.is_listed):
                    continue
                row.club, row.club_name = opened.id, opened.club.name
                row.calendar = _calendar(opened, entry.event)
            rows.append(row)
        return rows

    async def members(self, club: str, viewer: str, skip: int) -> messages.Members:
        opened = await self._book.as_member(club, viewer)
        organisers = await self._organisers(opened)
        page = await self._book.earliest(club, _MEMBERS_A_PAGE, skip)
        others = {player: member for player, member in page.items() if player not in organisers}
        return messages.Members(
            await self._named(opened, others if skip else organisers | others),
            skip + _MEMBERS_A_PAGE if skip + _MEMBERS_A_PAGE < opened.club.members else None,
            dict(sorted(opened.club.teams.items())),
        )

    async def events(self, club: str, viewer: str, skip: int) -> messages.Events:
        await self._book.as_reader(club, viewer)
        return await self._events_page(club, skip)

    async def event(self, club: str, id_: str, viewer: str, skip: int = 0) -> messages.EventPage:
        return await self.event_in(await self._book.as_reader(club, viewer), id_, skip)

    async def event_in(self, opened: Opened, id_: str, skip: int = 0) -> messages.EventPage:
        event = await self._one_event(opened.id, id_)
        return messages.EventPage(
            **asdict(self.told_event(event)),
            **(await self.seasons.outcome(opened.id, event, skip))._asdict(),
            club=told.card(opened),
            calendar=_calendar(opened, id_),
        )

    async def all_series(self, club: str) -> list[messages.Series]:
        return [
            told.series(
                id_, one, list(map(self.told_event, await self._series.planned(club, id_, one)))
            )
            for id_, one in (await self._series.of(club)).items()
        ]

    async def feed(
        self, club: str, key: str | None, event: str | None = None
    ) -> tuple[messages.ClubCard, list[messages.ClubEvent]]:
        """A calendar cannot sign in, so each member has a key. It dies with their membership."""
        opened = await self._book.open(club, (key or "").partition(".")[0])
        has_key = opened.member and hmac.compare_digest(ascii(key), ascii(_calendar_key(opened)))
        if not (has_key or opened.is_listed):
            raise members_only(club)
        card = told.card(opened._replace(member=None))
        if event is not None:
            return card, [self.told_event(await self._one_event(club, event))]
        # The plan is read first, or a date that opens meanwhile would drop out of calendars.
        planned = [one for series in await self.all_series(club) for one in series.planned]
        events = list(map(self.told_event, await self._events.page(club, _IN_A_FEED)))
        stored = {one.event for one in events}
        return card, events + [one for one in planned if one.event not in stored]

    async def _one_event(self, club: str, id_: str) -> ClubEvent:
        return (await self._series.event_or_date(club, id_))[0]

    async def _events_page(self, club: str, skip: int) -> messages.Events:
        events = await self._events.page(club, _EVENTS_A_PAGE + 1, skip)
        more = skip + _EVENTS_A_PAGE if len(events) > _EVENTS_A_PAGE else None
        return messages.Events(list(map(self.told_event, events[:_EVENTS_A_PAGE])), more)

    def told_event(self, event: ClubEvent) -> messages.ClubEvent:
        return told.event(event, self._clock.now())

    async def _organisers(self, opened: Opened) -> dict[str, Member]:
        return await self._book.members(opened.id, [opened.club.owner, *opened.club.organisers])

    async def _named(self, opened: Opened, members: dict[str, Member]) -> list[messages.Member]:
        """Only members learn what a roster called someone."""
        names = await self._accounts.names(*members)
        return [
            messages.Member(
                player,
                name or member.listed_as or limits.ERASED_NAME,
                role_in(opened.club, player),
                member.team,
                member.joined_at,
                member.unclaimed,
                member.unclaimed or member.made_by_link,
                member.listed_as
                if opened.member and name not in (None, member.listed_as)
                else None,
            )
            for (player, member), name in zip(members.items(), names, strict=True)
        ]


def _calendar(opened: Opened, event: str | None = None) -> str:
    """A member's has their key though the club is listed, so that it works if that ends."""
    parts = {"key": opened.member and _calendar_key(opened), "event": event}
    query = "&".join(f"{name}={value}" for name, value in parts.items() if value)
    return f"/club/{opened.id}/calendar.ics" + (f"?{query}" if query else "")


def _calendar_key(opened: Opened) -> str:
    assert opened.member is not None
    signed = f"{opened.viewer}:{opened.member.number}".encode()
    return (
        f"{opened.viewer}.{hmac.digest(opened.club.secret.encode(), signed, 'sha256').hex()[:24]}"
    )
