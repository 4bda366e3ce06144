"""Deletes what is older than `--keep`. Ratings and players' totals stay."""

from contextlib import suppress

from solrace_server import damage
from solrace_server.store import shelves
from solrace_server.store.contract import Item, Shelf, Store
from solrace_server.store.stored import RaceIndex, readable

_DELETED_AT_ONCE = 200


async def forget(store: Store, before: int) -> None:
    """Each index's entry goes last, so that an interrupted run is finished by the next."""
    await _forget_races(store, before)
    await _forget_tables(store, before)
    await _forget_challenges(store, before)


async def empty_shelf(store: Store, shelf: Shelf, *, last: str = "") -> None:
    """A large shelf takes several writes. The item with the key `last` goes in the last of them."""
    gone = [Item(item.key, None) async for item in store.items(shelf)]
    gone.sort(key=lambda item: item.key == last)
    for start in range(0, len(gone), _DELETED_AT_ONCE):
        await store.put(shelf, *gone[start : start + _DELETED_AT_ONCE])


def time_in(value: bytes) -> int:
    """The time that an index holds, in decimal. It is 0 if the value is damaged."""
    with suppress(damage.Damaged), damage.reading("shelf"):
        return int(value)
    return 0


async def _forget_races(store: Store, before: int) -> None:
    skipped = 0
    while oldest := await store.top(shelves.RACES, 1, skipped):
        [(replay, value)] = oldest
        index = readable(value, RaceIndex)
        if index is not None and index.began_at >= before:
            break
        if index is None or not await _forget_race(store, replay, index):
            skipped += 1


async def _forget_race(store: Store, replay: str, index: RaceIndex) -> bool:
    try:
        for player in index.players:
            await store.put(shelves.player(player), Item(replay, None))
        await store.put(shelves.race(replay), Item("record", None), Item("solution", None))
        await store.put(shelves.RACES, Item(replay, None))
    except damage.Damaged:
        return False
    return True


async def _forget_tables(store: Store, before: int) -> None:
    skipped = 0
    while oldest := await store.top(shelves.TOURNAMENTS, 1, skipped):
        [(table, value)] = oldest
        if not (began_at := time_in(value)):
            skipped += 1
            continue
        if began_at >= before:
            break
        await store.put(shelves.tournament(table), Item("table", None))
        await store.put(shelves.TOURNAMENTS, Item(table, None))


async def _forget_challenges(store: Store, before: int) -> None:
    while oldest := await store.top(shelves.CLOSED_CHALLENGES, 1):
        [(id_, closed_at)] = oldest
        if time_in(closed_at) >= before:
            return
        await store.put(shelves.challenge(id_), Item("challenge", None))
        await empty_shelf(store, shelves.challenge(id_))
        await empty_shelf(store, shelves.challenge_moves(id_))
        await store.put(shelves.CLOSED_CHALLENGES, Item(id_, None))
