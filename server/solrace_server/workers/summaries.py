"""The few facts that a link's preview or a calendar needs, out of a room or a result's file."""

from typing import NamedTuple

import msgspec

from solrace_protocol.messages.tables import Status, TableRow
from solrace_protocol.ranking import ResultState, ranks_last
from solrace_protocol.settings import Settings
from solrace_server.room.state import Room

LEADERS = 3


class RoomSummary(NamedTuple):
    settings: Settings
    host: str | None  # a player's id
    is_booked: bool
    is_locked: bool
    is_closed: bool  # by a moderator, or since its club has cancelled the event
    club: str | None
    title: str
    starts_at: int | None
    longest_ms: int  # that its tournament can take
    table_key: str  # it stands for this one of the room's tournaments, wherever that is moved to


class Leader(NamedTuple):
    rank: int
    name: str
    score: float  # cards in a race, and points in a tournament


class ResultSummary(NamedTuple):
    game: str
    title: str
    players: int
    leaders: list[Leader]


def of_room(room: Room) -> RoomSummary:
    settings, club, plan = room.settings, room.club, room.settings.tournament
    title, starts_at = (club.title, club.starts_at) if club else ("", None)
    longest_ms = 0
    if plan and (state := room.mode.views.summary()):
        is_ahead = state.status is Status.SIGNUP
        planned_at = round(1000 * plan.starts_at) if plan.starts_at else None
        title, starts_at = plan.title or title, (is_ahead and state.next_at) or planned_at
        # The summary counts only rounds to come, and none while too few have signed up.
        round_seconds = settings.countdown + settings.time_limit + plan.break_
        estimate_ms = round(1000 * round_seconds * (state.rounds or plan.rounds or 1))
        longest_ms = (is_ahead and state.longest_ms) or estimate_ms
    return RoomSummary(
        settings,
        room.roles.host.player if room.roles.host else None,
        is_booked=room.booking is not None,
        is_locked=room.house_rules.admitted is not None,
        is_closed=room.house_rules.closed is not None or bool(club and club.cancelled),
        club=club.club if club else None,
        title=title,
        starts_at=starts_at,
        longest_ms=longest_ms,
        table_key=room.keys.final_table(room.roster.number, 0),
    )


class _Racer(msgspec.Struct):
    """Their moves are left unread."""

    name: str
    rank: int
    best: int
    best_ms: int
    state: ResultState | None = None


class _Race(msgspec.Struct):
    game: str
    players: list[_Racer]


class _Table(msgspec.Struct):
    settings: Settings
    rows: list[TableRow]


def of_race(document: bytes) -> ResultSummary | None:
    """None if it is no race's file."""
    try:
        race = msgspec.json.decode(document, type=_Race)
    except msgspec.DecodeError:
        return None
    first = [one for one in race.players[:LEADERS] if not ranks_last(one)]
    leaders = [Leader(one.rank, one.name, one.best) for one in first]
    return ResultSummary(race.game, "", len(race.players), leaders)


def of_final_table(document: bytes) -> ResultSummary | None:
    """None if it is no final table."""
    try:
        table = msgspec.json.decode(document, type=_Table)
    except msgspec.DecodeError:
        return None
    first = [row for row in table.rows[:LEADERS] if row.out != ResultState.DISQUALIFIED]
    leaders = [Leader(row.rank, row.name, row.points) for row in first]
    plan = table.settings.tournament
    return ResultSummary(table.settings.game, plan.title if plan else "", len(table.rows), leaders)
