"""Making and listing rooms, and an organiser's work with a roster."""

import hmac
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import RoomLink, parse_server
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_protocol.settings import Settings, parse_settings
from solrace_server.net.caller import Caller
from solrace_server.room import views
from solrace_server.room.ghosts import ghost_settings
from solrace_server.room.modes.tournament.views import estimate
from solrace_server.room.orders import check_roster_keeper
from solrace_server.room.state import Room
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services
from solrace_server.store.contract import StoreError
from solrace_server.store.stored import Visit
from solrace_server.workers import rosters

_DECODED_AT_ONCE = 64 * 1024

_Given = TypeVar("_Given")
_Result = TypeVar("_Result")


class RoomCases:
    def __init__(self, services: Services, rooms: Rooms, room_password: str | None) -> None:
        self._services = services
        self._rooms = rooms
        self._room_password = room_password

    def listed_rooms(self) -> tell.RoomList:
        return tell.RoomList(self._rooms.listed())

    def estimate(self, request: ask.AskPlan) -> tell.PlanEstimate:
        return estimate(parse_settings(request.settings), request.players)

    async def create_room(self, caller: Caller, request: ask.Create) -> str:
        """Returns its code. The caller is its host."""
        self.check_password(caller, request.password)
        settings = parse_settings(request.settings)
        self.count_room(caller)
        if request.ghosts is None:
            code = await self._rooms.create(caller.person, settings)
            if settings.tournament:
                await self.note_visit(caller, code, settings, watch_only=False)
            return code
        async with caller.address.worker_turn:
            record = await self._services.archive.races.with_ghosts_only(request.ghosts)
        return await self._rooms.create(caller.person, *ghost_settings(record, request.settings))

    async def note_visit(
        self, caller: Caller, code: str, settings: Settings, *, watch_only: bool
    ) -> None:
        """Keep the room in their account, for their list of tournaments and their export."""
        title = settings.tournament.title if settings.tournament and not watch_only else None
        known = caller.account.visits.get(code)
        if known and (watch_only or (known.title, known.watch_only) == (title, False)):
            return
        visit = caller.account.visits[code] = Visit(self._services.clock.now(), title, watch_only)
        with suppress(StoreError, Refusal):  # what they came for does not depend on it
            await self._services.accounts.note_visit(caller.person.player, code, visit)

    async def read_roster(
        self, caller: Caller, room: Room, request: ask.RosterRequest
    ) -> tell.Message:
        check_roster_keeper(room, caller.person.player)
        return await self.by_roster_worker(caller, rosters.answer, request)

    async def decoded(
        self, caller: Caller, decode: Callable[[bytes], _Result], data: bytes
    ) -> _Result:
        """A megabyte can hold a million empty lists, so only a small request is decoded here."""
        if len(data) <= _DECODED_AT_ONCE:
            return decode(data)
        return await self.by_roster_worker(caller, decode, data)

    async def tickets(self, caller: Caller, room: Room, server: str | None) -> tell.Tickets:
        """With a server's address, each comes with the QR code of its link there."""
        tickets = views.tickets(room, caller.person.player)
        if server is None:
            return tickets
        draw = partial(rosters.with_qr_codes, str(RoomLink(parse_server(server), room.code)))
        return tell.Tickets(await self.by_roster_worker(caller, draw, tickets.tickets))

    async def by_roster_worker(
        self, caller: Caller, work: Callable[[_Given], _Result], given: _Given
    ) -> _Result:
        async with caller.address.worker_turn:
            return await self._services.roster_worker.run_or_refuse(work, given)

    def count_room(self, caller: Caller) -> None:
        most = self._services.limits.rooms_a_minute
        caller.spend(caller.address.rooms, "too_many_rooms", most=most)

    def check_password(self, caller: Caller, given: str | None) -> None:
        if self._room_password is None:
            return
        if not given:
            raise Refusal(Code.FORBIDDEN, "password_needed")
        with caller.guessing(caller.address.wrong_codes):
            if not hmac.compare_digest(ascii(given), ascii(self._room_password)):
                raise Refusal(Code.FORBIDDEN, "wrong_password")
