"""Looks at what faults have left: a room that was migrated, and a backup."""

import asyncio
import time
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import aiohttp

from bench.neighbours.old_rooms import OldRoom
from solrace_server.app import Config, running
from solrace_server.archive.archive import RACE_CONSUMERS
from solrace_server.challenges.repository import ChallengeRepository
from solrace_server.clock import Clock
from solrace_server.maintenance import backup
from solrace_server.maintenance.check import Check
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Store
from solrace_server.store.opening import opened
from solrace_server.store.stored import RaceIndex, unpack

from .challenge_checker import check_closing, check_player, file_of, files_of
from .checker import Finding, check_play
from .nodes import Node
from .player import Diary
from .processes import PATIENCE, Stuck


async def check_old_room(nodes: Sequence[Node], token: str | None, room: OldRoom) -> list[Finding]:
    state, results = [await _get(nodes, token, f"{room.code}{part}") for part in ("", "/results")]
    moves = {row["player"]: row["moves"] for row in results["standings"]}
    if (state["race"], moves) != (room.races, {person.player: 20 for person in room.people}):
        return [Finding("migration", f"room {room.code} has {state['race']} races, and {moves}")]
    return []


async def check_backup(file: Path) -> list[Finding]:
    """A server on it must finish what was under way, and then have each race counted once."""
    folder = file.with_suffix(".data")
    async with opened(folder, None) as store:
        await backup.restore(store, file)
        faults = [fault async for fault in Check(store).faults()]
    async with running(Config(port=0, data=folder), _StoppedClock()) as server:
        services = server.services
        await _empty_the_outbox(services.store)
        races = {item.key: item async for item in services.store.items(shelves.RACES)}
        indexes = [unpack(item.value or b"", RaceIndex) for item in races.values()]
        for player, raced in Counter(one for index in indexes for one in index.players).items():
            page = await services.archive.players.page(player, player)
            if (counted := sum(tally.races for tally in page.games)) != raced:
                faults.append(f"{player} was in {raced} races; their page counts {counted}")
        async for code in services.store.rooms():
            room = (runner := await server.rooms.hold(code)).room
            if room.keys.replay(room.races + (room.running is None)) in races:
                faults.append(f"room {code} would play a race that is filed already")
            runner.let_go()
    return [Finding("backup", f"{file.name}: {fault}") for fault in faults]


async def check_challenges_in(file: Path, people: Collection[str]) -> tuple[list[Finding], int]:
    """Given time, a server on it must close each, once. Also returns how many were open."""
    folder = file.with_suffix(".later")
    async with opened(folder, None) as store:
        await backup.restore(store, file)
        repo, prefix = ChallengeRepository(store, Clock()), shelves.challenge("")
        names = {name async for name in store.shelves() if name.startswith(prefix)}
        copied = [await repo.load(name.removeprefix(prefix)) for name in names]
    clock = _HurriedClock(max((one.challenge.closes_at for one in copied), default=0))
    async with running(Config(port=0, data=folder), clock) as server:
        services, deadline = server.services, time.monotonic() + PATIENCE
        pages = []
        for one in copied:
            while not (page := await services.challenges.pages.page(one.id, "")).closed:
                if time.monotonic() > deadline:
                    return [Finding("backup", f"{file.name}: {one.id} never closes")], 0
                await asyncio.sleep(0.2)
                clock.skip_hours()
            pages.append(page)
        await _empty_the_outbox(services.store)
        files, findings = await files_of(services.store, people), list[Finding]()
        for page in pages:
            findings += check_closing(page, files)
        led_to = [found for page in pages if (found := file_of(page, files))]
        # One that was made during the copy may be in it only as a race.
        led_to += [race for race in files if race.seed not in {page.seed for page in pages}]
        for race in led_to:
            made = {one.player: Diary([move for _, move in one.moves]) for one in race.players}
            findings += check_play(race, made)  # each score must still have its moves
        for player in people:
            findings += check_player(await services.archive.players.page(player, player), led_to)
    was_open = sum(not one.challenge.closed for one in copied)
    return [Finding("backup", f"{file.name}: {kind}: {why}") for kind, why in findings], was_open


class _HurriedClock(Clock):
    """A backup may lack the room of an attempt, for which its challenge waits for hours."""

    def __init__(self, start: int) -> None:
        self._skipped = 0
        self._start = start - self.steady()

    def skip_hours(self) -> None:
        self._skipped += 2 * 3600_000

    def steady(self) -> int:
        return super().steady() + self._skipped

    def now(self) -> int:
        return self._start + self.steady()

    def agree_with(self, theirs: int, asked_at: int, *, at_once: bool = False) -> int:
        return 0


class _StoppedClock(Clock):
    """Races that were running stay so, and the archive holds still while it is counted."""

    def now(self) -> int:
        return 1

    def agree_with(self, theirs: int, asked_at: int, *, at_once: bool = False) -> int:
        return 0

    def call_at(self, at: int, callback: Any) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(10**6, callback)


async def _empty_the_outbox(store: Store) -> None:
    await asyncio.sleep(0.5)  # for the rooms to publish what they had not filed
    queues, deadline = list(map(shelves.outbox, RACE_CONSUMERS)), time.monotonic() + PATIENCE
    while waiting := [(queue, item) for queue in queues async for item in store.items(queue)]:
        if time.monotonic() > deadline:
            raise Stuck("the outbox of a restored backup was never emptied")
        for queue, (key, value, _) in waiting:
            await store.put(queue, Item(key, value, 0), expecting={key: value})
        await asyncio.sleep(0.3)


async def _get(nodes: Sequence[Node], token: str | None, path: str) -> Any:
    deadline = time.monotonic() + PATIENCE
    async with aiohttp.ClientSession(headers={"Authorization": f"Bearer {token}"}) as session:
        while time.monotonic() < deadline:
            for node in nodes:
                try:
                    async with session.get(f"{node.url}/api/rooms/{path}") as response:
                        if response.ok:
                            return await response.json()
                except aiohttp.ClientError:
                    pass
            await asyncio.sleep(0.2)
    raise Stuck(f"no node answered for {path}")
