"""What a server is started with."""

from dataclasses import dataclass, field
from pathlib import Path

from solrace_server.limits import Limits
from solrace_server.net.guests import Network


@dataclass(frozen=True, kw_only=True)
class Config:
    host: str = "127.0.0.1"
    port: int  # 0 takes any free one
    data: Path
    redis: str | None = field(default=None, repr=False)  # may hold a password
    advertise: str | None = None
    public_url: str | None = None
    proxies: tuple[Network, ...] = ()
    pool: int = 0  # winnable deals of each kind to keep in stock
    keep_days: float | None = None
    limits: Limits = field(default_factory=Limits)
    room_password: str | None = field(default=None, repr=False)
    metrics_token: str | None = field(default=None, repr=False)
