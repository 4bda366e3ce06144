"""Making a room, reading it, and giving its orders."""

import asyncio
import inspect
from typing import Annotated, cast, get_args

import msgspec

from solrace_protocol import limits
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_server.net.http.routes.route import Call, Route, Routes
from solrace_server.room import views

ROOM = "/api/rooms/{code}"

route = Routes()


class NewRoom(msgspec.Struct):
    room: str


_RoundInQuery = Annotated[str, msgspec.Meta(pattern="^[1-9][0-9]{0,8}$")]


class RoundRange(msgspec.Struct):
    first: _RoundInQuery = "1"
    last: _RoundInQuery = str(limits.ROUNDS)


@route("POST", "/api/rooms")
async def create_room(call: Call, request: ask.Create) -> NewRoom:
    """Make a room, and become its host."""
    return NewRoom(await call.use_cases.rooms.create_room(call.caller, request))


@route("GET", ROOM)
async def room(call: Call) -> tell.RoomState:
    """The room as it is now. A wrong code counts as a guess."""
    return call.runner.room_state()


@route("GET", f"{ROOM}/results")
async def results(call: Call) -> tell.Results:
    """The results of the race that has just ended, until the next countdown."""
    return views.results(call.room, views.finished_race(call.room))


@route("GET", f"{ROOM}/filed")
async def filed(call: Call) -> tell.Filed:
    """That race's replay and rating changes. They follow its results by a moment."""
    return views.filed(call.room, views.finished_race(call.room, is_filed=True))


@route("GET", f"{ROOM}/table")
async def table(call: Call) -> tell.Table:
    """A tournament's standings and pairing."""
    return call.room.mode.views.table() or tell.Table([])


@route("GET", f"{ROOM}/rounds")
async def rounds(call: Call, request: RoundRange) -> tell.Rounds:
    """A tournament's rounds that have been played: all, or those from `first` to `last`."""
    sheets = []
    for make_sheet in call.room.mode.views.sheets()[int(request.first) - 1 : int(request.last)]:
        sheets.append(make_sheet())
        await asyncio.sleep(0)  # A large field's sheet takes a while, and other rooms are waiting.
    return tell.Rounds(sheets)


@route("GET", f"{ROOM}/log")
async def log(call: Call) -> tell.Log:
    """What a tournament's organisers have done."""
    return tell.Log(call.room.actions, whole=True)


@route("POST", f"{ROOM}/roster")
async def read_roster(call: Call, request: ask.ReadRoster) -> tell.Roster:
    """Organiser: the names in a file, for `set_roster`. A file with a fault is refused."""
    return cast(
        "tell.Roster", await call.use_cases.rooms.read_roster(call.caller, call.room, request)
    )


@route("POST", f"{ROOM}/roster_preview")
async def preview_roster(call: Call, request: ask.PreviewRoster) -> tell.RosterPreview:
    """Organiser: every row of a file, with its faults."""
    preview = await call.use_cases.rooms.read_roster(call.caller, call.room, request)
    return cast("tell.RosterPreview", preview)


@route("POST", f"{ROOM}/roster_check")
async def check_roster(call: Call, request: ask.CheckRoster) -> tell.RosterCheck:
    """Organiser: the faults that are left in a preview after these changes."""
    check = await call.use_cases.rooms.read_roster(call.caller, call.room, request)
    return cast("tell.RosterCheck", check)


@route("GET", f"{ROOM}/tickets")
async def tickets(call: Call, request: ask.AskTickets) -> tell.Tickets:
    """Organiser: the unused tickets. A personal link is /r/CODE#TICKET."""
    return await call.use_cases.rooms.tickets(call.caller, call.room, request.server)


async def _order(call: Call, request: ask.Order) -> tell.RoomState:
    with call.caller.timing_order():
        call.runner.carry_out(call.caller.person, request)
    return call.runner.room_state()


# Each request of a host or an organiser is a route of the same name, which answers with the room.
route.all += [
    Route(
        "POST",
        f"{ROOM}/{order.__struct_config__.tag}",
        inspect.getdoc(order) or "",
        _order,
        order,
        tell.RoomState,
    )
    for order in get_args(ask.Order)
]
