"""A racer in one line: place, name, score and a bar."""

from rich.cells import cell_len
from rich.text import Text

from solrace_cli.tui import look as colours
from solrace_cli.tui.look import Look
from solrace_cli.tui.watching.field import Field, Placed
from solrace_cli.words import plain_name
from solrace_protocol.messages.to_client import ProgressRow

_NARROWEST_BAR = 26


def bars(look: Look, field: Field, width: int, rows: int, rival: str | None = None) -> Text:
    """As many of the leaders as fit, and always the viewer. With a rival, those two come first."""
    standing = field.standing
    label = look.say("bot.ghost") if any(row.ghost for _, row in standing) else ""
    across = max(1, min(len(standing), (width + 2) // (_NARROWEST_BAR + len(label))))
    if rival:
        across = min(across, 2)
        first = {field.me: 0, rival: 1}
        shown = sorted(standing, key=lambda entry: first.get(entry[1].player, 2))
        shown = shown[: across * rows]
    else:
        shown = list(standing[: across * rows])
        if mine := [entry for entry in standing[len(shown) :] if entry[1].player == field.me]:
            shown[-1:] = mine
    each = (width + 2) // across - 2
    longest = max((cell_len(plain_name(row.name)) for _, row in shown), default=0)
    cells = [bar(look, field, entry, each, min(each // 3, longest)) for entry in shown]
    for cell, (_, row) in zip(cells, shown, strict=True):
        if row.player == rival:
            cell.stylize(
                f"bold underline {colours.RIVAL}", 0, cell.plain.rindex(f" {row.best:>3} ")
            )
    lines = (Text("  ").join(cells[n : n + across]) for n in range(0, len(cells), across))
    return Text("\n", no_wrap=True).join(lines)


def bar(look: Look, field: Field, entry: Placed, width: int, pad: int, note: str = "") -> Text:
    rank, row = entry
    colour = colours.ACCENT if row.player == field.me else colours.GOOD
    name = Text(plain_name(row.name), f"bold {colour}" if row.player == field.me else "")
    name.truncate(pad, overflow="ellipsis", pad=True)
    kind = "bot.label" if row.bot else "bot.ghost" if row.ghost else None
    notes = [*(look.say(key) for key in (kind, _state(field, row)) if key), note]
    label = Text("".join(f" {text}" for text in notes if text), colours.QUIET)
    place = f"{rank or '':>{len(str(len(field.standing)))}}"
    ends = Text.assemble(f"{place} ", name, f" {row.best:>3} ")
    length = max(0, width - ends.cell_len - label.cell_len)
    now, best = (-(-cards * length // field.game.cards) for cards in (row.score, row.best))
    line = Text.assemble(
        ends,
        ("━" * now + "╍" * (best - now), colour),
        ("─" * (length - best), colours.FAINT),
        label,
    )
    line.truncate(width)
    return line


def _state(field: Field, row: ProgressRow) -> str | None:
    if row.best == field.game.cards:
        return "state.won"
    if row.done:
        return "state.done"
    if row.player in field.offline:
        return "state.offline"
    return "state.stuck" if row.stuck else None
