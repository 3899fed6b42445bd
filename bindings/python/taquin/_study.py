"""Textbook searches, and checks for a heuristic or a solver of your own."""

from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from . import _core
from ._core import Board, Options
from ._many import gather, solve_many
from ._questions import scramble
from ._results import _Result
from ._types import Algorithm, Array, BoardLike, Heuristic, Metric, Notation, SizeLike

# A value may pass a distance by this much, which allows for the rounding of floats.
TOLERANCE = 1e-9

# Up to this many cells, true distances of uniform boards are quick to find.
MAX_SAMPLED_CELLS = 16


@dataclass(frozen=True, kw_only=True)
class SearchResult(_Result):
    """What a textbook search found, and what that cost. `docs/course.md` defines the counts."""

    solvable: bool
    length: int | None
    """-1 for an impossible board, and None where a limit came first."""
    moves: str | None
    shortest: bool
    """True only where the algorithm and the heuristic guarantee it."""
    expanded: int
    generated: int
    frontier: int
    branching_factor: float | None
    seconds: float = field(compare=False)
    limit: str | None = None
    """`nodes`, `time` or `memory`."""
    tree_svg: str | None = field(default=None, repr=False)
    """A picture of the nodes that `tree_nodes` asked for."""

    def _repr_svg_(self) -> str | None:
        return self.tree_svg


@dataclass(frozen=True, kw_only=True)
class Grade(_Result):
    """How another solver's answer fares. It is true unless the answer is known to be at fault."""

    mark: str
    """`right`, `unproven`, `illegal`, `unsolved`, `too-long` or `too-short`."""
    reason: str
    legal: bool
    solved: bool
    """Whether it has moves, and they end at the goal."""
    length: int | None
    illegal_move: int | None = None
    shortest_length: int | None = None
    best_length: int | None
    limit: str | None = None

    def __bool__(self) -> bool:
        return self.mark in ("right", "unproven")


@dataclass(frozen=True, kw_only=True)
class Overestimate(_Result):
    """A board on which a heuristic passes the true distance."""

    board: Board
    value: float
    distance: int


@dataclass(frozen=True, kw_only=True)
class Inconsistency(_Result):
    """One slide across which a heuristic falls by more than 1."""

    board: Board
    value: float
    neighbour: Board
    neighbour_value: float


@dataclass(frozen=True, kw_only=True)
class HeuristicCheck(_Result):
    """The faults of a heuristic, nearest to the goal first. It is true if none was found."""

    overestimates: list[Overestimate]
    inconsistencies: list[Inconsistency]
    checked: int
    """How many boards."""
    complete: bool
    """Whether those are all the solvable boards, so that finding no fault is a proof."""

    @property
    def admissible(self) -> bool:
        return not self.overestimates

    @property
    def consistent(self) -> bool:
        return not self.inconsistencies

    def __bool__(self) -> bool:
        return self.admissible and self.consistent


def search(
    board: BoardLike,
    algorithm: Algorithm = "astar",
    heuristic: Heuristic | Callable[[Board], float] = "manhattan",
    *,
    weight: float = 1.0,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    node_limit: int | None = None,
    time_limit: float | None = None,
    notation: Notation = "tile",
    tree_nodes: int = 0,
) -> SearchResult:
    """Runs a textbook search, and counts its work.

    Args:
        algorithm: `bfs`, `bidirectional`, `iddfs`, `greedy`, `astar` or `idastar`.
        heuristic: For the last three: `misplaced`, `manhattan`, `linear-conflict`, `pdb`, or your
            own function from a `Board` to a number.
        weight: For the last two: f = g + weight * h.
        node_limit: The most boards to generate.
        tree_nodes: How many nodes to draw in `tree_svg`, from the first.
    """
    for name, number in (("node_limit", node_limit), ("tree_nodes", tree_nodes)):
        if number is not None and not 0 <= number < 2**63:
            raise ValueError(f"{name} is a whole number, 0 or more")
    options = Options(
        goal=goal, size=size, node_limit=node_limit, time_limit=time_limit, notation=notation
    )
    return SearchResult(**_core.search(board, algorithm, heuristic, weight, tree_nodes, options))


def review_many(
    boards: Array | Iterable[BoardLike] | str,
    answers: Iterable[Any],
    *,
    goal: BoardLike = "last",
    size: SizeLike | None = None,
    metric: Metric = "single",
    time_limit: float | None = None,
    notation: Notation = "tile",
) -> list[Grade]:
    """Checks another solver's answer to each board.

    An answer is moves, a length, a sequence of boards, or for an impossible board -1 or None.
    """
    batch, given = (
        gather(boards, size),
        [list(a) if isinstance(a, Iterator) else a for a in answers],
    )
    if len(given) != len(batch):
        raise ValueError(f"there are {len(given)} answers for {len(batch)} boards")
    options = Options(goal=goal, metric=metric, time_limit=time_limit, notation=notation)
    pairs = zip(batch.lines(0, len(batch)), given, strict=True)
    return [Grade(**_core.grade(b, answer, _is_path(answer), options)) for b, answer in pairs]


def _is_path(answer: Any) -> bool:
    """Whether its items are boards, rather than letters or tiles. Text for a board has its gap."""
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return False
    return all("0" in item if isinstance(item, str) else isinstance(item, Sized) for item in answer)


def check_heuristic(
    heuristic: Callable[[Board], float],
    size: SizeLike = "3x3",
    *,
    goal: BoardLike = "last",
    nearest: int = 200_000,
    samples: int = 200,
    examples: int = 3,
) -> HeuristicCheck:
    """Tests your heuristic against true distances, and returns its smallest counterexamples.

    Args:
        nearest: How many boards to test, outwards from the goal. The default covers all of 3x3.
        samples: Where those are not all, how many uniform boards to add, for up to 16 cells.
        examples: The most faults of each kind to return.
    """
    if min(nearest, examples) < 1:
        raise ValueError("nearest and examples are 1 or more")
    target = _core.goal_board(size, Options(goal=goal))
    outwards = _outwards(target)
    distances = dict(islice(outwards, nearest))
    complete = next(outwards, None) is None
    if not complete and target.size[0] * target.size[1] <= MAX_SAMPLED_CELLS:
        far = scramble(size, count=samples, seed=0, goal=target)
        distances.update(zip(far, solve_many(far, goal=target).tolist(), strict=True))

    values: dict[Board, float] = {}

    def value(board: Board) -> float:
        if board not in values:
            values[board] = float(heuristic(board))
        return values[board]

    boards = sorted(distances, key=distances.__getitem__)
    # These conditions are written so that NaN fails them.
    overestimates = (
        Overestimate(board=board, value=value(board), distance=distances[board])
        for board in boards
        if not value(board) <= distances[board] + TOLERANCE
    )
    inconsistencies = (
        Inconsistency(board=a, value=value(a), neighbour=b, neighbour_value=value(b))
        for a in boards
        for b in a.neighbours()
        if not value(a) <= value(b) + 1 + TOLERANCE
    )
    return HeuristicCheck(
        overestimates=list(islice(overestimates, examples)),
        inconsistencies=list(islice(inconsistencies, examples)),
        checked=len(boards),
        complete=complete,
    )


def _outwards(goal: Board) -> Iterator[tuple[Board, int]]:
    """Every solvable board with its distance, by breadth-first search."""
    seen, queue = {goal}, [(goal, 0)]
    for board, distance in queue:
        yield board, distance
        for neighbour in board.neighbours():
            if neighbour not in seen:
                seen.add(neighbour)
                queue.append((neighbour, distance + 1))
