"""Where people can reach this server."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from typing import Self

import ifaddr

from solrace_protocol.links import is_loopback

# Adapters of containers, virtual machines and tunnels, which a friend on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "tailscale")


@dataclass(frozen=True)
class Addresses:
    local: str  # from this machine
    network: str | None  # from the local network, if the server listens there
    public: str | None  # as its operator gave it

    @classmethod
    def of(cls, listener: socket.socket, public: str | None) -> Self:
        host, port = listener.getsockname()[:2]
        if ip_address(host).is_unspecified:
            ours = network_address()
            return cls(_url("127.0.0.1", port), ours and _url(ours, port), public)
        return cls(_url(host, port), None if is_loopback(host) else _url(host, port), public)

    def for_friends_of(self, client: str, host: str) -> str | None:
        """None means that the `host` which this client asked for is as good as any."""
        if self.public:
            return self.public
        name = host.rpartition(":")[0].strip("[]") or host
        return self.network if is_loopback(client) and is_loopback(name) else None

    @property
    def for_nodes(self) -> str:
        return "ws" + (self.network or self.local).removeprefix("http")


def network_address() -> str | None:
    """This machine's likeliest address on a home or office network."""
    candidates = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    return min(candidates)[-1] if candidates else None


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
