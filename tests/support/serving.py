"""Real servers in the test's own process."""

from contextlib import AsyncExitStack, asynccontextmanager

from solrace_server.app import Config, running
from tests.support.wire import Site


@asynccontextmanager
async def serving(folder):
    """Yields a function that starts one, on SQLite unless told otherwise."""
    async with AsyncExitStack() as stack:

        async def start(clock=None, **config):
            config = Config(**{"port": 0, "data": folder / "server", **config})
            server = await stack.enter_async_context(running(config, clock))
            return await stack.enter_async_context(Site(server))

        yield start
