"""Work that goes on for as long as the server does. Nobody awaits it, so it must not die."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from solrace_protocol.errors import SolraceError
from solrace_server.store.contract import StoreError

log = logging.getLogger(__name__)

_SECONDS_AFTER_A_FAILURE = 1


def routine(
    step: Callable[[], Awaitable[None]], *, every: float = 0, after: float = 0
) -> asyncio.Task[None]:
    """Take `step` again and again, with a pause of `every` seconds, until it is cancelled."""

    async def repeat() -> None:
        await asyncio.sleep(after)
        while True:
            pause = every or _SECONDS_AFTER_A_FAILURE
            try:
                await step()
                pause = every
            except StoreError:
                pass  # the leases report an outage, once
            except Exception:
                log.exception("A routine failed, and goes on")
            await asyncio.sleep(pause)

    return asyncio.create_task(repeat())


async def cancel_all(*tasks: asyncio.Task[object]) -> None:
    """Returns when they have ended."""
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


def log_retry(what: str, error: Exception, **extra: object) -> None:
    """One of our own errors explains itself, so only any other gets a traceback."""
    has_traceback = not isinstance(error, SolraceError)
    log.error(
        "%s failed, and will be tried again: %s", what, error, exc_info=has_traceback, extra=extra
    )
