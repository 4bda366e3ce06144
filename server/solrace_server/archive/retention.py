"""Deletes what is older than `--keep`. Ratings and players' totals stay."""

from collections.abc import Awaitable, Callable

from solrace_server import damage
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Shelf, Store
from solrace_server.store.stored import RaceIndex, unpack

_DELETED_AT_ONCE = 200


async def forget(store: Store, before: int) -> None:
    await _forget_oldest(store, shelves.RACES, before, _began_at, _delete_race)
    await _forget_oldest(store, shelves.TOURNAMENTS, before, int, _delete_table)
    await _forget_oldest(store, shelves.CLOSED_CHALLENGES, before, int, _delete_challenge)


async def empty_shelf(store: Store, shelf: Shelf, *, last: str = "") -> None:
    """A large shelf takes several writes. The item with the key `last` goes in the last of them."""
    gone = [Item(item.key, None) async for item in store.items(shelf)]
    gone.sort(key=lambda item: item.key == last)
    for start in range(0, len(gone), _DELETED_AT_ONCE):
        await store.put(shelf, *gone[start : start + _DELETED_AT_ONCE])


async def _forget_oldest(
    store: Store,
    index: Shelf,
    before: int,
    time_of: Callable[[bytes], int],
    delete: Callable[[Store, str, bytes], Awaitable[None]],
) -> None:
    """An index's entry goes last, so that an interrupted run is finished by the next.

    Whatever is damaged stays, since its age is unknown or its operator may yet mend it.
    """
    skipped = 0
    while oldest := await store.top(index, 1, skipped):
        [(key, value)] = oldest
        try:
            with damage.reading("shelf"):
                if time_of(value) >= before:
                    return
            await delete(store, key, value)
            await store.put(index, Item(key, None))
        except damage.Damaged:
            skipped += 1


async def _delete_race(store: Store, replay: str, index: bytes) -> None:
    for player in unpack(index, RaceIndex).players:
        await store.put(shelves.player(player), Item(replay, None))
    await store.put(shelves.race(replay), Item("record", None), Item("solution", None))


async def _delete_table(store: Store, table: str, _: bytes) -> None:
    await store.put(shelves.tournament(table), Item("table", None))


async def _delete_challenge(store: Store, id_: str, _: bytes) -> None:
    await store.put(shelves.challenge(id_), Item("challenge", None))
    await empty_shelf(store, shelves.challenge(id_))
    await empty_shelf(store, shelves.challenge_moves(id_))


def _began_at(index: bytes) -> int:
    return unpack(index, RaceIndex).began_at
