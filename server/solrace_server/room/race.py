"""One race: a deal, and how far each player has got with it."""

from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from solrace_protocol.messages.to_client import Unrated
from solrace_protocol.ranking import Practice, ResultState, order, ranked
from solrace_protocol.record import Recording
from solrace_protocol.rules.deals import commitment, deal, is_secret
from solrace_protocol.rules.legality import is_dead_end
from solrace_protocol.settings import Settings, Strength
from solrace_server.room.events import Ending, RatingChange
from solrace_server.room.playthrough import CARD_UP, Playthrough


@dataclass
class Seat:
    name: str
    bot: Strength | None = None
    ghost: Recording | None = None
    ready: bool = False
    unclaimed: bool = False  # on a roster, and its link is still unopened
    name_is_fixed: bool = False  # an organiser has corrected it
    absent: bool = False  # missed the last race, and has not connected since
    joined_at: int = 0
    declared_bot: bool = False  # its holder is a program, and has said so

    @property
    def is_person(self) -> bool:
        return not (self.bot or self.ghost)


def ghost_seats(recordings: Iterable[Recording]) -> dict[str, Seat]:
    return {
        f"ghost.{number}": Seat(one.name, ghost=one, declared_bot=one.declared_bot)
        for number, one in enumerate(recordings, 1)
    }


@dataclass(eq=False, repr=False, slots=True)
class Racer:
    player: str
    name: str
    bot: Strength | None
    ghost: bool
    moves: Playthrough
    declared_bot: bool = False
    ghost_of: str | None = None  # the player whose recording it is
    hints: int = 0
    stuck: bool = False  # at a dead end
    absent: bool = False
    put_out: ResultState | None = None  # removed or disqualified
    stopped_by: str | None = None  # the host who put them out, or ended the race on them
    gave_up: bool = False  # said "done", left or withdrew
    timeline: list[int] = field(default_factory=list)  # when the best score reached 1, 2, 3…

    @property
    def state(self) -> ResultState | None:
        return self.put_out or (ResultState.ABSENT if self.absent else None)

    @property
    def score(self) -> int:
        return self.moves.score

    @property
    def best(self) -> int:
        return len(self.timeline)

    @property
    def best_ms(self) -> int:
        return self.timeline[-1] if self.timeline else 0


