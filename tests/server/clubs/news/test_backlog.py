"""Whose try decides what becomes of a piece of news."""

from solrace_protocol.messages.hooks import Outcome
from solrace_server.clubs.news import backlog
from solrace_server.clubs.news.client import Answer
from solrace_server.store.stored_clubs import ClubNews
from solrace_server.store.stored_hooks import Destination, Hook


def test_a_node_that_was_taken_for_dead_does_not_end_its_successors_claim():
    hook, later = Hook("hook", Destination("webhook", "a.test", "https://a.test"), 0), 10**6
    for id_ in ("first", "second"):
        backlog.add(hook, ClubNews(id_, "thieves", "event.created", 0), 0)
    delivery = backlog.begin_try(hook, "slow", 0)
    assert backlog.begin_try(hook, "successor", later) is delivery
    backlog.end_try(hook, "slow", delivery.id, Answer(Outcome.DELIVERED, 200), later)
    assert backlog.begin_try(hook, "third", later) is None
