"""This node's signed-in sockets, which have to hear of a ban, a sign-out or a notice at once."""

from typing import Protocol

from solrace_protocol.messages.to_client import Message, ServerNotice
from solrace_server.cluster.change_feed import THE_SERVER
from solrace_server.net.caller import Caller
from solrace_server.services import Services

_TOLD_IN_A_TURN = 50


class _Session(Protocol):
    """What is needed of a `Session`, which cannot be imported here since it imports this."""

    caller: Caller

    @property
    def club(self) -> str | None: ...

    async def sign_in_again(self) -> None: ...

    def answer(self, message: Message) -> None: ...


class SignedInSessions:
    def __init__(self, services: Services) -> None:
        self.sessions: set[_Session] = set()
        self._services = services
        services.change_feed.listeners.append(self._on_change)

    async def _on_change(self, subjects: set[str] | None) -> None:
        affected = [
            session
            for session in self.sessions
            if subjects is None or subjects & {session.caller.person.player, session.club}
        ]
        for session in affected:
            await session.sign_in_again()
        if subjects is None or THE_SERVER in subjects:
            await self._tell_notice()

    async def _tell_notice(self) -> None:
        server = self._services.server
        before, after = await server.about(), await server.about(fresh=True)
        if after.notice == before.notice:
            return
        for index, session in enumerate(list(self.sessions)):
            if index % _TOLD_IN_A_TURN == 0:
                await self._services.slicer.wait(self)
            session.answer(ServerNotice(after.notice))
