"""Whoever is asking, by the socket or by the API, and the limits that they count against."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages import to_server as ask
from solrace_server.accounts.identities import Identity
from solrace_server.net.limits import AddressLimits, PlayerLimits
from solrace_server.net.token_bucket import TokenBucket
from solrace_server.room.roles import Person
from solrace_server.room.state import Room
from solrace_server.services import Services
from solrace_server.store.stored import Account

STRANGER = Person("", "")
_BYTES_A_FRAME = 16 * 1024
_SLOW_MS = 10


class TooFast(Refusal):
    def __init__(self, reason: str, wait_ms: int, /, **details: object) -> None:
        super().__init__(Code.RATE_LIMITED, reason, **details)
        self.wait_ms = wait_ms


class Caller:
    def __init__(
        self,
        address: AddressLimits,
        players: dict[str, PlayerLimits],
        services: Services,
        *,
        is_guessing: bool,
        origin: str | None = None,
        device: str = "",
    ) -> None:
        """`is_guessing` is what a node that forwarded the request has found. `origin` is the page
        that asks, and `device` is what to call the caller's program if it signs in."""
        self.person = STRANGER
        self.identity: Identity | None = None  # of that person
        self.origin = origin
        self.device = device
        self.address = address
        self.limits = PlayerLimits(services.limits)
        self._players = players
        self._clock = services.clock
        self._is_guessing = is_guessing

    @property
    def account(self) -> Account:
        """The account as it was when they signed in."""
        assert self.identity is not None
        return self.identity.account

    @property
    def token(self) -> str:
        assert self.identity is not None
        return self.identity.token

    def require_origin(self) -> str:
        """The origin of the page that asks, for what only a browser can do."""
        if self.origin is None:
            raise Refusal(Code.FORBIDDEN, "needs_browser")
        return self.origin

    def become(self, identity: Identity) -> None:
        self.identity, self.person = identity, identity.person
        self.limits = self._players.setdefault(self.person.player, self.limits)

    def spend(self, bucket: TokenBucket, reason: str, **details: object) -> None:
        if not bucket.spend(now := self._clock.steady()):
            raise TooFast(reason, bucket.wait_ms(now), **details)

    def asking(self) -> str:
        """Counts a request that goes to the store, and returns who asks: a stranger has no id."""
        self.spend(self.address.documents, "too_many_requests")
        return self.person.player

    def count(self, kind: type[object] | None) -> None:
        """Any request but a move, a `done` or a `ping`, which count as frames only."""
        if self.identity is not None:
            self.become(self.identity)  # limits that have rested for a while are forgotten
        if kind in (ask.Say, ask.Announce):
            self.spend(self.limits.chat, "chat_too_fast")
        else:
            self.spend(self.limits.requests, "too_many_requests")
        self.spend(self.address.requests, "too_many_requests")

    def count_bytes(self, size: int) -> None:
        """A large frame or body counts as many moves, and is refused while those are owed."""
        for bucket in (self.limits.frames, self.address.frames):
            self._check_not_in_debt(bucket)
            bucket.borrow(self._clock.steady(), size // _BYTES_A_FRAME)

    @contextmanager
    def timing_order(self) -> Iterator[None]:
        """Use this around an organiser's order.

        Those that change a whole field are costly, so an address pays for the time that they take.
        """
        bucket, began = self.address.slow_orders_ms, perf_counter()
        self._check_not_in_debt(bucket)
        try:
            yield
        finally:
            if (ms := round(1000 * (perf_counter() - began))) > _SLOW_MS:
                bucket.borrow(self._clock.steady(), ms)

    @contextmanager
    def guessing(self, guesses: TokenBucket) -> Iterator[None]:
        """Use this around the check of a key.

        It is paid for first, so that many at once count too.
        """
        self.spend(guesses, "too_many_guesses")
        yield
        guesses.refund()

    def _check_not_in_debt(self, bucket: TokenBucket) -> None:
        if wait_ms := bucket.borrow(self._clock.steady(), 0):
            raise TooFast("too_many_requests", wait_ms)

    # An address that has tried too many wrong codes is not told whether the next one is right.

    def has_no_guesses_left(self) -> bool:
        return self._is_guessing or self.address.wrong_codes.left(self._clock.steady()) < 1

    def note_guess(self, refusal: Refusal | None) -> None:
        """Call this when a room has been looked for by its code."""
        self._is_guessing = self.has_no_guesses_left()
        if refusal is not None and refusal.reason == "no_such_room":
            self.address.wrong_codes.spend(self._clock.steady())

    def check_guess(self, room: Room | None, ticket: str | None = None) -> None:
        """Those who belong in a room are never locked out by a neighbour's guesses."""
        if self._is_guessing:
            player = self.person.player
            belongs = room and (player in room.seats or room.roles.is_organiser(player))
            if not (belongs or (room and ticket and room.roster.seat_behind(ticket))):
                wait_ms = self.address.wrong_codes.wait_ms(self._clock.steady())
                raise TooFast("too_many_guesses", wait_ms)
            self._is_guessing = False
