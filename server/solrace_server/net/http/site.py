"""The browser client's files, read and compressed once.

A request is looked up in a table that is made from the package. It never becomes a path, so
nothing outside the folder can be served.

A page asks for its files under a fingerprint of them all, which an upgrade changes. So a browser
can keep them for good, and never runs a mixture of two releases. Revalidation would not ensure
that, since Safari uses a preloaded module again without asking.
"""

import asyncio
import gzip
import hashlib
import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import msgspec

from solrace_protocol.ladder import usual_cards
from solrace_protocol.lessons import TAUGHT_GAMES, lesson_for
from solrace_protocol.locales import LANGUAGES, catalogue
from solrace_protocol.plan import Format
from solrace_protocol.rules.games import GAMES, HEADLINE_GAMES, VARIANTS, Game

SERVICE_WORKER = "/service-worker.js"

_WEB = Path(__file__).parents[2] / "web"
# The module that a page needs at once besides main.js, by the first part of its address.
_FIRST_MODULES = {
    "": "home/page.js",
    "r": "room/page.js",
    "watch": "room/page.js",
    "challenge": "challenge/page.js",
    "daily": "daily/page.js",
    "club": "club/page.js",
    "clubs": "club/page.js",
    "learn": "coach/lesson.js",
    "puzzles": "coach/puzzles.js",
}
_IMPORT = re.compile(r'^import [^;]*? from "(.+)";', re.MULTILINE)
_KEY = re.compile(rb'["`](\w+\.[\w-]*)')  # a catalogue's key, or the fixed beginning of one
_CSS_IMPORT = re.compile(rb'@import "(.+?)";')
_CSS_COMMENT = re.compile(rb"/\*.*?\*/", re.DOTALL)
_CSS_SPACING = re.compile(rb"\s*([{};])\s*")
_JSDOC = re.compile(rb"/\*\*\s.*?\*/", re.DOTALL)
_MARGIN = re.compile(rb"^ *(//.*)?", re.MULTILINE)  # indentation, and a comment on its own line
# The screens that need these areas of a catalogue fetch them, so the first load is without them.
_LATE_AREAS = (
    "account",
    "challenge",
    "club",
    "club_refusals",
    "coach",
    "home",
    "hook_refusals",
    "moderation",
    "organiser",
    "privacy",
    "reasons",
    "replay",
)
_UNSENT_AREAS = ("commands", "help", "news", "previews")  # no script says these, even the refusals
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".csv": "text/csv; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".ics": "text/calendar; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


@dataclass(frozen=True)
class File:
    content_type: str
    body: bytes
    gzipped: bytes | None  # a picture is compressed already
    etag: str

    @classmethod
    def of(cls, suffix: str, body: bytes) -> Self:
        etag = hashlib.sha256(body).hexdigest()[:20]
        gzipped = None if suffix == ".png" else gzip.compress(body, 6, mtime=0)
        return cls(_TYPES[suffix], body, gzipped, etag)

    @classmethod
    def json(cls, data: object) -> Self:
        return cls.of(".json", msgspec.json.encode(data))


@cache
def static_files() -> dict[str, File]:
    """By the path in a URL."""
    files = {
        f"/static/{path.relative_to(_WEB).as_posix()}": File.of(path.suffix, _lean(path))
        for path in sorted(_WEB.rglob("*"))
        if path.suffix in (".css", ".js", ".json", ".svg")
    }
    # The catalogues serve the terminal too. A browser gets only the entries that its code can name.
    named = tuple({key.decode() for file in files.values() for key in _KEY.findall(file.body)})
    for language in LANGUAGES:
        by_path: defaultdict[str, dict[str, object]] = defaultdict(dict)
        for area, entries in catalogue(language).areas.items():
            if area in _UNSENT_AREAS:
                continue
            path = f"{language}/{area}" if area in _LATE_AREAS else language
            by_path[path] |= {key: entry for key, entry in entries.items() if key.startswith(named)}
        for path, wanted in by_path.items():
            files[f"/static/locales/{path}.json"] = File.json(wanted)
    for picture in sorted((_WEB / "pictures").glob("*.png")):
        files[f"/static/pictures/{picture.name}"] = File.of(".png", picture.read_bytes())
    # A service worker answers only for the addresses under its own.
    files[SERVICE_WORKER] = files.pop(f"/static{SERVICE_WORKER}")
    files["/static/games.json"] = File.json({game.id: _row(game) for game in GAMES.values()})
    files["/static/lessons.json"] = File.json({game: lesson_for(game) for game in TAUGHT_GAMES})
    files["/static/formats.json"] = File.json(list(Format))
    return files


@cache
def fingerprinted_root() -> str:
    etags = "".join(file.etag for file in static_files().values())
    return f"/static/{hashlib.sha256(etags.encode()).hexdigest()[:10]}/"


async def file_at(path: str) -> File | None:
    """Every file is also served without the fingerprint, for link previews and the API's page."""
    return (await _loaded()).get(path.replace(fingerprinted_root(), "/static/", 1))


async def page_at(path: str, preview_tags: str) -> File:
    await _loaded()
    html = _page(_FIRST_MODULES.get(path.split("/")[1], "main.js"))
    return File.of(".html", html.replace("<!-- preview -->", preview_tags).encode())


@cache
def _page(first_module: str) -> str:
    """It names the first modules, so that a browser need not find them one import after another."""
    modules = _imported_by("/static/main.js", f"/static/{first_module}")
    links = "".join(f'<link rel="modulepreload" href="{path}">' for path in modules)
    html = (_WEB / "index.html").read_text(encoding="utf-8").replace("<!-- modules -->", links)
    return html.replace("/static/", fingerprinted_root())


async def _loaded() -> dict[str, File]:
    """The static files. The first request has a thread read them."""
    is_read = static_files.cache_info().currsize
    return static_files() if is_read else await asyncio.to_thread(static_files)


def _lean(path: Path) -> bytes:
    """A style sheet holds those that it imports. A script keeps its line numbers."""
    source = _MARGIN.sub(b"", path.read_bytes())
    if path.suffix == ".css":
        rules = _CSS_SPACING.sub(rb"\1", _CSS_COMMENT.sub(b"", source))
        return _CSS_IMPORT.sub(lambda found: _lean(path.with_name(found[1].decode())), rules)
    return _JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


def _imported_by(*entries: str) -> list[str]:
    """Modules and all that they need at once. What they fetch later by `import()` is left out."""
    found = list(dict.fromkeys(entries))
    for module in found:
        for relative in _IMPORT.findall(static_files()[module].body.decode()):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
            if path not in found:
                found.append(path)
    return found


def _row(game: Game) -> dict[str, object]:
    names = "id family decks columns stock minutes build groups empty draw face_down redeal"
    row = {name: getattr(game, name) for name in names.split()}
    return row | {
        "variants": VARIANTS.get(game.id, {}),
        "headline": game in HEADLINE_GAMES,
        "usual_cards": usual_cards(game.id),
    }
