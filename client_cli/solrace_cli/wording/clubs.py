"""A club, its events, series and seasons in words."""

from collections.abc import Sequence

from solrace_cli.wording.numbers import points
from solrace_cli.wording.times import day_and_time, local_time, weekday
from solrace_protocol.locales import Catalogue
from solrace_protocol.messages.clubs import (
    ClubCard,
    ClubEvent,
    Column,
    EventKind,
    Scheduled,
    Season,
    SeasonRow,
    SeasonTerms,
    Series,
    Stage,
)
from solrace_protocol.messages.to_client import TeamRow
from solrace_protocol.text import printable

_PLACES_NAMED = 5  # a longer scale of points is told by its first places only


def about_club(club: ClubCard) -> list[str]:
    """What it says of itself, a paragraph an item."""
    return [printable(line) for line in club.about.splitlines() if line.strip()]


def club_facts(words: Catalogue, club: ClubCard) -> str:
    members = words.say("club.member_count", count=club.members)
    return f"{members} · {words.say(f'club.visibility_{club.visibility}').lower()}"


def kind_name(words: Catalogue, kind: EventKind) -> str:
    return words.say(f"club.kind_{kind}")


def event_title(words: Catalogue, event: ClubEvent | Series | Scheduled | Column) -> str:
    """One without a title goes by its game. A season's column knows only its kind."""
    if event.title:
        return printable(event.title)
    if isinstance(event, Column):
        return kind_name(words, event.kind)
    return words.say("listing.game", game=printable(event.settings.game))


def is_on(event: ClubEvent, now: int) -> bool:
    """A race whose time has come waits only for its players."""
    is_open = event.kind is EventKind.ROOM and event.stage is Stage.UPCOMING
    return event.stage is Stage.UNDER_WAY or (is_open and event.starts_at <= now)


def event_state(words: Catalogue, event: ClubEvent, now: int) -> str:
    if event.stage is Stage.UPCOMING and is_on(event, now):
        return words.say("term.race_is_open")
    if event.voided:
        return words.say("club.voided")
    if event.stage is Stage.FINISHED:
        return words.say("listing.players", count=event.players)
    return words.say(f"club.stage_{event.stage}")


def event_time(words: Catalogue, event: ClubEvent) -> str:
    """Only a challenge's end is known, so the others have just their start."""
    start = day_and_time(words, event.starts_at)
    if event.kind is EventKind.CHALLENGE:
        return f"{start} – {day_and_time(words, event.ends_at)}"
    return start


def next_event(words: Catalogue, event: ClubEvent | None, now: int) -> str:
    """What a list of one's clubs says of each."""
    if event is None:
        return words.say("club.nothing_planned")
    when = (
        event_state(words, event, now)
        if is_on(event, now)
        else day_and_time(words, event.starts_at)
    )
    return f"{when} · {event_title(words, event)}"


def recurrence(words: Catalogue, series: Series) -> str:
    """In the series' own zone, where its hour stays the same all year."""
    when = series.when
    days = ", ".join(weekday(words, day) for day in sorted(set(when.weekdays)))
    dates = f"{days} {when.time} ({printable(when.zone)})"
    key = "club.every_week" if when.every_weeks == 1 else "club.every_weeks"
    return f"{words.say(key, count=when.every_weeks)}, {dates}"


def season_title(words: Catalogue, season: Season) -> str:
    return printable(season.terms.name) or words.say("club.season_number", number=season.season)


def season_span(words: Catalogue, season: Season) -> str:
    if season.ended_at is not None:
        return words.say(
            "term.season_over", first=_day(season.began_at), last=_day(season.ended_at)
        )
    if season.terms.ends_at is not None:
        return words.say("club.season_ends", date=_day(season.terms.ends_at))
    return words.say("club.season_since", date=_day(season.began_at))


def scoring(words: Catalogue, terms: SeasonTerms) -> str:
    scale = ", ".join(map(str, terms.scale[:_PLACES_NAMED]))
    scale += "…" * (len(terms.scale) > _PLACES_NAMED)
    parts = [words.say(f"term.points_{terms.points}", scale=scale)]
    if terms.best:
        parts.append(words.say("term.best_count", count=terms.best))
    return " · ".join(parts)


def own_standing(words: Catalogue, season: Season, own: SeasonRow | None) -> str:
    if own is None:
        return ""
    score = points(words, own.points)
    return words.say("club.own_place", place=own.rank, of=season.players, points=score)


def team_totals(words: Catalogue, teams: Sequence[TeamRow]) -> str:
    """The leaders come first, so a line that is cut still has them."""
    totals = (f"{printable(team.team)} {points(words, team.score)}" for team in teams)
    return words.say("term.team_totals", totals=" · ".join(totals)) if teams else ""


def _day(at: int) -> str:
    return local_time(at, "%Y-%m-%d")
