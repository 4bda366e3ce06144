"""Calendar files: a club's feed, one of its events, and a tournament that is no club's.

A UID is made from the event alone, so it is the same after a move and at any of our addresses.
"""

import hashlib

from aiohttp import web

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import ClubLink, RoomLink, tidy_code
from solrace_protocol.locales import catalogue
from solrace_protocol.messages.clubs import ClubCard, ClubEvent, EventKind, Stage
from solrace_server.net.caller import Caller
from solrace_server.net.http.event_words import event_title, in_a_line, terms
from solrace_server.net.http.lookups import Lookups
from solrace_server.net.http.messages import ARRIVAL, server_url, words_for
from solrace_server.net.http.site import File
from solrace_server.services import Services
from solrace_server.workers import calendars
from solrace_server.workers.calendars import Entry


class Calendars:
    def __init__(self, services: Services, lookups: Lookups) -> None:
        self._services, self._lookups = services, lookups

    async def of_club(self, request: web.Request) -> File:
        server, only = _server(request), request.query.get("event")
        club, events = await self._services.clubs.pages.feed(
            request.match_info["id"], request.query.get("key"), only
        )
        entries = [_entry(server, club, event) for event in events]
        return await self._file(request, entries, None if only else club.name)

    async def of_tournament(self, request: web.Request) -> File:
        server, code = _server(request), tidy_code(request.match_info["code"])
        length = await self._log_length(request, code)
        room = await self._lookups.room(code, request[ARRIVAL].limits, length)
        if room.club or room.is_closed or room.starts_at is None:
            raise web.HTTPNotFound
        words = words_for(request)
        entry = Entry(
            # The key opens the final table, so it is not shown before there is one.
            uid=f"{hashlib.sha256(room.table_key.encode()).hexdigest()[:32]}@solrace",
            revision=length,  # a room counts no revisions, but its log grows with each
            starts_at=room.starts_at,
            ends_at=room.starts_at + room.longest_ms,
            title=event_title(words, EventKind.TOURNAMENT, room.title, room.settings),
            description=terms(words, room.settings),
            url=str(RoomLink(server, code)),
        )
        return await self._file(request, [entry], None)

    async def _log_length(self, request: web.Request, code: str) -> int:
        """Asking for it is a guess at the code, like any other."""
        arrival = request[ARRIVAL]
        caller = Caller(arrival.limits, {}, self._services, is_guessing=arrival.is_guessing)
        length = (await self._services.store.read(code, newest=1)).length
        refusal = None if length else Refusal(Code.NO_SUCH_ROOM, "no_such_room", room=code)
        caller.note_guess(refusal)
        caller.check_guess(None)
        if refusal:
            raise refusal
        return length

    async def _file(self, request: web.Request, entries: list[Entry], name: str | None) -> File:
        worker, now = self._services.document_worker, self._services.clock.now()
        async with request[ARRIVAL].limits.worker_turn:
            return File.of(".ics", await worker.run(calendars.calendar, entries, now, name))


def _server(request: web.Request) -> str:
    if (server := server_url(request)) is None:
        raise web.HTTPNotFound
    return server


def _entry(server: str, club: ClubCard, event: ClubEvent) -> Entry:
    words, is_cancelled = catalogue(club.language), event.stage is Stage.CANCELLED
    title = in_a_line(event_title(words, event.kind, event.title, event.settings), club.name)
    return Entry(
        uid=f"{club.club}-{event.event}@solrace",
        revision=event.revision,
        starts_at=event.starts_at,
        ends_at=event.ends_at,
        # Some programs draw a cancelled event like any other.
        title=words.say("preview.cancelled", title=title) if is_cancelled else title,
        description=terms(words, event.settings),
        url=str(ClubLink(server, club.club, event=event.event)),
        is_cancelled=is_cancelled,
        takes_the_time=event.kind is not EventKind.CHALLENGE,
    )
