"""True distances for many boards."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

from ._core import Batch, Options
from ._questions import solve
from ._tasks import IN_FLIGHT, Tasks
from ._types import Array, BoardLike, Metric, SizeLike

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

IMPOSSIBLE = -1
UNPROVEN = -2

# At a size where proofs can take long, a worker gives each board this many seconds.
# A harder one is proven in pieces.
PATIENCE = 10.0

# An array is widened to 64 bits this many boards at a time.
SLICE = 65_536


def solve_many(
    boards: Array | Iterable[BoardLike] | str,
    *,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    in_flight: int = IN_FLIGHT,
) -> "NDArray[numpy.int32]":
    """The proven shortest length of each board, or `IMPOSSIBLE`, which is -1.

    Args:
        boards: An array of shape (n, rows, columns) or (n, cells), any boards one by one, or
            text that holds several. All are checked before the first is solved.
        goal: `last`, `first`, `snail`, `snake`, or a board.
        size: For flat boards that are not square.
        metric: `single` or `multi`.
        time_limit: Seconds for each board, after which it gets `UNPROVEN`, which is -2.
        threads: By default all cores, or one for each of an executor's tasks.
        executor: Solves shares of the boards, at most `in_flight` shares at a time.
    """
    import numpy  # It takes longer to load than most scripts take to run.

    options = Options(goal=goal, metric=metric, time_limit=time_limit, threads=threads)
    batch = gather(boards, size)
    if executor is None:
        return numpy.frombuffer(batch.lengths(options), numpy.int32).copy()

    # About a tenth of a second each, but enough of them for every worker.
    tasks: Tasks[int] = Tasks(executor, in_flight)
    is_brief, can_prove = batch.survey(options)
    most = 20_000 if is_brief else 200 if can_prove else 1
    share = max(1, min(most, len(batch) // in_flight))
    is_capped = not can_prove and (time_limit is None or time_limit > PATIENCE)
    limit = PATIENCE if is_capped else time_limit
    settings = {"goal": goal, "metric": metric, "time_limit": limit, "threads": threads or 1}
    lengths = numpy.empty(len(batch), numpy.int32)
    tasks.add(list(range(0, len(batch), share)))
    try:
        while tasks:
            tasks.send(lambda start: (solve_share, batch.lines(start, share), settings))
            if done := tasks.receive():
                lengths[done[0] : done[0] + share] = done[1]
    finally:
        tasks.cancel()
    for index in numpy.flatnonzero(lengths == UNPROVEN).tolist() if is_capped else []:
        answer = solve(
            batch.lines(index, 1)[0],
            goal=goal,
            mode="shortest",
            metric=metric,
            time_limit=time_limit,
            threads=threads,
            executor=executor,
            in_flight=in_flight,
        )
        if answer.shortest and answer.length is not None:
            lengths[index] = answer.length
    return lengths


def solve_share(lines: list[str], settings: dict[str, Any]) -> "NDArray[numpy.int32]":
    """Runs on a worker."""
    return solve_many(lines, **settings)


def gather(boards: Any, size: SizeLike | None) -> Batch:
    import numpy

    batch = Batch(size)
    if isinstance(boards, str):
        batch.add_text(boards)
        return batch
    if hasattr(boards, "mask") and numpy.ma.is_masked(boards):
        raise TypeError("tiles are integers, not masked")
    array = numpy.asarray(boards) if hasattr(boards, "__array__") else None
    if array is None or array.dtype.kind in "OTU" or array.shape == (0,):
        batch.add_each(boards if array is None else array)
    elif array.dtype.kind not in "iu":
        raise TypeError(f"tiles are integers, not {array.dtype}")
    elif array.ndim not in (2, 3):
        raise ValueError(f"boards has shape {array.shape}, not (n, rows, columns) or (n, cells)")
    else:
        for start in range(0, len(array), SLICE):
            cells = array[start : start + SLICE].astype(numpy.int64)
            batch.add_array(cells.tobytes(), array.shape[1:])
    return batch
