"""Work on sequences of moves, as players share them.

>>> with_counts(invert("LLU"))
'DR2'
>>> rebuild("L2U", "2x3").tolist()
[[0, 1, 2], [4, 5, 3]]
"""

from . import _core
from ._core import Board, Options, Puzzle
from ._types import Metric, MovesLike, Notation, PuzzleLike, SizeLike

__all__ = ["apply", "invert", "rebuild", "shorten", "simplify", "with_counts"]


def invert(moves: MovesLike) -> str:
    """The letters that undo these."""
    return _core.invert_moves(moves, Options())


def simplify(moves: MovesLike) -> str:
    """Cancels each slide against its reverse."""
    return _core.simplify_moves(moves, Options())


def with_counts(moves: MovesLike) -> str:
    """Writes a run of one letter with its count, as in `R2D3`. Every call reads that form."""
    return _core.moves_with_counts(moves, Options())


def apply(
    board: PuzzleLike,
    moves: MovesLike,
    *,
    goal: PuzzleLike = "last",
    size: SizeLike | None = None,
    metric: Metric = "single",
    notation: Notation = "tile",
) -> Board | Puzzle:
    """The board that letters, or tiles to push, lead to."""
    options = Options(goal=goal, size=size, metric=metric, notation=notation)
    return _core.apply_moves(board, moves, options)


def shorten(
    board: PuzzleLike,
    moves: MovesLike,
    *,
    goal: PuzzleLike = "last",
    size: SizeLike | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    notation: Notation = "tile",
) -> str:
    """Moves to the same board that are no longer: the fewest, wherever `solve` proves them."""
    options = Options(goal=goal, size=size, metric=metric, time_limit=time_limit, notation=notation)
    return _core.shorten_moves(board, moves, options)


def rebuild(
    solution: MovesLike, size: SizeLike, *, goal: PuzzleLike = "last", notation: Notation = "tile"
) -> Board | Puzzle:
    """The scramble that a solution solves."""
    return _core.rebuild_scramble(size, solution, Options(goal=goal, notation=notation))
