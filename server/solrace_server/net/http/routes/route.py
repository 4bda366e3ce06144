"""What a route is, who may call it, and what its function is given."""

import inspect
import re
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar, get_type_hints

import msgspec

from solrace_protocol import limits
from solrace_protocol.messages import to_server as ask
from solrace_server.net.caller import Caller
from solrace_server.net.cookies import Cookies
from solrace_server.net.use_cases import UseCases
from solrace_server.room.state import Room
from solrace_server.runtime.runner import Runner

BODY_BYTES = 64 * 1024


class Who(Enum):
    ANYONE = auto()
    ANYONE_OR_PLAYER = auto()  # a token is optional, and adds to the answer
    EVEN_BANNED = auto()  # a player, for what is theirs by right
    PLAYER = auto()
    MODERATOR = auto()  # or the operator
    OPERATOR = auto()


class Call(NamedTuple):
    caller: Caller
    use_cases: UseCases
    cookies: Cookies
    room_runner: Runner | None = None

    @property
    def runner(self) -> Runner:
        """Of the room in the path. Such a route runs on the node that owns the room."""
        assert self.room_runner is not None
        return self.room_runner

    @property
    def room(self) -> Room:
        return self.runner.room


class Route(NamedTuple):
    method: str
    path: str
    about: str
    # It takes a `Call`, and by name its `request` and the path's parameters, but for a room's code.
    handle: Callable[..., Awaitable[object]]
    request: type[msgspec.Struct] | None  # in the body of a POST, and in the query of a GET
    answer: Any
    who: Who = Who.PLAYER

    @property
    def name(self) -> str:
        return "_".join([self.method.lower(), *re.findall(r"\w+", self.path.removeprefix("/api"))])

    @property
    def takes_file(self) -> bool:
        """Its body is the request's `file`, and the other fields are in the query."""
        return self.request is not None and "file" in self.request.__struct_fields__

    @property
    def takes_roster(self) -> bool:
        """Its body may be large, so it is read only once the caller has proved an organiser."""
        return self.takes_file or self.request in (ask.SetRoster, ask.CheckRoster)

    @property
    def most_bytes(self) -> int:
        if self.takes_file:
            return limits.ROSTER_BYTES
        return limits.ROSTER_FRAME_BYTES if self.takes_roster else BODY_BYTES


_Handle = TypeVar("_Handle", bound=Callable[..., Awaitable[object]])


class Routes:
    """A decorator that keeps what it has decorated."""

    def __init__(self) -> None:
        self.all: list[Route] = []

    def __call__(
        self, method: str, path: str, who: Who = Who.PLAYER
    ) -> Callable[[_Handle], _Handle]:
        def add(handle: _Handle) -> _Handle:
            types, about = get_type_hints(handle), inspect.getdoc(handle) or ""
            request, answer = types.get("request"), types["return"]
            self.all.append(Route(method, path, about, handle, request, answer, who))
            return handle

        return add
