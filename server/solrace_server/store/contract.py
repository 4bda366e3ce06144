"""What the server asks of a store. It keeps three kinds of thing, and looks into none of them.

A *log* is a room's list of entries, of which the older ones can be dropped. A *shelf* is a named
map, whose items may also have an order; `shelves` declares them all. A *queue* is a shelf whose
order is the time at which each item is due: it is the outbox of one consumer, or an index of any
other work that has to wait.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, NewType, Protocol

from solrace_protocol.errors import Code, Refusal, SolraceError

# The layout of tables, keys and shelves. The entries of a log carry a format version of their own.
LAYOUT = 2

LEASE_MS = 3000  # a node that has not been heard of for this long owns nothing


Shelf = NewType("Shelf", str)
QUEUE_PREFIX = "queue:"  # of a queue's name


class StoreError(SolraceError):
    """The store cannot be used. A write that ends so may or may not have happened."""


UNAVAILABLE = Refusal(Code.UNAVAILABLE, "store_away")  # how a client is told of that


class StoreFull(StoreError):
    """It can still be read, and things can still be deleted from it."""


class Location(NamedTuple):
    """All that another process needs to open the same store."""

    data: Path
    redis: str | None = None

    def __repr__(self) -> str:
        return "Location()"  # the URL may hold a password


class Log(NamedTuple):
    entries: list[bytes]
    length: int = 0  # counts the dropped entries too, so it never goes back to an earlier value
    live: bool = False


class Append(NamedTuple):
    room: str
    length: int  # the one that the log must have; 0 creates it
    entry: bytes
    live: bool | None = None  # whether the room has work to do though nobody comes; None: as before
    lease: str = ""  # the writer's; a log is created without one
    final: bool = False  # it must outlast a failover or a power cut: a deal or a seed is shown next
    replaces: bool = False  # the entries before it are dropped, in the same step


class Node(NamedTuple):
    id: str  # new at each start
    address: str  # at which other nodes reach it


class Heartbeat(NamedTuple):
    lost: set[str]  # rooms whose lease has passed to another
    orphans: set[str]  # live rooms that no other living node owns, but for those in `held`
    had_lapsed: bool = False  # the node counted as dead, so any of its rooms may have been taken


class Item(NamedTuple):
    key: str
    value: bytes | None  # never empty; None takes it off the shelf
    order: float | None = None


class Store(Protocol):
    shared: bool  # whether other nodes may be using it
    location: Location

    async def prepare(self) -> None:
        """Check that it can keep our data."""

    async def append(self, appends: Sequence[Append]) -> set[str]:
        """Store entries, one a room at most. Return the rooms with another length or lease.

        Repeating an append that has just succeeded changes nothing and succeeds again.
        """

    async def read(self, room: str, newest: int | None = None) -> Log:
        """A room's log, or so many entries from its end. It is empty if there is no such room.

        A long one is read in pages, so that other rooms' writes go on meanwhile.
        """

    async def delete(self, room: str, lease: str) -> bool: ...

    async def acquire(self, room: str, node: Node, lease: str | None) -> str | None:
        """The address of the other node that owns a room. If there is none, `lease` now holds it.

        With no lease this only looks. A lease starts with its node's id and a colon.
        """

    async def heartbeat(
        self, node: Node, held: Mapping[str, str], released: Mapping[str, str], *, probe: bool
    ) -> Heartbeat:
        """Keep all of a node's leases alive, check those in `held`, and give up `released`.

        With `probe`, fail unless writes go through, and overlook no orphan.
        """

    async def time(self) -> int:
        """The wall clock that all of its nodes go by, in milliseconds since the Unix epoch."""

    async def retire(self, node: Node) -> None:
        """Give up all of a node's leases."""

    async def get(self, shelf: Shelf, *keys: str) -> list[bytes | None]: ...

    async def put(
        self, shelf: Shelf, *items: Item, expecting: Mapping[str, bytes | None] | None = None
    ) -> bool:
        """Write all items, or none if a key does not hold what is expected.

        False may also mean that the write went through and was then repeated: read again.
        """

    async def top(self, shelf: Shelf, count: int, skip: int = 0) -> list[tuple[str, bytes]]:
        """Keys and values of the items that have an order, the highest first."""

    async def post(self, queues: Sequence[Shelf], key: str, value: bytes, due_at: int) -> None:
        """Put an item in all of these queues or in none. A queue that has the key keeps its own."""

    async def claim(
        self, queue: Shelf, now: int, until: int, count: int
    ) -> list[tuple[str, bytes]]:
        """The items that have been due the longest. Each is next due at `until`, so that nobody
        else gets it meanwhile, and someone does if its claimant dies. `put` ends or moves it."""

    def rooms(self) -> AsyncIterator[str]:
        """Every room. Like the next two, it may repeat itself."""

    def shelves(self) -> AsyncIterator[Shelf]: ...

    def items(self, shelf: Shelf, *, at_one_moment: bool = False) -> AsyncIterator[Item]:
        """`at_one_moment` is for a shelf on which each write that changes items also adds one.

        Where there is damage, it gives all that can be read and then raises `Damaged`.
        """

    async def faults(self) -> list[str]:
        """What is wrong with the store's own structure."""

    async def restore(self, room: str, entries: Sequence[bytes], *, live: bool) -> None:
        """Put a whole log in place."""

    async def ping(self) -> None: ...

    async def close(self) -> None: ...


def check_layout(found: int, place: object) -> None:
    if found > LAYOUT:
        raise StoreError(
            f"The data in {place} is from a newer solrace (format {found}; this one reads "
            f"{LAYOUT}). Upgrade solrace."
        )