class Race:
    def __init__(
        self, number: int, settings: Settings, seed: str, began_at: int, *, waits_for_absent: bool
    ) -> None:
        self.number = number
        self.settings = settings
        self.seed = seed
        self.commitment = commitment(settings.game, seed) if is_secret(seed) else None
        self.began_at = began_at
        self.asides_from = began_at  # earlier than that only if the wall clock has gone back
        self.zero_at = began_at  # when the race's clock would have begun, had it never stopped
        self.limit_ms = round(settings.time_limit * 1000)
        self.duration_ms = 0  # once it has ended
        self.game = settings.variant
        self.dealt = deal(self.game, seed)
        self.racers: dict[str, Racer] = {}
        self.people: set[str] = set()
        self.playing: set[str] = set()
        self.upcoming: dict[str, deque[tuple[int, str]]] = {}  # the ghosts' and the bots' moves
        self.unplanned: set[str] = set()  # bots whose recordings are not whole yet
        self.solution: list[str] = []
        self.practice: list[Practice] = []
        self.attended_ms = 0  # on its clock: when it was last resumed, or someone came or went
        self.has_winner = False
        self.cut_short_by: str | None = None
        self.ending: Ending | None = None
        self.ratings: list[RatingChange] | None = None  # once it is filed
        self.waits_for_absent = waits_for_absent
        self.delay_ms = round(settings.delay * 1000)  # of the boards that spectators see
        self._starts_stuck = is_dead_end(self.game, self.dealt)

    @property
    def ends_at(self) -> int:
        return self.zero_at + (self.duration_ms if self.ending else self.limit_ms)

    @property
    def is_untimed(self) -> bool:
        return Practice.UNTIMED in self.practice

    @property
    def next_ghost_at(self) -> int | None:
        coming = (moves[0][0] for moves in self.upcoming.values() if moves)
        return min((self.zero_at + ms for ms in coming), default=None)

    @property
    def absent(self) -> set[str]:
        return {player for player in self.people if self.racers[player].absent}

    @property
    def awaited(self) -> set[str]:
        """Those for whom the race goes on. Bots and ghosts keep nobody waiting."""
        playing = self.playing & self.people
        if self.waits_for_absent or playing == self.people:
            return playing
        return playing - self.absent

    @property
    def unrated(self) -> Unrated | None:
        """Why it would not be rated, if it ended now."""
        present = self._present()
        if not self.settings.rated:
            return Unrated.CASUAL
        if self.practice:
            return Unrated.TOO_FEW  # it was begun by one person alone
        if len(present) < 2:
            return Unrated.TOO_FEW
        if not any(racer.best for racer in present):
            return Unrated.NOBODY_SCORED
        if self.ending is Ending.HOST:
            return Unrated.ENDED_EARLY
        return Unrated.REMOVAL if any(racer.put_out for racer in present) else None

    @property
    def would_be_rated(self) -> bool:
        """Whether it would be rated, but for what a host has done."""
        return self.unrated in (None, Unrated.ENDED_EARLY, Unrated.REMOVAL)

    def concessions(self) -> dict[str, tuple[str, ...]]:
        """For each racing host who spoilt the rating: all who beat them, or still could have."""
        present = self._present() if self.would_be_rated else []
        hosts = {self.cut_short_by, *(racer.stopped_by for racer in present)}
        return {
            host.player: tuple(
                rival.player
                for rival in present
                if rival is not host
                and (rival.stopped_by == host.player or order(rival) < order(host))
            )
            for host in present
            if host.player in hosts
        }

    def deal_to(self, player: str, seat: Seat, *, online: bool) -> None:
        moves = Playthrough(self.game, self.settings.undo, self.dealt, self.delay_ms)
        racer = Racer(player, seat.name, seat.bot, bool(seat.ghost), moves, seat.declared_bot)
        racer.stuck, racer.absent = self._starts_stuck, seat.is_person and not online
        self.racers[player] = racer
        self.playing.add(player)
        if seat.ghost:
            racer.hints = seat.ghost.hints
            racer.ghost_of = seat.ghost.ghost_of if seat.ghost.ghost else seat.ghost.player
            self.upcoming[player] = deque(seat.ghost.moves)
            self.play_recordings(until_ms=-1)  # one that never moved is done already
        elif seat.bot:
            self.upcoming[player] = deque()
            self.unplanned.add(player)
        else:
            self.people.add(player)

    def play(self, player: str, text: str, ms: int) -> None:
        racer = self.racers[player]
        moves = racer.moves
        moves.play(text, ms)
        racer.stuck, score = is_dead_end(self.game, moves.board), moves.score
        if score <= len(racer.timeline):
            return
        racer.timeline += [ms] * (score - len(racer.timeline))
        if score == self.game.cards and text != CARD_UP:
            self.has_winner = True
            self.playing.discard(player)

    def extend_recording(self, bot: str, moves: list[tuple[int, str]], *, is_whole: bool) -> None:
        self.upcoming[bot] += moves
        if is_whole:
            self.unplanned.discard(bot)
            self.play_recordings(until_ms=-1)

    def play_recordings(self, until_ms: int) -> None:
        for player, moves in self.upcoming.items():
            while moves and moves[0][0] <= until_ms:
                ms, move = moves.popleft()
                self.play(player, move, ms)
            if not moves and player not in self.unplanned:
                self.playing.discard(player)

    def mark(self, practice: Practice) -> None:
        if practice not in self.practice:
            self.practice.append(practice)

    def give_up(self, player: str) -> None:
        if player in self.racers:
            self.racers[player].gave_up = True
            self.playing.discard(player)

    def put_out(self, player: str, state: ResultState, by: str | None) -> None:
        racer = self.racers.get(player)
        if racer is not None and not racer.put_out:
            racer.put_out, racer.stopped_by = state, by
            self.playing.discard(player)
            self.unplanned.discard(player)
            self.upcoming.pop(player, None)

    def reinstate(self, player: str, *, plays_on: bool, online: bool) -> None:
        racer = self.racers[player]
        racer.put_out = racer.stopped_by = None
        if plays_on and not (racer.gave_up or racer.score == self.game.cards):
            self.playing.add(player)
            racer.absent &= not online

    def cut_short(self, by: str) -> None:
        self.cut_short_by = by
        for player in self.playing & self.people:
            self.racers[player].stopped_by = by
        self.playing -= self.people

    def absent_at_end(self, online: Collection[str]) -> list[str]:
        """Those who never came, and those who went without a move while someone else stayed."""
        people = [racer for racer in self.racers.values() if racer.player in self.people]
        stayed = {
            racer.player
            for racer in people
            if racer.moves or racer.gave_up or racer.put_out or racer.player in online
        }
        return [one.player for one in people if one.absent or (stayed and one.player not in stayed)]

    def finish(self, ending: Ending, at: int, absent: Collection[str]) -> None:
        """A ghost's or a bot's recording counts in full: stopping early is no way to beat it."""
        elapsed_ms = min(at - self.zero_at, self.limit_ms)
        self.play_recordings(until_ms=elapsed_ms if ending is Ending.FIRST_WIN else self.limit_ms)
        last_moves = (racer.moves.times[-1] for racer in self.racers.values() if racer.moves)
        self.duration_ms = max(elapsed_ms, *last_moves, 0)
        self.ending = ending
        self.playing.clear()
        for player, racer in self.racers.items():
            racer.absent = player in absent

    def pass_seat(self, old: str, new: str) -> None:
        if old in self.racers:
            self.racers[old].player = new
            self.racers = {racer.player: racer for racer in self.racers.values()}
            for group in (self.people, self.playing):
                if old in group:
                    group.remove(old)
                    group.add(new)

    def best_scores(self) -> dict[str, tuple[int, int]]:
        racers = (racer for racer in self.racers.values() if not racer.ghost)
        return {racer.player: (racer.best, racer.best_ms) for racer in racers}

    def standings(self) -> list[tuple[int, Racer]]:
        return ranked(self.racers.values())

    def _present(self) -> list[Racer]:
        """Those who can be rated."""
        people = (racer for racer in self.racers.values() if racer.player in self.people)
        return [racer for racer in people if not (racer.absent or racer.declared_bot)]
