"""What a challenge's screen says: its terms, the viewer's part in it, and the table."""

from urllib.parse import urlsplit

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from solrace_cli.tui.challenge.histogram import histogram
from solrace_cli.tui.entry.session import ServerSession
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.layout import grid, spread
from solrace_cli.tui.widgets.shortening import ShortNames
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.challenges import own_place, own_score, own_streak, title_of
from solrace_cli.wording.language import capital
from solrace_cli.wording.names import in_brackets, plain_name
from solrace_cli.wording.rules import sealed_rules
from solrace_cli.wording.times import duration, reached_at, zoned_time
from solrace_protocol.links import ChallengeLink, is_loopback
from solrace_protocol.messages.challenges import ChallengePage, Kind, OwnStage
from solrace_protocol.rules.deals import commitment
from solrace_protocol.text import printable

_BESIDE_A_NAME = 36  # the width that the place, the cards and the time take together
_HISTOGRAM_ROWS = 3


def takes_attempts(page: ChallengePage, session: ServerSession) -> bool:
    return not page.closed and (page.opens_at or 0) <= session.now() < page.closes_at


def _is_yet_to_open(page: ChallengePage, session: ServerSession) -> bool:
    is_early = page.own and page.own.refusal == "challenge_not_open"
    return not page.closed and bool(is_early or session.now() < (page.opens_at or 0))


def _is_stranger(page: ChallengePage) -> bool:
    """Someone with no player yet cannot be a member of its club."""
    return page.club is not None and (page.own is None or page.own.refusal == "members_only")


def may_play(page: ChallengePage, session: ServerSession) -> bool:
    if page.own and page.own.stage is not OwnStage.UNPLAYED:
        return page.own.stage is OwnStage.PLAYING
    is_refused = page.kind is Kind.QUICK or _is_stranger(page) or (page.own and page.own.refusal)
    return takes_attempts(page, session) and not is_refused


def headline(ui: UiStyle, page: ChallengePage, session: ServerSession, width: int) -> Text:
    left = Text(title_of(ui.words, page, session.player), "bold")
    if page.closed:
        state = ui.say("term.closed")
    elif _is_yet_to_open(page, session):
        state = ui.say("term.opens_at", at=zoned_time(page.opens_at or 0))
    elif takes_attempts(page, session):
        state = ui.say("term.open_until", at=zoned_time(page.closes_at))
    else:
        state = ui.say("term.closing")
    return spread(left, Text(state, colours.ACCENT), width)


def overview(
    ui: UiStyle, page: ChallengePage, session: ServerSession, width: int
) -> RenderableType:
    paragraphs: list[RenderableType] = [
        _own_part(ui, page, session),
        Text("\n").join(filter(None, _terms(ui, page, session))),
    ]
    if page.kind is Kind.DAILY and page.finished and page.histogram:
        own = page.own.best if page.own else None
        paragraphs.append(
            histogram(page.histogram, own, width, _HISTOGRAM_ROWS, unicode=ui.unicode)
        )
    table = [_standings(ui, page, session.player, width)] if page.standings else []
    paragraphs.append(Group(_turnout(ui, page), *table))
    return Group(*(part for paragraph in paragraphs if paragraph for part in ("", paragraph)))


def _own_part(ui: UiStyle, page: ChallengePage, session: ServerSession) -> Text:
    own, say, strong = page.own, ui.say, f"bold {colours.ACCENT}"
    if own and own.stage is OwnStage.FINISHED:
        return _own_result(ui, page)
    if own and own.stage is OwnStage.PLAYING:
        return Text(say("term.attempt_under_way"), strong)
    if may_play(page, session):
        limit = duration(ui.words, page.settings.time_limit)
        invitation = Text(
            f"{say('term.one_attempt', time=limit)} {say('term.enter_plays')}", strong
        )
        streak = own_streak(ui.words, page)
        return invitation.append(f"\n{capital(streak)}." if streak else "", "not bold")
    if page.closed:
        return Text(say("term.open_for_practice"))
    if page.kind is Kind.QUICK:
        return Text()
    if _is_stranger(page):
        return Text(say("refusal.members_only"), strong)
    if _is_yet_to_open(page, session):
        span = {"first": zoned_time(page.opens_at or 0), "last": zoned_time(page.closes_at)}
        return Text(say("term.open_between", **span), strong)
    is_outsider = own and own.refusal == "not_invited"
    return Text(say("refusal.not_invited" if is_outsider else "refusal.challenge_closed"), strong)


