"""What the arguments may be."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, Protocol

from ._core import Board


class Array(Protocol):
    """A NumPy array, or anything like one."""

    def tolist(self) -> Any: ...


BoardLike = Board | str | Array | Sequence[Sequence[int]] | Sequence[int]
SizeLike = str | tuple[int, int]
MovesLike = str | Sequence[int]
Path = str | PathLike[str]
Mode = Literal["auto", "shortest", "human"]
Notation = Literal["tile", "gap", "numbers"]
