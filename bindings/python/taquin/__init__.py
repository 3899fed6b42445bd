"""Sliding-tile puzzles on any rectangle: solvability, shortest solutions, and the human method.

>>> sliding_puzzle([[0, 1, 2], [4, 5, 3]])
3
>>> solve("4 1 3/7 2 5/0 8 6").tiles
[7, 4, 1, 2, 5, 6]

Sizes are rows first, 0 is the gap, and U, D, L and R name the way the tile goes.
"""

import os as _os

from . import _core, _dask, moves  # noqa: F401 (`_core` calls `_dask`)
from ._arrays import MOVES, Analysis, analyze, dataset, estimate, step
from ._core import Board, Puzzle, set_memory, sliding_puzzle
from ._images import Reading, read_image
from ._many import IMPOSSIBLE, UNPROVEN, solve_many
from ._questions import (
    boards_at,
    build_tables,
    census,
    check,
    hint,
    lessons,
    lower_bound,
    review,
    scramble,
    solve,
)
from ._results import Answer, Check, Hint, Instruction, Lesson, Review, Split, Step
from ._study import (
    Grade,
    HeuristicCheck,
    Inconsistency,
    Overestimate,
    SearchResult,
    check_heuristic,
    review_many,
    search,
)
from ._types import BoardLike

__version__ = _core.VERSION

__all__ = [
    "IMPOSSIBLE",
    "MOVES",
    "UNPROVEN",
    "Analysis",
    "Answer",
    "Board",
    "BoardLike",
    "Check",
    "Grade",
    "HeuristicCheck",
    "Hint",
    "Inconsistency",
    "Instruction",
    "Lesson",
    "Overestimate",
    "Puzzle",
    "Reading",
    "Review",
    "SearchResult",
    "Split",
    "Step",
    "analyze",
    "boards_at",
    "build_tables",
    "census",
    "check",
    "check_heuristic",
    "dataset",
    "estimate",
    "hint",
    "lessons",
    "lower_bound",
    "moves",
    "read_image",
    "review",
    "review_many",
    "scramble",
    "search",
    "set_memory",
    "sliding_puzzle",
    "solve",
    "solve_many",
    "step",
]

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_core.after_fork)
