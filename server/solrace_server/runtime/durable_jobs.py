"""What a room has to get done even if everyone has left, or the server dies halfway.

The room's log says what is still to do, so whoever loads the room next takes it up.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, assert_never

import msgspec
from msgspec.structs import replace

from solrace_protocol.record import Record, write_record
from solrace_server.room import alone, events, jobs, views
from solrace_server.room.announcing import announcement
from solrace_server.room.consequences import wake_up_wanted
from solrace_server.room.events import Event
from solrace_server.room.race import Race
from solrace_server.room.snapshots import Steps
from solrace_server.room.state import Room
from solrace_server.routines import log_retry
from solrace_server.runtime.club_results import result_of_race, result_of_table
from solrace_server.runtime.solver_tasks import RoomRunner
from solrace_server.services import Services
from solrace_server.store.contract import Item
from solrace_server.store.shelves import WAKE_UPS, wake_up_key
from solrace_server.store.stored import UnfinishedGame
from solrace_server.store.stored_clubs import Scheduled

_RETRY_SECONDS = 1

_Outcome = Callable[[int], list[Event]]  # gives the events to commit, for the present time


class DurableJobs:
    def __init__(self, runner: RoomRunner, services: Services) -> None:
        self._runner, self._room = runner, runner.room
        self._services = services
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._listed = alone.own_game(self._room)  # the one that is on its player's front page

    def reconcile(self) -> bool:
        """Start whatever is not under way yet. Returns whether there is anything to do."""
        if self._room.unfiled:
            self._start("race", self._file_race)
        if self._room.mode.job():
            self._start("mode", self._do_for_mode)
        if alone.own_game(self._room) != self._listed:
            self._start("listing", self._list_own_game)
        if announcement(self._room) != self._room.announced:
            self._start("announcement", self._announce)
        if wakes_at := wake_up_wanted(self._room, self._services.clock.now()):
            self._start("wake-up", partial(self._set_wake_up, wakes_at))
        return bool(self._tasks)

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    def _start(self, kind: str, work: Callable[[], Awaitable[_Outcome]]) -> None:
        async def run() -> None:
            try:
                outcome = await work()
            except Exception as error:
                log_retry("A job", error)
                await asyncio.sleep(_RETRY_SECONDS)
                outcome = _no_events
            del self._tasks[kind]
            # This also brings the runner back to `reconcile`, for whatever is left to do.
            self._runner.commit_result(outcome)

        if kind not in self._tasks:
            self._tasks[kind] = asyncio.create_task(run())

    async def _file_race(self) -> _Outcome:
        race = self._room.unfiled[0]
        await self._runner.journal.caught_up()  # until its end is stored, its seed is a secret
        writing = _writing(self._room, race)
        record, document = await self._services.slicer.in_slices(self._room.code, writing)
        changes = await self._services.archive.file(record, document, listed=race.settings.listed)
        if (club := self._room.club) and race.number == self._room.counted_race:
            await self._services.outbox.publish(result_of_race(club, record))
        ratings = [events.RatingChange(one.player, one.before, one.after) for one in changes]
        return lambda now: [events.Filed(now, race.number, ratings, race.best_scores())]

    async def _list_own_game(self) -> _Outcome:
        room, activity = self._room, self._services.challenges.activity
        if self._listed:
            player, race = self._listed
            await activity.put_game(player, room.keys.replay(race.number), None)
            self._listed = None
        if wanted := alone.own_game(self._room):
            player, race = wanted
            game = UnfinishedGame(room.code, race.game.id, race.began_at)
            await activity.put_game(player, room.keys.replay(race.number), game)
            self._listed = wanted
        return _no_events

    async def _announce(self) -> _Outcome:
        room, clubs, wanted = self._room, self._services.clubs, announcement(self._room)
        await self._runner.journal.caught_up()
        if room.club:
            await clubs.lifecycle.note_room_state(room.club, wanted.settings if wanted else None)
        else:
            await clubs.schedule.put(room.code, _on_the_schedule(room, wanted))
        return lambda now: [events.Announced(now, wanted)]

    async def _set_wake_up(self, at: int) -> _Outcome:
        code, earlier = self._room.code, self._room.wakes_at
        await self._runner.journal.caught_up()  # stored as live, it can do without the earlier one
        items = [Item(wake_up_key(code, earlier), None)] if earlier else []
        items.append(Item(wake_up_key(code, at), code.encode(), at))
        await self._services.store.put(WAKE_UPS, *items)
        return lambda now: [events.WakeUpSet(now, at)]

    async def _do_for_mode(self) -> _Outcome:
        mode = self._room.mode
        if isinstance(mode.job(), jobs.FileTable):
            # A large table is made in one step, which is short once its rounds have been made.
            making = (None for make in mode.views.sheets() if make())
            await self._services.slicer.in_slices(self._room.code, making)
        if (job := mode.job()) is None:
            return _no_events
        outcome = partial(job.then, await self._do(job))
        return lambda now: outcome(now) if self._room.mode is mode else []

    async def _do(self, job: jobs.Job) -> Any:
        match job:
            case jobs.Compute(function, argument):
                return await self._services.compute_worker.run(function, argument)
            case jobs.ReadRatings(game, players):
                ratings = await self._services.archive.ratings.of(game, *players)
                return {one: rating.shown for one, rating in zip(players, ratings, strict=True)}
            case jobs.Unrate(game, replay, by):
                await self._runner.journal.caught_up()
                return await self._services.archive.ratings.take_back(game, replay, by)
            case jobs.Admit(challenge, player):
                await self._runner.journal.caught_up()  # so that whoever takes over goes on with it
                if not await self._services.clubs.may_attempt(challenge, player):
                    return None
                return await self._services.challenges.attempts.admit(challenge, player)
            case jobs.HandIn(challenge, racer):
                await self._runner.journal.caught_up()
                return await self._services.challenges.attempts.hand_in(challenge, racer)
            case jobs.FileTable(make_table, _, revision):
                table = make_table()
                await self._runner.journal.caught_up()
                is_filed = await self._services.archive.races.file_table(table)
                if is_filed and (club := self._room.club):
                    await self._services.outbox.publish(result_of_table(club, table, revision))
                return not is_filed
            case _:
                assert_never(job)


def _writing(room: Room, race: Race) -> Steps[tuple[Record, bytes]]:
    """A race without its moves, and its file with them. A large field's takes many steps."""
    record, players = views.record(room, race, with_moves=False), []
    for recording in record.players:
        moves = race.racers[recording.player].moves.timed()
        players.append(msgspec.Raw(msgspec.json.encode(replace(recording, moves=moves))))
        yield
    return record, write_record(replace(record, players=players))


def _on_the_schedule(room: Room, wanted: events.Announcement | None) -> Scheduled | None:
    if not (wanted and wanted.starts_at and (plan := wanted.settings.tournament)):
        return None
    host = room.roles.host.player if room.roles.host else ""
    return Scheduled(wanted.starts_at, "tournament", plan.title, wanted.settings, host, room.code)


def _no_events(now: int) -> list[Event]:
    return []
