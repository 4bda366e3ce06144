"""Another node's whole request comes between two steps of this one's."""

from contextlib import suppress

import pytest

from solrace_protocol.errors import Refusal
from solrace_server.accounts.accounts import Accounts
from solrace_server.accounts.moderation import ModerationRecords
from solrace_server.accounts.server_identity import ServerIdentity
from solrace_server.store.opening import opened
from solrace_server.store.stored import About, Account, Report, ReportedLine


@pytest.fixture
async def store(tmp_path, any_store):
    async with opened(tmp_path, any_store) as store:
        yield store


def before_write(store, number, other_request):
    """`other_request` is run just before that write from now, counting from 0."""
    put, writes = store.put, iter(range(number, -1, -1))

    async def interrupted(*arguments, **options):
        if next(writes) == 0:
            store.put = put
            await other_request()
        return await put(*arguments, **options)

    store.put = interrupted


@pytest.fixture
async def accounts(store, clock):
    accounts = Accounts(store, clock)
    await accounts.create("troll", "Rude", Account(clock.now()))
    return accounts


@pytest.mark.parametrize("write", [0, 1])
@pytest.mark.parametrize("moderator_interrupts", [True, False])
async def test_a_players_rename_never_undoes_a_moderators(
    store, accounts, write, moderator_interrupts
):
    async def by_moderator():
        await accounts.rename("troll", "Polite", by_moderator=True)

    async def by_player():
        with suppress(Refusal):
            await accounts.rename("troll", "Ruder")

    first, second = (by_player, by_moderator) if moderator_interrupts else (by_moderator, by_player)
    before_write(store, write, second)
    await first()
    assert await accounts.names("troll") == ["Polite"]


@pytest.mark.parametrize("write", [0, 1])
async def test_a_rename_never_brings_back_an_erased_name(store, accounts, write):
    before_write(store, write, lambda: accounts.erase("troll"))
    with pytest.raises(Refusal):
        await accounts.rename("troll", "Ruder")
    assert await accounts.names("troll") == [None]


@pytest.fixture
async def records(store):
    records = ModerationRecords(store)
    lines = [ReportedLine(one, one, "Hello", 1, False) for one in ("ann", "bob")]
    await records.reports.put("report", Report(1, "cat", player="troll", lines=lines))
    return records


async def test_two_erasures_both_reach_a_report(store, records):
    before_write(store, 0, lambda: records.erase({"bob"}))
    await records.erase({"ann"})
    assert (await records.reports.get("report")).lines == []


async def test_an_erasure_does_not_reopen_a_resolved_report(store, records):
    before_write(store, 0, lambda: records.reports.remove("report"))
    await records.erase({"ann"})
    assert await records.reports.get("report") is None


async def test_two_changes_to_the_server_both_hold(store):
    server = ServerIdentity(store)
    before_write(store, 0, lambda: server.change({"name": "Ours"}))
    await server.change({"notice": "Back soon"})
    assert await server.about() == About(name="Ours", notice="Back soon")
