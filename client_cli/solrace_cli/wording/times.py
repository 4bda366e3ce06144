"""Durations, clocks and dates as text."""

import os
from datetime import datetime
from zoneinfo import ZoneInfo

from solrace_protocol.locales import Catalogue

_HOUR = 3600


def clock_face(milliseconds: float) -> str:
    minutes, seconds = divmod(max(0, int(milliseconds // 1000)), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def exact_time(milliseconds: int) -> str:
    return f"{clock_face(milliseconds)}.{milliseconds % 1000 // 100}"


def reached_at(best: int, best_ms: int) -> str:
    return exact_time(best_ms) if best else "–"


def local_time(at: int, shape: str = "%Y-%m-%d %H:%M") -> str:
    try:
        return datetime.fromtimestamp(at / 1000).strftime(shape)
    except (OverflowError, OSError, ValueError):  # a file may name any moment
        return "?"


def zoned_time(at: int) -> str:
    """A local time with its zone, for a moment that people in other places have to agree on."""
    local = datetime.fromtimestamp(at / 1000).astimezone()
    zone = f"{local:%Z}"
    return f"{local:%Y-%m-%d %H:%M} {zone if zone.isalpha() else f'UTC{local:%z}'}"


def weekday(words: Catalogue, number: int) -> str:
    """Its short name. Monday is 0."""
    return words.say("term.weekdays").split()[number]


def day_and_time(words: Catalogue, at: int) -> str:
    """A local time with its day of the week, by which people know a weekly event."""
    return f"{weekday(words, datetime.fromtimestamp(at / 1000).weekday())} {local_time(at)}"


def duration(words: Catalogue, seconds: float) -> str:
    if seconds > _HOUR and not seconds % _HOUR:
        days, hours = divmod(int(seconds // _HOUR), 24)
        if hours:
            return words.say("time.hours", count=days * 24 + hours)
        return words.say("term.days", count=days)
    if seconds % 60:
        return words.say("time.seconds", count=round(seconds))
    return words.say("time.minutes", count=int(seconds // 60))


def chat_pace(words: Catalogue, seconds: int) -> str:
    if not seconds:
        return words.say("term.chat_not_slow")
    return words.say("term.chat_slow", time=duration(words, seconds))


def local_zone() -> str:
    """This machine's zone by its name, such as Europe/Moscow, or UTC where that cannot be told."""
    path = os.environ.get("TZ") or os.path.realpath("/etc/localtime")
    name = path.removeprefix(":").rpartition("zoneinfo/")[2]
    try:
        return ZoneInfo(name).key
    except (ValueError, LookupError, OSError):
        return "UTC"
