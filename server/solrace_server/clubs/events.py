"""The records of a club's events, and what an organiser may change in one."""

from collections.abc import Callable

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.clubs import ChangeEvent, EventKind, Stage
from solrace_server.clock import DAY_MS
from solrace_server.store import shelves
from solrace_server.store.changes import change_item
from solrace_server.store.contract import Item, Store
from solrace_server.store.stored import pack, readable, unpack
from solrace_server.store.stored_clubs import ClubEvent

_NOT_OVER = 2**50  # is added to an event's order, which puts it above all that are over
_FARTHEST_DAYS = 366
_LATE_MS = 60_000  # by which a start may be in the past, since a form takes a while to fill in
_AT_A_TIME = 100


def stage_of(event: ClubEvent, now: int) -> Stage:
    if event.cancelled:
        return Stage.CANCELLED
    if event.is_over:
        return Stage.FINISHED if event.result else Stage.MISSED
    if not (event.room or event.challenge):
        return Stage.PLANNED
    return Stage.UNDER_WAY if has_begun(event, now) else Stage.UPCOMING


def has_begun(event: ClubEvent, now: int) -> bool:
    if event.kind == EventKind.CHALLENGE:
        return now >= event.starts_at and not event.cancelled
    return event.has_begun


def check_start(starts_at: int, now: int) -> None:
    if not now - _LATE_MS <= starts_at <= now + _FARTHEST_DAYS * DAY_MS:
        raise Refusal(Code.BAD_MESSAGE, "bad_start", days=_FARTHEST_DAYS)


def check_deadline(starts_at: int, closes_at: int | None, now: int) -> None:
    latest = starts_at + limits.CHALLENGE_DAYS * DAY_MS
    if closes_at is None or not max(starts_at, now) < closes_at <= latest:
        raise Refusal(Code.BAD_MESSAGE, "bad_event_deadline", days=limits.CHALLENGE_DAYS)


def reschedule(event: ClubEvent, change: ChangeEvent, now: int) -> None:
    """Move, skip or restore it."""
    before = event.starts_at, event.closes_at, event.cancelled, event.waits_for_organiser
    starts_at = event.starts_at if change.starts_at is None else change.starts_at
    cancelled = event.cancelled if change.cancelled is None else change.cancelled
    if event.is_over:
        raise Refusal(Code.NOT_RACING, "event_over")
    if has_begun(event, now) and (starts_at != event.starts_at or cancelled):
        raise Refusal(Code.NOT_RACING, "event_has_begun")
    if starts_at != event.starts_at:
        check_start(starts_at, now)
        event.waits_for_organiser = False
    if event.closes_at is not None:
        event.closes_at = change.closes_at or event.closes_at + starts_at - event.starts_at
        check_deadline(starts_at, event.closes_at, now)
    elif change.closes_at is not None:
        raise Refusal(Code.BAD_MESSAGE, "only_challenges_close")
    event.starts_at, event.cancelled = starts_at, cancelled
    event.revision += before != (starts_at, event.closes_at, cancelled, event.waits_for_organiser)


def no_such_event() -> Refusal:
    return Refusal(Code.NOT_FOUND, "no_such_event")


class Events:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def create(self, club: str, event: ClubEvent) -> None:
        """An event that exists already stays as it is."""
        item = Item(event.id, pack(event), _order(event))
        await self._store.put(shelves.club_events(club), item, expecting={event.id: None})

    async def check_space(self, club: str) -> None:
        last = await self.page(club, 1, limits.CLUB_EVENTS - 1)
        if last and not last[0].is_over:
            raise Refusal(Code.ROOM_FULL, "too_many_events", most=limits.CLUB_EVENTS)

    async def find(self, club: str, *ids: str) -> dict[str, ClubEvent]:
        stored = await self._store.get(shelves.club_events(club), *ids)
        return {event.id: event for value in stored if (event := readable(value, ClubEvent))}

    async def page(self, club: str, count: int, skip: int = 0) -> list[ClubEvent]:
        stored = await self._store.top(shelves.club_events(club), count, skip)
        return [event for _, value in stored if (event := readable(value, ClubEvent))]

    async def not_over(self, club: str) -> list[ClubEvent]:
        events: list[ClubEvent] = []
        while some := await self.page(club, _AT_A_TIME, len(events)):
            events += some
            if some[-1].is_over:
                break
        return [event for event in events if not event.is_over]

    async def change(self, club: str, id_: str, edit: Callable[[ClubEvent], object]) -> ClubEvent:
        """`edit` changes the event in place. It is called again after a lost race."""
        return await change_item(self._store, shelves.club_events(club), id_, _found, edit, _order)

    async def update(self, club: str, id_: str, **fields: object) -> ClubEvent:
        def edit(event: ClubEvent) -> None:
            for name, value in fields.items():
                setattr(event, name, value)

        return await self.change(club, id_, edit)


def _found(stored: bytes | None) -> ClubEvent:
    if stored is None:
        raise no_such_event()
    return unpack(stored, ClubEvent)


def _order(event: ClubEvent) -> int:
    return event.starts_at if event.is_over else _NOT_OVER - event.starts_at
