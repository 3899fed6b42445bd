"""cluster.py BOARD: one proof on two native threads, and on two one-thread Dask workers.

It then lays the measured pieces out on more workers, round by round and in the order sent.
"""

import heapq
import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from distributed import Client

import taquin


class Recorder(Executor):
    """Notes the nodes of each piece, from the text of its verdict."""

    def __init__(self, inner: Executor) -> None:
        self.inner = inner
        self.futures: list[Future[Any]] = []

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        self.futures.append(self.inner.submit(fn, *args, **kwargs))
        return self.futures[-1]

    def rounds(self) -> list[list[int]]:
        rounds = defaultdict(list)
        for future in self.futures:
            verdict = future.result() if future.done() and not future.cancelled() else None
            if found := re.search(r"problem \d+ (\d+)\npiece \S+ (\d+)", verdict or ""):
                rounds[found[1]].append(int(found[2]))
        return list(rounds.values())


def span(pieces: list[int], workers: int) -> int:
    ends = [0] * workers
    for nodes in pieces:
        heapq.heapreplace(ends, ends[0] + nodes)
    return max(ends)


def main(board: taquin.Board) -> None:
    taquin.build_tables(board.size)
    taquin.set_memory(None)
    start = time.perf_counter()
    native = taquin.solve(board, mode="shortest", threads=2)
    alone = time.perf_counter() - start
    print(f"two threads: {native.length} slides, {alone:.1f} s, {native.nodes:,} nodes")
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        recorder, start = Recorder(client.get_executor()), time.perf_counter()
        spread = taquin.solve(board, mode="shortest", executor=recorder)
        seconds = time.perf_counter() - start
    assert spread.shortest and spread.length == native.length
    print(
        f"two workers: {seconds:.1f} s, {spread.nodes:,} nodes, {alone / seconds:.0%} of the speed"
    )
    rounds = recorder.rounds()
    for pieces in rounds[-3:]:
        print(f"a round: {len(pieces)} pieces, {sum(pieces):,} nodes, the largest {max(pieces):,}")
    for workers in 8, 32, 128, 512:
        gain = sum(map(sum, rounds)) / sum(span(pieces, workers) for pieces in rounds)
        print(f"{workers} workers: at most {gain:.0f} times one")


if __name__ == "__main__":
    main(taquin.Board(sys.argv[1]))
