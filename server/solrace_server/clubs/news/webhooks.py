"""News as a signed webhook, as Standard Webhooks 1.0.0 describes one."""

import base64
import hmac
import secrets
from datetime import UTC, datetime

import msgspec

from solrace_protocol.messages import clubs as api
from solrace_server.clubs.news.client import Post
from solrace_server.store.stored_hooks import Destination, WaitingNews

_PREFIX = "whsec_"


def new_secret() -> str:
    return _PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()


def signature(secret: str, id_: str, timestamp: int, body: bytes) -> str:
    key = base64.b64decode(secret.removeprefix(_PREFIX))
    digest = hmac.digest(key, f"{id_}.{timestamp}.".encode() + body, "sha256")
    return f"v1,{base64.b64encode(digest).decode()}"


def signed_post(to: Destination, delivery: WaitingNews, news: api.News, now: int) -> Post:
    """The body has the time of the news, and the header has the time of this try."""
    assert to.secret is not None
    data = msgspec.to_builtins(news)
    happened_at = datetime.fromtimestamp(delivery.news.at / 1000, UTC)
    body = msgspec.json.encode({"type": data.pop("type"), "timestamp": happened_at, "data": data})
    headers = {
        "webhook-id": delivery.id,
        "webhook-timestamp": str(now // 1000),
        "webhook-signature": signature(to.secret, delivery.id, now // 1000, body),
    }
    return Post(to.url, body, headers)
