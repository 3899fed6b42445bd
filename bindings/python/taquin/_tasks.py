"""Keeps an executor supplied with a bounded number of tasks, and runs the lost ones again."""

import queue
import uuid
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future
from typing import Any, Generic, TypeVar

IN_FLIGHT = 64
ATTEMPTS = 3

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
        if not isinstance(in_flight, int) or in_flight < 1:
            raise ValueError("in_flight is a whole number, 1 or more")
        self._executor, self._in_flight = executor, in_flight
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
            future = self._executor.submit(call, uuid.uuid4().hex, *describe(job))
            self._sent[future] = job, attempt
            future.add_done_callback(self._done.put)

    def receive(self) -> tuple[Job, Any] | None:
        """A finished job and its result, or None after a moment without one."""
        try:
            future = self._done.get(timeout=0.1)
            job, attempt = self._sent.pop(future)
        except (queue.Empty, KeyError):
            return None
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
