"""Where a club's news goes: its webhooks and chats."""

from solrace_protocol.messages import hooks as api
from solrace_protocol.messages.accounts import Empty
from solrace_server.net.http.routes.route import Call, Routes

HOOKS = "/api/clubs/{club}/webhooks"

route = Routes()


@route("POST", HOOKS)
async def add(call: Call, club: str, request: api.NewHook) -> api.AddedHook:
    """Organiser: send the club's news to Discord, Slack, Telegram or a signed webhook."""
    return await call.use_cases.hooks.add(call.caller, club, request.url)


@route("GET", HOOKS)
async def hooks(call: Call, club: str) -> api.Hooks:
    """Organiser: the club's hooks, each with its recent deliveries."""
    return await call.use_cases.hooks.all(call.caller, club)


@route("POST", f"{HOOKS}/{{hook}}/test")
async def test(call: Call, club: str, hook: str) -> api.Hook:
    """Organiser: send a test, once, and wait up to 15 seconds for it. It is the first of the
    answer's `deliveries`. A hook that is off can be tested too, and stays off."""
    return await call.use_cases.hooks.test(call.caller, club, hook)


@route("POST", f"{HOOKS}/{{hook}}/on")
async def switch_on(call: Call, club: str, hook: str) -> api.Hook:
    """Organiser: switch a hook back on. The news that it has missed is not sent."""
    return await call.use_cases.hooks.switch_on(call.caller, club, hook)


@route("DELETE", f"{HOOKS}/{{hook}}")
async def remove(call: Call, club: str, hook: str) -> Empty:
    """Organiser: delete a hook, with the news that waits for it."""
    await call.use_cases.hooks.remove(call.caller, club, hook)
    return Empty()
