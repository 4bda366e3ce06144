"""What the server asks of a store. To a store, a log is a list of opaque entries."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from solrace_protocol.errors import SolraceError

# The layout of tables and keys. The entries of a log carry a format version of their own.
LAYOUT = 1


class StoreError(SolraceError):
    """The store cannot be used. A write that ends so may or may not have happened."""


class Append(NamedTuple):
    room: str
    length: int  # the entries that the log must already have; 0 creates it
    entry: bytes


class Identity(NamedTuple):
    player: str
    name: str


class Store(Protocol):
    async def append(self, appends: Sequence[Append]) -> set[str]:
        """Store entries, one a room at most. Return the rooms whose log had another length.

        Repeating an append that has just succeeded changes nothing and succeeds again.
        """

    async def read(self, room: str) -> list[bytes]:
        """A room's log, which is empty if there is no such room."""

    async def add_identity(self, token_hash: str, identity: Identity) -> None: ...

    async def find_identity(self, token_hash: str) -> Identity | None: ...

    async def add_deal(self, kind: str, deal: bytes) -> None:
        """Put a deal in the pool. Adding it twice keeps one."""

    async def take_deal(self, kind: str) -> bytes | None:
        """Remove a deal from the pool. No two callers get the same one."""

    async def count_deals(self, kind: str) -> int: ...

    async def ping(self) -> None: ...

    async def close(self) -> None: ...


def check_layout(found: int, place: object) -> None:
    if found > LAYOUT:
        raise StoreError(
            f"The data in {place} is from a newer solrace (format {found}; this one reads "
            f"{LAYOUT}). Upgrade solrace."
        )
