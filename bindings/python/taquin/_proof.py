"""A proof whose pieces run on an executor. Only a verdict that comes back closes a piece."""

import logging
import math
import time
import warnings
from typing import Any

from . import _core
from ._core import Options, Proof
from ._tasks import Tasks
from ._types import BoardLike, Path

log = logging.getLogger("taquin")

# A piece is cut smaller once it has taken this many times the nodes expected of it, and at least
# so many. That bounds the wait at the end of a round, and the work that outlives a call.
OVERRUN = 10
LEAST_NODES = 100_000_000

# With the shortest solution in hand, the last and largest round is never run. So this process
# hunts for one, for a tenth of the time so far, each time that the time has tripled.
FIRST_HUNT = 0.1
LONGEST_HUNT = 30.0

# The seconds between two saves, unless saving is slow.
PAUSE = 0.5

Piece = tuple[str, int]


def run_piece(piece: str, node_limit: int, time_limit: float | None) -> str | None:
    """Runs on a worker, whose tables last from piece to piece."""
    return _core.run_piece(piece, Options(node_limit=node_limit, time_limit=time_limit))


class Prover:
    """One call's work on a proof."""

    def __init__(
        self,
        *,
        goal: BoardLike,
        time_limit: float | None,
        threads: int | None,
        checkpoint: Path | None,
    ) -> None:
        self.goal, self.threads, self.checkpoint = goal, threads, checkpoint
        self.start = time.monotonic()
        self.time_limit = math.inf if time_limit is None else time_limit
        self.hunt_due, self.save_due, self.save_failed = 2.0, PAUSE, False
        self.is_behind = False

    def elapsed(self) -> float:
        return time.monotonic() - self.start

    def left(self) -> float:
        return max(0.0, self.time_limit - self.elapsed())

    def prove(self, board: BoardLike, tasks: Tasks[Piece], options: Options) -> dict[str, Any]:
        """The fields of the answer."""
        proof = Proof.begin(board, self.hunt_options(FIRST_HUNT, self.checkpoint))
        if proof is None:
            return _core.solve(board, options)
        try:
            while not proof.is_proven() and self.left():
                log.info("%s", proof.answer(options)["summary"])
                self.run_round(proof, tasks)
        finally:
            try:
                self.save(proof)
            finally:
                tasks.cancel()
        limit = None if proof.is_proven() else "time"
        return proof.answer(options) | {"limit": limit, "seconds": self.elapsed()}

    def run_round(self, proof: Proof, tasks: Tasks[Piece]) -> None:
        tasks.add(proof.pieces())
        while not proof.is_proven() and self.left():
            tasks.send(self.describe)
            if self.elapsed() > self.hunt_due:
                seconds = min(self.elapsed() / 10, LONGEST_HUNT)
                self.hunt_due = 3 * self.elapsed() if seconds < LONGEST_HUNT else math.inf
                self.is_behind |= proof.hunt(self.hunt_options(seconds))
            if done := tasks.receive():
                (piece, verdict), self.is_behind = done, True
                if verdict is None:
                    tasks.add(proof.split(piece[0]) or [(piece[0], OVERRUN * piece[1] + 1)])
                elif proof.record(verdict):
                    break
                if self.elapsed() > self.save_due:
                    self.save(proof)
        tasks.cancel()

    def describe(self, piece: Piece) -> tuple[Any, ...]:
        text, expected = piece
        nodes = min(max(OVERRUN * expected, LEAST_NODES), 2**63)
        return run_piece, text, nodes, None if self.time_limit == math.inf else self.left()

    def hunt_options(self, seconds: float, checkpoint: Path | None = None) -> Options:
        seconds = min(seconds, self.left() / 4)
        return Options(
            goal=self.goal, time_limit=seconds, threads=self.threads, checkpoint=checkpoint
        )

    def save(self, proof: Proof) -> None:
        if self.checkpoint is None or not self.is_behind:
            return
        before = self.elapsed()
        try:
            proof.save(self.checkpoint)
            self.save_failed = self.is_behind = False
        except OSError as error:
            if not self.save_failed:
                message = f"could not update the checkpoint {self.checkpoint} ({error})"
                warnings.warn(message, RuntimeWarning, stacklevel=1)
            self.save_failed = True
        self.save_due = self.elapsed() + max(PAUSE, 50 * (self.elapsed() - before))
