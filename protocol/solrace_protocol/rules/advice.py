"""What a client works out for its player, from the cards that the player has seen."""

from collections.abc import Iterator

from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import ACE, SUITS, UNKNOWN, Card, card_of, rank, suit
from solrace_protocol.rules.effects import Effect, effect_of
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.legality import (
    builds_on,
    can_draw,
    pile_at,
    run_length,
    sources,
    transfers,
    transfers_from,
)
from solrace_protocol.rules.notation import FOUNDATION, WASTE, Action, Move, Source, Transfer

# The search for a useful move runs after every move, so it must not be felt.
_MOST_BOARDS_SEARCHED = 300


def best_move(
    game: Game, board: Board, source: Source, cards: int | None = None
) -> Transfer | None:
    """Where a tapped card most likely wants to go: up, else onto a card, else into a gap."""

    def appeal(move: Transfer) -> tuple[int, ...]:
        if move.target == FOUNDATION:
            return (2,)
        column = board.columns[move.target - 1]
        if not column:
            return (0, move.cards)
        card = pile_at(board, source)[-move.cards]
        face_up = column[board.face_down[move.target - 1] :]
        buried = sum(other != UNKNOWN and rank(other) < rank(card) for other in face_up)
        run = run_length(game, board, move.target)  # one more card on a run hides nothing new
        return (1, move.cards, -buried, suit(card) == suit(column[-1]), run)

    moves = (
        move
        for move in transfers_from(game, board, source)
        if cards in (None, move.cards) and not _only_changes_gaps(board, move)
    )
    return max(moves, key=appeal, default=None)


def _only_changes_gaps(board: Board, move: Transfer) -> bool:
    if move.source == WASTE or move.target == FOUNDATION:
        return False
    return move.cards == len(pile_at(board, move.source)) and not board.columns[move.target - 1]


def safe_move(game: Game, board: Board) -> Transfer | None:
    """A foundation move that cannot turn a winnable game into a lost one."""
    for source in sources(board):
        # Taking a card out of the waste changes which cards later passes of three turn up.
        if source == WASTE and game.draw > 1:
            continue
        pile = pile_at(board, source)
        if pile and pile[-1] != UNKNOWN and _is_safe(game, board, pile[-1]):
            return Transfer(source, FOUNDATION)
    return None


def _is_safe(game: Game, board: Board, card: Card) -> bool:
    below = rank(card) - 1
    # Unless its twin can follow at once, the twin may be the one that needs this foundation.
    if min(board.heights(suit(card))) < below:
        return False
    # An ace never needs a card to rest on. Any other card that could rest on this one must be up.
    return below <= ACE or all(
        min(board.heights(other)) >= below
        for other in SUITS
        if builds_on(game, card_of(below, other), card)
    )


def no_useful_move(game: Game, board: Board) -> bool:
    """True only when a complete search finds no way to a foundation or to a new card."""
    if board.won or any(pile_at(board, source)[-1:] == (UNKNOWN,) for source in sources(board)):
        return False
    return way_to_progress(game, board, _MOST_BOARDS_SEARCHED) == ()


def way_to_progress(game: Game, board: Board, most_boards: int) -> tuple[Move, ...] | None:
    """The way to a foundation or to a new card that moves cards the fewest times.

    It is empty if there is no way, and None if `most_boards` were too few to tell.
    """
    seen = {board.ignoring_column_order()}
    queue: list[tuple[Board, tuple[Move, ...]]] = [(board, ())]
    for position, way in queue:
        for moves, (after, revealed) in _choices(game, position):
            if after.score > board.score or UNKNOWN in revealed:
                return way + moves
            if (key := after.ignoring_column_order()) not in seen:
                seen.add(key)
                queue.append((after, way + moves))
        if len(queue) > most_boards:
            return None
    return ()


def _choices(game: Game, board: Board) -> Iterator[tuple[tuple[Move, ...], Effect]]:
    """Each card move, and each run of draws that shows a new card or ends in playing the waste.

    Other draws can wait, and leaving them out keeps a known stock from multiplying the boards.
    """
    for move in transfers(game, board):
        yield (move,), effect_of(game, board, move)
    draws: tuple[Move, ...] = ()
    stock_sizes = set()  # draws keep the cards in order, so a size that recurs is the same board
    while can_draw(game, board) and len(board.stock) not in stock_sizes:
        stock_sizes.add(len(board.stock))
        draws += (Action.DRAW,)
        board, revealed = effect_of(game, board, Action.DRAW)
        if UNKNOWN in revealed:
            yield draws, (board, revealed)
        for move in transfers_from(game, board, WASTE):
            yield (*draws, move), effect_of(game, board, move)
