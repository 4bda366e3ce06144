"""A node that comes too late or too early changes nothing of what waits for a hook."""

from solrace_protocol.messages.hooks import Outcome
from solrace_server.clubs.news import backlog
from solrace_server.clubs.news.client import Answer
from solrace_server.store.shelves import HOOK_DELIVERIES
from solrace_server.store.stored_clubs import ClubNews
from solrace_server.store.stored_hooks import Destination, Hook
from tests.server.clubs.news.network import reply
from tests.support.club_life import soon


def test_a_node_that_was_taken_for_dead_does_not_end_its_successors_claim():
    hook, later = Hook("hook", Destination("webhook", "a.test", "https://a.test"), 0), 10**6
    for id_ in ("first", "second"):
        backlog.add(hook, ClubNews(id_, "thieves", "event.created", 0), 0)
    delivery = backlog.begin_try(hook, "slow", 0)
    assert backlog.begin_try(hook, "successor", later) is delivery
    backlog.end_try(hook, "slow", delivery.id, Answer(Outcome.DELIVERED, 200), later)
    assert backlog.begin_try(hook, "third", later) is None


async def test_a_node_that_looks_too_early_leaves_the_retry_in_the_queue(node, listener):
    async def due_times():
        return [item.order async for item in node.store.items(HOOK_DELIVERIES)]

    listener.replies.append(reply(500))
    await node.add(listener.url)
    await node.publish()
    due_at = (await node.settled()).waiting[0].due_at
    await soon(due_times, lambda times: times == [due_at])
    [(key, _)] = await node.store.top(HOOK_DELIVERIES, 1)
    await node.news._deliveries._handle(key)
    assert await due_times() == [due_at]
