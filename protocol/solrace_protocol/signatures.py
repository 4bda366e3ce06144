"""A server's Ed25519 signature on a race's file or a final table.

It covers the file's JSON as data, so the file may be saved again with other spacing or key order,
and fields that later releases add are covered too. It leaves out names and what people typed, so
that renaming and erasing keep it valid. `cryptography` is slow to load, and is imported late.
"""

import base64
import hashlib
from typing import Any

import msgspec

from solrace_protocol.errors import Code, Refusal

# The fields that are left out of each row of these lists.
_UNSIGNED = {"players": ("name",), "rows": ("name",), "log": ("by", "whom", "text")}


class Signature(msgspec.Struct):
    server: str  # what the signer called itself. Only the key proves anything
    key: str  # these two are in base64url
    value: str

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.key)


def fingerprint(key: str) -> str:
    digits = hashlib.sha256(key.encode()).hexdigest()[:32]
    return " ".join(digits[start : start + 4] for start in range(0, len(digits), 4))


def public_key(private_key: bytes) -> str:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return _text(Ed25519PrivateKey.from_private_bytes(private_key).public_key().public_bytes_raw())


def signed(document: bytes, private_key: bytes, server: str) -> bytes:
    """The document with its `signature` filled in."""
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    value = Ed25519PrivateKey.from_private_bytes(private_key).sign(digest(document, server))
    fields: dict[str, object] = {**msgspec.json.decode(document, type=dict[str, msgspec.Raw])}
    fields["signature"] = Signature(server, public_key(private_key), _text(value))
    return msgspec.json.encode(fields)


def check(document: bytes, signature: Signature) -> None:
    """Raises `Refusal` unless the key in the signature has signed this document, in UTF-8."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        key = Ed25519PublicKey.from_public_bytes(base64.urlsafe_b64decode(signature.key))
        key.verify(base64.urlsafe_b64decode(signature.value), digest(document, signature.server))
    except (InvalidSignature, ValueError, TypeError, AttributeError, RecursionError):
        # A document too misshapen to digest was never signed either.
        raise Refusal(Code.BAD_MESSAGE, "flaw_signature") from None


def digest(document: bytes, server: str = "") -> bytes:
    """A hash of all that is signed. Two documents with one digest differ in their names at most."""
    fields = msgspec.json.Decoder(dict[str, Any], float_hook=_number).decode(document)
    fields["signature"] = server
    for part, unsigned in _UNSIGNED.items():
        if part in fields:
            fields[part] = [
                {name: value for name, value in row.items() if name not in unsigned}
                for row in fields[part]
            ]
    return hashlib.sha512(msgspec.json.encode(fields, order="sorted")).digest()


def _number(text: str) -> float:
    """JavaScript and jq write 2.0 as 2, so both count as the same."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode()
