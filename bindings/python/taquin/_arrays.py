"""Labels and slides for many boards at once, as NumPy arrays.

NumPy is imported inside each call, as it takes longer to load than most scripts take to run.
"""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core
from ._core import Batch, Board, Options
from ._many import gather
from ._results import _Result
from ._types import Array, BoardLike, Heuristic, SizeLike

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

MOVES = "UDLR"
"""The slides in the order of an array's columns or indices, as the way the tile goes."""

HEURISTICS = ("misplaced", "manhattan", "linear-conflict", "pdb")
MAX_PDB_CELLS = 30

# Each distance of a data set has a seed of its own, this far from the last.
SEED_STEP = 0x9E37_79B9_7F4A_7C15


@dataclass(frozen=True, kw_only=True, eq=False)
class Analysis(_Result):
    """Boards with their labels. The first axis of each array goes through the boards."""

    boards: "NDArray[numpy.int32]"
    """Of shape (n, rows, columns)."""
    distance: "NDArray[numpy.int32]"
    """The fewest slides, `IMPOSSIBLE`, or `UNPROVEN` where the analysis met the time limit."""
    optimal: "NDArray[numpy.bool_]"
    """Of shape (n, 4): whether a shortest solution begins with each of `MOVES`."""
    heuristics: "dict[str, NDArray[numpy.int32]]"
    """By name. `pdb` is there for up to 30 cells, and is -1 for an impossible board."""

    def __len__(self) -> int:
        return len(self.distance)


def analyze(
    boards: Array | Iterable[BoardLike] | str,
    *,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Analysis:
    """The distance, optimal first slides and textbook heuristics of boards of one size.

    It takes boards as `solve_many` does, and at most four proofs for each.
    """
    import numpy

    batch = gather(boards, size)
    (rows, columns), cells = batch.cells()
    options = Options(goal=goal, time_limit=time_limit, threads=threads)
    distance, bits = numpy.frombuffer(_core.analyze(batch, options), numpy.int32).reshape(-1, 2).T
    names = [name for name in HEURISTICS if name != "pdb" or rows * columns <= MAX_PDB_CELLS]
    untimed = Options(goal=goal, threads=threads)
    return Analysis(
        boards=numpy.frombuffer(cells, numpy.uint16)
        .reshape(len(batch), rows, columns)
        .astype("i4"),
        distance=distance.copy(),
        optimal=(bits[:, None] >> numpy.arange(len(MOVES)) & 1).astype(bool),
        heuristics={name: _estimate(batch, name, untimed) for name in names},
    )


def estimate(
    boards: Array | Iterable[BoardLike] | str,
    heuristic: Heuristic | None = None,
    *,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    threads: int | None = None,
) -> "NDArray[numpy.int32]":
    """A lower bound for each board, with no search: a textbook heuristic, or else `lower_bound`."""
    return _estimate(gather(boards, size), heuristic, Options(goal=goal, threads=threads))


def _estimate(batch: Batch, heuristic: str | None, options: Options) -> "NDArray[numpy.int32]":
    import numpy

    return numpy.frombuffer(_core.estimate(batch, heuristic, options), numpy.int32).copy()


def dataset(
    size: SizeLike,
    distances: Iterable[int],
    count: int,
    *,
    seed: int | None = None,
    goal: BoardLike = "last",
    uniform: bool = True,
) -> Analysis:
    """Labelled boards: `count` different ones at each distance, or all where there are fewer.

    Args:
        seed: It gives the same boards at a distance, whichever others are asked for.
        uniform: Whether all boards at a distance must be equally likely, as in `scramble`.
    """
    seed = random.SystemRandom().getrandbits(64) if seed is None else seed
    options, boards = Options(goal=goal), list[Board]()
    for distance in dict.fromkeys(distances):
        if distance == 0:
            boards += [_core.goal_board(size, options)][:count]
        else:
            own_seed = (seed + int(distance) * SEED_STEP) % 2**64
            boards += _core.scramble(size, count, own_seed, distance, options, uniform, "at most")
    return analyze(boards, goal=goal, size=size)


def step(
    boards: Array | Iterable[BoardLike],
    moves: Array | Iterable[int] | str | int,
    *,
    size: SizeLike | None = None,
) -> "tuple[NDArray[Any], NDArray[numpy.bool_]]":
    """Makes one slide on each board. Returns the new boards, and whether each slide was legal.

    Args:
        boards: An integer array of shape (n, rows, columns) or (n, cells). The result has its shape
            and type. A board stays as it is where its slide is not legal.
        moves: A letter or an index into `MOVES`, for each board or one for all.
        size: For flat boards that are not square.
    """
    import numpy

    after = numpy.array(boards, order="C")
    if after.dtype.kind not in "iu" or not after.dtype.isnative:
        raise TypeError(f"tiles are native integers, not {after.dtype}")
    if after.ndim not in (2, 3):
        raise ValueError(f"boards has shape {after.shape}, not (n, rows, columns) or (n, cells)")
    count, cells = len(after), math.prod(after.shape[1:])
    if after.ndim == 3 or size is None:
        size = after.shape[1:] if after.ndim == 3 else (math.isqrt(cells),) * 2
    unsigned = after.reshape(count, cells).view(f"u{after.itemsize}")
    return after, _core.step(unsigned, size, _indices(moves, count))


def _indices(moves: Any, count: int) -> "NDArray[numpy.uint8]":
    """An index into `MOVES` for each board. One that is out of range stands for a bad move."""
    import numpy

    array = numpy.asarray(list(moves) if isinstance(moves, str) else moves)
    if array.dtype.kind in "TU":
        array = numpy.select([array == letter for letter in MOVES], range(len(MOVES)), -1)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"moves are letters or integers, not {array.dtype}")
    if array.shape not in ((), (1,), (count,)):
        raise ValueError(f"moves has shape {array.shape}, but there are {count} boards")
    indices = numpy.empty(count, numpy.uint8)
    indices[:] = numpy.minimum(array.astype(numpy.uint64), len(MOVES))
    return indices
