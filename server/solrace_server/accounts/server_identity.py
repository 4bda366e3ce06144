"""What the server says of itself, and the key that it signs with. All nodes share both."""

import secrets

from msgspec.structs import replace

from solrace_server import damage
from solrace_server.store.contract import Item, Store
from solrace_server.store.shelves import SERVER
from solrace_server.store.stored import About, pack, readable

KEY_BYTES = 32


class ServerIdentity:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._about: About | None = None

    async def about(self, *, fresh: bool = False) -> About:
        """Every `hello` asks, so it is kept until the change feed says that it has changed."""
        if self._about is None or fresh:
            self._about = await self._stored()
        return self._about

    async def change(self, fields: dict[str, str]) -> None:
        about = replace(await self._stored(), **fields)
        await self._store.put(SERVER, Item("about", pack(about)))

    async def signing_key(self) -> bytes:
        """It is made when first needed, and read each time, since a restore may bring another."""
        while not (key := (await self._store.get(SERVER, "signing-key"))[0]):
            fresh = Item("signing-key", secrets.token_bytes(KEY_BYTES))
            await self._store.put(SERVER, fresh, expecting={fresh.key: None})
        if len(key) != KEY_BYTES:
            raise damage.found("shelf")
        return key

    async def _stored(self) -> About:
        [stored] = await self._store.get(SERVER, "about")
        return readable(stored, About) or About()
