"""The deadlines that are offered, and reading one that is typed."""

from solrace_cli.tui.widgets.moments import parse_moment
from solrace_cli.wording.times import local_time
from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal

HOUR = 3600
DAY = 24 * HOUR
SPANS = (2 * HOUR, 6 * HOUR, DAY, 3 * DAY, 7 * DAY, 30 * DAY)
TYPED = 0  # stands in a list of spans for a moment that the person types


def parse_deadline(typed: str, now: int) -> int:
    """Like `now`, it is in milliseconds since the epoch."""
    try:
        seconds = parse_moment(typed, now)
    except Refusal:
        seconds = None
    if seconds is None:
        example = local_time(now + DAY * 1000, "%Y-%m-%d")
        raise Refusal(Code.BAD_SETTINGS, "deadline_unread", example=example)
    if seconds * 1000 > latest_deadline(now):
        raise Refusal(Code.BAD_SETTINGS, "bad_deadline", days=limits.CHALLENGE_DAYS)
    return seconds * 1000


def latest_deadline(created_at: int) -> int:
    return created_at + limits.CHALLENGE_DAYS * DAY * 1000
