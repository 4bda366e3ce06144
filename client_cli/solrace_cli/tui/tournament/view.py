"""A tournament's state for drawing, built from either a live room or a final table."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from solrace_cli.client.state import ClientState
from solrace_cli.tui.widgets.shortening import ShortNames
from solrace_cli.wording.names import plain_name
from solrace_protocol.messages.tables import (
    FinalTable,
    LogEntry,
    Match,
    RoundSheet,
    Status,
    TableRow,
    Verdict,
)
from solrace_protocol.messages.to_client import Phase, ProgressRow, Seated
from solrace_protocol.plan import Format
from solrace_protocol.settings import Plan


@dataclass(frozen=True)
class TournamentView:
    plan: Plan
    status: Status
    rows: Sequence[TableRow]
    played: Sequence[RoundSheet]
    bracket: Sequence[Sequence[Match]] | None
    log: Sequence[LogEntry]
    winners: Sequence[str]
    coming: RoundSheet | None = None  # the round under way, or the next
    live: Mapping[str, ProgressRow] = field(default_factory=dict)  # of the round under way
    seats: Sequence[Seated] = ()
    me: str | None = None
    missing: Set[int] = frozenset()  # the rounds that are not fetched, and so empty in `played`

    @classmethod
    def of(cls, client: ClientState) -> Self:
        room, standings = client.room, client.standings
        state, plan = room.tournament, room.settings.tournament
        assert state and plan  # noqa: PT018
        sheet, fetched = standings.round, client.rounds.sheets
        numbers = range(1, client.rounds.count + 1)
        played = [
            fetched.get(number)
            or RoundSheet(number, room.settings.for_round(number - 1).game, [], [])
            for number in numbers
        ]
        return cls(
            plan,
            state.status,
            standings.rows,
            played,
            standings.matches,
            client.log,
            state.winners,
            coming=sheet if sheet and sheet.round == state.round else None,
            live=client.progress if room.phase is Phase.RACING else {},
            seats=room.players,
            me=client.player,
            missing=set(numbers) - fetched.keys(),
        )

    @classmethod
    def finished(cls, table: FinalTable) -> Self:
        plan = table.settings.tournament or Plan(format=Format.SERIES)
        bracket, winners = table.matches, table.winners
        if bracket is None and table.bracket:  # the first release filed no matches or winners
            bracket = [list(map(Match, slots)) for slots in table.bracket]
        if winners is None:
            winners = [row.player for row in table.rows if row.rank == 1 and table.rounds]
        return cls(plan, Status.OVER, table.rows, table.rounds, bracket, table.log, winners)

    @cached_property
    def names(self) -> ShortNames:
        return ShortNames(one.name for one in self.rows or self.seats)

    @cached_property
    def by_player(self) -> dict[str, TableRow]:
        return {row.player: row for row in self.rows}

    @cached_property
    def bots(self) -> Set[str]:
        """Those who have declared themselves bots."""
        return {row.player for row in self.rows if row.declared_bot}

    @property
    def mine(self) -> TableRow | None:
        return self.by_player.get(self.me or "")

    def name(self, player: str, width: int | None = None) -> str:
        name = self.by_player[player].name if player in self.by_player else "?"
        return plain_name(name) if width is None else self.names.fit(name, width)


def matches_of(sheet: RoundSheet) -> list[Match]:
    """A final table of the first release has only its tables and byes."""
    byes = (Match((player, None), player, Verdict.BYE) for player in sheet.byes)
    return sheet.matches or [*map(Match, sheet.tables), *byes]


def opponent(sheet: RoundSheet, player: str) -> str | None:
    return next((pair[pair[0] == player] for pair in sheet.tables if player in pair), None)
