"""The calls about one board or size."""

import random
from concurrent.futures import Executor
from typing import overload

from . import _core
from ._core import Board, Options
from ._proof import Piece, Workers
from ._results import Answer, Check, Hint, Lesson, Review
from ._tasks import IN_FLIGHT, Tasks
from ._types import BoardLike, Metric, Mode, MovesLike, Notation, Path, PuzzleLike, SizeLike


def solve(
    board: PuzzleLike,
    *,
    goal: PuzzleLike = "last",
    size: SizeLike | None = None,
    metric: Metric = "single",
    mode: Mode = "auto",
    time_limit: float | None = None,
    notation: Notation = "tile",
    all: bool = False,
    max_solutions: int = 10_000,
    threads: int | None = None,
    checkpoint: Path | None = None,
    executor: Executor | None = None,
    in_flight: int = IN_FLIGHT,
) -> Answer:
    """Finds a solution, or that there is none.

    Args:
        board: Nested rows, an array, any text that the command reads, or a `Puzzle`.
        goal: A name as for the command's `--goal`, or a board, which may have `?`.
        size: The shape of a flat list that is not square, such as `2x3`.
        metric: `single` counts slides. `multi` counts a run in one direction once, and is proven
            up to 12 cells and on 4x4.
        mode: `auto` is proven shortest on a plain board of up to 16 cells, and otherwise the best
            found in about two seconds or the time limit. `shortest` is proven, however long that
            takes. `human` is the row-by-row method, with `steps`.
        time_limit: Seconds, after which the answer has the best so far, and a `limit` if a proof
            was due.
        notation: Whether letters name the way the `tile` goes, or the `gap`.
        all: Lists every shortest solution, up to `max_solutions`.
        threads: By default, all cores.
        checkpoint: A file that keeps a proof's progress, as the command's does.
        executor: Runs the pieces of the proof, at most `in_flight` at a time.
            It needs mode `shortest`.
    """
    options = Options(
        goal=goal,
        size=size,
        metric=metric,
        mode=mode,
        time_limit=time_limit,
        notation=notation,
        max_solutions=max_solutions if all else None,
        threads=threads,
        checkpoint=checkpoint,
    )
    if executor is None:
        return Answer._of(_core.solve(board, options))
    if mode != "shortest" or all or metric != "single":
        raise ValueError("an executor needs mode='shortest' and metric='single', without all")
    tasks: Tasks[Piece] = Tasks(executor, in_flight)
    try:
        return Answer._of(_core.solve_on(board, options, Workers(tasks, time_limit)))
    finally:
        tasks.cancel()


def check(board: PuzzleLike, *, goal: PuzzleLike = "last", size: SizeLike | None = None) -> Check:
    """Decides whether a board can be solved, without any search."""
    return Check(**_core.check(board, Options(goal=goal, size=size)))


def lower_bound(
    board: BoardLike,
    *,
    goal: BoardLike = "last",
    metric: Metric = "single",
    size: SizeLike | None = None,
) -> int:
    """A length that the board is proven to need, or -1 if it is impossible.

    It is admissible, and in slides consistent, so it can guide your own A*. It comes from tables,
    and may change when a call takes up larger ones.
    """
    return _core.lower_bound(board, Options(goal=goal, metric=metric, size=size))


def hint(
    board: PuzzleLike,
    *,
    goal: PuzzleLike = "last",
    size: SizeLike | None = None,
    metric: Metric = "single",
    mode: Mode = "auto",
    time_limit: float | None = None,
    notation: Notation = "tile",
) -> Hint:
    """The next move: on a shortest way where `solve` proves one, and else the human method's.

    Where that method does not apply, it is the first move of some solution.
    """
    options = Options(
        goal=goal, size=size, metric=metric, mode=mode, time_limit=time_limit, notation=notation
    )
    return Hint(**_core.hint(board, options))


def review(
    board: PuzzleLike,
    moves: MovesLike,
    *,
    goal: PuzzleLike = "last",
    size: SizeLike | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    notation: Notation = "tile",
) -> Review:
    """Replays letters, or tiles by number. Where `solve` proves, it finds each wasted move."""
    options = Options(goal=goal, size=size, metric=metric, time_limit=time_limit, notation=notation)
    return Review._of(_core.review(board, moves, options))


def lessons() -> list[Lesson]:
    """The lessons on the human method, in the order in which they are taught."""
    return [Lesson(**fields) for fields in _core.lessons()]


@overload
def scramble(
    size: SizeLike,
    *,
    count: None = None,
    seed: int | None = None,
    distance: int | None = None,
    goal: BoardLike = "last",
    unique: bool = False,
    uniform: bool = False,
    metric: Metric = "single",
) -> Board: ...
@overload
def scramble(
    size: SizeLike,
    *,
    count: int,
    seed: int | None = None,
    distance: int | None = None,
    goal: BoardLike = "last",
    unique: bool = False,
    uniform: bool = False,
    metric: Metric = "single",
) -> list[Board]: ...
def scramble(
    size: SizeLike,
    *,
    count: int | None = None,
    seed: int | None = None,
    distance: int | None = None,
    goal: BoardLike = "last",
    unique: bool = False,
    uniform: bool = False,
    metric: Metric = "single",
) -> Board | list[Board]:
    """A uniformly random solvable board, never the goal, or a list of `count`.

    A seed gives the command's boards, everywhere and for ever. With `distance`, each is proven to
    need exactly that many moves of `metric`. Those may be biased, unless they must be `uniform`,
    which not every distance allows. With `unique`, no board comes twice. For a goal with
    other labels, walls, identical tiles or `?`, each is a `Puzzle`.
    """
    seed = random.SystemRandom().getrandbits(64) if seed is None else seed
    number, repeats = 1 if count is None else count, "never" if unique else "allowed"
    options = Options(goal=goal, metric=metric)
    boards = _core.scramble(size, number, seed, distance, options, uniform, repeats)
    return boards[0] if count is None else boards


def census(
    size: SizeLike,
    *,
    goal: BoardLike = "last",
    time_limit: float | None = None,
    metric: Metric = "single",
) -> list[int]:
    """How many boards lie at each distance from the goal, for up to 12 cells."""
    return _core.census(size, Options(goal=goal, time_limit=time_limit, metric=metric))


def boards_at(size: SizeLike, distance: int, *, goal: BoardLike = "last") -> list[Board]:
    """Every board that needs exactly `distance` slides, for up to 12 cells."""
    return _core.boards_at(size, distance, Options(goal=goal))


def build_tables(
    size: SizeLike,
    *,
    goal: BoardLike = "last",
    time_limit: float | None = None,
    metric: Metric = "single",
) -> None:
    """Builds or loads the fastest tables now, rather than when the work justifies them."""
    _core.build_tables(size, Options(goal=goal, time_limit=time_limit, metric=metric))
