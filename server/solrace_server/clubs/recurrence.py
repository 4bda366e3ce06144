"""The dates of a series. Each is worked out in local time, so it keeps its hour across summer time.

An hour that the clocks skip comes an hour later, and one that they repeat is the first of the two.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.clubs import EventKind
from solrace_server.store.stored_clubs import ClubEvent, Series


def checked_zone(name: str) -> ZoneInfo:
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name)
    raise Refusal(Code.BAD_MESSAGE, "bad_zone", text=name)


def first_day(series: Series, now: int) -> str:
    """A new series begins on the next of its weekdays on which it is still to start."""
    today = datetime.fromtimestamp(now / 1000, ZoneInfo(series.zone)).date()
    days = (today + timedelta(ahead) for ahead in range(8))
    return next(
        day for day in days if day.weekday() in series.weekdays and _at(series, day) > now
    ).isoformat()


def dates_to_open(id_: str, series: Series) -> Iterator[tuple[str, ClubEvent]]:
    """Each day after the last that was opened, with the event that it will be."""
    from dateutil.rrule import WEEKLY, rrule

    first = datetime.fromisoformat(series.first_day)
    last = datetime.fromisoformat(series.opened_until or series.first_day)
    # Whole periods are left out, so that an old series costs no more than a new one.
    start = last - (last - first) % timedelta(weeks=series.every_weeks)
    for moment in rrule(WEEKLY, start, series.every_weeks, wkst=0, byweekday=series.weekdays):
        if (day := moment.date()).isoformat() > series.opened_until:
            yield day.isoformat(), _event_on(id_, series, day)


def _event_on(id_: str, series: Series, day: date) -> ClubEvent:
    event = ClubEvent(
        f"{id_}-{day:%Y%m%d}", series.kind, series.title, series.settings, 0, _at(series, day)
    )
    event.zone, event.series = series.zone, id_
    if series.kind == EventKind.CHALLENGE:
        event.closes_at = _at(series, day + timedelta(series.open_days))
    return event


def _at(series: Series, day: date) -> int:
    moment = datetime.combine(day, time.fromisoformat(series.time), ZoneInfo(series.zone))
    return round(moment.timestamp() * 1000)
