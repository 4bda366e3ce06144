"""From a URL to a client of one Redis, of the master that Sentinels name, or of a Cluster."""

from typing import Any
from urllib.parse import SplitResult, urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import ConstantBackoff
from redis.exceptions import ClusterCrossSlotError, MovedError, NoPermissionError, ResponseError

from solrace_server.store.contract import StoreError

_TIMEOUT_SECONDS = 3
_SENTINEL_PORT = 26379
# A parser's error might quote the password, so this is said in its place.
_BAD_URL = (
    "--redis needs a URL such as redis://localhost:6379/0 or redis+sentinel://one,two/mymaster, "
    "with any of / ? # @ in its password percent-encoded."
)


class Client:
    redis: Any

    def __init__(self, url: str) -> None:
        self.is_cluster = False
        self._url = url
        self._sentinels: list[Any] = []
        try:
            parts = urlsplit(url)
            if "@" in parts.path + parts.query + parts.fragment:
                raise ValueError
            self.place = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
            if parts.scheme.endswith("+sentinel"):
                self.redis = self._through_sentinels(parts)
            else:
                pool = BlockingConnectionPool.from_url(
                    url, max_connections=32, timeout=_TIMEOUT_SECONDS, **_timeouts()
                )
                self.redis = Redis.from_pool(pool)
            pool = self.redis.connection_pool
            pool.connection_class(**pool.connection_kwargs)  # which refuses unknown options
        except (ValueError, TypeError):
            raise StoreError(_BAD_URL) from None

    async def discover(self) -> None:
        """The URL of any one node of a Cluster serves for all of it."""
        try:
            # Only a Cluster refuses keys of two slots. Hosted services forbid plainer ways to ask.
            await self.redis.exists("solrace:{0}:live", "solrace:{1}:live")
        except (ClusterCrossSlotError, MovedError):
            await self.redis.aclose()
            self.redis = RedisCluster.from_url(self._url, max_connections=2**16, **_timeouts())
            self.is_cluster = True
            await self.redis.initialize()

    def master_of(self, key: str) -> dict[str, Any]:
        """The options that send a command with no key of its own to the master that has `key`."""
        return {"target_nodes": self.redis.get_node_from_key(key)} if self.is_cluster else {}

    def pipeline(self) -> Any:
        return self.redis.pipeline(transaction=False)

    async def close(self) -> None:
        for client in (self.redis, *self._sentinels):
            await client.aclose()

    def _through_sentinels(self, parts: SplitResult) -> Any:
        credentials, at, hosts = parts.netloc.rpartition("@")
        master, _, database = parts.path.strip("/").partition("/")
        places = [urlsplit(f"//{host}") for host in hosts.split(",")]
        if not master or not all(place.hostname for place in places):
            raise ValueError
        scheme = parts.scheme.removesuffix("+sentinel")
        options: dict[str, Any] = {
            **parse_url(f"{scheme}://{credentials}{at}master/{database}?{parts.query}")
        }
        del options["host"]
        options["ssl"] = options.pop("connection_class", None) is not None
        tls = {name: value for name, value in options.items() if name.startswith("ssl")}
        sentinel: Any = Sentinel(
            [(str(place.hostname), place.port or _SENTINEL_PORT) for place in places],
            sentinel_kwargs={
                "password": options.pop("sentinel_password", None),
                **tls,
                **_timeouts(seconds=0.5, retries=0),
            },
        )
        self._sentinels = sentinel.sentinels
        return sentinel.master_for(master, max_connections=2**16, **options, **_timeouts())


def is_forbidden(answer: object) -> bool:
    """Whether a command was refused by an ACL, or has been taken out of the server."""
    is_unknown = isinstance(answer, ResponseError) and "unknown command" in str(answer)
    return is_unknown or isinstance(answer, NoPermissionError)


def _timeouts(seconds: float = _TIMEOUT_SECONDS, retries: int = 1) -> dict[str, Any]:
    """One more try mends a connection that a restart broke. More would hide an outage."""
    retry = Retry(ConstantBackoff(0.1), retries)
    return {"socket_timeout": seconds, "socket_connect_timeout": seconds, "retry": retry}
