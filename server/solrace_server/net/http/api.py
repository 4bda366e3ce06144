"""Serves the API's routes: the token, the limits, the body, and the way to a room's owner."""

import asyncio
import re
from functools import partial

import msgspec
from aiohttp import web

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import ID_PATTERN, tidy_code
from solrace_protocol.messages.codecs import converted
from solrace_protocol.messages.moderation import Role
from solrace_server.cluster.forwarding import Forwarding, Sender
from solrace_server.cluster.leases import Elsewhere
from solrace_server.net.admission import Admission
from solrace_server.net.caller import Caller
from solrace_server.net.cookies import PLAYER_HEADER, Cookies
from solrace_server.net.http import openapi
from solrace_server.net.http.messages import (
    ARRIVAL,
    check_length,
    file_response,
    headers_of,
    json_response,
    read_body,
)
from solrace_server.net.http.reference import reference_page
from solrace_server.net.http.routes import ROUTES
from solrace_server.net.http.routes.route import Call, Route, Who
from solrace_server.net.use_cases import UseCases
from solrace_server.room.orders import check_roster_keeper
from solrace_server.room.seating import check_welcome
from solrace_server.runtime.rooms import Rooms
from solrace_server.runtime.runner import Runner
from solrace_server.time_slicer import TimeSlicer
from solrace_server.workers import rosters

_ID = re.compile(ID_PATTERN)


class Api:
    def __init__(
        self,
        admission: Admission,
        forwarding: Forwarding,
        rooms: Rooms,
        use_cases: UseCases,
        slicer: TimeSlicer,
    ) -> None:
        self._admission = admission
        self._forwarding = forwarding
        self._rooms = rooms
        self._use_cases = use_cases
        self._slicer = slicer

    def routes(self) -> list[web.RouteDef]:
        return [
            *(web.get(path, _reference) for path in ("/api", "/api/")),
            web.get("/api/openapi.json", _description),
            *(web.route(one.method, one.path, partial(self._serve, one)) for one in ROUTES),
        ]

    async def _serve(self, route: Route, request: web.Request) -> web.Response:
        check_length(request, route.most_bytes)
        self._admission.check_origin(headers := headers_of(request))
        caller = self._admission.caller(request[ARRIVAL], headers)
        call = Call(caller, self._use_cases, Cookies(headers))
        await self._sign_in(route.who, request, call)
        if "code" not in request.match_info:
            if not all(map(_ID.fullmatch, request.match_info.values())):
                raise Refusal(Code.NOT_FOUND, "no_such_page")
            if route.takes_roster:
                await self._use_cases.club_members.check_organiser(
                    caller, request.match_info["club"]
                )
            return await self._answer(route, request, call)
        async for _ in self._forwarding.retries():
            try:
                return await self._serve_in_room(route, request, call)
            except Elsewhere as elsewhere:
                if request[ARRIVAL].is_forwarded:
                    break
                sender = Sender(request[ARRIVAL].address, caller.has_no_guesses_left())
                response = await self._forwarding.request(request, sender, elsewhere)
                if response is not None:
                    return response
        raise Refusal(Code.UNAVAILABLE, "node_away")

    async def _sign_in(self, who: Who, request: web.Request, call: Call) -> None:
        signing_in, token = self._use_cases.signing_in, _token(request, call.cookies)
        if who in (Who.MODERATOR, Who.OPERATOR):
            role = await signing_in.as_staff(call.caller, token)
            if who is Who.OPERATOR and role is not Role.OPERATOR:
                raise Refusal(Code.FORBIDDEN, "not_operator")
        elif token is None:
            if who in (Who.PLAYER, Who.EVEN_BANNED):
                raise Refusal(Code.BAD_TOKEN, "no_token")
        elif who is not Who.ANYONE:
            await signing_in.by_token(call.caller, token, even_banned=who is Who.EVEN_BANNED)

    async def _serve_in_room(self, route: Route, request: web.Request, call: Call) -> web.Response:
        caller = call.caller
        runner = await self._hold_room(tidy_code(request.match_info["code"]), caller)
        try:
            if route.who is Who.PLAYER:
                caller.check_guess(runner.room)
                if barred := await self._use_cases.club_members.why_barred(caller, runner):
                    raise barred
                check_welcome(runner.room, caller.person.player)
            if route.takes_roster:
                check_roster_keeper(runner.room, caller.person.player)
            response = await self._answer(route, request, call._replace(room_runner=runner))
            await runner.stored()
            return response
        finally:
            runner.let_go()

    async def _hold_room(self, code: str, caller: Caller) -> Runner:
        try:
            runner = await self._rooms.hold(code)
        except Refusal as refusal:
            caller.note_guess(refusal)
            caller.check_guess(None)
            raise
        caller.note_guess(None)
        return runner

    async def _answer(self, route: Route, request: web.Request, call: Call) -> web.Response:
        call.caller.count(route.request)
        arguments: dict[str, object] = dict(request.match_info)
        arguments.pop("code", None)  # the call has the room itself
        if route.request:
            arguments["request"] = await self._request(route, request, call.caller)
        await self._slicer.wait(call.room.code if call.room_runner else call.caller.address)
        response = json_response(await route.handle(call, **arguments))
        call.cookies.write_to(response)
        return response

    async def _request(self, route: Route, request: web.Request, caller: Caller) -> msgspec.Struct:
        assert route.request is not None
        if route.method == "GET":
            return converted(dict(request.query), route.request)
        caller.count_bytes(len(body := await read_body(request, route.most_bytes)))
        if route.takes_file:
            return converted({**request.query, "file": body}, route.request)
        decode = partial(rosters.request_in_body, route.request)
        return await self._use_cases.rooms.decoded(caller, decode, body)


def _token(request: web.Request, cookies: Cookies) -> str | None:
    """A cookie that is gone counts as a token that is dead."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    player = request.headers.get(PLAYER_HEADER)
    return None if player is None else cookies.tokens().get(player, "")


async def _description(request: web.Request) -> web.Response:
    return file_response(request, await asyncio.to_thread(openapi.description_file))


async def _reference(request: web.Request) -> web.Response:
    return file_response(request, await asyncio.to_thread(reference_page))
