"""The sizes by which a snapshot falls due, and the write that carries one."""

from unittest import mock

from solrace_protocol.messages import to_server as ask
from solrace_server.room import events, snapshots
from solrace_server.runtime.commits import Journal
from solrace_server.store.contract import Log
from tests.support.rooms import ANN, Driven
from tests.support.stores import metric

STORED = Log([b"a snapshot", b"one", b"two"], length=40)
EVENT = events.Resumed(0)


def written(journal):
    append = journal.begin_write()
    journal.end_write()
    return append


def test_the_tail_is_measured_from_the_last_snapshot_also_after_loading():
    journal = Journal(mock.Mock(), "A", STORED, "one:1")
    journal.record(EVENT)
    entry = written(journal).entry
    assert (journal.first_bytes, journal.tail_bytes) == (10, 6 + len(entry))
    journal.record_snapshot(snapshots.take(Driven(ANN).room))
    entry = written(journal).entry
    assert (journal.first_bytes, journal.tail_bytes) == (len(entry), 0)


def test_a_snapshot_that_stands_for_a_deal_or_a_result_must_outlast_a_failover_too():
    journal = Journal(mock.Mock(), "A", STORED, "one:1")
    journal.record(EVENT)
    journal.must_survive_failover = True
    journal.record_snapshot(snapshots.take(Driven(ANN).room))
    append = written(journal)
    assert (append.length, append.replaces, append.final) == (40, True, True)


async def test_a_room_whose_snapshot_is_large_takes_no_other_for_a_short_tail(site):
    driven, store = Driven(ANN), site.server.services.store
    for _ in range(40):
        driven.ask(ANN, ask.Say("x" * 400))
    await store.restore("CCCCCC", [events.encode_entry([snapshots.take(driven.room)])], live=False)
    await site.enter("CCCCCC", name="Bob")
    assert metric(site, "snapshots_total") == 0
