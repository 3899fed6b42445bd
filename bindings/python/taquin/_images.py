"""Boards from screenshots and photos."""

import pathlib
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING

from . import _core
from ._core import Puzzle
from ._results import _Result
from ._types import Path, PuzzleLike, SizeLike

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, kw_only=True)
class Reading(_Result):
    """A board as an image shows it. It is never altered to make it solvable."""

    board: list[list[int]]
    """Pieces of a picture that look alike have the same number."""
    goal: list[list[int]] | None
    """For a picture, the finished board."""
    uncertain: list[tuple[int, int]]
    """The row and column, from 1, of each cell that a person should check."""
    corners: list[tuple[float, float]]
    """The board's corners in pixels, each as x and y, clockwise from the top left."""

    def puzzle(self, goal: PuzzleLike = "last") -> Puzzle:
        """The puzzle to solve. A picture's own goal comes before `goal`.

        Raises:
            ValueError: A cell is uncertain. Check `board`, and pass that on instead.
        """
        if self.uncertain:
            raise ValueError(f"the cells at {self.uncertain} of {self.board} are uncertain")
        return Puzzle(self.board, self.goal or goal)


def read_image(
    image: "Path | bytes | ArrayLike",
    *,
    picture: "Path | bytes | ArrayLike | None" = None,
    fit_edges: bool = False,
    size: SizeLike | None = None,
    corners: Sequence[Sequence[float]] | None = None,
) -> Reading:
    """Finds the board in a screenshot or a photo, and reads it.

    Args:
        image: The path or the bytes of a PNG, JPEG, WebP or GIF; or rows of grey, RGB or RGBA
            pixels as `uint8`.
        picture: The finished picture, for a puzzle without numbers.
        fit_edges: With no finished picture, proposes one by how the pieces' edges fit.
        size: Rows and columns, if they are known.
        corners: The board's corners, if they are known, as in `Reading.corners`.

    Raises:
        ValueError: The image cannot be decoded, or shows no board.
    """
    if picture is not None and fit_edges:
        raise ValueError("give picture or fit_edges, not both")
    finished = None if picture is None else _load(picture)
    return Reading(**_core.read_image(_load(image), finished, fit_edges, size, corners))


def _load(image: "Path | bytes | ArrayLike") -> "bytes | NDArray[numpy.uint8]":
    """A file's bytes, or RGBA pixels."""
    if isinstance(image, str | PathLike):
        return pathlib.Path(image).read_bytes()
    if isinstance(image, bytes | bytearray):
        return bytes(image)
    import numpy

    given = numpy.asarray(image)
    pixels = numpy.atleast_3d(given)
    if given.dtype != numpy.uint8 or given.ndim not in (2, 3) or pixels.shape[2] not in (1, 3, 4):
        raise ValueError(
            f"pixels are rows of grey, RGB or RGBA as uint8, not {given.dtype} {given.shape}"
        )
    opaque = numpy.full((*pixels.shape[:2], 4), 255, numpy.uint8)
    opaque[..., : max(3, pixels.shape[2])] = pixels
    return opaque
