"""The memory that a Dask worker can spare. Near its limit a worker pauses until memory is freed,
and our tables never are."""

import sys

# This share of the level at which a worker pauses is kept for Dask's own growth.
HEADROOM = 0.1


def memory_budget() -> int | None:
    """The bytes that taquin may take, or None unless this process is a worker with a limit."""
    # Importing Dask takes a second, and a process that has not done so is no worker.
    worker_class = getattr(sys.modules.get("distributed.worker"), "Worker", None)
    budgets = []
    # The public `get_worker` works only inside a task, and so would miss `Client.run`.
    for worker in list(getattr(worker_class, "_instances", ())):
        manager = worker.memory_manager
        if manager.memory_limit and worker.status.name != "closed":
            share = manager.memory_pause_fraction or 1.0
            ceiling = int(manager.memory_limit * share * (1 - HEADROOM))
            budgets.append(max(0, ceiling - worker.monitor.get_process_memory()))
    return min(budgets, default=None)
