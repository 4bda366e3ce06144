"""The review's picture, and playing on from a review or a replay."""

import asyncio

from solrace_cli.files.fetching import download, in_thread
from solrace_cli.tui.coach.known_positions import KnownPositions
from solrace_cli.tui.coach.practice import Position, PracticeScreen
from solrace_cli.tui.coach.reasons import reason_for_hint
from solrace_cli.tui.destinations import Learn, Replay
from solrace_cli.tui.review.screen import ReviewScreen
from solrace_cli.tui.widgets.style import UiStyle
from solrace_protocol.errors import Code, Refusal
from solrace_protocol.locales import catalogue
from solrace_protocol.messages.coach import Outlook, Prospect
from solrace_protocol.messages.to_client import Reason, Review
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.games import GAMES
from solrace_protocol.rules.line import Line, UndoRule
from solrace_protocol.settings import Overrides
from tests.support.cards import FRAGILE, THROWN_AWAY, WIN, WINNABLE
from tests.support.terminal import entering, finished_race


def dealt(terms):
    game = GAMES[terms["game"]]
    return Line(game, UndoRule.UNLIMITED, deal(game, terms["deal"]))


async def test_from_a_review_the_coach_says_whether_another_way_can_be_won(terminal, site):
    code, bob = await site.room("Bob", **FRAGILE, countdown=0)
    async with terminal(entering(site, code)) as ann:
        await ann.shows("Bob (host)")
        await bob.send("start")
        await ann.shows("0/52")
        await bob.take_board()
        await bob.play("5-f")
        await bob.send("done")
        for move in THROWN_AWAY:
            await ann.room.client.play(move)
        await ann.press("o", "down", "enter")
        await ann.click("x where did I lose it?")
        await ann.shows("Your move 6 of 6", "━×", "→1")
        await ann.click("××")
        await ann.shows("This is where you stopped.")
        await ann.press("p")
        await ann.shows("Practice: it counts for nothing", "This can no longer be won.")
        await ann.press("u", "!")
        await ann.shows("This can still be won.", "A winning move: ")
        await ann.press("q", "home", "p", "h", "m")  # neither the player's line nor the solver's
        await ann.shows("This can still be won.")


async def test_a_replays_file_is_coached_without_a_server(terminal, site, tmp_path):
    link, _ = await finished_race(site, "Bob")
    (tmp_path / "race.json").write_bytes(await in_thread(download, link.file))
    async with terminal(Replay(tmp_path / "race.json")) as ann:
        await ann.shows("p play from here")
        await ann.press("end", "p", "!")
        await ann.shows("2/52", "This can still be won.", "A winning move: ")


async def test_the_coach_has_one_question_at_a_time_and_none_twice(terminal):
    questions, answers = asyncio.Queue(), asyncio.Queue()

    async def coach(question):
        questions.put_nowait(question.moves)
        if isinstance(answer := await answers.get(), Refusal):
            raise answer
        return answer

    start = Position(Overrides(), FRAGILE["deal"], dealt(FRAGILE))
    async with terminal(Learn("sixty-thieves")) as ann:
        await ann.shows("Step 1")
        await ann.app.push_screen(PracticeScreen(ann.app.screen.ui, coach, start, KnownPositions()))
        assert await questions.get() == []
        await ann.press("a", "g", "u", "y", "h", "m")
        answers.put_nowait(Outlook(Prospect.UNKNOWN, []))
        assert await questions.get() == THROWN_AWAY[:2]
        answers.put_nowait(Refusal(Code.RATE_LIMITED, "too_much_coaching"))
        await ann.shows("Give it a minute.")
        answers.put_nowait(Outlook(Prospect.LOST, []))
        await ann.press("!")
        await ann.shows("This can no longer be won.")
        await ann.press("a", "g", "n")
        await ann.shows("The coach can't tell")
        assert questions.qsize() == 1


async def test_a_long_games_few_unknown_positions_and_its_unseen_card_are_shown(terminal):
    board = dealt(WINNABLE).board
    review = Review(1, board.columns, board.face_down, (), WIN[:-1], 0, 2, [], unseen="TH")
    async with terminal(Learn("sixty-thieves")) as ann:
        await ann.shows("Step 1")
        ui = ann.app.screen.ui
        await ann.app.push_screen(ReviewScreen(ui, WINNABLE["game"], Overrides(), review, None))
        await ann.says("That turned on 10♥, which you could not have seen", "●?××")


def test_a_hints_reason_names_a_column_by_its_key_and_an_unknown_one_is_left_out():
    ui = UiStyle(catalogue("en"))
    said = reason_for_hint(ui, Reason("empties_for", card="TH", column=3))
    assert said == "That empties column c, to make room for 10♥."
    for odd in (Reason("of_a_newer_server"), Reason("empties", column=99), Reason("safe", "\x1b")):
        assert reason_for_hint(ui, odd) == ""
