"""Whom a connection is from, and whether they may have it. It is alike for sockets and HTTP."""

import asyncio
from typing import NamedTuple, Protocol
from urllib.parse import urlsplit

from solrace_protocol.errors import Code, Refusal
from solrace_server.accounts.default_names import device_label
from solrace_server.cluster.forwarding import Forwarding, Headers
from solrace_server.config import DEFAULT_PORTS, Config
from solrace_server.net.addresses import Addresses
from solrace_server.net.caller import Caller
from solrace_server.net.limits import AddressBook, AddressLimits
from solrace_server.services import Services


class OpenConnection(Protocol):
    transport: asyncio.Transport
    silence: int  # how many of the gateway's checks have passed with nothing received

    @property
    def is_held(self) -> bool:
        """It waits for the server, so its silence is not its own."""

    def ping(self) -> None: ...

    def abort(self) -> None: ...

    def shut_down(self) -> None: ...


class Arrival(NamedTuple):
    address: str
    limits: AddressLimits
    invite_url: str | None  # the server's address for friends, if not the one that was used
    is_forwarded: bool  # by another node, so it goes no further
    is_guessing: bool  # as that node has found


class Admission:
    def __init__(
        self, config: Config, addresses: Addresses, services: Services, forwarding: Forwarding
    ) -> None:
        self.connections: dict[OpenConnection, AddressLimits | None] = {}  # and whose each is
        self.address_book = AddressBook(config.limits, config.proxies)
        self._most = config.limits.connections
        self._addresses = addresses
        self._services = services
        self._forwarding = forwarding

    def arrived(self, connection: OpenConnection) -> None:
        """Whom a proxy or a node brings is known only from a request, so there is some leeway."""
        self.connections[connection] = None
        if not self.address_book.is_proxy(peer := _peer(connection)):
            self._count(connection, limits := self.address_book.at(peer))
            if limits.connections > 2 * self._most + 1024:
                connection.abort()

    def left(self, connection: OpenConnection) -> None:
        self._count(connection, None)
        self.connections.pop(connection, None)

    async def admit(self, connection: OpenConnection, path: str, headers: Headers) -> Arrival:
        sender = await self._forwarding.sender_of(path, headers)
        forwarded_for = ",".join(headers("X-Forwarded-For"))
        book = self.address_book
        address = sender.address if sender else book.behind(_peer(connection), forwarded_for)
        self._count(connection, limits := book.at(address))
        if limits.connections > self._most:
            raise Refusal(Code.RATE_LIMITED, "too_many_connections", most=self._most)
        invite_url = self._addresses.for_friends_of(address, ",".join(headers("Host")))
        return Arrival(
            address, limits, invite_url, bool(sender), bool(sender and sender.is_guessing)
        )

    def check_origin(self, headers: Headers) -> None:
        """Browsers say which page is asking. Other clients send no Origin."""
        host, public = ",".join(headers("Host")), self._addresses.public
        if not all(_is_ours(origin, host, public) for origin in headers("Origin")):
            raise Refusal(Code.FORBIDDEN, "other_site")

    def caller(self, arrival: Arrival, headers: Headers) -> Caller:
        """A new socket and a request to the API count alike."""
        caller = Caller(
            arrival.limits,
            self.address_book.players,
            self._services,
            is_guessing=arrival.is_guessing,
            origin=next(iter(headers("Origin")), None),
            device=device_label(" ".join(headers("User-Agent"))),
        )
        caller.spend(arrival.limits.arrivals, "too_many_arrivals")
        return caller

    def _count(self, connection: OpenConnection, limits: AddressLimits | None) -> None:
        if connection in self.connections:
            if before := self.connections[connection]:
                before.connections -= 1
            self.connections[connection] = limits
            if limits:
                limits.connections += 1


def _is_ours(origin: str, host: str, public_url: str | None) -> bool:
    """A proxy may end TLS and add its own port to `Host`, so either default port counts as none."""
    scheme, _, place = origin.lower().partition("://")
    if scheme in DEFAULT_PORTS:
        place = place.removesuffix(f":{DEFAULT_PORTS[scheme]}")
    ours = {host.lower().removesuffix(f":{port}") for port in DEFAULT_PORTS.values()}
    return bool(place) and place in {*ours, urlsplit(public_url or "").netloc}


def _peer(connection: OpenConnection) -> str:
    return str((connection.transport.get_extra_info("peername") or ("",))[0])
