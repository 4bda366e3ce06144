"""What the server says of itself, and the key that it signs with. All nodes share both."""

from solrace_server import damage
from solrace_server.store.changes import change_item, shared_secret
from solrace_server.store.contract import Store
from solrace_server.store.shelves import SERVER
from solrace_server.store.stored import About, readable

KEY_BYTES = 32


class ServerIdentity:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._about: About | None = None

    async def about(self, *, fresh: bool = False) -> About:
        """Every `hello` asks, so it is kept until the change feed says that it has changed."""
        if self._about is None or fresh:
            self._about = _unpacked(*await self._store.get(SERVER, "about"))
        return self._about

    async def change(self, fields: dict[str, str]) -> None:
        def edit(about: About) -> None:
            for name, text in fields.items():
                setattr(about, name, text)

        await change_item(self._store, SERVER, "about", _unpacked, edit)

    async def signing_key(self) -> bytes:
        key = await shared_secret(self._store, SERVER, "signing-key", KEY_BYTES)
        if len(key) != KEY_BYTES:
            raise damage.found("shelf")
        return key


def _unpacked(value: bytes | None) -> About:
    return readable(value, About) or About()
