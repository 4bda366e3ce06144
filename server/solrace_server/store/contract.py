"""What the server asks of a store. It keeps two kinds of thing, and looks into neither.

A *log* is a room's list of entries. A *shelf* is a named map, whose items may also have an order:
identities, the pool of deals, the archive and the ratings all lie on shelves.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from solrace_protocol.errors import SolraceError

# The layout of tables, keys and shelves. The entries of a log carry a format version of their own.
LAYOUT = 1

LEASE_MS = 3000  # a node that has not been heard of for this long owns nothing


class StoreError(SolraceError):
    """The store cannot be used. A write that ends so may or may not have happened."""


class Append(NamedTuple):
    room: str
    length: int  # the entries that the log must already have; 0 creates it
    entry: bytes
    live: bool | None = None  # whether the room has work to do though nobody comes; None: as before
    lease: str = ""  # the writer's; a log is created without one
    final: bool = False  # it must outlast a failover, since a deal or its seed is shown next


class Node(NamedTuple):
    id: str  # new at each start
    address: str  # at which other nodes reach it


class Pulse(NamedTuple):
    lost: set[str]  # rooms whose lease has passed to another
    orphans: set[str]  # live rooms that no living node runs
    now: int | None = None  # the store's time, if it has one


class Item(NamedTuple):
    key: str
    value: bytes | None  # never empty; None takes it off the shelf
    order: float | None = None


class Store(Protocol):
    shared: bool  # whether other nodes may be using it

    async def prepare(self) -> None:
        """Check that it can keep our data."""

    async def append(self, appends: Sequence[Append]) -> set[str]:
        """Store entries, one a room at most. Return the rooms with another length or lease.

        Repeating an append that has just succeeded changes nothing and succeeds again.
        """

    async def read(self, room: str) -> list[bytes]:
        """A room's log, which is empty if there is no such room."""

    async def delete(self, room: str, lease: str) -> bool: ...

    async def acquire(self, room: str, node: Node, lease: str | None) -> str | None:
        """The address of the other node that owns a room. If there is none, `lease` now holds it.

        With no lease this only looks. A lease starts with its node's id and a colon.
        """

    async def beat(
        self, node: Node, held: Mapping[str, str], released: Mapping[str, str], *, probe: bool
    ) -> Pulse:
        """Keep a node's leases, by room, alive. With `probe`, fail unless writes go through."""

    async def retire(self, node: Node) -> None:
        """Give up all of a node's leases."""

    async def get(self, shelf: str, *keys: str) -> list[bytes | None]: ...

    async def put(
        self, shelf: str, *items: Item, expecting: Mapping[str, bytes | None] | None = None
    ) -> bool:
        """Write all items, or none if a key does not hold what is expected.

        False may also mean that the write went through and was then repeated: read again.
        """

    async def top(self, shelf: str, count: int, skip: int = 0) -> list[tuple[str, bytes]]:
        """Keys and values of the items that have an order, the highest first."""

    def rooms(self) -> AsyncIterator[tuple[str, bool]]:
        """Every room, and whether it is live. Like the next two, it may repeat itself."""

    def shelves(self) -> AsyncIterator[str]: ...

    def items(self, shelf: str) -> AsyncIterator[Item]: ...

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
