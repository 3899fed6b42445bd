import itertools
import multiprocessing
import os
import re
import subprocess
import sys
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from importlib.metadata import metadata

import pytest
from boards import ENDLESS, HARD, TYPICAL
from distributed import Client

import taquin


class Watched(Executor):
    """Counts what is in flight, and lets `meddle(number)` put a future in place of a task."""

    def __init__(self, inner, meddle=lambda number: None):
        self.inner, self.meddle, self.futures, self.most = inner, meddle, [], 0

    def submit(self, *task):
        self.futures.append(self.meddle(len(self.futures)) or self.inner.submit(*task))
        self.most = max(self.most, sum(not future.done() for future in self.futures))
        return self.futures[-1]


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as executor:
        yield executor


def failed():
    future = Future()
    future.set_exception(OSError("lost"))
    return future


def cancelled():
    future = Future()
    future.cancel()
    return future


def prove(board, executor, **options):
    return taquin.solve(board, mode="shortest", executor=executor, **options)


def test_answers_are_those_of_one_machine(threads):
    boards = [*taquin.scramble("3x4", count=10, seed=2), "2 1/3 0", "1 2/3 0", "0 1 2/"]
    for board, goal in itertools.product(boards, ["last", "first"]):
        here, there = taquin.solve(board, goal=goal), prove(board, threads, goal=goal)
        assert (there.length, there.shortest, there.limit) == (here.length, here.shortest, None)
        assert not there.solvable or there.board.play(there.moves) == here.goal
    with pytest.raises(ValueError, match="needs mode='shortest'"):
        taquin.solve(TYPICAL, executor=threads)
    with pytest.raises(ValueError, match="proofs cover"):
        taquin.solve_many([ENDLESS], metric="multi", executor=threads)


def test_tasks_are_submitted_from_the_calling_thread(threads):
    callers = set()
    assert prove(TYPICAL, Watched(threads, lambda _: callers.add(threading.get_ident()))).shortest
    assert callers == {threading.get_ident()}


def test_lost_pieces_are_run_again(threads):
    flaky = Watched(threads, lambda number: [failed, cancelled, lambda: None][number % 3]())
    answer = prove(TYPICAL, flaky, in_flight=1)
    assert (answer.length, answer.shortest) == (52, True)


def test_a_piece_that_always_fails_fails_the_call_and_proves_nothing(threads, tmp_path):
    file = tmp_path / "proof"
    bound = prove(TYPICAL, threads, checkpoint=file, time_limit=0).lower_bound
    with pytest.raises(RuntimeError, match="failed 3 times") as caught:
        prove(TYPICAL, Watched(threads, lambda _: failed()), checkpoint=file)
    assert isinstance(caught.value.__cause__, OSError)
    assert prove(TYPICAL, threads, checkpoint=file, time_limit=0).lower_bound == bound < 52


def test_pieces_in_flight_are_bounded_and_none_is_left_waiting(threads):
    watched = Watched(threads)
    answer = prove(ENDLESS, watched, time_limit=3, in_flight=5)
    assert (answer.shortest, answer.limit) == (False, "time")
    assert watched.most == 5
    assert all(future.running() or future.done() for future in watched.futures)


def test_a_piece_that_overruns_is_cut(threads, monkeypatch):
    monkeypatch.setattr("taquin._proof.LEAST_NODES", 1)
    monkeypatch.setattr("taquin._proof.OVERRUN", 0)
    board = taquin.scramble("4x4", seed=5, distance=60)
    assert prove(board, threads).length == 60


def test_checkpoints_pass_between_an_executor_and_one_machine(threads, tmp_path):
    file = tmp_path / "proof"
    first = taquin.solve(ENDLESS, checkpoint=file, time_limit=0.3)
    second = prove(ENDLESS, threads, checkpoint=file, time_limit=0.5)
    third = taquin.solve(ENDLESS, checkpoint=str(file), time_limit=0)
    assert first.length >= second.length == third.length
    assert first.lower_bound <= second.lower_bound == third.lower_bound
    saved = file.read_bytes()
    for board in TYPICAL, "2 1/3 0":
        with pytest.raises(ValueError, match="another board"):
            prove(board, threads, checkpoint=file)
    assert file.read_bytes() == saved


def test_a_pool_of_processes_solves_many():
    boards = [*taquin.scramble("3x4", count=150, seed=4), "2 1/3 0", "1 0 2/"]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        lengths = taquin.solve_many(boards, goal="snail", executor=pool)
    assert lengths.tolist() == taquin.solve_many(boards, goal="snail").tolist()


def test_a_dask_worker_is_killed_in_mid_proof():
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        victim = next(iter(client.run(os.getpid).values()))
        timer = threading.Timer(0.01, os.kill, [victim, 9])
        # By then a round has many pieces, and both workers have some.
        watched = Watched(client.get_executor(), lambda n: timer.start() if n == 120 else None)
        answer = prove(HARD, watched, in_flight=8)
        assert timer.finished.is_set()
        assert victim not in client.run(os.getpid).values()
        assert (answer.length, answer.shortest) == (72, True)
        assert answer.board.play(answer.moves) == answer.goal
        lengths = taquin.solve_many([TYPICAL, "2 1/3 0"], executor=client.get_executor())
        assert lengths.tolist() == [52, -1]


def test_a_dask_worker_keeps_below_its_memory_limit():
    def state(dask_worker):
        return os.getpid(), dask_worker.monitor.get_process_memory()

    options = {"threads_per_worker": 1, "memory_limit": "320MB", "dashboard_address": None}
    with Client(n_workers=1, **options) as client:
        [(process, _)] = client.run(state).values()
        # The best tables would take 200 MB, and the worker pauses at 80% of its limit.
        client.submit(taquin.build_tables, "4x4").result(timeout=120)
        [(same_process, memory)] = client.run(state).values()
        assert same_process == process
        assert memory < 256e6
        assert prove(TYPICAL, client.get_executor(), time_limit=120).shortest


def test_the_manuals_dask_example_runs_as_a_script(tmp_path):
    manual = metadata("taquin")["Description"]
    script = tmp_path / "example.py"
    script.write_text(re.search(r"```python\n(from distributed.*?)```", manual, re.DOTALL)[1])
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert done.stdout == "52 True\n", done.stderr


def test_closing_a_dask_client_fails_the_call():
    with Client(n_workers=0, processes=False, protocol="inproc", dashboard_address=None) as client:
        threading.Timer(0.5, client.close).start()
        with pytest.raises(RuntimeError, match=r"no more tasks|failed 3 times"):
            prove(TYPICAL, client.get_executor())


def test_a_board_too_hard_for_one_task_is_proven_in_pieces(threads, monkeypatch):
    monkeypatch.setattr("taquin._many.PATIENCE", 0.0)
    boards = taquin.scramble("5x5", count=2, seed=1, distance=30)
    boards[0] = boards[0].play(taquin.solve(boards[0]).moves[:5])
    assert taquin.solve_many(boards, executor=threads).tolist() == [25, 30]


def test_a_checkpoint_is_refused_to_others_until_its_call_ends(threads, tmp_path):
    refusals = []

    def try_elsewhere(_):
        try:
            taquin.solve(TYPICAL, checkpoint=tmp_path / "proof")
        except ValueError as error:
            refusals.append(str(error))
        return failed()

    with pytest.raises(RuntimeError):
        prove(TYPICAL, Watched(threads, try_elsewhere), checkpoint=tmp_path / "proof")
    assert "another run" in refusals[0]
    assert taquin.solve(TYPICAL, checkpoint=tmp_path / "proof").shortest
