"""Signing in with a passkey. It holds its player's id, so nobody types a name.

The relying party is the host of the page that asks. `webauthn` is slow to load and to parse what
a stranger sends, so it is used in a thread.
"""

import asyncio
import json
import secrets
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple
from urllib.parse import urlsplit

from solrace_protocol.errors import Code, Refusal
from solrace_server.accounts.accounts import Accounts
from solrace_server.accounts.codes import OneTimeSecrets, hashed
from solrace_server.clock import Clock
from solrace_server.room.roles import Person
from solrace_server.store.contract import Store
from solrace_server.store.shelves import PASSKEY_CHALLENGES
from solrace_server.store.stored import Account, Passkey

_MOST_PASSKEYS = 10
_CHALLENGE_MINUTES = 5
_LONGEST_KEY_BYTES = 2048  # with its id

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")
Json = dict[str, Any]


class Passkeys:
    def __init__(self, store: Store, clock: Clock, accounts: Accounts) -> None:
        self._clock, self._accounts = clock, accounts
        self.challenges = OneTimeSecrets(store, clock, PASSKEY_CHALLENGES, _CHALLENGE_MINUTES)

    async def options_for_adding(self, person: Person, account: Account, origin: str) -> Json:
        _check_space(account)
        challenge = await self._challenge(person.player)
        known = [passkey.credential for passkey in account.passkeys.values()]
        return await _in_thread(_adding_options, origin, person, challenge, known)

    async def add(self, player: str, proof: Json, origin: str, label: str) -> tuple[str, Passkey]:
        challenge, credential, public_key, count = await _in_thread(_check_new, proof, origin)
        await self._redeem(challenge, player)
        key = _id(credential)
        passkey = Passkey(credential, public_key, count, label, self._clock.now())

        def add(account: Account) -> None:
            account.passkeys.pop(key, None)
            _check_space(account)
            account.passkeys[key] = passkey

        await self._accounts.change(player, add)
        return key, passkey

    async def remove(self, player: str, key: str) -> None:
        if key not in (await self._accounts.of(player))[0].passkeys:
            raise Refusal(Code.NOT_FOUND, "no_such_device")
        await self._accounts.change(player, lambda account: account.passkeys.pop(key, None))

    async def options_for_signing_in(self, origin: str) -> Json:
        return await _in_thread(_signing_in_options, origin, await self._challenge(""))

    async def player_of(self, proof: Json, origin: str) -> str:
        challenge, player, key = await _in_thread(_claim, proof)
        await self._redeem(challenge, "")
        [account] = await self._accounts.of(player)
        if (passkey := account.passkeys.get(key)) is None:
            raise _refused()
        count = await _in_thread(_check_proof, proof, origin, challenge, passkey)

        def note_use(account: Account) -> None:
            if key not in account.passkeys:
                raise _refused()
            account.passkeys[key] = passkey._replace(sign_count=count)

        await self._accounts.change(player, note_use)
        return player

    async def _challenge(self, player: str) -> bytes:
        challenge = secrets.token_bytes(32)
        await self.challenges.issue(challenge.hex(), player)
        return challenge

    async def _redeem(self, challenge: bytes, player: str) -> None:
        issued = await self.challenges.redeem(challenge.hex())
        if issued is None or issued.player != player:
            raise _refused()


def _check_space(account: Account) -> None:
    if len(account.passkeys) >= _MOST_PASSKEYS:
        raise Refusal(Code.BAD_MESSAGE, "too_many_passkeys", most=_MOST_PASSKEYS)


def _refused() -> Refusal:
    return Refusal(Code.BAD_TOKEN, "bad_passkey")


def _id(credential: bytes) -> str:
    return hashed(credential.hex())[:16]


async def _in_thread(work: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
    """A malformed credential makes the library and its parsers raise errors of many kinds."""
    try:
        return await asyncio.to_thread(work, *arguments)
    except ImportError:
        raise
    except Exception:
        raise _refused() from None


def _host(origin: str) -> str:
    return urlsplit(origin).hostname or ""


def _adding_options(origin: str, person: Person, challenge: bytes, known: list[bytes]) -> Json:
    import webauthn
    from webauthn.helpers import structs

    options = webauthn.generate_registration_options(
        rp_id=_host(origin),
        rp_name="solrace",
        user_id=person.player.encode(),
        user_name=person.name,
        challenge=challenge,
        exclude_credentials=[structs.PublicKeyCredentialDescriptor(id=one) for one in known],
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED
        ),
    )
    return dict(json.loads(webauthn.options_to_json(options)))


def _signing_in_options(origin: str, challenge: bytes) -> Json:
    import webauthn

    options = webauthn.generate_authentication_options(rp_id=_host(origin), challenge=challenge)
    return dict(json.loads(webauthn.options_to_json(options)))


def _check_new(proof: Json, origin: str) -> tuple[bytes, bytes, bytes, int]:
    """The challenge that it answers, and the passkey's id, public key and count."""
    import webauthn
    from webauthn import helpers

    credential = helpers.parse_registration_credential_json(proof)
    challenge = helpers.parse_client_data_json(credential.response.client_data_json).challenge
    new = webauthn.verify_registration_response(
        credential=credential,
        expected_challenge=challenge,
        expected_rp_id=_host(origin),
        expected_origin=origin,
    )
    if len(new.credential_id + new.credential_public_key) > _LONGEST_KEY_BYTES:
        raise _refused()
    return challenge, new.credential_id, new.credential_public_key, new.sign_count


def _claim(proof: Json) -> tuple[bytes, str, str]:
    """The challenge, the player and the passkey that it names. Nothing is checked yet."""
    from webauthn import helpers

    credential = helpers.parse_authentication_credential_json(proof)
    challenge = helpers.parse_client_data_json(credential.response.client_data_json).challenge
    return challenge, (credential.response.user_handle or b"").decode(), _id(credential.raw_id)


def _check_proof(proof: Json, origin: str, challenge: bytes, passkey: Passkey) -> int:
    import webauthn

    return webauthn.verify_authentication_response(
        credential=proof,
        expected_challenge=challenge,
        expected_rp_id=_host(origin),
        expected_origin=origin,
        credential_public_key=passkey.public_key,
        credential_current_sign_count=passkey.sign_count,
    ).new_sign_count
