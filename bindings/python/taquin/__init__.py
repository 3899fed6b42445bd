"""Sliding-tile puzzles on any rectangle: solvability, shortest solutions, and the human method.

>>> sliding_puzzle([[0, 1, 2], [4, 5, 3]])
3
>>> solve("4 1 3/7 2 5/0 8 6").tiles
[7, 4, 1, 2, 5, 6]

Sizes are rows first, 0 is the gap, and U, D, L and R name the way the tile goes.
"""

import os as _os

from . import _core
from ._core import Board, set_memory, sliding_puzzle
from ._many import IMPOSSIBLE, UNPROVEN, solve_many
from ._questions import (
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
from ._types import BoardLike

__version__ = _core.VERSION

__all__ = [
    "IMPOSSIBLE",
    "UNPROVEN",
    "Answer",
    "Board",
    "BoardLike",
    "Check",
    "Hint",
    "Instruction",
    "Lesson",
    "Review",
    "Split",
    "Step",
    "build_tables",
    "census",
    "check",
    "hint",
    "lessons",
    "lower_bound",
    "review",
    "scramble",
    "set_memory",
    "sliding_puzzle",
    "solve",
    "solve_many",
]

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_core.after_fork)
