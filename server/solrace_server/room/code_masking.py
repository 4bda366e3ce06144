"""Takes a room's code out of what is shown to people who must not learn it.

The code is the way to a seat, so it is kept from the watch-only link and from a final table.
"""

import re
from typing import TypeVar

from msgspec.structs import replace

from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages.tables import FinalTable, LogEntry
from solrace_protocol.settings import Settings

_Spoken = TypeVar("_Spoken", tell.Remark, LogEntry)


def without_code(code: str, message: tell.Message) -> tell.Message:
    """The message for someone on the watch-only link. People paste the code into the chat, too."""
    match message:
        case tell.RoomState():
            return replace(message, room="", settings=_masked_title(code, message.settings))
        case tell.Invitation():
            return replace(message, settings=_masked_title(code, message.settings))
        case tell.Chat(remark):
            return tell.Chat(_masked(code, remark))
        case tell.ChatHistory(remarks):
            return tell.ChatHistory([_masked(code, remark) for remark in remarks])
        case tell.Log(entries, whole):
            return tell.Log([_masked(code, entry) for entry in entries], whole)
    return message


def table_without_code(code: str, table: FinalTable) -> FinalTable:
    """A final table's link is for passing on, and its room may be used again."""
    log = [_masked(code, entry) for entry in table.log]
    return replace(table, settings=_masked_title(code, table.settings), log=log)


def text_without_code(code: str, text: str) -> str:
    return re.sub(r"(?i)" + r"\W*".join(code), "••••••", text)


def _masked(code: str, part: _Spoken) -> _Spoken:
    return replace(part, text=text_without_code(code, part.text)) if part.text else part


def _masked_title(code: str, settings: Settings) -> Settings:
    if (plan := settings.tournament) is None:
        return settings
    return replace(settings, tournament=replace(plan, title=text_without_code(code, plan.title)))
