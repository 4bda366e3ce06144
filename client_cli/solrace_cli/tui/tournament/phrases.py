"""A tournament's sentences."""

from solrace_cli.tui.tournament.view import TournamentView, matches_of
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording import numbers
from solrace_cli.wording.names import plain_name
from solrace_cli.wording.times import chat_pace, duration, exact_time, local_time, zoned_time
from solrace_protocol.messages.tables import LogEntry, TableRow, TournamentState, Verdict
from solrace_protocol.plan import Format
from solrace_protocol.ranking import ResultState
from solrace_protocol.settings import Plan
from solrace_protocol.text import printable

NAME_WIDTH = 32  # a longer name is cut where it stands in a sentence
_DECIDERS = {Verdict.TIME: "term.on_time", Verdict.SEED: "web.decided_by_seed"}


def title_of(ui: UiStyle, plan: Plan) -> str:
    return printable(plan.title) or ui.say(f"format.{plan.format}")


def round_of(ui: UiStyle, state: TournamentState) -> str:
    return ui.say("tournament.round_of", round=state.round, rounds=state.rounds or "?")


def moment(at: int, now: int) -> str:
    """A time of day, with the date and the zone only if it is not today."""
    same_day = local_time(at, "%x") == local_time(now, "%x")
    return local_time(at, "%H:%M") if same_day else zoned_time(at)


def hours(ui: UiStyle, milliseconds: int) -> str:
    whole, minutes = divmod(-(-milliseconds // 60_000), 60)
    if not whole:
        return duration(ui.words, minutes * 60)
    return ui.say("term.hours", hours=whole, minutes=minutes)


def points(ui: UiStyle, value: float) -> str:
    return numbers.points(ui.words, value)


def named(ui: UiStyle, section: str, name: str) -> str:
    """A newer server may have a name that our catalogues lack."""
    return ui.say(f"{section}.{name}") if f"{section}.{name}" in ui.words else plain_name(name)


def for_format(ui: UiStyle, key: str, plan: Plan) -> str:
    """Missing a round costs more in some formats, which then have a sentence of their own."""
    return ui.say(f"{key}_{plan.format}" if f"{key}_{plan.format}" in ui.words else key)


def tiebreak(ui: UiStyle, name: str, row: TableRow) -> str:
    if name not in row.tiebreaks:
        return ""
    if name == "time":
        return exact_time(round(row.tiebreaks[name]))
    return points(ui, row.tiebreaks[name])


def log_line(ui: UiStyle, entry: LogEntry) -> str:
    if f"log.{entry.action}" not in ui.words:
        return plain_name(entry.action)
    said = ui.say(
        f"log.{entry.action}",
        whom=plain_name(entry.whom or ""),
        text=printable(entry.text or ""),
        time=duration(ui.words, entry.seconds or 0),
        round=entry.round,
    )
    if entry.action == "slow_chat":
        said = chat_pace(ui.words, entry.seconds or 0)
    return f"{said} ({plain_name(entry.by)})" if entry.by else said


def last_round_line(ui: UiStyle, view: TournamentView) -> str:
    sheet = view.played[-1] if view.played else None
    if sheet is None or (mine := sheet.scores.get(view.me or "")) is None:
        return ""
    say, number = ui.say, sheet.round
    match = next((match for match in matches_of(sheet) if view.me in match.players), None)
    if mine.state is ResultState.DISQUALIFIED:
        return say("term.last_disqualified", round=number)
    if mine.forfeit:
        return say("term.last_forfeit", round=number)
    if match is None:
        return say("term.last_series", round=number, best=mine.best)
    if (rival := match.players[match.players[0] == view.me]) is None:
        return say("term.last_bye", round=number)
    name = view.name(rival, NAME_WIDTH)
    if match.verdict in (Verdict.FORFEIT, Verdict.WALKOVER):
        return say("term.last_unopposed", round=number, name=name)
    outcome = "drawn" if match.winner is None else "won" if match.winner == view.me else "lost"
    theirs = sheet.scores[rival].best if rival in sheet.scores else 0
    said = say(f"tournament.last_{outcome}", round=number, name=name, mine=mine.best, theirs=theirs)
    return f"{said} {ui.say(_DECIDERS[match.verdict])}" if match.verdict in _DECIDERS else said


def standing_lines(ui: UiStyle, view: TournamentView) -> list[str]:
    """This player's place, and what parts them from those who are level on points."""
    if (mine := view.mine) is None or not view.played:
        return []
    place = view.rows.index(mine)
    key = "term.your_place" if view.plan.format is Format.KNOCKOUT else "tournament.standing"
    lines = [ui.say(key, place=mine.rank, of=len(view.rows), points=points(ui, mine.points))]
    for other in (*view.rows[max(0, place - 1) : place], *view.rows[place + 1 : place + 2]):
        above = min(mine, other, key=lambda row: row.rank)
        is_level = other.points == mine.points and other.rank != mine.rank
        if is_level and (by := above.ahead_by) and by in mine.tiebreaks.keys() & other.tiebreaks:
            lines.append(
                ui.say(
                    "tiebreak.ahead" if above is mine else "tiebreak.behind",
                    name=view.name(other.player, NAME_WIDTH),
                    tiebreak=named(ui, "tiebreak", by),
                    mine=tiebreak(ui, by, mine),
                    theirs=tiebreak(ui, by, other),
                )
            )
    return lines
