"""Breaks a node's challenges in the ways that the drill looks for, to show that it finds them."""

from copy import copy
from typing import Any

from msgspec.structs import replace

from solrace_server.challenges.attempts import Attempts
from solrace_server.challenges.filing import Filing
from solrace_server.challenges.pages import ChallengePages
from solrace_server.challenges.repository import LoadedChallenge, new_id
from solrace_server.room.race import Racer


def break_challenges() -> None:
    hand_in, page, file = Attempts.hand_in, ChallengePages.page, Filing._file

    async def without_the_last_move(self: Attempts, id_: str, racer: Racer) -> Any:
        shortened = copy(racer)
        shortened.moves = moves = copy(racer.moves)
        moves.texts, moves.times = moves.texts[:-1], moves.times[:-1]
        return await hand_in(self, id_, shortened)

    async def with_the_seed(self: ChallengePages, id_: str, *arguments: Any) -> Any:
        deal = (await self._repo.load(id_)).deal
        return replace(await page(self, id_, *arguments), seed=deal.seed if deal else None)

    async def twice(self: Filing, loaded: LoadedChallenge) -> None:
        await file(self, loaded)
        await file(self, loaded._replace(challenge=replace(loaded.challenge, replay=new_id())))

    setattr(Attempts, "hand_in", without_the_last_move)  # noqa: B010
    setattr(ChallengePages, "page", with_the_seed)  # noqa: B010
    setattr(Filing, "_file", twice)  # noqa: B010
