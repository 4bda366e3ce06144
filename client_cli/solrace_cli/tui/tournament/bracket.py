"""A knockout's bracket, a line to a player. A winner goes on along the upper line of the pair."""

from rich.text import Text

from solrace_cli.tui.tournament.sheets import (
    Lines,
    cell,
    labelled_name,
    name_cell,
    name_width,
    state_in_round,
)
from solrace_cli.tui.tournament.view import TournamentView
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.style import UiStyle
from solrace_protocol.messages.tables import Verdict
from solrace_protocol.ranking import ResultState

_BESIDE_A_NAME = 7  # the width of a score and of the line to the next round


def bracket(ui: UiStyle, view: TournamentView, width: int, shift: int) -> Lines:
    """A bracket too wide for the window starts at the current round, and ← shows earlier ones."""
    matches = view.bracket or ()
    rounds = [[player for match in row for player in match.players] for row in matches]
    if not rounds:
        return Lines(Text(), 0, lambda _: Text())
    is_played_out = len(view.played) == len(rounds)
    rounds.append([view.winners[0] if is_played_out and view.winners else None])
    names = name_width(ui, view, max(10, (width + _BESIDE_A_NAME) // len(rounds) - _BESIDE_A_NAME))
    room_for = max(2, (width + _BESIDE_A_NAME) // (names + _BESIDE_A_NAME))
    shifts = max(0, min(len(view.played), len(rounds) - room_for))
    first = shifts - min(shift, shifts)
    shown = range(first, min(len(rounds), first + room_for))

    def entry(number: int, place: int) -> Text:
        match, player = matches[number][place // 2], rounds[number][place]
        if player is None:
            stays_empty = number == 0 or match.verdict is not None
            return cell(ui.say("tournament.bye") if stays_empty else "…", names + 4, colours.QUIET)
        sheet = view.played[number] if number < len(view.played) else None
        score = sheet.scores.get(player) if sheet and player not in sheet.byes else None
        live = view.live.get(player) if number == len(view.played) else None
        result = score or live
        if match.verdict is Verdict.WALKOVER and player == match.winner:
            figure = ui.say("term.mark_walkover")
        elif (state := state_in_round(result)) is ResultState.DISQUALIFIED:
            figure = ui.say("term.mark_disqualified")
        else:
            figure = ui.say("term.mark_absent") if state else str(result.best) if result else ""
        text = name_cell(ui, view, player, names) + cell(figure, 3, "bold" * bool(live), right=True)
        if score and not score.points:
            text.stylize(colours.QUIET)
        return text

    def part(number: int, y: int) -> Text:
        place, below = divmod(y, 2 ** (number - first))
        players = rounds[number]
        if number == len(rounds) - 1:
            champion = players[0] if y == 0 else None
            room = width - (number - first) * (names + _BESIDE_A_NAME) - 2
            starred = f"{labelled_name(ui, view, champion, room)} ★" if champion else ""
            return Text(starred, f"bold {colours.ACCENT}")
        if below or place >= len(players):
            return Text(" " * (names + 5) + ("  " if place % 2 else "│ "), colours.FELT_INK)
        return entry(number, place) + Text("╯ " if place % 2 else "┬ ", colours.FELT_INK)

    heading = Text().join(
        cell(ui.say("csv.round", number=number + 1), names + _BESIDE_A_NAME - 1)
        for number in shown
        if number < len(rounds) - 1
    )
    mine = rounds[first].index(view.me) if view.me and view.me in rounds[first] else None
    length, foot = len(rounds[first]), ui.say("term.bracket_key")

    def line(y: int) -> Text:
        return Text().join(part(number, y) for number in shown)

    return Lines(heading, length, line, mine, shifts, foot, rounds=[n + 1 for n in shown])
