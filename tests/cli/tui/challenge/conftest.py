import pytest

from solrace_protocol.links import ChallengeLink
from solrace_protocol.rules import deals
from solrace_protocol.settings import parse_settings
from solrace_server.solver.proofs import Proof
from solrace_server.workers.deal_pool import DealPool
from tests.support.cards import WIN, WINNABLE
from tests.support.terminal import finish
from tests.support.wire import api

SEED = "5eed" * 8
HOUR_MS = 3_600_000


class Sealed:
    """Makes challenges and plays them, as other people would."""

    def __init__(self, site):
        self._site = site

    async def call(self, who, method, path, body=b""):
        status, answer = await api(self._site.url, method, f"/api{path}", who.token, body)
        assert status < 300, answer
        return answer

    async def make(self, maker, invited=None, **settings):
        settings = {"game": WINNABLE["game"], "deal": "random", "countdown": 0, **settings}
        body = {"closes_at": maker.welcome["now"] + HOUR_MS, "settings": settings}
        body["invited"] = invited and [person.player for person in invited]
        made = await self.call(maker, "POST", "/challenges", body)
        return ChallengeLink(self._site.url, made["challenge"])

    async def play(self, challenge, who, score):
        attempt = await self.call(who, "POST", f"/challenges/{challenge}/attempt")
        peer = await self._site.enter(attempt["room"], token=who.token)
        await peer.send("start")
        await finish(peer, score)
        await peer.expect("room", lambda room: room["attempt"]["stage"] == "counted")


@pytest.fixture
def sealed(site, monkeypatch):
    """Every sealed deal of the winnable deal's game has that deal's cards, in this process."""
    take, shuffle = DealPool.take, deals._shuffled_pack

    def shuffle_known(decks, seed):
        return shuffle(decks, WINNABLE["deal"] if seed == SEED else seed)

    async def take_known(pool, kind):
        is_known = kind.game.id == WINNABLE["game"]
        return Proof(SEED, " ".join(WIN), 1) if is_known else await take(pool, kind)

    monkeypatch.setattr(DealPool, "take", take_known)
    monkeypatch.setattr("solrace_server.challenges.closing.fresh_seed", lambda: SEED)
    monkeypatch.setattr(
        "solrace_server.challenges.daily.parse_settings",
        lambda given: parse_settings(given | {"countdown": 0}),
    )
    monkeypatch.setattr(deals, "_shuffled_pack", shuffle_known)
    monkeypatch.setattr("solrace_cli.tui.challenge.screen._POLL_SECONDS", 0.2)
    return Sealed(site)
