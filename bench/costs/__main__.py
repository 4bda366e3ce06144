"""For how long the costliest known case of each request holds the event loop.

    .venv/bin/python -m bench.costs

The server runs in this process, and times each request as it does for its log of stalls. The run
fails if a request or a route is not tried, so a new one needs its case here.
"""

import gc
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path
from unittest import mock

from bench.costs import accounts, challenges, clubs, coach, rooms
from bench.neighbours.format_1 import Backup
from bench.neighbours.old_rooms import add_friends_room, add_swiss
from bench.neighbours.viewers import visiting
from solrace_cli.load import process
from solrace_protocol import limits
from solrace_protocol.messages.codecs import REQUESTS
from solrace_server.app import Config, running
from solrace_server.limits import Limits
from solrace_server.maintenance.backup import restore
from solrace_server.net.http.routes import ROUTES
from solrace_server.stalls import StallMonitor
from solrace_server.store.opening import opened

_ROUNDS = 62


async def try_everything(folder: Path) -> None:
    backup = Backup()
    friends = add_friends_room(backup, races=1, players=2, moves=limits.MOVES_IN_A_RACE)
    event = add_swiss(backup, rounds=_ROUNDS, players=limits.SEATS)
    backup.write(folder / "backup")
    async with opened(folder, None) as store:
        await restore(store, folder / "backup")
    config = Config(
        port=0,
        data=folder,
        limits=Limits().lifted(),
        admin_token=accounts.ADMIN,
        webhook_allow=clubs.LOOPBACK,
    )
    async with running(config) as server, visiting(url := server.addresses.local) as viewers:
        replay = await rooms.after_the_longest_race(viewers, friends)
        await rooms.in_the_lobby(viewers, friends, replay)
        await rooms.with_a_roster(viewers, url)
        table = await rooms.in_the_largest_event(viewers, url, event)
        await rooms.documents(url, friends, replay, table)
        await challenges.try_all(viewers, url, server.services)
        await clubs.try_all(url, server.services)
        await coach.try_all(url, server.services)
        await accounts.of_a_player(url, event)
        await accounts.of_the_operator(url, event, replay)


def measured() -> dict[str, float]:
    """Seconds, by what the server's log would call the request."""
    longest: defaultdict[str, float] = defaultdict(float)

    def note(_: StallMonitor, request: str, seconds: float) -> None:
        longest[request] = max(longest[request], seconds)

    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.object(StallMonitor, "note", note),
        mock.patch("solrace_server.net.ws.session.STALL_SECONDS", 0),
    ):
        process.run(try_everything(Path(folder)))
    del longest["no single request"]  # the clients share this event loop
    return longest


def untried(run: dict[str, float]) -> set[str]:
    # An order's route is the socket's request of the same name, and then `GET /api/rooms/CODE`.
    routes = {f"{one.method} {one.path}" for one in ROUTES if one.handle.__name__ != "_order"}
    return (routes | REQUESTS.keys()) - run.keys()


def main() -> None:
    gc.disable()  # a collection would be blamed on whichever request it fell in
    runs = [measured() for _ in range(3)]
    if missing := untried(runs[0]):
        raise SystemExit(f"These have no case: {', '.join(sorted(missing))}")
    medians = {name: statistics.median(run.get(name, 0) for run in runs) for name in runs[0]}
    for name, seconds in sorted(medians.items(), key=lambda row: -row[1]):
        print(f"{1000 * seconds:6.1f} ms  {name}")


if __name__ == "__main__":
    main()
