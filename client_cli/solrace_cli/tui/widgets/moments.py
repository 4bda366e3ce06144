"""Reads a date and a time as a person types them."""

from datetime import datetime, timedelta

from solrace_protocol.errors import Code, Refusal

_MOMENTS = ("%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M")


def parse_moment(typed: str, now: int) -> int | None:
    """Local time, as seconds since the epoch. A time without a date is the next such time."""
    if not (typed := " ".join(typed.split())):
        return None
    present = datetime.fromtimestamp(now / 1000)
    dated = typed if " " in typed else f"{present:%Y-%m-%d} {typed.replace('.', ':')}"
    for shape in _MOMENTS:
        try:
            at = datetime.strptime(dated, shape)
        except ValueError:
            continue
        if at <= present and dated != typed:
            at += timedelta(days=1)
        if present < at < datetime(2100, 1, 1):
            return round(at.timestamp())
    raise Refusal(
        Code.BAD_SETTINGS, "bad_moment", example=f"{present + timedelta(days=1):%Y-%m-%d}"
    )
