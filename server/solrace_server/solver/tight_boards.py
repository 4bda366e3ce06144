"""Boards that may make a puzzle: from deals that nobody plays, or near a game that was played.

Along a winning line nearly every move keeps the win. So a game with no stock is taken in the first
moves of a cramped deal. In one with a stock, every card is in view only at the end, so a deal's
cards are laid out as an endgame with one empty column, which most cards would waste.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from hashlib import sha256
from heapq import heappop, heappush

from solrace_protocol.rules.advice import safe_move
from solrace_protocol.rules.board import Board
from solrace_protocol.rules.cards import SUITS, card_of
from solrace_protocol.rules.deals import deal
from solrace_protocol.rules.effects import effect_of
from solrace_protocol.rules.games import Game
from solrace_protocol.rules.legality import column_takes, legal_moves
from solrace_protocol.rules.notation import Move

_ENDGAMES = 80
_FOUNDATION_HEIGHTS = range(3, 7)
_WASTE = 6

_OPENINGS = 300
_OPENING_MOVES = 12
_CRAMPED = range(3, 9)  # legal moves

_NEARBY = 300
_MOST_IN_STOCK = 6  # of a board from which those nearby are searched
_LEAST_CARDS_LEFT = 25


def tight_boards(game: Game, seed: str) -> Iterator[Board]:
    for number in range(_ENDGAMES if game.stock else _OPENINGS):
        luck = sha256(f"{seed}:{number}".encode()).digest()
        dealt, choices = deal(game, luck[:16].hex()), luck[16:]
        boards = [_endgame(game, dealt, choices)] if game.stock else _opening(game, dealt, choices)
        yield from (board for board in boards if not _idle_moves(game, board))


def tight_boards_near(
    game: Game, starts: Iterable[Board], is_lost: Callable[[Board], bool]
) -> Iterator[Board]:
    """The search heads for boards with no stock and no idle move, and keeps close to its starts."""
    queue: list[tuple[int, int, int, Board]] = []
    seen: set[Hashable] = set()

    def add(board: Board, distance: int) -> None:
        board = _with_safe_cards_up(game, board)
        key = board.ignoring_column_order()
        if key not in seen and game.cards - board.score >= _LEAST_CARDS_LEFT:
            seen.add(key)
            cost = distance + 4 * (_idle_moves(game, board) + len(board.stock))
            heappush(queue, (cost, len(seen), distance, board))

    for board in starts:
        if len(board.stock) <= _MOST_IN_STOCK:
            add(board, 0)
    for _ in range(_NEARBY):
        if not queue:
            return
        *_, distance, board = heappop(queue)
        if not is_lost(board):
            if _idle_moves(game, board) <= 1:
                yield board
            for after in boards_after(game, board).values():
                add(after, distance + 1)


def boards_after(game: Game, board: Board) -> dict[Move, Board]:
    return {move: effect_of(game, board, move)[0] for move in legal_moves(game, board)}


def _idle_moves(game: Game, board: Board) -> int:
    """The moves that the same card can take straight back. They keep the win, and teach nothing."""
    return sum(
        column_takes(game, other, column[-1])
        for column in board.columns
        if column and column_takes(game, column[:-1], column[-1])
        for other in board.columns
    )


def _opening(game: Game, board: Board, choices: bytes) -> Iterator[Board]:
    for choice in choices[:_OPENING_MOVES]:
        board = _with_safe_cards_up(game, board)
        moves = list(legal_moves(game, board))
        if len(moves) < _CRAMPED.start:
            return
        if len(moves) in _CRAMPED:
            yield board
        board, _ = effect_of(game, board, moves[choice % len(moves)])


def _endgame(game: Game, dealt: Board, choices: bytes) -> Board:
    heights = (_FOUNDATION_HEIGHTS[choice % len(_FOUNDATION_HEIGHTS)] for choice in choices)
    by_suit = {s: sorted([next(heights) for _ in range(game.decks)], reverse=True) for s in SUITS}
    up = Counter(
        card_of(rank, suit)
        for suit, own in by_suit.items()
        for height in own
        for rank in range(1, height + 1)
    )
    cards = []
    for card in (card for pile in (*dealt.columns, dealt.stock) for card in pile):
        if up[card]:
            up[card] -= 1
        else:
            cards.append(card)
    filled = game.columns - 1
    columns = [tuple(cards[_WASTE + index :: filled]) for index in range(filled)]
    columns.insert(choices[-1] % game.columns, ())
    foundations = tuple(height for own in by_suit.values() for height in own)
    board = Board(tuple(columns), (0,) * game.columns, (), tuple(cards[:_WASTE]), foundations)
    return _with_safe_cards_up(game, board)


def _with_safe_cards_up(game: Game, board: Board) -> Board:
    while move := safe_move(game, board):
        board, _ = effect_of(game, board, move)
    return board
