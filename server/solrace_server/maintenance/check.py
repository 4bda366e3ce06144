"""Reads a whole store, and says what is wrong with it. It changes nothing."""

import gzip
from collections import Counter
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

import msgspec

from solrace_protocol.errors import Refusal
from solrace_protocol.messages.tables import FinalTable
from solrace_protocol.record import read_record
from solrace_protocol.signatures import public_key
from solrace_protocol.text import printable
from solrace_server import damage
from solrace_server.archive.archive import RACE_CONSUMERS
from solrace_server.clubs.clubs import RESULTS_CONSUMER
from solrace_server.clubs.news import news
from solrace_server.limits import Limits
from solrace_server.room.consequences import is_asleep, next_deadline
from solrace_server.room.events import FORMAT, decode_entry, format_of
from solrace_server.room.recovery import rebuilt
from solrace_server.store import shelves, stored, stored_clubs, stored_hooks, stored_puzzles
from solrace_server.store.contract import QUEUE_PREFIX, Item, Shelf, Store
from solrace_server.store.stored import unpack

_INDEXES = (shelves.RACES, shelves.TOURNAMENTS, shelves.NEW_ROOMS, shelves.USED_ROOMS)

_Reader = Callable[[bytes], object]


def _as(kind: Any) -> _Reader:
    return partial(unpack, kind=kind)


def _delivered(kind: Any, value: bytes) -> object:
    return unpack(unpack(value, stored.Delivery).entry, kind)


def _unzipped(read: _Reader) -> _Reader:
    return lambda value: read(gzip.decompress(value))


# How to read an item, by the beginnings of its shelf's name and its key. The first that fits holds.
_READERS: list[tuple[str, str, _Reader]] = [
    *((name, "", bytes.decode) for name in (shelves.TOKENS, shelves.NAMES, shelves.WATCH_KEYS)),
    *((name, "", int) for name in (shelves.NEW_ROOMS, shelves.USED_ROOMS, shelves.TOURNAMENTS)),
    *(
        (shelves.outbox(name), "", partial(_delivered, stored.FinishedRace))
        for name in RACE_CONSUMERS
    ),
    (shelves.WAKE_UPS, "", bytes.decode),
    (shelves.TRANSFERS, "", _as(stored.Transfer)),
    (shelves.ACCOUNTS, "", _as(stored.Account)),
    (shelves.RECOVERY_KEYS, "", bytes.decode),
    (shelves.NEW_LABELS, "", _as(stored.NewLabel)),
    (shelves.ROOM_LABELS, "", _as(list[stored.NewLabel])),
    (shelves.MODERATORS, "", int),
    (shelves.REPORTS, "", _as(stored.Report)),
    (shelves.ACTIONS, "", _as(stored.Action)),
    (shelves.SERVER, "about", _as(stored.About)),
    (shelves.SERVER, "signing-key", public_key),
    (shelves.RACES, "", _as(stored.RaceIndex)),
    ("pool:", "", _as(stored.PooledDeal)),
    ("race:", "record", _unzipped(read_record)),
    ("race:", "solution", _unzipped(msgspec.json.decode)),
    ("tournament:", "table", _unzipped(partial(msgspec.json.decode, type=FinalTable))),
    ("player:", "tally:", _as(stored.Tally)),
    ("player:", "", _as(stored.PastRace)),
    ("ratings:", "race:", _as(list[stored.RatingChange])),
    ("ratings:", "after:", _as(int | None)),
    ("ratings:", "unrated:", _as(bool)),
    ("ratings:", "", _as(stored.Rating)),
    (shelves.CHALLENGES_DUE, "", bytes.decode),
    (shelves.CLOSED_CHALLENGES, "", int),
    ("challenge:", "challenge", _as(stored.Challenge)),
    ("challenge:", "deal", _as(stored.SealedDeal)),
    ("challenge:", "turnout", _as(stored.Turnout)),
    ("challenge:", "room:", bytes.decode),
    ("challenge:", "began:", int),
    ("challenge:", "result:", _as(stored.AttemptResult)),
    ("challenge:", "count:", _as(list[tuple[int, int]])),
    ("moves:", "", partial(msgspec.json.decode, type=list[tuple[int, str]])),
    ("inbox:", "challenge:", int),
    ("inbox:", "streak:", _as(stored.Streak)),
    ("inbox:", "quick:", bytes.decode),
    ("inbox:", "met:", _as(list[int])),
    ("invited:", "challenge:", int),
    ("games:", "", _as(stored.UnfinishedGame)),
    ("offers:", "", _as(list[stored.Offer])),
    (shelves.outbox(RESULTS_CONSUMER), "", partial(_delivered, stored_clubs.EventResult)),
    (shelves.outbox(news.CONSUMER), "", partial(_delivered, stored_clubs.ClubNews)),
    (shelves.CLUBS_DUE, "", int),
    (shelves.HOOK_DELIVERIES, "", int),
    ("hooks:", "hook:", _as(stored_hooks.Hook)),
    (shelves.LISTED_CLUBS, "", int),
    (shelves.SCHEDULE, "", _as(stored_clubs.Scheduled)),
    ("club:", "club", _as(stored_clubs.Club)),
    ("club:", "member:", _as(stored_clubs.Member)),
    *(("club:", key, bytes.decode) for key in ("link:", "removed:")),
    ("clubs:", "", int),
    ("events:", "", _as(stored_clubs.ClubEvent)),
    ("series:", "all", _as(dict[str, stored_clubs.Series])),
    ("season:", "season", _as(stored_clubs.Season)),
    ("season:", "events", _as(list[tuple[int, str]])),
    ("season:", "result:", _as(stored_clubs.EventResult)),
    ("season:", "row:", _as(stored_clubs.SeasonRow)),
    ("season:", "teams", _as(list[stored_clubs.TeamScore])),
    (shelves.PUZZLERS, "", _as(stored_puzzles.Puzzler)),
    ("puzzles:", "puzzle:", _as(stored_puzzles.Puzzle)),
    ("puzzles:", "ratings", _as(dict[str, stored_puzzles.PuzzleRating])),
    ("nodes:", "", bytes),
]