def _own_result(ui: UiStyle, page: ChallengePage) -> Text:
    own, say = page.own, ui.say
    assert own is not None
    figures = {"score": own_score(ui.words, page), "place": own_place(ui.words, page)}
    result = say("term.final_result" if page.closed else "term.result_so_far", **figures)
    notes = []
    if own.percentile is not None and page.kind is Kind.DAILY:
        notes.append(say("term.percentile", percent=own.percentile))
    if streak := own_streak(ui.words, page):
        notes.append(f"{capital(streak)}.")
    if change := own.rating:
        notes.append(
            say("term.my_rating", rating=f"{change.after} {change.after - change.before:+}")
        )
    if page.kind is Kind.QUICK and not page.closed:
        notes.append(say("term.pace_is_set"))
    lines = [Text(result, f"bold {colours.ACCENT}"), Text(" ".join(notes))]
    return Text("\n").join(filter(None, lines))


def _terms(ui: UiStyle, page: ChallengePage, session: ServerSession) -> list[Text]:
    say, lines = ui.say, [Text(sealed_rules(ui.words, page.settings))]
    if page.unproven:
        lines.append(Text(say("term.sealed_unproven"), colours.ACCENT))
    if page.invited and page.kind is Kind.CHALLENGE:
        names = ", ".join(plain_name(person.name) for person in page.invited)
        lines.append(Text(say("term.invited", names=names)))
    if page.kind is Kind.CHALLENGE:
        link = printable(str(ChallengeLink(session.public_server, page.challenge)))
        is_maker = page.maker is not None and page.maker.player == session.player
        is_to_send = is_maker and takes_attempts(page, session) and not page.club
        key = "term.send_link" if is_to_send else "term.its_link"
        lines.append(Text(say(key, link=link), colours.RIVAL))
        if is_to_send and is_loopback(urlsplit(session.public_server).hostname):
            lines.append(Text(say("term.link_is_local"), colours.QUIET))
    return [*lines, _proof(ui, page)]


def _proof(ui: UiStyle, page: ChallengePage) -> Text:
    if page.seed is None or page.commitment is None:
        return Text("" if page.closed else ui.say("term.stays_sealed"), colours.QUIET)
    if page.commitment == commitment(page.settings.game, page.seed):
        return Text(ui.say("term.deal_checked"), colours.QUIET)
    return Text(ui.say("results.seed_differs", seed=printable(page.seed)), f"bold {colours.BAD}")


def _turnout(ui: UiStyle, page: ChallengePage) -> Text:
    if page.finished:
        said = ui.say("term.final_table" if page.closed else "term.table_so_far")
        said += f" · {ui.say('term.have_played', count=page.finished)}"
    else:
        said = capital(ui.say("term.nobody_played" if page.closed else "term.nobody_yet"))
    if page.playing:
        said += f" · {ui.say('term.playing_now', count=page.playing)}"
    return Text(said, "bold")


def _standings(ui: UiStyle, page: ChallengePage, viewer: str | None, width: int) -> Table:
    table = grid(ui, "column.rank", "column.player", "column.cards", "column.time", gap=2)
    names, cards = ShortNames(row.name for row in page.standings), page.settings.variant.cards
    for row in page.standings:
        label = in_brackets(ui.say("bot.label") * row.declared_bot)
        name = names.fit(row.name, max(1, width - _BESIDE_A_NAME - cell_len(label)))
        has_won = page.closed and row.rank == 1 and row.best > 0 and page.finished > 1
        table.add_row(
            f"{row.rank}" + " ★" * has_won,
            Text.assemble(name, (label, colours.QUIET)),
            f"{row.best}/{cards}",
            reached_at(row.best, row.best_ms),
            style=f"bold {colours.ACCENT}" * (row.player == viewer),
        )
    return table
