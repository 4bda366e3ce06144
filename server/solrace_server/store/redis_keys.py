"""Which keys Redis has. They are the stored layout, so none may change.

Rooms share a hash tag by partition, so that a script's keys lie in one Cluster slot.
"""

import zlib
from functools import cache, lru_cache
from typing import NamedTuple

from solrace_server.store.contract import QUEUE_PREFIX, Shelf

PARTITIONS = 16
LAYOUT_KEY = "solrace:layout"
ALL_LOGS, ALL_SHELVES = "solrace:{*}:log:*", "solrace:{*}:values"

_QUEUE_TAG = "queue}:{"  # gives all queues one hash tag, so that one script can post to several


class PartitionKeys(NamedTuple):
    live: str
    owners: str
    nodes: str
    orphans: str


def partition(room: str) -> int:
    return zlib.crc32(room.encode()) % PARTITIONS


@cache
def partition_keys(partition: int) -> PartitionKeys:
    return PartitionKeys(*(f"solrace:{{{partition}}}:{name}" for name in PartitionKeys._fields))


def log_key(room: str) -> str:
    return f"solrace:{{{partition(room)}}}:log:{room}"


def shelf_keys(shelf: str) -> tuple[str, str]:
    if shelf.startswith(QUEUE_PREFIX):
        shelf = shelf.replace(QUEUE_PREFIX, _QUEUE_TAG, 1)
    return f"solrace:{{{shelf}}}:values", f"solrace:{{{shelf}}}:order"


@lru_cache(maxsize=2**14)
def append_keys(room: str) -> tuple[bytes, ...]:
    """The first two serve for an append that leaves the room as live as it was."""
    keys = partition_keys(partition(room))
    return tuple(key.encode() for key in (keys.owners, log_key(room), keys.live, keys.orphans))


def room_of(key: bytes) -> str:
    return key.decode().rpartition(":")[2]


def shelf_of(key: bytes) -> Shelf:
    name = key.decode().removeprefix("solrace:{").removesuffix("}:values")
    return Shelf(name.replace(_QUEUE_TAG, QUEUE_PREFIX, 1))