class Check:
    def __init__(self, store: Store) -> None:
        self.counts: Counter[str] = Counter()  # rooms, those of an earlier format, and items
        self._store = store

    async def faults(self) -> AsyncIterator[str]:
        """A line for each. It names a room by its code, and quotes no stored value."""
        damage.log.disabled = True
        try:
            for line in await self._store.faults():
                yield f"the store: {printable(line)}"
            for what, faults in (("rooms", self._of_rooms()), ("shelves", self._of_shelves())):
                try:
                    async for fault in faults:
                        yield printable(fault)
                except damage.Damaged:
                    yield f"the list of {what} cannot be read"
        finally:
            damage.log.disabled = False

    async def _of_rooms(self) -> AsyncIterator[str]:
        for code in sorted({code async for code in self._store.rooms()}):
            self.counts["rooms"] += 1
            if fault := await self._of_room(code):
                yield f"room {code}: {fault}"

    async def _of_room(self, code: str) -> str | None:
        try:
            if not (log := await self._store.read(code)).entries:
                return None  # it has just been deleted
        except damage.Damaged:
            return "its log cannot be read"
        try:
            room = rebuilt(code, log.entries, Limits())
        except Exception as error:
            if isinstance(error, Refusal) and error.reason == "newer_room":
                return "it was saved by a newer solrace"
            return _why_unplayable(log.entries)
        self.counts["old rooms"] += format_of(log.entries[-1]) < FORMAT
        if room.wakes_at and is_asleep(room) and not log.live:
            key = shelves.wake_up_key(code, room.wakes_at)
            if await self._store.get(shelves.WAKE_UPS, key) == [None]:
                is_as_read = (await self._store.read(code, newest=1)).length == log.length
                return "its wake-up is missing; open the room once" if is_as_read else None
        elif (room.unfiled or next_deadline(room)) and not log.live:
            return "it has work to do and is not listed as live; open the room once"
        return None

    async def _of_shelves(self) -> AsyncIterator[str]:
        for shelf in sorted({shelf async for shelf in self._store.shelves()}):
            try:
                async for item in self._store.items(shelf):
                    self.counts["items"] += 1
                    if fault := _of_value(shelf, item) or await self._of_reference(shelf, item):
                        yield f"shelf {shelf}, key {item.key}: {fault}"
            except damage.Damaged:
                yield f"shelf {shelf}: it cannot be read"

    async def _of_reference(self, shelf: Shelf, item: Item) -> str | None:
        get = self._store.get
        if shelf == shelves.TOKENS and item.value:
            player = item.value.decode()  # an erased one has an account and no name
            found = await get(shelves.NAMES, player) + await get(shelves.ACCOUNTS, player)
            return None if any(found) else "no such player"
        if item.order is None and (shelf in _INDEXES or shelf.startswith(QUEUE_PREFIX)):
            return "it has lost its place in the order"
        if shelf == shelves.TOURNAMENTS:
            has_file = all(await get(shelves.tournament(item.key), "table"))
            return None if has_file else "the table's file is missing"
        if shelf == shelves.RACES:
            is_queued = all(await get(shelves.outbox("races"), item.key))
            has_file = is_queued or all(await get(shelves.race(item.key), "record"))
            return None if has_file else "the race's file is missing"
        return None


def _of_value(shelf: Shelf, item: Item) -> str | None:
    for name, key, read in _READERS:
        if shelf.startswith(name) and item.key.startswith(key):
            try:
                read(item.value or b"")
            except Exception:
                return "its value cannot be read"
            return None
    return "solrace stores nothing of this kind"


def _why_unplayable(entries: list[bytes]) -> str:
    for number, entry in enumerate(entries, 1):
        try:
            decode_entry(entry)
        except Exception:
            return f"entry {number} of {len(entries)} cannot be read"
    return "its events do not fit together"
