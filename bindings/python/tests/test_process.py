"""Threads, signals, forks and the cache, each in an interpreter of its own."""

import os
import subprocess
import sys
import textwrap

import pytest
from boards import ENDLESS, HARD, TYPICAL

unix = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")


def run(script, cache):
    prelude = "import os, signal, threading, time, taquin\n"
    prelude += f"ENDLESS, HARD, TYPICAL = {ENDLESS, HARD, TYPICAL}\n"
    done = subprocess.run(
        [sys.executable, "-c", prelude + textwrap.dedent(script)],
        env=os.environ | {"TAQUIN_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return done


@unix
@pytest.mark.parametrize(
    "call",
    [
        "taquin.sliding_puzzle(ENDLESS)",
        "taquin.solve(ENDLESS, mode='shortest')",
        "taquin.solve_many([ENDLESS] * 5)",
        "taquin.scramble('4x4', distance=70, count=10**9)",
    ],
)
def test_another_thread_runs_during_a_search_and_its_ctrl_c_ends_it(call, tmp_path):
    script = f"""
        import numpy
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            {call}
        except KeyboardInterrupt:
            print(taquin.sliding_puzzle(TYPICAL))
    """
    assert run(script, tmp_path).stdout == "52\n"


@unix
def test_a_child_works_whatever_the_parent_was_doing(tmp_path):
    script = """
        def fork():
            if (child := os.fork()) == 0:
                os._exit(taquin.solve_many([TYPICAL] * 3)[2])
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])

        import numpy
        taquin.solve(TYPICAL)
        lengths = {fork()}
        threading.Thread(target=taquin.solve_many, args=[[HARD] * 999], daemon=True).start()
        for _ in range(12):
            time.sleep(0.02)
            lengths.add(fork())
        print(*lengths)
    """
    assert run(script, tmp_path).stdout == "52\n"


def test_tables_are_loaded_once_and_damage_is_a_warning(tmp_path):
    run("taquin.solve(TYPICAL)", tmp_path)
    for table in tmp_path.iterdir():
        table.write_bytes(table.read_bytes()[:-9])
    script = """
        print(taquin.sliding_puzzle(TYPICAL))
        for name in os.listdir(cache := os.environ["TAQUIN_CACHE_DIR"]):
            os.remove(os.path.join(cache, name))
        print(taquin.solve(TYPICAL, threads=1).length, os.listdir(cache))
    """
    done = run(script, tmp_path)
    assert done.stdout == "52\n52 []\n"
    assert "RuntimeWarning" in done.stderr
    assert "is damaged" in done.stderr


def test_a_memory_limit_is_heeded(tmp_path):
    script = """
        taquin.set_memory(30 << 20)
        taquin.build_tables("4x4")
        taquin.census("3x4")
    """
    with pytest.raises(AssertionError, match="MemoryError"):
        run(script, tmp_path)
    assert [table.name for table in tmp_path.iterdir()] == ["taquin-4x4-gap16-level6.table"]
