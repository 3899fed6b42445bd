"""What the arguments may be."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, Protocol

from ._core import Board, Puzzle


class Array(Protocol):
    """A NumPy array, or anything like one."""

    def tolist(self) -> Any: ...


BoardLike = Board | str | Array | Sequence[Sequence[int] | Array] | Sequence[int]
PuzzleLike = BoardLike | Puzzle | Sequence[Sequence[int | str]]
SizeLike = str | Sequence[int]
MovesLike = str | Array | Sequence[int] | Sequence[str]
Path = str | PathLike[str]
Mode = Literal["auto", "shortest", "human"]
Metric = Literal["single", "multi"]
Notation = Literal["tile", "gap"]
Limit = Literal["time", "memory", "length", "stop"]
Algorithm = Literal["bfs", "bidirectional", "iddfs", "greedy", "astar", "idastar"]
Heuristic = Literal["misplaced", "manhattan", "linear-conflict", "pdb"]
