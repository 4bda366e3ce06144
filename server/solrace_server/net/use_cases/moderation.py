"""Reporting, and what moderators can read and do. Each of their actions is logged."""

from msgspec.structs import asdict

from solrace_protocol import limits
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import moderation as api
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.accounts import Ban
from solrace_protocol.messages.moderation import Action, PlayerStanding
from solrace_server import damage
from solrace_server.accounts.accounts import tag_of
from solrace_server.clubs.repository import Draft
from solrace_server.clubs.tasks import Task
from solrace_server.cluster.change_feed import THE_SERVER
from solrace_server.net.caller import Caller
from solrace_server.room import moderating
from solrace_server.room.state import Room
from solrace_server.room.text import clean_name, clean_remark
from solrace_server.runtime.relabelling import Relabelling
from solrace_server.runtime.runner import Runner
from solrace_server.services import Services
from solrace_server.store import stored
from solrace_server.workers import documents

_PLAYERS_FOUND = 50


class ModerationCases:
    """The caller of all but `report` is a moderator, or else the operator, who has no identity."""

    def __init__(self, services: Services, relabelling: Relabelling) -> None:
        self._services, self._relabelling = services, relabelling
        self._accounts, self._records = services.accounts, services.moderation

    # Reports.

    async def report(self, caller: Caller, request: ask.Report, room: Room | None = None) -> None:
        """The server quotes the name and the lines, so nobody can put words in another's mouth."""
        player, viewer = request.player, caller.person.player
        report = stored.Report(
            self._services.clock.now(), viewer, _cleaned(request.comment), player
        )
        if request.replay is not None:
            await self._services.archive.races.check_filed(request.replay)
            report.replay = request.replay
        elif player is None:
            raise Refusal(Code.BAD_MESSAGE, "report_what")
        elif request.line_at is not None:
            if room is None:
                raise Refusal(Code.BAD_MESSAGE, "room_only")
            report.lines = [
                stored.ReportedLine(
                    one.player,
                    one.name,
                    one.text,
                    one.at,
                    (one.player, one.at) == (player, request.line_at),
                )
                for one in moderating.lines_around(room, viewer, player, request.line_at)
            ]
        if player is not None:
            name, _ = await self._accounts.find(player)
            report.name_then = room.seats[player].name if room and player in room.seats else name
        report.room = room.code if room else None
        caller.spend(caller.address.reports, "too_many_reports")
        await self._records.report(report)

    async def reports(self, caller: Caller, skip: int) -> api.Reports:
        """Nobody reads those about themselves."""
        page, more = await self._records.reports.page(skip)
        reports = {key: one for key, one in page.items() if one.player != caller.person.player}
        named = await self._accounts.named(
            player for one in reports.values() for player in (one.by, one.player)
        )
        rows = [
            api.OpenReport(
                report=key,
                at=one.at,
                subject=_subject(one),
                by=named[one.by],
                comment=one.comment,
                player=named.get(one.player or ""),
                name_then=one.name_then,
                room=one.room,
                replay=one.replay,
                lines=[api.ReportedLine(*line) for line in one.lines],
            )
            for key, one in reports.items()
        ]
        return api.Reports(rows, more)

    async def resolve(self, caller: Caller, key: str, reason: str) -> None:
        if (report := await self._records.reports.get(key)) is None:
            raise Refusal(Code.NOT_FOUND, "no_such_report")
        if report.player is not None:
            await self._check_rank(caller, report.player)
        reason = _cleaned(reason)
        await self._records.reports.remove(key)
        await self._log(caller, Action.RESOLVE, report.player, reason, replay=report.replay)

    # Players.

    async def standing(self, player: str) -> PlayerStanding:
        name, account = await self._accounts.find(player)
        ban = self._accounts.ban_of(account)
        return PlayerStanding(
            player,
            name,
            tag=tag_of(player),
            created_at=account.created_at,
            declared_bot=account.bot,
            moderator=await self._accounts.is_moderator(player),
            unrated=account.unrated,
            ban=ban and Ban(*ban),
        )

    async def search(self, part: str) -> list[PlayerStanding]:
        found: dict[str, PlayerStanding] = {}
        async for player in self._accounts.search(part):
            found |= await self._standings_of(player)
            if len(found) == _PLAYERS_FOUND:
                break
        return sorted(found.values(), key=lambda one: one.name.casefold())

    async def moderators(self) -> list[PlayerStanding]:
        return list((await self._standings_of(*await self._accounts.moderators())).values())

    async def _standings_of(self, *players: str) -> dict[str, PlayerStanding]:
        """Someone who is being erased may still be on a list, and is left out."""
        found = {}
        for player in players:
            try:
                found[player] = await self.standing(player)
            except Refusal as refusal:
                if refusal.code != Code.NOT_FOUND:
                    raise
        return found

    async def ban(self, caller: Caller, player: str, request: api.BanOrder) -> None:
        await self._check_target(caller, player)
        if not (reason := _cleaned(request.reason)):
            raise Refusal(Code.BAD_MESSAGE, "reason_needed")
        until = request.minutes and self._services.clock.now() + request.minutes * 60_000
        account = await self._accounts.update(player, ban=stored.Ban(reason, until))
        await self._services.change_feed.post(player)
        await self._relabelling.silence(player, account.visits)
        await self._log(caller, Action.BAN, player, reason, until=until)

    async def unban(self, caller: Caller, player: str) -> None:
        await self._check_target(caller, player)
        await self._accounts.update(player, ban=None)
        await self._log(caller, Action.UNBAN, player)

    async def rename(self, caller: Caller, player: str, typed: str) -> None:
        old = await self._check_target(caller, player)
        name = clean_name(typed, self._services.limits.name_length)
        account = await self._accounts.rename(player, name, by_moderator=True)
        key = await self._relabelling.order(stored.NewLabel(player, name, account.first_name))
        await self._services.change_feed.post(player)
        await self._log(caller, Action.RENAME, player, old)
        await self._relabelling.wait_for(key)

    async def set_rated(self, caller: Caller, player: str, reason: str, *, rated: bool) -> None:
        await self._check_target(caller, player)
        reason = _cleaned(reason)
        await self._accounts.update(player, unrated=not rated)
        await self._log(
            caller, Action.RATE_PLAYER if rated else Action.UNRATE_PLAYER, player, reason
        )

    async def appoint(self, caller: Caller, player: str, *, appointed: bool) -> None:
        await self._check_target(caller, player)
        await self._accounts.appoint(player, appointed=appointed)
        await self._log(caller, Action.APPOINT if appointed else Action.DISMISS, player)

    async def sign_in(self, caller: Caller, player: str) -> api.Transfer:
        await self._check_target(caller, player)
        await self._log(caller, Action.SIGN_IN, player)
        return api.Transfer(*await self._services.identities.transfer_code(player))

    # Rooms, clubs and races.

    async def close_room(self, caller: Caller, runner: Runner, reason: str) -> None:
        runner.close(reason := _cleaned(reason))
        await runner.stored()
        await self._log(caller, Action.CLOSE_ROOM, text=reason, room=runner.room.code)

    async def unlist_club(self, caller: Caller, club: str, reason: str) -> None:
        async def unlist(draft: Draft) -> str:
            draft.club.visibility, draft.club.is_barred_from_lists = "private", True
            return draft.club.owner

        clubs, reason = self._services.clubs, _cleaned(reason)
        async with clubs.tasks.afterwards(club, Task.CLUB):
            owner = await clubs.repo.change(club, unlist)
        await self._log(caller, Action.UNLIST_CLUB, owner, reason, club=club)

    async def unrate_race(self, caller: Caller, replay: str, reason: str) -> None:
        archive, reason = self._services.archive, _cleaned(reason)
        game = (await archive.races.with_ghosts_only(replay)).game
        if any(
            one.player == caller.person.player
            for one in await archive.ratings.changes_by(game, replay)
        ):
            raise Refusal(Code.FORBIDDEN, "not_operator")
        await archive.ratings.take_back(game, replay)
        await self._log(caller, Action.UNRATE_RACE, text=reason, replay=replay)

    async def evidence(self, replay: str) -> api.Evidence:
        document = await self._services.archive.races.record_file(replay)
        evidence = await self._services.evidence_worker.run(documents.evidence_in, document)
        if evidence is None:
            raise damage.found("file")
        return evidence

    # The server, and the log.

    async def change_server(self, caller: Caller, request: api.ChangeServer) -> None:
        fields = {
            name: _cleaned(text) for name, text in asdict(request).items() if text is not None
        }
        await self._services.server.change(fields)
        await self._services.change_feed.post(THE_SERVER)
        changes = "; ".join(f"{name}: {text}" for name, text in fields.items())
        await self._log(caller, Action.CHANGE_SERVER, text=changes)

    async def actions(self, skip: int) -> api.Actions:
        actions, more = await self._records.actions.page(skip)
        named = await self._accounts.named(
            player for one in actions.values() for player in (one.by, one.player)
        )
        rows = [
            api.LoggedAction(
                at=one.at,
                action=Action(one.action),
                by=named.get(one.by or ""),
                player=named.get(one.player or ""),
                room=one.room,
                replay=one.replay,
                text=one.text,
                until=one.until,
                club=one.club,
            )
            for one in actions.values()
        ]
        return api.Actions(rows, more)

    async def _log(
        self,
        caller: Caller,
        action: Action,
        player: str | None = None,
        text: str = "",
        *,
        room: str | None = None,
        replay: str | None = None,
        until: int | None = None,
        club: str | None = None,
    ) -> None:
        now, by = self._services.clock.now(), caller.person.player or None
        await self._records.log(
            stored.Action(now, action, by, player, room, replay, text, until, club)
        )

    async def _check_target(self, caller: Caller, player: str) -> str:
        """Refuse unless the caller may act on this player. Returns the player's name."""
        name, _ = await self._accounts.find(player)
        await self._check_rank(caller, player)
        return name

    async def _check_rank(self, caller: Caller, player: str) -> None:
        """Only the operator deals with a moderator."""
        if caller.identity is not None and await self._accounts.is_moderator(player):
            raise Refusal(Code.FORBIDDEN, "not_operator")


def _cleaned(text: str) -> str:
    return clean_remark(text, limits.REASON_LENGTH) if text.strip() else ""


def _subject(report: stored.Report) -> api.Subject:
    if report.replay is not None:
        return api.Subject.RACE
    return api.Subject.LINE if report.lines else api.Subject.NAME
