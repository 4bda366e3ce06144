"""What a power cut can lose. SQLite syncs a commit exactly when `synchronous` is FULL."""

import pytest

from solrace_server.store.contract import Append, Item, Node, StoreError
from solrace_server.store.opening import opened


async def test_the_file_is_synced_for_a_deal_or_a_result_and_at_each_beat_after_a_write(tmp_path):
    async with opened(tmp_path, None) as store:
        statements = []
        store._db.set_trace_callback(statements.append)

        async def is_synced(step):
            statements.clear()
            await step
            full = "PRAGMA synchronous = FULL"
            return full in statements and "COMMIT" in statements[statements.index(full) :]

        def heartbeat():
            return store.heartbeat(Node("", ""), {}, {}, probe=False)

        assert not await is_synced(store.append([Append("A", 0, b"opened")]))
        assert await is_synced(store.append([Append("A", 1, b"dealt", final=True)]))
        assert not await is_synced(heartbeat())
        assert not await is_synced(store.append([Append("A", 2, b"moved")]))
        assert await is_synced(heartbeat())


async def test_a_request_that_outlasts_the_store_gets_a_store_error(tmp_path):
    async with opened(tmp_path, None) as store:
        pass
    with pytest.raises(StoreError, match="is closed"):
        await store.put("shelf", Item("key", b"value"))
