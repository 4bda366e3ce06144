"""Leaving a room: what the person is asked first, and whether their seat is kept."""

from solrace_cli.tui.destinations import OpenChallenge
from solrace_cli.tui.host.tools import warnings
from solrace_cli.tui.tournament.pane import TournamentPane
from solrace_cli.tui.widgets.connected_screen import ConnectedScreen
from solrace_cli.tui.widgets.dialogs import Choice
from solrace_protocol.links import ChallengeLink
from solrace_protocol.messages.tables import Status
from solrace_protocol.messages.to_client import AttemptStage, AttemptState, Phase


class Leaving:
    def __init__(self, screen: ConnectedScreen, tournament: TournamentPane) -> None:
        self._screen, self._tournament_pane = screen, tournament
        self._client, self._ui = screen.client, screen.ui

    async def quit(self) -> None:
        client, screen, say = self._client, self._screen, self._ui.say
        leave: bool | None  # False keeps the seat, and None stays in the room
        if client.trouble and client.has_unsent:
            leave = False if await screen.confirm("drop_unsent") else None
        elif client.room.attempt:
            await self._quit_attempt(client.room.attempt)
            return
        elif client.room.tournament and client.room.tournament.status is not Status.OVER:
            leave = await self._tournament_pane.ask_to_quit()
        elif screen.embedded and not screen.alone:
            leave = await screen.confirm("stop_server", *warnings(self._ui, client)) or None
            if leave and client.room.phase is Phase.RACING and client.is_host and client.online:
                client.send("end")  # so that the others are left with results
                await client.until(lambda: client.results or not client.is_host or client.trouble)
        elif self._screen.may_pause and client.online:
            ways = [("ask.stay", None), ("term.put_down_yes", False), ("ask.give_up_yes", True)]
            answers = [(say(key), gives_up) for key, gives_up in ways]
            if (leave := await screen.ask(Choice(say("term.ask_leave_game"), answers))) is False:
                await self.put_down()
                return
        elif client.racing and screen.alone:
            leave = await screen.confirm("give_up") or None
        elif client.racing:
            options = [
                (say("ask.stay"), None),
                (say("ask.keep_seat"), False),
                *([(say("ask.leave"), True)] if client.online else []),
            ]
            leave = await screen.ask(Choice(say("ask.quit"), options))
        else:
            leave = True
        if leave and client.online:
            client.send("leave")
        if leave is not None:
            screen.close(not leave)

    async def _quit_attempt(self, attempt: AttemptState) -> None:
        """Nothing stops an attempt's clock but saying that one is done."""
        screen, client = self._screen, self._client
        if attempt.stage is AttemptStage.WAITING:
            screen.close(OpenChallenge(ChallengeLink(client.server, attempt.challenge)))
        elif client.results or attempt.stage in (AttemptStage.COUNTED, AttemptStage.LATE):
            screen.close()
        elif await screen.asker.agrees(self._ui.say("term.ask_quit_attempt"), "term.quit_attempt"):
            screen.close(True)

    async def put_down(self) -> None:
        """Leave only once the server has stopped the clock."""
        client = self._client
        if not client.paused:
            client.send("pause")
        await self._screen.wait_for(
            client.until(lambda: client.paused or client.trouble or not self._screen.may_pause)
        )
        if client.paused:
            self._screen.close(True)
