"""A race is published only once its end is stored, and filed as often as it takes."""

import asyncio
import json

import pytest
from msgspec.structs import replace

from solrace_protocol.limits import ERASED_NAME
from solrace_server.archive.races import Races
from solrace_server.store import shelves
from solrace_server.store.contract import StoreError
from tests.support.filing import last_move_of_a_rated_race
from tests.support.tournaments import started
from tests.support.wire import eventually

pytestmark = pytest.mark.usefixtures("quick_filing")


async def test_nothing_is_published_until_the_end_of_the_race_is_stored(site, monkeypatch):
    _, ann, _ = await last_move_of_a_rated_race(site)
    services, steps = site.server.services, []
    append, file = services.store.append, services.archive.file

    async def slow_append(appends):
        if any(one.final for one in appends):
            await services.slicer.wait("behind whatever the room has begun")
            refused = await append(appends)
            steps.append("stored")
            return refused
        return await append(appends)

    def noted_file(*arguments, **more):
        steps.append("published")
        return file(*arguments, **more)

    monkeypatch.setattr(services.store, "append", slow_append)
    monkeypatch.setattr(services.archive, "file", noted_file)
    await ann.send("done")
    await ann.expect("filed")
    assert steps == ["stored", "published"]


async def test_a_race_whose_file_cannot_be_stored_is_known_and_is_told_of_only_once_it_is(
    serve, clock, monkeypatch
):
    file, tries, is_mended = Races.file, [], asyncio.Event()

    async def failing(races, race):
        tries.append(race.id)
        if not is_mended.is_set():
            raise StoreError("The disk is full.")
        await file(races, race)

    monkeypatch.setattr(Races, "file", failing)
    monkeypatch.setattr("solrace_server.runtime.durable_jobs._RETRY_SECONDS", 0.01)
    site = await serve(clock)
    _, ann, _ = await last_move_of_a_rated_race(site)
    await ann.send("done")
    await eventually(lambda: len(tries) > 1)  # the room has published it again
    assert "filed" not in [message["type"] for message in await ann.drain()]
    assert await site.server.services.archive.known(["other", tries[0]]) == [tries[0]]
    is_mended.set()
    assert (await site.document(f"/race/{(await ann.expect('filed'))['replay']}.json"))["rated"]


async def test_a_name_that_is_erased_while_a_race_is_on_its_way_is_not_stored(site, monkeypatch):
    _, ann, bob = await last_move_of_a_rated_race(site)
    archive = site.server.services.archive
    put = archive.files.put

    async def overtaken(*arguments):
        await site.server.services.accounts.erase(bob.player)
        await put(*arguments)

    monkeypatch.setattr(archive.files, "put", overtaken)
    await ann.send("done")
    replay = (await ann.expect("filed"))["replay"]
    stored = json.loads(await archive.files.as_stored(shelves.race(replay), "record"))
    assert [one["name"] for one in stored["players"]] == ["Ann", ERASED_NAME]


async def test_a_final_table_may_be_filed_twice_but_no_other_under_its_id(site):
    event, races = started(format="series", rounds=1), site.server.services.archive.races
    event.play_round()
    table = event.file_all()
    other = replace(table, rows=table.rows[:1])
    assert [await races.file_table(one) for one in (table, table, other)] == [True, True, False]
