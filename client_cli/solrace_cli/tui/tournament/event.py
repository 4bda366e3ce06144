"""A tournament as it stands. A live room and a final table both make these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from solrace_cli.mirror import Mirror
from solrace_cli.words import plain_name
from solrace_protocol.messages.tables import (
    FinalTable,
    LogEntry,
    RoundSheet,
    Slot,
    Status,
    TableRow,
)
from solrace_protocol.messages.to_client import Phase, ProgressRow, Seated
from solrace_protocol.plan import Format
from solrace_protocol.settings import Plan


@dataclass(frozen=True)
class Event:
    plan: Plan
    status: Status
    rows: Sequence[TableRow]
    played: Sequence[RoundSheet]
    bracket: Sequence[Sequence[Slot]] | None
    log: Sequence[LogEntry]
    coming: RoundSheet | None = None  # the round under way, or the next
    live: Mapping[str, ProgressRow] = field(default_factory=dict)  # of the round under way
    seats: Sequence[Seated] = ()
    me: str | None = None

    @classmethod
    def of(cls, client: Mirror) -> Self:
        room, table = client.room, client.table
        state, plan = room.tournament, room.settings.tournament
        assert state and plan  # noqa: PT018
        return cls(
            plan,
            state.status,
            table.rows,
            client.rounds[: state.round - (state.status is not Status.OVER)],
            table.bracket,
            client.log,
            coming=table.round if table.round and table.round.round == state.round else None,
            live=client.progress if room.phase is Phase.RACING else {},
            seats=room.players,
            me=client.player,
        )

    @classmethod
    def finished(cls, table: FinalTable) -> Self:
        plan = table.settings.tournament or Plan(format=Format.SERIES)
        return cls(plan, Status.OVER, table.rows, table.rounds, table.bracket, table.log)

    @cached_property
    def by_player(self) -> dict[str, TableRow]:
        return {row.player: row for row in self.rows}

    @property
    def mine(self) -> TableRow | None:
        return self.by_player.get(self.me or "")

    @property
    def rival(self) -> str | None:
        return opponent(self.coming, self.me or "") if self.coming else None

    def name(self, player: str) -> str:
        return plain_name(self.by_player[player].name) if player in self.by_player else "?"


def opponent(sheet: RoundSheet, player: str) -> str | None:
    return next((table[table[0] == player] for table in sheet.tables if player in table), None)
