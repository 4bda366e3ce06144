"""Takes waiting news to its hooks, each delivery in a task of its own.

An item in the queue only says "look at this hook". Any node may look, and two at once: the claim
in the hook itself decides who sends. Each look leaves an item for the hook's next news before it
takes its own away, so a node may die at any step.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeAlias

from solrace_protocol.errors import SolraceError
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
from solrace_server.routines import routine
from solrace_server.store.contract import Item, Store
from solrace_server.store.shelves import HOOK_DELIVERIES
from solrace_server.store.stored_clubs import ClubNews
from solrace_server.store.stored_hooks import Destination, Hook, WaitingNews

log = logging.getLogger(__name__)

Describe: TypeAlias = Callable[[ClubNews], Awaitable[api.News | None]]

_LOOK_SECONDS = 1
_CLAIMED_AT_ONCE = 16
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
        self._has_work = asyncio.Event()
        self._looks: set[asyncio.Task[None]] = set()
        self._routine = routine(self._look_at_the_due)

    async def schedule(self, club: str, hook: Hook) -> str | None:
        """Has the hook looked at when its next news is due. Returns the key of that item.

        With the hook's version in the key, a look that found nothing to do in an earlier version
        cannot take this item away.
        """
        now = self._clock.now()
        if (due_at := backlog.next_due_at(hook, now)) is None:
            return None
        key = f"{club}:{hook.id}:{hook.version}"
        await self._store.put(HOOK_DELIVERIES, Item(key, b"%d" % due_at, due_at))
        if due_at <= now:
            self._has_work.set()
        return key

    async def send(self, to: Destination, delivery: WaitingNews) -> Answer | None:
        """One try. None means that there is nothing to tell any more."""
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
        self._routine.cancel()
        if self._looks:
            await asyncio.wait(self._looks, timeout=_CLOSING_SECONDS)
        for task in self._looks:
            task.cancel()
        await asyncio.gather(self._routine, *self._looks, return_exceptions=True)

    async def _look_at_the_due(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOOK_SECONDS):
                await self._has_work.wait()
        self._has_work.clear()
        while count := min(_CLAIMED_AT_ONCE, _MOST_UNDER_WAY - len(self._looks)):
            now = self._clock.now()
            due = await self._store.claim(HOOK_DELIVERIES, now, now + backlog.CLAIM_MS, count)
            for key, _ in due:
                self._looks.add(task := asyncio.create_task(self._look(key)))
                task.add_done_callback(self._looks.discard)
            if len(due) < count:
                return

    async def _look(self, key: str) -> None:
        """An item whose look fails is due again when its claim runs out."""
        try:
            club, hook_id, _ = key.split(":")
            next_key = None
            with suppress(NoSuchHook):
                next_key = await self.schedule(club, await self._try_next(club, hook_id))
            if next_key != key:
                await self._store.put(HOOK_DELIVERIES, Item(key, None))
        except Exception as error:
            log.error(
                "A club's news could not be sent, and will be tried again: %s",
                error,
                exc_info=not isinstance(error, SolraceError),
            )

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
