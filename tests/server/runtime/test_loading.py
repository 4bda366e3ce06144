"""From a stored log to a room, when the log is long or has to be migrated."""

import pytest

from solrace_protocol.messages import to_server as ask
from solrace_server.config import Config
from solrace_server.room.events import encode_entry
from solrace_server.runtime.loading import Loader
from solrace_server.services import Services
from solrace_server.store.contract import Node, StoreError
from solrace_server.store.opening import opened
from tests.support.rooms import ANN, Driven
from tests.support.stores import in_format_1


@pytest.fixture
async def services(tmp_path, any_store, clock):
    """With no server, which would load a live room by itself."""
    async with opened(tmp_path, any_store) as store:
        yield (services := Services(store, clock, Config(port=0, data=tmp_path)))
        await services.close()


async def test_a_log_that_is_longer_than_one_read_is_loaded_whole(services, monkeypatch):
    monkeypatch.setattr("solrace_server.runtime.loading._SHORT_LOG", 3)
    driven = Driven(ANN)
    for text in "abcd":
        driven.ask(ANN, ask.Say(text))
    await services.store.restore("CCCCCC", [encode_entry([one]) for one in driven.log], live=False)
    room, _ = await Loader(services).load("CCCCCC", "")
    assert [remark.text for remark in room.chat] == list("abcd")


async def test_a_migrated_log_is_as_long_and_as_live_as_the_store_has_it(services):
    await services.store.restore("CCCCCC", in_format_1(Driven(ANN).log), live=True)
    await services.store.acquire("CCCCCC", Node("one", "ws://one"), "one:1")
    _, log = await Loader(services).load("CCCCCC", "one:1")
    assert log == await services.store.read("CCCCCC")


@pytest.mark.parametrize("any_store", ["redis"], indirect=True)
async def test_a_node_without_the_lease_migrates_nothing_and_gets_no_room(services):
    old = in_format_1(Driven(ANN).log)
    await services.store.restore("CCCCCC", old, live=False)
    with pytest.raises(StoreError, match="lost"):
        await Loader(services).load("CCCCCC", "former:1")
    assert (await services.store.read("CCCCCC")).entries == old
