"""Breaks a node's challenges in the ways that the drill looks for, to show that it finds them."""

from copy import copy
from typing import Any

from msgspec.structs import replace

from solrace_server.challenges.attempts import Attempts
from solrace_server.challenges.book import Opened, new_id
from solrace_server.challenges.closing import Closing
from solrace_server.challenges.pages import Pages
from solrace_server.room.race import Racer


def break_challenges() -> None:
    hand_in, page, file = Attempts.hand_in, Pages.page, Closing._file

    async def without_the_last_move(self: Attempts, id_: str, racer: Racer) -> Any:
        shortened = copy(racer)
        shortened.moves = moves = copy(racer.moves)
        moves.texts, moves.times = moves.texts[:-1], moves.times[:-1]
        return await hand_in(self, id_, shortened)

    async def with_the_seed(self: Pages, id_: str, *arguments: Any) -> Any:
        deal = (await self._book.open(id_)).deal
        return replace(await page(self, id_, *arguments), seed=deal.seed if deal else None)

    async def twice(self: Closing, opened: Opened) -> None:
        await file(self, opened)
        await file(self, opened._replace(challenge=replace(opened.challenge, replay=new_id())))

    setattr(Attempts, "hand_in", without_the_last_move)  # noqa: B010
    setattr(Pages, "page", with_the_seed)  # noqa: B010
    setattr(Closing, "_file", twice)  # noqa: B010
