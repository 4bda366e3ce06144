"""Changes one item of a shelf, though other nodes may be changing it too.

The item is read, edited in place, and written only if it is still as it was read. Otherwise it
is read and edited again, so an edit must be safe to repeat. One that raises changes nothing.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from solrace_server.store.contract import Item, Shelf, Store
from solrace_server.store.stored import pack, readable

_Value = TypeVar("_Value")


class _MissingError(Exception):
    pass


async def change_item(
    store: Store,
    shelf: Shelf,
    key: str,
    read: Callable[[bytes | None], _Value],
    edit: Callable[[_Value], object],
    order: Callable[[_Value], float | None] = lambda _: None,
) -> _Value:
    """`read` makes the value from what is stored, and decides what a missing item means."""
    while True:
        [stored] = await store.get(shelf, key)
        edit(value := read(stored))
        item = Item(key, pack(value), order(value))
        if item.value == stored or await store.put(shelf, item, expecting={key: stored}):
            return value


async def change_if_there(
    store: Store,
    shelf: Shelf,
    key: str,
    kind: type[_Value],
    edit: Callable[[_Value], object],
    order: Callable[[_Value], float | None] = lambda _: None,
) -> _Value | None:
    """This never brings back an item that someone has just deleted."""

    def read(stored: bytes | None) -> _Value:
        if (value := readable(stored, kind)) is None:
            raise _MissingError
        return value

    with suppress(_MissingError):
        return await change_item(store, shelf, key, read, edit, order)
    return None


async def shared_secret(store: Store, shelf: Shelf, key: str, size: int) -> bytes:
    """The first node that needs it makes it.

    Do not keep it in memory: a failover or a restore may bring another.
    """
    while not (secret := (await store.get(shelf, key))[0]):
        await store.put(shelf, Item(key, secrets.token_bytes(size)), expecting={key: None})
    return secret
