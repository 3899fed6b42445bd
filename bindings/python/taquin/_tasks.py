"""Keeps an executor supplied with a bounded number of tasks, and runs the lost ones again."""

import operator
import queue
import time
import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from typing import Any, Generic, TypeVar

IN_FLIGHT = 64
ATTEMPTS = 3

# After this many seconds without a result, the executor is asked whether it is still open.
SILENCE = 3.0

Job = TypeVar("Job")


def call(_unique: str, function: Callable[..., Any], *arguments: Any) -> Any:
    """Dask would answer a repeated call with its earlier failure, so no two are alike."""
    return function(*arguments)


class Tasks(Generic[Job]):
    """Jobs that wait, and those that the executor has."""

    def __init__(self, executor: Executor, in_flight: int) -> None:
        if not isinstance(executor, Executor):
            raise TypeError(
                f"executor is a concurrent.futures.Executor, not {type(executor).__name__}; "
                "for Dask, pass client.get_executor()"
            )
        if operator.index(in_flight) < 1:
            raise ValueError("in_flight is a whole number, 1 or more")
        self._executor, self._in_flight, self._heard = executor, in_flight, time.monotonic()
        self._waiting: deque[tuple[Job, int]] = deque()
        self._sent: dict[Future[Any], tuple[Job, int]] = {}
        self._done: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()

    def __bool__(self) -> bool:
        return bool(self._waiting or self._sent)

    def add(self, jobs: list[Job]) -> None:
        """Puts jobs before those that wait."""
        self._waiting.extendleft((job, 1) for job in reversed(jobs))

    def send(self, describe: Callable[[Job], tuple[Any, ...]]) -> None:
        """Fills the executor. `describe` gives a job's function, then its arguments."""
        while self._waiting and len(self._sent) < self._in_flight:
            job, attempt = self._waiting.popleft()
            future = self._submit(*describe(job))
            self._sent[future] = job, attempt
            future.add_done_callback(self._done.put)

    def receive(self) -> tuple[Job, Any] | None:
        """A finished job and its result, or None after a moment without one."""
        try:
            future = self._done.get(timeout=0.1)
            job, attempt = self._sent.pop(future)
        except (queue.Empty, KeyError):
            if time.monotonic() > self._heard + SILENCE:
                # A Dask client that was closed never settles its futures, but refuses a new one.
                self._heard = time.monotonic()
                self._submit(int).cancel()
            return None
        self._heard = time.monotonic()
        error = CancelledError() if future.cancelled() else future.exception()
        if error is None:
            return job, future.result()
        if attempt == ATTEMPTS:
            raise RuntimeError(f"a task failed {ATTEMPTS} times: {error!r}") from error
        self._waiting.appendleft((job, attempt + 1))
        return None

    def cancel(self) -> None:
        """Drops every job. An executor finishes those that it has begun, to no effect."""
        self._waiting.clear()
        while self._sent:
            self._sent.popitem()[0].cancel()

    def _submit(self, *task: Any) -> Future[Any]:
        try:
            return self._executor.submit(call, uuid.uuid4().hex, *task)
        except Exception as error:
            raise RuntimeError(f"the executor takes no more tasks: {error!r}") from error
