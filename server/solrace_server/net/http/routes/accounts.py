"""Signing in, and a player's own account."""

from typing import Any

from solrace_protocol.messages import accounts as api
from solrace_protocol.messages import to_server as ask
from solrace_protocol.messages.accounts import Empty, Me, SignedIn
from solrace_server.net.http.routes.route import Call, Routes, Who

route = Routes()


def _signed_in(call: Call) -> SignedIn:
    return SignedIn(*call.caller.person, call.caller.token)


@route("POST", "/api/players", Who.ANYONE)
async def new_player(call: Call, request: api.NewPlayer) -> SignedIn:
    """Become a new player. The token is good for the API and for the socket."""
    hello = ask.Hello(request.name, guest=True, language=request.language, bot=request.bot)
    await call.use_cases.signing_in.hello(call.caller, hello)
    return _signed_in(call)


@route("POST", "/api/recover", Who.ANYONE)
async def recover(call: Call, request: api.RecoveryKey) -> SignedIn:
    """Get a new token by a recovery key, which stays good. A wrong key counts as a guess."""
    await call.use_cases.signing_in.by_recovery_key(call.caller, request.key)
    return _signed_in(call)


@route("POST", "/api/passkey/options", Who.ANYONE)
async def passkey_challenge(call: Call) -> api.PasskeyOptions:
    """For a page: the options of `navigator.credentials.get`."""
    return api.PasskeyOptions(await call.use_cases.signing_in.passkey_options(call.caller))


@route("POST", "/api/passkey", Who.ANYONE)
async def by_passkey(call: Call, request: api.PasskeyProof) -> SignedIn:
    """For a page: get a new token by a passkey."""
    await call.use_cases.signing_in.by_passkey(call.caller, request.credential)
    return _signed_in(call)


@route("POST", "/api/browser", Who.ANYONE)
async def browser(call: Call, request: api.BrowserTokens) -> api.BrowserPlayers:
    """For a page: turn tokens into cookies, renew the cookies, and list their players."""
    signing_in, own = call.use_cases.signing_in, call.use_cases.own
    players, kept = await signing_in.keep_in_cookies(call.caller, call.cookies, request.tokens)
    return api.BrowserPlayers([await own.describe(identity) for identity in players], kept)


@route("GET", "/api/me", Who.EVEN_BANNED)
async def me(call: Call) -> Me:
    """The player whose token this is."""
    assert call.caller.identity is not None
    return await call.use_cases.own.describe(call.caller.identity)


@route("PATCH", "/api/me")
async def change_me(call: Call, request: api.ChangeMe) -> Me:
    """Change your name or your language."""
    if request.name is not None:
        await call.use_cases.own.rename(call.caller, request.name)
    if request.language is not None:
        await call.use_cases.own.set_language(call.caller, request.language)
    return await me(call)


@route("DELETE", "/api/me", Who.EVEN_BANNED)
async def erase(call: Call) -> Empty:
    """Erase yourself: your account, your chat, and your name wherever it stands.

    It answers when that is done, or after ten seconds while the work goes on.
    """
    await call.use_cases.own.erase(call.caller)
    call.cookies.drop(call.caller.person.player, call.caller.token)
    return Empty()


@route("GET", "/api/me/export", Who.EVEN_BANNED)
async def export(call: Call) -> dict[str, Any]:
    """All that is held about you. Your moves are in the files of the races that it lists."""
    return await call.use_cases.own.export(call.caller)


@route("GET", "/api/me/events")
async def events(call: Call) -> list[api.Event]:
    """The tournaments that you have made or been to, the latest first."""
    return call.use_cases.own.events(call.caller)


@route("POST", "/api/me/recovery-key")
async def new_recovery_key(call: Call) -> api.RecoveryKey:
    """A key to write down. It replaces the one before, and cannot be shown again."""
    return api.RecoveryKey(await call.use_cases.own.new_recovery_key(call.caller))


@route("GET", "/api/me/devices", Who.EVEN_BANNED)
async def devices(call: Call) -> list[api.Device]:
    """Your devices: one for each of your tokens."""
    return await call.use_cases.own.devices(call.caller)


@route("DELETE", "/api/me/devices/{device}", Who.EVEN_BANNED)
async def sign_out(call: Call, device: str) -> Empty:
    """End that device's token, and close its sockets."""
    if await call.use_cases.own.sign_out(call.caller, device):
        call.cookies.drop(call.caller.person.player, call.caller.token)
    return Empty()


@route("GET", "/api/me/passkeys", Who.EVEN_BANNED)
async def passkeys(call: Call) -> list[api.Passkey]:
    """Your passkeys."""
    return call.use_cases.own.passkeys(call.caller)


@route("POST", "/api/me/passkeys/options")
async def passkey_options(call: Call) -> api.PasskeyOptions:
    """For a page: the options of `navigator.credentials.create`."""
    return api.PasskeyOptions(await call.use_cases.own.passkey_options(call.caller))


@route("POST", "/api/me/passkeys")
async def add_passkey(call: Call, request: api.PasskeyProof) -> api.Passkey:
    """For a page: keep a new passkey."""
    return await call.use_cases.own.add_passkey(call.caller, request.credential)


@route("DELETE", "/api/me/passkeys/{passkey}")
async def remove_passkey(call: Call, passkey: str) -> Empty:
    """Delete a passkey. It signs nobody in from now on."""
    await call.use_cases.own.remove_passkey(call.caller, passkey)
    return Empty()


@route("PUT", "/api/me/hidden/{player}")
async def hide(call: Call, player: str) -> Empty:
    """Have your clients hide this player's chat."""
    await call.use_cases.own.hide(call.caller, player, hidden=True)
    return Empty()


@route("DELETE", "/api/me/hidden/{player}")
async def show(call: Call, player: str) -> Empty:
    """Have your clients show this player's chat again."""
    await call.use_cases.own.hide(call.caller, player, hidden=False)
    return Empty()
