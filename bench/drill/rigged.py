"""`solrace` as the drill runs it: with traps to die in, and a wall clock that can be set.

    python -m bench.drill.rigged TRAP_FILE FLAWS serve ...

FLAWS is a list with commas, usually empty, which shows that the drill's checks can fail. With
`unfenced`, a node that has lost a room goes on writing to it, and is never told. For `challenges`,
see `sabotage`.
"""

import asyncio
import os
import random
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from solrace_cli.commands import main
from solrace_server.store import scripts
from solrace_server.store.contract import Append, Item, Log
from solrace_server.store.redis import RedisStore
from solrace_server.store.shelves import outbox
from solrace_server.store.stored import Challenge, unpack

from .sabotage import break_challenges

SKEW_KEY = "drill:skew"  # milliseconds by which Redis's clock is off


def skew_the_clock() -> None:
    """Nodes go by Redis's clock, which only our scripts read."""
    now = "math.floor(time[2] / 1000)"
    for name in ("ACQUIRE", "HEARTBEAT", "TIME"):
        _rewrite(name, now, f"{now} + (redis.call('GET', '{SKEW_KEY}') or 0)")


def _cut_out_fencing() -> None:
    _rewrite("APPEND", "if is_fenced_off then", "if false then")
    _rewrite("APPEND", "if length == expected then", "if length == expected or expected > 0 then")
    _rewrite("HEARTBEAT", "return {lost, ", "return {{}, ")


def _rewrite(name: str, old: str, new: str) -> None:
    if (script := getattr(scripts, name)).count(old) != 1:
        raise SystemExit(f"The store's script no longer says “{old}”. Update {__file__}.")
    setattr(scripts, name, script.replace(old, new))


def _die() -> None:
    os.kill(os.getpid(), signal.SIGKILL)


def _shuts_a_challenge(item: Item) -> bool:
    if item.key != "challenge" or item.value is None:
        return False
    challenge = unpack(item.value, Challenge)
    return challenge.shut_at is not None and not challenge.closed


class _Trapped(RedisStore):
    """The trap is a file that names a moment. The first node to come to it takes it, and dies."""

    trap: Path
    _writes_left: int | None = None

    def _springs(self, *moments: str) -> bool:
        try:
            if self.trap.read_text() not in moments:
                return False
            self.trap.unlink()
        except FileNotFoundError:
            return False
        return True

    async def append(self, appends: Sequence[Append]) -> set[str]:
        compacted = [append.room for append in appends if append.replaces]
        rooms = [*compacted, "any room"] if compacted else []
        if rooms and self._springs(*(f"before the snapshot of {room}" for room in rooms)):
            _die()
        refused = await super().append(appends)
        if rooms and self._springs(*(f"after the snapshot of {room}" for room in rooms)):
            _die()
        return refused

    async def read(self, room: str, newest: int | None = None) -> Log:
        if self._springs(f"while reading {room}"):
            asyncio.get_running_loop().call_later(random.uniform(0, 0.5), _die)
        return await super().read(room, newest)

    async def post(self, queues: Sequence[str], key: str, value: bytes, due_at: int) -> None:
        if outbox("races") in queues and self._springs("in the outbox"):
            self._writes_left = random.randrange(8)  # a race takes at least as many
        self._count_write()
        await super().post(queues, key, value, due_at)

    async def put(self, shelf: str, *items: Item, **more: Any) -> bool:
        if shelf.startswith("moves:") and self._springs("as an attempt is handed in"):
            self._writes_left = random.randrange(3)  # its moves, its result, and the next
        if any(map(_shuts_a_challenge, items)) and self._springs("as a challenge closes"):
            self._writes_left = random.randrange(12)  # closing and filing take about as many
        self._count_write()
        return await super().put(shelf, *items, **more)

    def _count_write(self) -> None:
        if self._writes_left == 0:
            _die()
        if self._writes_left:
            self._writes_left -= 1


if __name__ == "__main__":
    from solrace_server.store import redis

    _Trapped.trap, flaws = Path(sys.argv.pop(1)), sys.argv.pop(1).split(",")
    setattr(redis, "RedisStore", _Trapped)  # noqa: B010
    skew_the_clock()
    if "unfenced" in flaws:
        _cut_out_fencing()
    if "challenges" in flaws:
        break_challenges()
    main()
