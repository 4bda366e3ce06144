"""A room's paperwork: what has to get done even if everyone has left, or the server dies halfway.

The room's log says what is still to do, so whoever loads the room next takes it up.
"""

import asyncio
import logging

from solrace_protocol.errors import SolraceError
from solrace_server.node.archive import Archive
from solrace_server.node.errands import Owner
from solrace_server.room import events, views

log = logging.getLogger(__name__)

_RETRY_SECONDS = 1


class Clerk:
    def __init__(self, owner: Owner, archive: Archive) -> None:
        self._owner, self._room = owner, owner.room
        self._archive = archive
        self._filing: asyncio.Task[None] | None = None

    def keep_up(self) -> None:
        if self._room.unfiled and self._filing is None:
            self._filing = asyncio.create_task(self._file_all())

    def stop(self) -> None:
        if self._filing is not None:
            self._filing.cancel()

    async def _file_all(self) -> None:
        while self._room.unfiled:
            try:
                await self._file_race()
            except Exception as error:
                log.error("Filing failed: %s", error, exc_info=not isinstance(error, SolraceError))
                await asyncio.sleep(_RETRY_SECONDS)
        self._filing = None

    async def _file_race(self) -> None:
        race = self._room.unfiled[0]
        await self._owner.journal.caught_up()  # until its end is stored, its seed is a secret
        record = views.record(self._room, race)
        ratings = await self._archive.file(record, listed=race.settings.listed)
        self._owner.intervene(lambda now: [events.Filed(now, race.number, ratings)])
