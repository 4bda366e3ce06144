"""The coach: practice and puzzles."""

from solrace_protocol.messages import coach as api
from solrace_server.net.http.routes.route import Call, Routes

route = Routes()


@route("POST", "/api/coach/outlook")
async def outlook(call: Call, request: api.AskOutlook) -> api.Outlook:
    """Whether a deal can still be won after these moves. It may take some seconds."""
    return await call.use_cases.coach.outlook(call.caller, request)


@route("POST", "/api/puzzles/next")
async def next_puzzle(call: Call, request: api.AskPuzzle) -> api.NextPuzzle:
    """Your puzzle, the same one until you have answered it."""
    return await call.use_cases.coach.next_puzzle(call.caller, request.game)


@route("POST", "/api/puzzles/{puzzle}/answer")
async def answer(call: Call, puzzle: str, request: api.Answer) -> api.Solution:
    """Mark one move. Until your next answer to another puzzle, you can try others, unrated."""
    return await call.use_cases.coach.answer(call.caller, puzzle, request.move)
