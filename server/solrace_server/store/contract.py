"""What the server asks of a store. It keeps two kinds of thing, and looks into neither.

A *log* is a room's list of entries. A *shelf* is a named map, whose items may also have an order:
identities, the pool of deals, the archive and the ratings all lie on shelves.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from solrace_protocol.errors import SolraceError

# The layout of tables, keys and shelves. The entries of a log carry a format version of their own.
LAYOUT = 1


class StoreError(SolraceError):
    """The store cannot be used. A write that ends so may or may not have happened."""


class Append(NamedTuple):
    room: str
    length: int  # the entries that the log must already have; 0 creates it
    entry: bytes
    live: bool | None = None  # whether the room has work to do though nobody comes; None: as before


class Item(NamedTuple):
    key: str
    value: bytes | None  # never empty; None takes it off the shelf
    order: float | None = None


class Store(Protocol):
    async def append(self, appends: Sequence[Append]) -> set[str]:
        """Store entries, one a room at most. Return the rooms whose log had another length.

        Repeating an append that has just succeeded changes nothing and succeeds again.
        """

    async def read(self, room: str) -> list[bytes]:
        """A room's log, which is empty if there is no such room."""

    async def live_rooms(self) -> set[str]: ...

    async def get(self, shelf: str, *keys: str) -> list[bytes | None]: ...

    async def put(
        self, shelf: str, *items: Item, expecting: Mapping[str, bytes | None] | None = None
    ) -> bool:
        """Write all items, or none if a key does not hold what is expected.

        False may also mean that the write went through and was then repeated: read again.
        """

    async def top(self, shelf: str, count: int, skip: int = 0) -> list[tuple[str, bytes]]:
        """Keys and values of the items that have an order, the highest first."""

    async def ping(self) -> None: ...

    async def close(self) -> None: ...


def check_layout(found: int, place: object) -> None:
    if found > LAYOUT:
        raise StoreError(
            f"The data in {place} is from a newer solrace (format {found}; this one reads "
            f"{LAYOUT}). Upgrade solrace."
        )
