"""What anyone can learn of the server: who runs it, what it stores, and its public key."""

from solrace_protocol import limits, signatures
from solrace_protocol.messages.moderation import Kept, ServerInfo, ServerKey
from solrace_server.accounts.moderation import ACTION_DAYS, REPORT_DAYS
from solrace_server.services import Services

_DAY = 24 * 60


class ServerCases:
    def __init__(self, services: Services, keep_days: float | None) -> None:
        self._server = services.server
        kept = None if keep_days is None else keep_days * _DAY
        minutes = {
            "account": None,
            "devices": None,
            "ratings": None,
            "visits": None,
            "clubs": None,
            "puzzles": None,
            "races": kept,
            "challenges": kept,
            "rooms": kept,
            "unused_rooms": services.limits.idle_minutes,
            "reports": REPORT_DAYS * _DAY,
            "actions": ACTION_DAYS * _DAY,
            "codes": limits.TRANSFER_MINUTES,
        }
        self._stored = [Kept(*row) for row in minutes.items()]

    async def info(self) -> ServerInfo:
        about = await self._server.about()
        return ServerInfo(about.name, about.contact, about.notice, self._stored)

    async def key(self) -> ServerKey:
        key = signatures.public_key(await self._server.signing_key())
        return ServerKey(key, signatures.fingerprint(key))
