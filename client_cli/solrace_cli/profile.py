"""What the terminal client remembers between runs: identities and tastes."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from solrace_protocol.errors import Code, Refusal

FORMAT = 1


class Saved(msgspec.Struct):
    format: int = FORMAT
    name: str | None = None  # used when there is no --name
    language: str | None = None
    four_colours: bool = False
    send_safe: bool = False
    tokens: dict[str, dict[str, str]] = {}  # by server, then by name; the latest name last
    hosting: dict[str, str] = {}  # by embedded server, the room that its host has not closed


class Profile:
    """Several terminals may share one file, so each change reads it afresh under a lock."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._path = folder / "profile.json"
        self._claim: FileLock | None = None
        self.saved = self._read()

    @contextmanager
    def editing(self) -> Iterator[Saved]:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.folder / "profile.lock"):
                self.saved = self._read()
                yield self.saved
                draft = self._path.with_suffix(".tmp")
                draft.touch(mode=0o600)
                draft.write_bytes(msgspec.json.format(msgspec.json.encode(self.saved)))
                draft.replace(self._path)
        except OSError as error:
            raise self._unusable(error.strerror) from None

    def token(self, server: str, name: str) -> str | None:
        return self._read().tokens.get(_key(server), {}).get(name)

    def last_name(self, server: str) -> str | None:
        return next(reversed(self.saved.tokens.get(_key(server), {})), None)

    def remember(self, server: str, name: str, token: str | None) -> None:
        if token is not None:
            with self.editing() as saved:
                names = saved.tokens.setdefault(_key(server), {})
                names.pop(name, None)
                names[name] = token

    def claim(self, name: str) -> bool:
        """Mark a name as in use while this process lives. False if another terminal has it."""
        self.release()
        digest = hashlib.sha256(name.encode()).hexdigest()[:16]
        lock = FileLock(self.folder / "in-use" / digest, thread_local=False)
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire(timeout=0)
        except Timeout:
            return False
        except OSError as error:
            raise self._unusable(error.strerror) from None
        self._claim = lock
        return True

    def release(self) -> None:
        if self._claim is not None:
            self._claim.release()
            self._claim = None

    def _read(self) -> Saved:
        try:
            saved = msgspec.json.decode(self._path.read_bytes(), type=Saved)
        except FileNotFoundError:
            return Saved()
        except OSError as error:
            raise self._unusable(error.strerror) from None
        except msgspec.DecodeError as error:
            raise self._unusable(error) from None
        if saved.format > FORMAT:
            raise Refusal(Code.UNAVAILABLE, "newer_profile", path=self._path)
        return saved

    def _unusable(self, problem: object) -> Refusal:
        return Refusal(Code.UNAVAILABLE, "bad_profile", path=self._path, problem=problem)


def _key(server: str) -> str:
    return server.replace("//localhost:", "//127.0.0.1:")
