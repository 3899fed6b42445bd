"""study.py: A* beside PyPI's slidingpuzzle, an analysis beside a solve, and a step beside NumPy."""

import importlib
import importlib.util
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy
from numpy.typing import NDArray

import taquin

HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]


def seconds(call: Callable[[], object], repeat: int = 5) -> float:
    return min(timeit.repeat(call, number=1, repeat=repeat))


def a_star() -> None:
    ours = seconds(lambda: taquin.search(HARDEST, "astar", "manhattan"))
    print(f"A* with the Manhattan distance, the hardest 3x3: {ours * 1e3:.2f} ms")
    if importlib.util.find_spec("slidingpuzzle"):
        peer = importlib.import_module("slidingpuzzle")
        board, heuristic = peer.from_rows(*HARDEST), peer.manhattan_distance
        theirs = seconds(lambda: peer.search(board, "a*", heuristic=heuristic), 3)
        print(f"slidingpuzzle: {theirs:.2f} s, {theirs / ours:.0f} times as long")


def analysis() -> None:
    taquin.build_tables("4x4")
    boards = numpy.array(taquin.scramble("4x4", count=1_000, seed=7))
    solves = seconds(lambda: taquin.analyze(boards)) / seconds(lambda: taquin.solve_many(boards))
    print(f"an analysis of a uniform 4x4: {solves:.2f} solves")


def plain_step(boards: NDArray[Any], moves: NDArray[Any]) -> NDArray[Any]:
    """For flat 4x4 boards. It does not check them."""
    cells = numpy.arange(16)[:, None]
    sources = cells + numpy.array([4, -4, 1, -1])
    is_legal = numpy.hstack([cells < 12, cells > 3, cells % 4 < 3, cells % 4 > 0])
    gaps = boards.argmin(axis=1)
    source = numpy.where(is_legal, sources, cells)[gaps, moves]
    after, rows = boards.copy(), numpy.arange(len(boards))
    after[rows, gaps] = boards[rows, source]
    after[rows, source] = 0
    return after


def step() -> None:
    some = numpy.array(taquin.scramble("4x4", count=1_000, seed=7)).reshape(-1, 16)
    for count in (1_000, 1_000_000):
        for dtype in ("uint8", "int64"):
            boards = numpy.tile(some, (count // len(some), 1)).astype(dtype)
            moves = numpy.random.default_rng(7).integers(4, size=count)
            assert (taquin.step(boards, moves)[0] == plain_step(boards, moves)).all()
            ours, plain = (
                seconds(partial(call, boards, moves), 15) for call in (taquin.step, plain_step)
            )
            print(f"a step of {count:,} boards of {dtype}: {ours / plain:.2f} of NumPy's time")


if __name__ == "__main__":
    a_star()
    analysis()
    step()
