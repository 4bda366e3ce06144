"""Loads that need no crowd: a huge name in a roster, and QR codes."""

import asyncio
from time import perf_counter

from bench.compare.fetching import fetch
from solrace_cli.load.wire import LoadError
from solrace_protocol.errors import Code

from .format_1 import Backup
from .old_rooms import add_new_rooms
from .options import Options
from .servers import serving
from .stalls import Done, racing, stall_target
from .table import Reading, Trial, kilobytes
from .viewers import visiting

_MARK_ABOVE, _MARK_BELOW = "\N{COMBINING TILDE}", "\N{COMBINING DOT BELOW}"


async def _huge_name(options: Options) -> list[Reading]:
    # Normalising has to move each mark below past every mark above.
    marks = options.count(20_000, least=1000)
    name = "n" + _MARK_ABOVE * marks + _MARK_BELOW * marks
    async with (
        serving(options.store) as server,
        racing(server.url, options) as race,
        visiting(server.url) as viewers,
    ):
        _, organiser = await viewers.organiser(tournament={"format": "series"})

        async def send_roster() -> Done:
            await organiser.send("set_roster", names=[name])
            error = await organiser.read("error")
            if error["code"] not in (Code.BAD_NAME, Code.BAD_MESSAGE):
                raise LoadError(f"The roster was refused for another cause: {error['message']}")
            size = kilobytes(len(name.encode()))
            return Done(f"{size} refused with `{error['reason']}`", perf_counter())

        return [await race.beside(send_roster)]


async def _qr_codes(options: Options) -> list[Reading]:
    codes = add_new_rooms(backup := Backup(), options.count(300))
    async with serving(options.store, backup) as server, racing(server.url, options) as race:

        async def fetch_all() -> Done:
            images = await asyncio.gather(*(fetch(f"{server.url}/r/{c}/qr.svg") for c in codes))
            if len({image for image in images if b"<svg" in image}) != len(codes):
                raise LoadError("The answers are not a different image for each code.")
            return Done(f"{len(codes)} images", perf_counter())

        return [await race.beside(fetch_all)]


HUGE_NAME = Trial(_huge_name, [stall_target("an 80 KB name in a roster")])
QR_CODES = Trial(_qr_codes, [stall_target("300 QR codes")])
