"""A player is whoever holds their token. The store has only its hash."""

import hashlib
import secrets

from solrace_protocol.errors import Code, Refusal
from solrace_protocol.messages.to_server import Hello
from solrace_server.room.state import Person
from solrace_server.room.text import clean_name
from solrace_server.store.contract import Identity, Store


async def identify(store: Store, hello: Hello) -> tuple[Person, str]:
    """The person who says hello, and their token."""
    if hello.token is not None:
        identity = await store.find_identity(_hashed(hello.token))
        if identity is None:
            raise Refusal(Code.BAD_TOKEN, "bad_token")
        return Person(*identity), hello.token
    if hello.name is None:
        raise Refusal(Code.BAD_MESSAGE, "empty_hello")
    identity = Identity(secrets.token_urlsafe(9), clean_name(hello.name))
    token = secrets.token_urlsafe(24)
    await store.add_identity(_hashed(token), identity)
    return Person(*identity), token


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
