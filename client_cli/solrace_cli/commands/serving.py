"""Runs a server until it is stopped, and says where it is, for `solrace serve`."""

import asyncio
import gc
import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from solrace_cli.open_files import raise_open_files_limit
from solrace_cli.wording.command import command_name
from solrace_protocol.links import DEFAULT_PORT
from solrace_protocol.locales import Catalogue
from solrace_server.app import Config, running, warm_up
from solrace_server.config import parse_proxies, parse_webhook_allow
from solrace_server.limits import Limits
from solrace_server.net.addresses import Addresses

__all__ = ["Addresses", "Config", "Limits", "parse_proxies", "parse_webhook_allow"]


def serve(config: Config, on_ready: Callable[[Addresses], None]) -> None:
    """Serve until SIGINT or SIGTERM."""

    async def until_stopped() -> None:
        stop = asyncio.Event()
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        async with running(config) as server:
            _tune_garbage_collector()
            on_ready(server.addresses)
            await asyncio.to_thread(warm_up)
            await stop.wait()

    raise_open_files_limit()
    # SQLite's thread needs the interpreter's lock a few times for each write. While the event loop
    # is busy, it would wait the usual 5 ms each time.
    sys.setswitchinterval(0.001)
    if sys.platform == "win32":
        with suppress(KeyboardInterrupt):
            asyncio.run(until_stopped())
    else:
        import uvloop

        uvloop.run(until_stopped())


def _tune_garbage_collector() -> None:
    """Collect rarely: a full collection stops every room, and moves make no cycles."""
    gc.freeze()
    gc.enable()
    gc.set_threshold(5000, 10, 10)


def open_on_desktop(url: str) -> None:
    """Without a desktop, `webbrowser` might start a text browser in the server's own terminal."""
    has_display = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    if has_display or sys.platform in ("darwin", "win32"):
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def print_welcome(words: Catalogue, local: str, for_friends: str | None) -> None:
    command = command_name()
    server = local.removeprefix("http://").removesuffix(f":{DEFAULT_PORT}")
    lines = [
        words.say("print.serving", url=local),
        words.say("print.friends_at", url=for_friends) if for_friends else words.say("print.local"),
        "",
        words.say("print.in_another_terminal"),
        f"  {command} host --server {server}",
        "",
        words.say("print.stop"),
    ]
    print("\n".join(lines), flush=True)
