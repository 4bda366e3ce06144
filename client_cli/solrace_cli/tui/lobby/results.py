"""A finished race: who won, the standings, the changes of rating, and the proof of its deal."""

from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from solrace_cli.client import Client
from solrace_cli.tui.widgets import colours
from solrace_cli.tui.widgets.dialogs import Page
from solrace_cli.tui.widgets.layout import grid
from solrace_cli.tui.widgets.shortening import ShortNames
from solrace_cli.tui.widgets.style import UiStyle
from solrace_cli.wording.challenges import practice_mark
from solrace_cli.wording.clubs import team_totals
from solrace_cli.wording.names import in_brackets, kind_of, plain_name, state_of
from solrace_cli.wording.times import reached_at
from solrace_protocol.links import RaceLink
from solrace_protocol.messages.to_client import RatingChange, Results, Seated, Standing, Unrated
from solrace_protocol.ranking import people_present, ranks_last
from solrace_protocol.rules.deals import commitment
from solrace_protocol.text import printable

_FEW = 10  # with more results than this, any text under them would scroll out of view
_GAP = 2
_NARROWEST_NAME = 10


def results_page(
    ui: UiStyle, client: Client, results: Results, width: int, *, embedded: bool
) -> list[RenderableType]:
    notes = [late_moves(ui, client), *(Text(why) for why in why_unrated(ui, results))]
    notes.append(Text(practice_mark(ui.words, results.practice), colours.RIVAL))
    notes.append(Text(team_totals(ui.words, client.teams.race), colours.RIVAL))
    above: list[RenderableType] = [_title(ui, client, results), *filter(None, notes)]
    ranking = _standings_grid(ui, client, results, width)
    proofs = [_proof(ui, client, results), _lasting_link(ui, client, lasts=not embedded)]
    return (
        [*above, ranking, *proofs] if len(results.standings) <= _FEW else [*above, *proofs, ranking]
    )


def own_result(ui: UiStyle, client: Client) -> Text:
    """The player's result in one line, if their row is too far down to be in view."""
    standings = client.results.standings if client.results else []
    if (
        mine := next((row for row in standings[_FEW:] if row.player == client.player), None)
    ) is None:
        return Text()
    score = {"best": mine.best, "total": client.game.cards}
    result = ui.say("term.my_result", place=mine.rank, of=len(standings), **score)
    return Text(f"{result} {own_rating(ui, client)}", f"bold {colours.ACCENT}")


def own_rating(ui: UiStyle, client: Client) -> str:
    change = _changes(client).get(client.player)
    return ui.say("term.my_rating", rating=_rating(change).plain) if change else ""


def late_moves(ui: UiStyle, client: Client) -> Text:
    if client.late_moves <= 0:
        return Text()
    return Text(ui.say("results.late_moves", count=client.late_moves), colours.BAD)


def why_unrated(ui: UiStyle, results: Results) -> list[str]:
    if results.unrated in (None, Unrated.CASUAL):
        return []
    conceders = (plain_name(row.name) for row in results.standings if row.conceded_to)
    return [
        ui.say(f"unrated.{results.unrated}"),
        *(ui.say("unrated.conceded", name=name) for name in conceders),
    ]


def seed_page(ui: UiStyle, seed: str, promised: str) -> Page:
    about = ui.say("term.seed_about", seed=printable(seed), commitment=printable(promised))
    return Page(ui.say("term.seed_title"), Text(about), ui.say("term.esc_closes"))


def _title(ui: UiStyle, client: Client, results: Results) -> Text:
    title = Text(_winner_line(ui, client, results), f"bold {colours.ACCENT}")
    title.append(" " * bool(title) + ui.say("results.title", race=results.race))
    why, has_company = f"ended.{results.ended}", len(people_present(results.standings)) > 1
    if why in ui.words and (has_company or results.ended != "all_done"):
        title.append(f" {ui.say(why)}", "not bold")
    return title


def _winner_line(ui: UiStyle, client: Client, results: Results) -> str:
    mine = next((row for row in results.standings if row.player == client.player), None)
    winners = [row for row in results.standings if row.player in results.winners]
    sentences = []
    if mine and mine.best == client.game.cards and not ranks_last(mine):
        sentences.append(ui.say("race.solved"))
    if len(winners) > 1:
        sentences.append(ui.say("web.dead_heat") + ".")
    elif winners and winners[0] is mine:
        sentences.append(ui.say("web.you_won"))
    elif winners:
        label = ui.say("bot.label") if winners[0].declared_bot else ""
        winner = plain_name(winners[0].name) + in_brackets(label)
        sentences.append(ui.say("web.winner", name=winner) + ".")
    return " ".join(["★", *sentences]) if sentences else ""


def _standings_grid(ui: UiStyle, client: Client, results: Results, width: int) -> Table:
    changes = _changes(client)
    headings = ["column.rank", "column.cards", "column.time", "column.moves"]
    headings += ["player.rating"] * bool(changes)

    def figures(row: Standing) -> list[Text]:
        place = f"{row.rank}" + " ★" * (row.player in results.winners)
        cells = (place, f"{row.best}/{client.game.cards}", reached_at(row.best, row.best_ms))
        rating = _rating(changes[row.player]) if row.player in changes else Text()
        return [*map(Text, cells), Text(str(row.moves)), rating][: len(headings)]

    rows = list(map(figures, results.standings))
    for column in zip((Text(ui.say(key)) for key in headings), *rows, strict=True):
        width -= max(cell.cell_len for cell in column) + _GAP
    ranking = grid(ui, headings[0], "column.player", *headings[1:], gap=_GAP)
    names = ShortNames(row.name for row in results.standings)
    for row, (place, *others) in zip(results.standings, rows, strict=True):
        hints = ui.say("results.hints", count=row.hints) if row.hints else ""
        notes = in_brackets(kind_of(ui.words, row), state_of(ui.words, row.state), hints)
        ranking.add_row(place, name_cell(client, names, row, notes, width - _GAP), *others)
    return ranking


def name_cell(
    client: Client, names: ShortNames, who: Seated | Standing, notes: str, width: int
) -> Text:
    name = names.fit(who.name, max(_NARROWEST_NAME, width - cell_len(notes)))
    style = f"bold {colours.ACCENT}" if who.player == client.player else ""
    return Text.assemble((name, style), (notes, colours.QUIET))


def _changes(client: Client) -> dict[str, RatingChange]:
    return {change.player: change for change in client.filed.ratings} if client.filed else {}


def _rating(change: RatingChange) -> Text:
    gain = change.after - change.before
    return Text.assemble(
        f"{change.after} ", (f"{gain:+}", colours.GOOD if gain >= 0 else colours.BAD)
    )


def _lasting_link(ui: UiStyle, client: Client, *, lasts: bool) -> Text:
    """A link to a server that ends with this window would not last."""
    if client.filed is None:
        return Text()
    if not lasts:
        return Text(ui.say("term.kept_here"), colours.QUIET)
    link = RaceLink(client.public_server, client.filed.replay)
    return Text(ui.say("term.replay_at", link=printable(str(link))))


def _proof(ui: UiStyle, client: Client, results: Results) -> Text:
    seed, promised = printable(results.seed), client.commitment or results.commitment
    if promised is None:
        return Text(ui.say("results.deal", seed=seed), colours.QUIET)
    if promised == commitment(results.game, results.seed):
        return Text(ui.say("term.deal_checked"), colours.QUIET)
    return Text(ui.say("results.seed_differs", seed=seed), f"bold {colours.BAD}")
