"""An organiser's requests that take real work: large ones, rosters' files, and QR codes.

The libraries are imported late, since only a worker needs them.
"""

from typing import TypeVar

import msgspec

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_client as tell
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.clubs import PersonalLink
from solrace_protocol.messages.codecs import CODECS, JSON, converted
from solrace_server.room.text import clean_name, first_twins

_Ticket = TypeVar("_Ticket", tell.Ticket, PersonalLink)


def request_in_frame(subprotocol: str, most: int, largest: int, frame: bytes) -> ask.AnyRequest:
    return CODECS[subprotocol].decode_request(frame, most, largest)


def request_in_body(kind: type[msgspec.Struct], body: bytes) -> msgspec.Struct:
    fields = JSON.loaded(body) if body else {}
    if not isinstance(fields, dict):
        raise Refusal(Code.BAD_MESSAGE, "body_not_a_map")
    return converted(fields, kind)


def answer(request: ask.RosterRequest) -> tell.Message:
    from solrace_server.roster.faults import check_rows
    from solrace_server.roster.reader import preview_roster, read_roster

    match request:
        case ask.ReadRoster(file, column):
            return read_roster(file, column)
        case ask.PreviewRoster(file, column, encoding, sheet):
            return preview_roster(file, column, encoding, sheet)
        case ask.CheckRoster(rows, edits):
            return check_rows(rows, edits)


def distinct_names(longest: int, typed: list[str]) -> list[str]:
    names = [clean_name(name, longest) for name in typed]
    if twins := first_twins(names):
        raise Refusal(Code.NAME_TAKEN, "roster_twins", name=twins[0], other=twins[1])
    return names


def with_qr_codes(link: str, tickets: list[_Ticket]) -> list[_Ticket]:
    import segno

    for ticket in tickets:
        matrix = segno.make_qr(f"{link}#{ticket.ticket}").matrix
        rows_of_bits = ("".join(map(str, row)) for row in matrix)
        ticket.qr = [f"{int(bits, 2):x}" for bits in rows_of_bits]
    return tickets
