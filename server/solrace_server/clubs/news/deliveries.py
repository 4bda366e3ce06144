"""Takes waiting news to its hooks, each delivery in a task of its own.

An item in the queue only names a hook. Any node may handle it, and two at once: the claim in the
hook itself decides who sends. The handler leaves an item for the hook's next news before it takes
its own away, so a node may die at any step.
"""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from solrace_protocol.messages import clubs as api
from solrace_protocol.messages.clubs import NewsType, Stage
from solrace_protocol.messages.hooks import HookKind
from solrace_server.clock import Clock
from solrace_server.clubs.news import backlog
from solrace_server.clubs.news.chats import chat_post
from solrace_server.clubs.news.client import Answer, Client
from solrace_server.clubs.news.hooks import Hooks, NoSuchHook
from solrace_server.clubs.news.webhooks import signed_post
from solrace_server.metrics import Metrics
from solrace_server.store.contract import Item, Store
from solrace_server.store.shelves import HOOK_DELIVERIES
from solrace_server.store.stored_clubs import ClubNews
from solrace_server.store.stored_hooks import Destination, Hook, WaitingNews
from solrace_server.work_queue import WorkQueue

Describe: TypeAlias = Callable[[ClubNews], Awaitable[api.News | None]]

_MOST_UNDER_WAY = 1000  # so that hooks cannot use up the sockets that players need
_CLOSING_SECONDS = 1  # in which a delivery may finish, so that a restart does not repeat it


class Deliveries:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        metrics: Metrics,
        hooks: Hooks,
        client: Client,
        describe: Describe,
    ) -> None:
        self._store, self._clock, self._metrics = store, clock, metrics
        self._hooks, self._client, self._describe = hooks, client, describe
        self._queue = WorkQueue(
            store,
            clock,
            HOOK_DELIVERIES,
            "Sending a club's news",
            claim_ms=backlog.CLAIM_MS,
            batch_seconds=0,
            most_under_way=_MOST_UNDER_WAY,
        )
        self._queue.start(self._handle)

    async def schedule(self, club: str, hook: Hook) -> str | None:
        """Queue the hook for when its next news is due. Returns the key of that item.

        With the hook's version in the key, a handler that found nothing to do in an earlier one
        cannot take this item away.
        """
        now = self._clock.now()
        if (due_at := backlog.next_due_at(hook, now)) is None:
            return None
        key = f"{club}:{hook.id}:{hook.version}"
        await self._store.put(HOOK_DELIVERIES, Item(key, b"%d" % due_at, due_at))
        if due_at <= now:
            self._queue.wake()
        return key

    async def send(self, to: Destination, delivery: WaitingNews) -> Answer | None:
        """Try one delivery. None means that there is nothing to tell any more."""
        if (news := await self._describe(delivery.news)) is None:
            return None
        if to.kind == HookKind.WEBHOOK:
            post = signed_post(to, delivery, news, self._clock.now())
        elif _is_stale(news):
            return None
        else:
            post = chat_post(to, news)
        answer = await self._client.send(post)
        self._metrics.hook_tries.labels(answer.outcome).inc()
        return answer

    async def close(self) -> None:
        await self._queue.stop(_CLOSING_SECONDS)

    async def _handle(self, key: str) -> None:
        club, hook_id, _ = key.split(":")
        next_key = None
        with suppress(NoSuchHook):
            next_key = await self.schedule(club, await self._try_next(club, hook_id))
        if next_key != key:
            await self._store.put(HOOK_DELIVERIES, Item(key, None))

    async def _try_next(self, club: str, hook_id: str) -> Hook:
        sender, now, change = secrets.token_hex(8), self._clock.now, self._hooks.change
        hook, delivery = await change(
            club, hook_id, lambda it: backlog.begin_try(it, sender, now())
        )
        if delivery:
            answer = await self.send(hook.destination, delivery)
            hook, _ = await change(
                club, hook_id, lambda it: backlog.end_try(it, sender, delivery.id, answer, now())
            )
        return hook


def _is_stale(news: api.News) -> bool:
    """People should not be called to an event that is over. A program can read its `stage`."""
    is_call = news.type in (NewsType.EVENT_CREATED, NewsType.EVENT_STARTING)
    over = (Stage.FINISHED, Stage.MISSED, Stage.CANCELLED)
    return is_call and news.event is not None and news.event.stage in over
