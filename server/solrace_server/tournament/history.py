"""What has happened in a tournament so far, and the table that is drawn from it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from solrace_protocol.plan import Format, Scoring


class Run(NamedTuple):
    """One player's race."""

    best: int
    best_ms: int
    forfeit: bool = False

    @property
    def cards(self) -> int:
        """The cards that count."""
        return 0 if self.forfeit else self.best

    @property
    def time(self) -> int:
        """The time that counts. All who scored nothing are equal."""
        return self.best_ms if self.cards else 0

    @property
    def merit(self) -> tuple[bool, int, int]:
        """Greater for the better run. Turning up beats a forfeit, even with no cards."""
        return not self.forfeit, self.cards, -self.time


_ABSENT = Run(0, 0, forfeit=True)


class Pairing(NamedTuple):
    """Who meets whom. It is empty in a series, where everyone races everyone."""

    tables: tuple[tuple[str, str], ...] = ()
    byes: tuple[str, ...] = ()

    def renamed(self, old: str, new: str) -> "Pairing":
        tables = ((_swap(one, old, new), _swap(other, old, new)) for one, other in self.tables)
        return Pairing(tuple(tables), tuple(_swap(player, old, new) for player in self.byes))


class Round(NamedTuple):
    pairing: Pairing
    runs: Mapping[str, Run]

    def run_of(self, player: str) -> Run:
        return self.runs.get(player, _ABSENT)

    def renamed(self, old: str, new: str) -> "Round":
        runs = {_swap(player, old, new): run for player, run in self.runs.items()}
        return Round(self.pairing.renamed(old, new), runs)


@dataclass(frozen=True)
class History:
    format: Format
    length: int  # the rounds planned
    seeds: tuple[str, ...]  # every entrant, best seed first, with late entrants at the end
    rounds: tuple[Round, ...] = ()
    withdrawn: frozenset[str] = frozenset()
    disqualified: frozenset[str] = frozenset()
    scoring: Scoring = Scoring.CARDS
    drop_worst: bool = False

    @property
    def active(self) -> tuple[str, ...]:
        away = self.withdrawn | self.disqualified
        return tuple(player for player in self.seeds if player not in away)

    def renamed(self, old: str, new: str) -> "History":
        """The same history, after a seat has passed to another id."""
        return replace(
            self,
            seeds=tuple(_swap(player, old, new) for player in self.seeds),
            rounds=tuple(round_.renamed(old, new) for round_ in self.rounds),
            withdrawn=frozenset(_swap(player, old, new) for player in self.withdrawn),
            disqualified=frozenset(_swap(player, old, new) for player in self.disqualified),
        )


Tiebreaks = tuple[tuple[str, float], ...]  # names and values, in the order in which they apply


class Row(NamedTuple):
    player: str
    rank: int
    points: float
    tiebreaks: Tiebreaks
    ahead_by: str | None  # the tiebreak that puts this row above the next, if one does


def _swap(player: str, old: str, new: str) -> str:
    return new if player == old else player
