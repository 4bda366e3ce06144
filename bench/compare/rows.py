"""The kinds of row in the table. Each makes a server's cell out of all the repeats."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

Repeat: TypeAlias = dict[str, dict[str, float]]  # by server, then by "trial.figure"


@dataclass(frozen=True)
class Figure:
    label: str
    figure: str

    def cell(self, server: str, repeats: list[Repeat]) -> str:
        values = [r[server][self.figure] for r in repeats if self.figure in r.get(server, {})]
        return rounded(statistics.median(values)) if values else ""


@dataclass(frozen=True)
class Stored:
    label: str = "stored = acknowledged, after a kill"

    def cell(self, server: str, repeats: list[Repeat]) -> str:
        figures = [figure for repeat in repeats for figure in repeat.get(server, {}).items()]
        astray = [count for name, count in figures if name.endswith(".astray")]
        if not astray:
            return ""
        return f"**no**: {sum(astray):,.0f} moves differ" if any(astray) else "yes"


@dataclass(frozen=True)
class Ratio:
    """A target. Ratios are taken within a repeat, whose trials saw much the same machine."""

    name: str
    figure: str
    over: str | None = None  # another figure to divide by
    rival: str | None = None  # another server, whose figure to divide by
    allowance: Callable[[float], float] = float  # makes the divisor out of that figure
    at_most: float = float("inf")
    at_least: float = 0

    @property
    def label(self) -> str:
        bound = f"at least {self.at_least:g}" if self.at_least else f"at most {self.at_most:g}"
        return f"**{self.name}**, {bound}"

    def cell(self, server: str, repeats: list[Repeat]) -> str:
        ratios = []
        for repeat in repeats:
            ours = repeat.get(server, {}).get(self.figure)
            theirs = repeat.get(self.rival or server, {}).get(self.over or self.figure)
            if ours is not None and theirs:
                ratios.append(ours / self.allowance(theirs))
        if not ratios:
            return ""
        median = statistics.median(ratios)
        verdict = "met" if self.at_least <= median <= self.at_most else "**missed**"
        return f"{median:.2f} ({min(ratios):.2f}–{max(ratios):.2f}) {verdict}"


Row: TypeAlias = Figure | Stored | Ratio


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
