"""One race: a deal, and how far each player has got with it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solrace_protocol.ranking import ranked
from solrace_protocol.rules.cards import Pile
from solrace_protocol.rules.deals import commitment, deal, is_secret
from solrace_protocol.rules.line import Line
from solrace_protocol.rules.notation import parse_move
from solrace_protocol.settings import Settings, Strength
from solrace_server.room.events import Ending


class Played(NamedTuple):
    """A stored move, with all that its ack says."""

    move: str
    score: int
    revealed: Pile


@dataclass(eq=False, repr=False)
class Racer:
    player: str
    name: str
    bot: Strength | None
    line: Line
    hints: int = 0
    moves: list[Played] = field(default_factory=list)
    timeline: list[int] = field(default_factory=list)  # when the best score reached 1, 2, 3…

    @property
    def best(self) -> int:
        return len(self.timeline)

    @property
    def best_ms(self) -> int:
        return self.timeline[-1] if self.timeline else 0


@dataclass
class Seat:
    name: str
    bot: Strength | None = None
    ready: bool = False


class Race:
    def __init__(
        self, number: int, settings: Settings, seed: str, seats: dict[str, Seat], began_at: int
    ) -> None:
        self.number = number
        self.settings = settings
        self.seed = seed
        self.commitment = commitment(settings.game, seed) if is_secret(seed) else None
        self.began_at = began_at
        self.ends_at = began_at + round(settings.time_limit * 1000)
        self.game = settings.variant
        self.dealt = deal(self.game, seed)
        start = Line(self.game, settings.undo, self.dealt)
        self.racers = {id_: Racer(id_, seat.name, seat.bot, start) for id_, seat in seats.items()}
        self.bots = {player for player, seat in seats.items() if seat.bot}
        self.playing = set(seats)
        self.solution: list[str] = []
        self.has_winner = False
        self.ending: Ending | None = None

    @property
    def people(self) -> int:
        return len(self.racers) - len(self.bots)

    def play(self, player: str, text: str, at: int) -> None:
        racer, move = self.racers[player], parse_move(text)
        line = racer.line.after(move)
        revealed = line.revealed if line.previous is racer.line else ()  # not when going back
        score = line.board.score
        racer.line = line
        racer.moves.append(Played(text, score, revealed))
        racer.timeline += [at - self.began_at] * (score - racer.best)
        if score == self.game.cards:
            self.has_winner = True
            self.playing.discard(player)

    def finish(self, ending: Ending, at: int) -> None:
        self.ending = ending
        self.ends_at = min(self.ends_at, at)
        self.playing.clear()

    def standings(self) -> list[tuple[int, Racer]]:
        return ranked(self.racers.values())
