"""What is worth a line in a race: a new leader, a win, a dead end."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace
from rich.text import Text

from solrace_cli.tui import look as colours
from solrace_cli.tui.look import Look
from solrace_cli.words import clock_face, racer_name
from solrace_protocol.messages.to_client import ProgressRow

_COLOURS = {"lead": colours.ACCENT, "won": f"bold {colours.GOOD}", "stuck": colours.BAD}


class News(NamedTuple):
    ms: int
    kind: Literal["lead", "won", "stuck"]
    row: ProgressRow


class Ticker:
    def __init__(self, cards: int) -> None:
        self.news: list[News] = []
        self._cards = cards
        self._rows: dict[str, ProgressRow] = {}
        self._leader: ProgressRow | None = None

    def hear(self, rows: Sequence[ProgressRow], ms: int) -> None:
        """A player's first row is how things stood when the viewer came, and so is no news."""
        for row in sorted(rows, key=lambda row: row.best_ms):
            before, leader = self._rows.get(row.player), self._leader
            self._rows[row.player] = row
            if row.best > (leader.best if leader else 0):
                self._leader = row
            if before is None:
                continue
            if before.best < row.best == self._cards:
                self.news.append(News(row.best_ms, "won", row))
            elif self._leader is row and not (leader and leader.player == row.player):
                self.news.append(News(row.best_ms, "lead", row))
            if row.stuck and not before.stuck and row.best < self._cards:
                self.news.append(News(ms, "stuck", row))

    def recall(self, timelines: Mapping[str, Sequence[int]]) -> None:
        """Work out the leads and the wins from before the viewer came."""
        rows = [replace(self._rows[p], stuck=False) for p in timelines.keys() & self._rows.keys()]
        past = Ticker(self._cards)
        past.hear([replace(row, best=0) for row in rows], 0)
        past.hear(
            [
                replace(row, best=best, best_ms=ms)
                for row in rows
                for best, ms in enumerate(timelines[row.player], 1)
            ],
            0,
        )
        first_heard = self.news[0].ms if self.news else math.inf
        self.news[:0] = [news for news in past.news if news.ms < first_heard]


def news_lines(look: Look, news: Sequence[News], most: int) -> list[Text]:
    """The newest first."""
    return [
        Text.assemble(
            (f"{clock_face(ms)} ", colours.QUIET),
            (look.say(f"ticker.{kind}", name=racer_name(look.words, row)), _COLOURS[kind]),
        )
        for ms, kind, row in news[: -most - 1 : -1]
    ]
