"""Each subcommand's request, and who makes it."""

import asyncio
import json
import re
from collections.abc import Coroutine, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import msgspec

from solrace_cli.client.api import Api, segment
from solrace_cli.commands.admin import printing
from solrace_cli.files.profile import Profile
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.links import PlayerLink, RaceLink, RoomLink, parse_link, parse_server
from solrace_protocol.locales import Catalogue
from solrace_protocol.messages import moderation
from solrace_protocol.messages.accounts import Empty
from solrace_protocol.messages.moderation import PlayerStanding, Reason, ServerInfo, ServerKey
from solrace_protocol.text import printable

_Answer = TypeVar("_Answer")


@dataclass
class Session:
    words: Catalogue
    server: str
    admin_token: str | None = field(repr=False)
    name: str | None
    data: Path
    as_json: bool

    def __post_init__(self) -> None:
        self.server = parse_server(self.server)

    def show_role(self) -> None:
        staff = self._wait(self._api.call("GET", "me", moderation.Staff))
        self._print(staff, [self.words.say(f"shell.you_are_{staff.role}", server=self.server)])

    def show_reports(self, skip: int) -> None:
        reports = self._wait(
            self._api.call("GET", "reports", moderation.Reports, query={"skip": skip})
        )
        self._print(reports, printing.reports(self.words, reports, self.server))

    def resolve(self, report: str, reason: str) -> None:
        done = self._wait(
            self._api.call("POST", f"reports/{_typed_id(report)}/resolve", Empty, Reason(reason))
        )
        self._print(done, [self.words.say("shell.resolved")])

    def show_log(self, skip: int) -> None:
        log = self._wait(self._api.call("GET", "log", moderation.Actions, query={"skip": skip}))
        self._print(log, printing.log(self.words, log, self.server))

    # Players.

    def find_players(self, name: str) -> None:
        found = self._wait(
            self._api.call("GET", "players", list[PlayerStanding], query={"name": name})
        )
        self._print_players(found, or_else=self.words.say("shell.no_players"))

    def show_moderators(self) -> None:
        found = self._wait(self._api.call("GET", "moderators", list[PlayerStanding]))
        self._print_players(found, or_else=self.words.say("shell.no_moderators"))

    def show_player(self, player: str) -> None:
        standing = self._wait(self._api.call("GET", _player_path(player), PlayerStanding))
        self._print(standing, printing.standing(self.words, standing))

    def change_player(self, player: str, action: str, body: object = None) -> None:
        standing = self._wait(
            self._api.call("POST", f"{_player_path(player)}/{action}", PlayerStanding, body)
        )
        self._print(standing, printing.standing(self.words, standing))

    def ban(self, player: str, reason: str, minutes: int | None) -> None:
        self.change_player(player, "ban", moderation.BanOrder(reason, minutes))

    def rename(self, player: str, name: str) -> None:
        self.change_player(player, "rename", moderation.NewName(name))

    def unrate_player(self, player: str, reason: str) -> None:
        self.change_player(player, "unrate", Reason(reason))

    def sign_in(self, player: str) -> None:
        code = self._wait(
            self._api.call("POST", f"{_player_path(player)}/sign-in", moderation.Transfer)
        )
        self._print(code, printing.transfer(self.words, code))

    # Races and rooms.

    def show_evidence(self, race: str) -> None:
        evidence = self._wait(
            self._api.call("GET", f"{_race_path(race)}/evidence", moderation.Evidence)
        )
        self._print(evidence, printing.evidence(self.words, evidence))

    def unrate_race(self, race: str, reason: str) -> None:
        done = self._wait(
            self._api.call("POST", f"{_race_path(race)}/unrate", Empty, Reason(reason))
        )
        self._print(done, [self.words.say("shell.race_unrated")])

    def close_room(self, room: str, reason: str) -> None:
        code = RoomLink.parse(room, self.server).code
        done = self._wait(
            self._api.call("POST", f"rooms/{segment(code)}/close", Empty, Reason(reason))
        )
        self._print(done, [self.words.say("shell.room_closed", room=code)])

    # The server.

    def show_server(self) -> None:
        api = Api(self.server)  # Anyone may know these.
        info = asyncio.run(api.call("GET", "/api/server", ServerInfo))
        key = asyncio.run(api.call("GET", "/api/server/key", ServerKey))
        both = msgspec.structs.asdict(info) | msgspec.structs.asdict(key)
        self._print(both, printing.server(self.words, info, key))

    def change_server(self, field: str, text: str) -> None:
        info = self._wait(self._api.call("PATCH", "server", ServerInfo, {field: text}))
        self._print(info, printing.server(self.words, info))

    @property
    def _api(self) -> Api:
        """The token goes to `server` alone, whichever server a link in the arguments names."""
        return Api(self.server, self.admin_token or self._own_token(), prefix="/api/admin/")

    def _wait(self, call: Coroutine[None, None, _Answer]) -> _Answer:
        """A refusal is worded for someone at a command line."""
        try:
            return asyncio.run(call)
        except Refusal as refusal:
            if self.admin_token and refusal.reason in ("bad_token", "not_moderator"):
                raise Refusal(refusal.code, "admin_wrong_token", server=self.server) from None
            if refusal.reason == "bad_token":
                raise Refusal(refusal.code, "admin_signed_out", server=self.server) from None
            if refusal.reason == "unknown_player":
                raise Refusal(refusal.code, "admin_no_such_player") from None
            raise

    def _own_token(self) -> str:
        profile = Profile(self.data)
        usual = profile.usual(self.server) or profile.latest(self.server)
        if player := profile.called(self.server, self.name) if self.name else usual:
            return player.token
        if self.name:
            raise Refusal(Code.BAD_TOKEN, "admin_no_such_name", server=self.server, name=self.name)
        raise Refusal(Code.BAD_TOKEN, "admin_nobody", server=self.server)

    def _print_players(self, found: list[PlayerStanding], or_else: str) -> None:
        lines = [line for player in found for line in printing.standing(self.words, player)]
        self._print(found, lines or [or_else])

    def _print(self, answer: object, lines: Iterable[str]) -> None:
        """Anyone may have written a part of any line, so all are made safe here."""
        if self.as_json:
            print(json.dumps(msgspec.to_builtins(answer)))
        else:
            print(*map(printable, lines), sep="\n")


def _player_path(text: str) -> str:
    link = parse_link(text) if "/player/" in text else None
    return f"players/{_typed_id(link.player if isinstance(link, PlayerLink) else text)}"


def _race_path(text: str) -> str:
    link = parse_link(text) if "/race/" in text else None
    return f"races/{_typed_id(link.replay if isinstance(link, RaceLink) else text)}"


def _typed_id(text: str) -> str:
    if not re.fullmatch("[A-Za-z0-9_-]{1,64}", text.strip()):
        raise Refusal(Code.BAD_MESSAGE, "admin_bad_id", text=text)
    return text.strip()
