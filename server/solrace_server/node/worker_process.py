"""The other end of a `Worker`: runs pickled calls from stdin, and ends when stdin does."""

import os
import pickle
import signal
import sys
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

# About a quarter of a core that the server wants too. People wait for this work, and at the lowest
# priority a busy machine would all but stop it.
_NICENESS = 5


def _read(calls: SimpleQueue[Any]) -> None:
    """The pipe closes however the server ends, SIGKILL included, and a search ends with it."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's business
    if "--urgent" not in sys.argv:
        with suppress(AttributeError, OSError):  # not on every system
            os.nice(_NICENESS)
    calls: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read, args=(calls,), daemon=True).start()
    while True:
        function, arguments = calls.get()
        try:
            answer = pickle.dumps((function(*arguments), None))
        except Exception as error:
            # The place and the kind only: the error's own text might quote hidden cards.
            trace = "".join(traceback.format_tb(error.__traceback__)) + type(error).__name__
            answer = pickle.dumps((None, trace))
        sys.stdout.buffer.write(len(answer).to_bytes(4) + answer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
