"""Which draws and card moves a board allows, and why not when it does not."""

from collections.abc import Iterator

from solrace_protocol.errors import IllegalMove
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import (
    DECK,
    KING,
    UNKNOWN,
    Card,
    Pile,
    card_of,
    face,
    is_red,
    rank,
    suit,
)
from solrace_protocol.rules.games import Build, Empty, Game
from solrace_protocol.rules.notation import FOUNDATION, WASTE, Action, Move, Source, Transfer


def _may_go_on(build: Build, card: Card, base: Card) -> bool:
    if UNKNOWN in (card, base) or rank(card) + 1 != rank(base):
        return False
    if build is Build.SUIT:
        return suit(card) == suit(base)
    return build is Build.ANY or is_red(card) != is_red(base)


# For each way of building and each card, the cards that it may go on.
_BASES = {
    build: {
        card: frozenset(base for base in DECK if _may_go_on(build, card, base))
        for card in (*DECK, UNKNOWN)
    }
    for build in Build
}


def builds_on(game: Game, card: Card, base: Card) -> bool:
    return base in _BASES[game.build][card]


def column_takes(game: Game, column: Pile, card: Card) -> bool:
    if column:
        return column[-1] in _BASES[game.build][card]
    return game.empty is Empty.ANY or (game.empty is Empty.KINGS and rank(card) == KING)


def pile_at(board: Board, source: Source) -> Pile:
    return board.waste if source == WASTE else board.columns[source - 1]


def sources(board: Board) -> list[Source]:
    return [*range(1, len(board.columns) + 1), WASTE]


def movable(game: Game, board: Board, source: Source) -> int:
    """The most cards that can be lifted off a pile at once."""
    pile = pile_at(board, source)
    if not pile or pile[-1] == UNKNOWN:
        return 0
    if source == WASTE or not game.groups:
        return 1
    return run_length(game, board, source)


def run_length(game: Game, board: Board, column: int) -> int:
    """How many face-up cards at the end of a column are in order. It must not be empty."""
    pile = board.columns[column - 1]
    face_up = len(pile) - board.face_down[column - 1]
    cards = 1
    while cards < face_up and builds_on(game, pile[-cards], pile[-cards - 1]):
        cards += 1
    return cards


def transfers_from(game: Game, board: Board, source: Source) -> Iterator[Transfer]:
    pile = pile_at(board, source)
    for cards in range(1, movable(game, board, source) + 1):
        card = pile[-cards]
        if cards == 1 and board.foundation_for(card) is not None:
            yield Transfer(source, FOUNDATION)
        for target, column in enumerate(board.columns, 1):
            if target != source and column_takes(game, column, card):
                yield Transfer(source, target, cards)


def transfers(game: Game, board: Board) -> Iterator[Transfer]:
    for source in sources(board):
        yield from transfers_from(game, board, source)


def can_draw(game: Game, board: Board) -> bool:
    return bool(board.stock or (game.redeal and board.waste))


def legal_moves(game: Game, board: Board) -> Iterator[Move]:
    """Every draw and card move. Undo, restart and auto-collect are not among them."""
    if can_draw(game, board):
        yield Action.DRAW
    yield from transfers(game, board)


def is_dead_end(game: Game, board: Board) -> bool:
    """A server asks after every move, so the likeliest ways out are tried first."""
    if can_draw(game, board):
        return False
    bases, exposed = _BASES[game.build], [column[-1] for column in board.columns if column]
    for card in exposed:
        if not bases[card].isdisjoint(exposed):
            return False
    return not board.won and next(legal_moves(game, board), None) is None


def check_draw(game: Game, board: Board) -> None:
    if not can_draw(game, board):
        raise IllegalMove("stock_empty")


def check_transfer(game: Game, board: Board, move: Transfer) -> None:
    (source, target, cards), columns = move, board.columns
    if source != WASTE and not 1 <= source <= len(columns):
        raise IllegalMove("no_such_column", column=source, columns=len(columns))
    if target != FOUNDATION and not 1 <= target <= len(columns):
        raise IllegalMove("no_such_column", column=target, columns=len(columns))
    if source == target:
        raise IllegalMove("same_column")
    pile = board.waste if source == WASTE else columns[source - 1]
    if cards != 1 or not pile or pile[-1] == UNKNOWN:
        check_lift(game, board, source, cards)
    if target == FOUNDATION:
        _check_foundation(board, pile[-cards], cards)
    elif not column_takes(game, columns[target - 1], pile[-cards]):
        raise _why_not_taken(game, columns[target - 1], pile[-cards])


def check_lift(game: Game, board: Board, source: Source, cards: int) -> None:
    """Refuse to pick up cards that cannot move as one."""
    if 1 <= cards <= movable(game, board, source):
        return
    pile = pile_at(board, source)
    if not pile:
        raise IllegalMove("waste_empty" if source == WASTE else "column_empty")
    if pile[-1] == UNKNOWN:
        raise IllegalMove("not_turned")
    if cards < 1:
        raise IllegalMove("no_cards")
    if source == WASTE:
        raise IllegalMove("waste_top_only")
    if not game.groups:
        raise IllegalMove("no_groups", game=game.id)
    if cards > len(pile) - board.face_down[source - 1]:
        raise IllegalMove("too_few_cards")
    raise IllegalMove("not_a_run")


def _check_foundation(board: Board, card: Card, cards: int) -> None:
    if cards > 1:
        raise IllegalMove("one_at_a_time")
    if board.foundation_for(card) is None:
        nearest = max(height for height in board.heights(suit(card)) if height < rank(card))
        needed = card_of(nearest + 1, suit(card))
        raise IllegalMove("foundation_needs", card=face(card), needed=face(needed))


def _why_not_taken(game: Game, column: Pile, card: Card) -> IllegalMove:
    if not column:
        return IllegalMove(f"empty_{game.empty}", card=face(card))
    base = column[-1]
    if base == UNKNOWN:
        return IllegalMove("not_turned")
    reason = "wrong_rank" if rank(card) + 1 != rank(base) else f"build_{game.build}"
    return IllegalMove(reason, card=face(card), base=face(base), game=game.id)
