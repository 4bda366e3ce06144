"""A best-first search that reaches each position once, and drops none but proven losses.

Costs compare fairly only between positions that are equally far on: drawing always looks bad, and
sending a card up always looks good. So each stage of the game has a queue of its own, and the
queues are served in turn. That makes a beam search which keeps widening until nothing is left.
It runs out of steps with a purpose first, and then goes back for the rest.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from heapq import heappop, heappush
from math import sqrt

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.notation import Move
from solrace_server.solver.costs import Costs
from solrace_server.solver.deadlock import can_spot_deadlocks, is_deadlocked
from solrace_server.solver.likeness import Likeness
from solrace_server.solver.lines import moves_of
from solrace_server.solver.novelty import Novelty
from solrace_server.solver.position import (
    FOUNDATIONS,
    STOCK,
    WASTE,
    Position,
    from_key,
    key_of,
    position_of,
)
from solrace_server.solver.purpose import Purposes
from solrace_server.solver.steps import Step, Stepper

_SCORE_PER_STAGE = 5
_EXPANSIONS_PER_TURN = 12

# A position's priority, its key, its steps from the start, whether the last was a mere draw, the
# column that the next has to use, and its likeness. A named tuple would be slower to make.
_Entry = tuple[int, bytes, int, bool, bytes | None, int]


class Tree:
    def __init__(
        self,
        game: Game,
        board: Board,
        costs: Costs,
        capacity: int,
        *,
        only_wins: bool = True,
        lost: Container[bytes] = (),
    ) -> None:
        """Unless `only_wins`, every step is tried at once, and lost positions are searched too.

        `lost` has the keys of positions that are known to be lost.
        """
        self.won = False
        self.overflowed = False  # whether a position was left out for lack of capacity
        self.thorough = not only_wins  # whether steps with no purpose are tried too
        self.capacity = capacity
        self._game = game
        self._costs = costs
        self._prunes = only_wins and can_spot_deadlocks(game)
        self._lost = lost
        self._unfinished: list[_Entry] = []  # expanded, but only by their steps with a purpose
        self._purposes = Purposes(game)
        self._stepper = Stepper(game, len(board.columns))
        self._likeness = Likeness(game)
        self._crowds: defaultdict[int, int] = defaultdict(int)  # positions of each likeness
        self._novelty = Novelty()
        self._hopeful: set[int] = set()  # likenesses that have been found free of deadlock
        self._parents: dict[bytes, bytes | None] = {}
        self._queues: defaultdict[int, list[_Entry]] = defaultdict(list)
        self._start = position_of(board)

        root = self._stepper.settled(self._start)
        self._last_served = self._stage(root) - 1
        self._best = key_of(root)
        self._best_cost = costs.of(root)
        self._parents[self._best] = None
        if self._best not in lost:
            self._add(root, self._best, depth=0)

    def __len__(self) -> int:
        return len(self._parents)

    def __iter__(self) -> Iterator[bytes]:
        """The keys of the positions reached."""
        return iter(self._parents)

    @property
    def growing(self) -> bool:
        return bool(self._queues) and not (self.won or self.overflowed)

    @property
    def exhausted(self) -> bool:
        """Whether every position has been searched, and none wins."""
        return not (self._queues or self.won or self.overflowed)

    def grow(self) -> None:
        """Give the next stage its turn: a few milliseconds of work at most."""
        later = (stage for stage in self._queues if stage > self._last_served)
        stage = self._last_served = min(later, default=min(self._queues))
        queue = self._queues[stage]
        for _ in range(_EXPANSIONS_PER_TURN):
            self._expand(heappop(queue))
            if self.won or self.overflowed or not queue:
                break
        if not queue:
            del self._queues[stage]
        if not self._queues:
            self._turn_thorough()

    def line_to_best(self) -> list[Move]:
        """The moves to the win, or else to the cheapest position found."""
        keys = [self._best]
        while (parent := self._parents[keys[-1]]) is not None:
            keys.append(parent)

        # Keys have lost the order of the columns, so each step is found again on the real table.
        stepper = self._stepper
        steps: list[Step] = []
        position = stepper.settled(self._start, steps)
        for key in reversed(keys[:-1]):
            step = next(
                step
                for step in stepper.steps(position)
                if key_of(stepper.settled(stepper.after(position, step))) == key
            )
            steps.append(step)
            position = stepper.settled(stepper.after(position, step), steps)

        position = self._start
        moves: list[Move] = []
        for step in steps:
            moves += moves_of(self._game, position, step)
            position = stepper.after(position, step)
        return moves

    def _expand(self, entry: _Entry) -> None:
        _, key, depth, drawn, focus, likeness = entry
        position = from_key(key)
        if self._prunes and not drawn and self._is_hopeless(position, likeness):
            return
        # What the columns allow after a mere draw, they allowed before it, and it is tried there.
        steps = self._stepper.steps(position, waste_only=drawn)
        if self.thorough or drawn:
            chosen: dict[Step, bytes | None] = dict.fromkeys(steps)
        else:
            chosen = self._purposes.sift(position, steps, focus)
            if len(chosen) < len(steps):
                self._unfinished.append(entry)

        for step, focus in chosen.items():
            moved = self._stepper.after(position, step)
            child = self._stepper.settled_after(moved, step)
            child_key = key_of(child)
            if child_key in self._parents or child_key in self._lost:
                continue
            if len(self._parents) >= self.capacity:
                self.overflowed = True
                return
            self._parents[child_key] = key
            if child is moved:
                self._add(child, child_key, depth + 1, step[0] == STOCK, focus)
            else:
                self._add(child, child_key, depth + 1)
            if self.won:
                return

    def _turn_thorough(self) -> None:
        """Go back for the steps that had no purpose, and leave none out from now on."""
        self.thorough = True
        for entry in self._unfinished:
            heappush(self._queues[self._stage(from_key(entry[1]))], entry)
        self._unfinished.clear()

    def _is_hopeless(self, position: Position, likeness: int) -> bool:
        # The test is slow, and alike positions mostly agree. Only a "no" may be taken on trust.
        if likeness in self._hopeful:
            return False
        if is_deadlocked(self._game, position):
            return True
        self._hopeful.add(likeness)
        return False

    def _add(
        self,
        position: Position,
        key: bytes,
        depth: int,
        drawn: bool = False,
        focus: bytes | None = None,
    ) -> None:
        cost = self._costs.of(position)
        self.won = not (position[STOCK] or any(position[:STOCK]))
        if self.won or cost < self._best_cost:
            self._best, self._best_cost = key, cost

        weights = self._costs.weights
        priority = cost + weights.step * depth
        if weights.stale and not self._novelty.sets_a_record(position, priority):
            priority += weights.stale
        likeness, of_columns = self._likeness.of(position)
        priority += int(
            weights.crowding * sqrt(self._crowds[likeness])
            + weights.column_crowding * sqrt(self._crowds[of_columns])
        )
        self._crowds[likeness] += 1
        self._crowds[of_columns] += 1
        entry = priority, key, depth, drawn, focus, likeness
        heappush(self._queues[self._stage(position)], entry)

    def _stage(self, position: Position) -> int:
        """It rises as the stock runs out, then as the waste does, and then with the score."""
        if not self._game.redeal:
            if position[STOCK]:
                return -self._game.cards - len(position[STOCK])
            if position[WASTE]:
                return -len(position[WASTE])
        return sum(position[FOUNDATIONS]) // _SCORE_PER_STAGE
