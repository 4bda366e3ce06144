"""What anyone can GET: the browser client, the archive's files, calendars and our health."""

import asyncio
import hmac
import re
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec
from aiohttp import web

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import CODE_LENGTH, RoomLink
from solrace_protocol.locales import LANGUAGES
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import GAMES, Game
from solrace_server.net.caller import TooFast
from solrace_server.net.http import site
from solrace_server.net.http.calendars import Calendars
from solrace_server.net.http.lookups import Lookups
from solrace_server.net.http.messages import ARRIVAL, file_response, server_url
from solrace_server.net.http.pages import ID, Pages
from solrace_server.net.http.previews import Previews
from solrace_server.net.http.site import File
from solrace_server.runtime.rooms import Rooms
from solrace_server.services import Services
from solrace_server.workers import documents

_Maker = Callable[[web.Request], Awaitable[File | None]]


class Documents:
    def __init__(self, services: Services, rooms: Rooms, metrics_token: str | None) -> None:
        self._services, self._archive = services, services.archive
        self._rooms, self._worker = rooms, services.document_worker
        self._metrics_token = metrics_token
        self._listed = File.json([])
        self._lookups = lookups = Lookups(services, rooms)
        self._pages = Pages(services, Previews(services, rooms, lookups))
        self._calendars = Calendars(services, lookups)

    def routes(self) -> list[web.RouteDef]:
        # These take work, and count against an address's `documents_a_minute`.
        makers: dict[str, _Maker] = {
            f"/r/{{code:[0-9A-Z]{{{CODE_LENGTH}}}}}/qr.svg": self._qr_code,
            f"/r/{{code:[0-9A-Za-z]{{{CODE_LENGTH}}}}}/event.ics": self._calendars.of_tournament,
            f"/club/{ID}/calendar.ics": self._calendars.of_club,
            f"/race/{ID}.json": self._record,
            f"/race/{ID}/solution.json": self._solution,
            f"/deal/{ID}/{{seed:[0-9a-f]{{32}}|[1-9][0-9]{{0,19}}}}.json": self._deal,
            f"/player/{ID}.json": self._player,
            f"/ratings/{ID}.json": self._leaderboard,
            f"/tournament/{ID}.json": self._final_table,
            f"/tournament/{ID}.csv": self._spreadsheet,
            f"/tournament/{ID}.{{language:{'|'.join(LANGUAGES)}}}.csv": self._spreadsheet,
        }
        return [
            *self._pages.routes(),
            web.get("/static/{name:.+}", _static_file),
            web.get(site.SERVICE_WORKER, _static_file),
            web.get("/rooms.json", self._listed_rooms),
            web.get("/healthz", self._health),
            web.get("/metrics", self._metrics),
            *(web.get(path, partial(self._send, make)) for path, make in makers.items()),
        ]

    def close(self) -> None:
        self._lookups.close()

    async def _send(self, make: _Maker, request: web.Request) -> web.Response:
        allowance, now = request[ARRIVAL].limits.documents, self._services.clock.steady()
        if not allowance.spend(now):
            raise TooFast("too_many_requests", allowance.wait_ms(now))
        if file := await make(request):
            return file_response(request, file)
        return web.Response(status=202, text="Not ready yet. Ask again.\n")

    async def _listed_rooms(self, request: web.Request) -> web.Response:
        """Every open front page keeps asking, so it is compressed only when it has changed."""
        listed = msgspec.json.encode(self._rooms.listed())
        if self._listed.body != listed:
            self._listed = File.of(".json", listed)
        return file_response(request, self._listed)

    async def _health(self, request: web.Request) -> web.Response:
        await self._rooms.leases.make_sure()
        await self._services.store.ping()
        return web.Response(text="OK\n")

    async def _metrics(self, request: web.Request) -> web.Response:
        if not self._metrics_token:
            raise web.HTTPNotFound
        given, right = request.headers.get("Authorization"), f"Bearer {self._metrics_token}"
        if hmac.compare_digest(ascii(given), ascii(right)):
            return web.Response(text=self._services.metrics.exposition())
        return web.Response(status=403, text="Send the metrics token, as a bearer token.\n")

    async def _qr_code(self, request: web.Request) -> File:
        # A page knows for sure whether a proxy in front of us speaks TLS.
        if (server := server_url(request, tls="tls" in request.query)) is None:
            raise web.HTTPNotFound
        link = str(RoomLink(server, request.match_info["code"]))
        async with request[ARRIVAL].limits.worker_turn:
            return File.of(".svg", await self._worker.run(documents.qr_code, link))

    async def _record(self, request: web.Request) -> File:
        async with request[ARRIVAL].limits.worker_turn:
            document = await self._archive.races.record_file(request.match_info["id"])
            return await asyncio.to_thread(File.of, ".json", document)

    async def _solution(self, request: web.Request) -> File | None:
        turn = request[ARRIVAL].limits.worker_turn
        document = await self._archive.solutions.find(request.match_info["id"], turn)
        return File.of(".json", document) if document else None

    async def _deal(self, request: web.Request) -> File:
        """It spares the browser a copy of the shuffles and layouts."""
        board = deal(_game(request), request.match_info["seed"])
        return File.json({name: getattr(board, name) for name in ("columns", "face_down", "stock")})

    async def _player(self, request: web.Request) -> File:
        skip = request.query.get("skip", "")
        skipped = int(skip) if re.fullmatch("[0-9]{1,9}", skip) else 0
        async with request[ARRIVAL].limits.worker_turn:
            return File.json(
                await self._archive.players.page(request.match_info["id"], None, skipped)
            )

    async def _leaderboard(self, request: web.Request) -> File:
        return File.json(await self._archive.ratings.leaderboard(_game(request).id))

    async def _final_table(self, request: web.Request) -> File:
        async with request[ARRIVAL].limits.worker_turn:
            document = await self._archive.races.table_file(request.match_info["id"])
            return await asyncio.to_thread(File.of, ".json", document)

    async def _spreadsheet(self, request: web.Request) -> File:
        language = request.match_info.get("language", "en")
        async with request[ARRIVAL].limits.worker_turn:
            document = await self._archive.races.table_file(request.match_info["id"])
            sheet = await self._worker.run(documents.spreadsheet, document, language)
            return await asyncio.to_thread(File.of, ".csv", sheet)


async def _static_file(request: web.Request) -> web.Response:
    if (file := await site.file_at(request.path)) is None:
        raise web.HTTPNotFound
    response = file_response(request, file)
    if request.path.startswith(site.fingerprinted_root()):
        response.headers["Cache-Control"] = "max-age=31536000, immutable"
    return response


def _game(request: web.Request) -> Game:
    if (game := GAMES.get(request.match_info["id"])) is None:
        raise Refusal(Code.NOT_FOUND, "no_such_page")
    return game
