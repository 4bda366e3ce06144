"""What the command line asked the screens to do."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from solrace_protocol.links import RoomLink


@dataclass(frozen=True)
class Menu:
    pass


@dataclass(frozen=True)
class Alone:
    settings: dict[str, Any]
    bots: bool = False


@dataclass(frozen=True)
class Host:
    settings: dict[str, Any]
    lan: bool = False
    port: int | None = None


@dataclass(frozen=True)
class Enter:
    link: RoomLink
    watch: bool = False


Outing: TypeAlias = Alone | Host | Enter


@dataclass(frozen=True)
class Plan:
    goal: Menu | Outing
    data: Path
    server: str | None = None  # where new rooms are made; None embeds a server
    name: str | None = None
    language: str | None = None
    ascii: bool = False
