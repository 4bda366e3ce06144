"""One load on an operator's server, from the first connection to the lines that are printed."""

from dataclasses import asdict, dataclass

from solrace_cli.load.crowd import Crowd, Load, Window, for_each
from solrace_cli.load.process import without_pauses
from solrace_cli.load.solrace import Solrace

_BUSY_GENERATOR = 0.9  # above this share of a core, the generator limits what is measured


@dataclass(frozen=True)
class Report:
    load: Load
    window: Window
    acknowledged: int
    stored: int
    all_stored: bool  # each player's stored moves equal their acknowledged ones

    def as_json(self) -> dict[str, object]:
        return {
            **asdict(self.load),
            **asdict(self.window),
            "moves_a_second": self.window.moves_a_second,
            "acknowledged": self.acknowledged,
            "stored": self.stored,
            "stored_equals_acknowledged": self.all_stored,
        }

    def __str__(self) -> str:
        window = self.window
        offered = f" of {self.load.offered:,.0f} offered" if self.load.rate else ""
        counts = f"{self.stored:,} stored, {self.acknowledged:,} acknowledged"
        verdict = "equal" if self.all_stored else "NOT EQUAL"
        lines = [
            f"measured for     {window.seconds:.1f} s, on {self.load.connections:,} connections",
            f"moves a second   {window.moves_a_second:,.0f}{offered}",
            f"time to an ack   p50 {window.p50_ms:.1f} ms, p99 {window.p99_ms:.1f} ms",
            f"to each viewer   {window.viewer_bytes_a_second:,.0f} bytes a second",
            f"moves            {counts}: {verdict}",
        ]
        if window.generator_cpu > _BUSY_GENERATOR:
            lines.append("This command used a whole core, so the server may be able to do more.")
        return "\n".join(lines)


async def offer(server: str, load: Load, seconds: float, follow: int = 0) -> Report:
    dialect = Solrace(server, follow=follow)
    crowd = Crowd(dialect, load)
    try:
        await crowd.seat()
        with without_pauses():
            async with crowd.playing():
                window = await crowd.measure(seconds)
        stored = await for_each(crowd.players, lambda player: dialect.stored(player.socket))
        await for_each(crowd.hosts, dialect.cancel)
    finally:
        dialect.hang_up()
    acknowledged = [player.acknowledged for player in crowd.players]
    return Report(load, window, sum(acknowledged), sum(stored), stored == acknowledged)
