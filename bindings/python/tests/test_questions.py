import array
import doctest
import itertools
import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pytest
from boards import ENDLESS, HARD, TYPICAL, distances

import taquin
from taquin import Board

SIX = [[4, 1, 3], [7, 2, 5], [0, 8, 6]]


def test_the_package_is_an_installed_one_and_its_example_runs():
    assert "site-packages" in taquin.__file__
    assert doctest.testmod(taquin) == (0, 2)


@pytest.mark.parametrize(("rows", "columns"), [(2, 3), (3, 2), (2, 2), (1, 4), (4, 1), (1, 1)])
def test_every_small_tray_agrees_with_breadth_first_search(rows, columns):
    known = distances(rows, columns)
    flat = numpy.array(list(itertools.permutations(range(rows * columns))))
    expected = [known.get(tuple(cells), -1) for cells in flat]
    trays = flat.reshape(-1, rows, columns)
    assert [taquin.sliding_puzzle(tray) for tray in trays.tolist()] == expected
    assert [taquin.solve(tray).length for tray in trays] == expected
    assert taquin.solve_many(trays).tolist() == expected
    assert taquin.solve_many(flat.astype("u1"), size=(rows, columns)).tolist() == expected


@pytest.mark.parametrize(
    "form",
    [
        SIX,
        tuple(map(tuple, SIX)),
        [4, 1, 3, 7, 2, 5, 0, 8, 6],
        [array.array("b", row) for row in SIX],
        numpy.array(SIX, dtype=">u2", order="F"),
        list(numpy.array(SIX)),
        [list(row) for row in numpy.array(SIX)],
        "4 1 3\n7 2 5\n_ 8 6",
        str(SIX),
        Board(SIX),
    ],
)
def test_forms_of_a_board(form):
    board = Board(form)
    assert (board.tolist(), board.size, list(board), board[-1]) == (SIX, (3, 3), SIX, SIX[2])
    assert {board, Board(str(board)), eval(repr(board)), Board(numpy.array(board))} == {Board(SIX)}


@pytest.mark.parametrize(
    ("board", "kind", "cause"),
    [
        ([[1, 2], [2, 0]], ValueError, "tile 2 appears twice and 3 is missing"),
        ([[1, 2], [0]], ValueError, "row 2 has 1 cell"),
        ([[1, -2], [3, 0]], ValueError, "no tile -2"),
        ([[1, 2**80], [3, 0]], ValueError, "row 1: a number is far too large"),
        ([], ValueError, "at least one row"),
        ([[]], ValueError, "at least one row"),
        ([1, 2, 3, 4, 5, 0], ValueError, 'make no square.*size="2x3"'),
        (range(10**12), ValueError, "at most 65,536"),
        ([[0] * 60_000] * 60_000, ValueError, "at most 65,536"),
        ("1 2/y 0", ValueError, "line 1, column 5"),
        ("\ud800", ValueError, "surrogate"),
        (None, TypeError, "not NoneType"),
        (b"1 2/3 0", TypeError, "not bytes"),
        ({1, 2, 3, 0}, TypeError, "not set"),
        (itertools.count(), TypeError, "not count"),
        (numpy.array(5), TypeError, "not ndarray"),
        ([[1, 2], {3, 0}], TypeError, "row 2: .* not set"),
        ([[1, 2.0], [3, 0]], TypeError, "row 1: tiles are integers, not float"),
        ([[True, 2], [3, 0]], TypeError, "not bool"),
        (numpy.zeros((2, 2, 2), int), TypeError, "not list"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_a_bad_board_is_refused_by_every_call(board, kind, cause):
    for call in Board, taquin.sliding_puzzle, taquin.solve, taquin.check, taquin.lower_bound:
        with pytest.raises(kind, match=cause):
            call(board)
    with pytest.raises(kind, match=rf"boards\[1\]: .*{cause}"):
        taquin.solve_many([SIX, board])


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"mode": "best"}, ValueError, "mode is 'auto' or"),
        ({"goal": "1 2/3 0"}, ValueError, "the goal is 2x2, but the board is 3x3"),
        ({"goal": "spiral"}, ValueError, "goal is 'last'"),
        ({"goal": 3}, TypeError, "goal is 'last'"),
        ({"time_limit": -1}, ValueError, "time_limit"),
        ({"time_limit": float("nan")}, ValueError, "time_limit"),
        ({"time_limit": "2"}, TypeError, "time_limit"),
        ({"time_limit": 10**400}, ValueError, "time_limit"),
        ({"metric": "stm"}, ValueError, "metric is"),
        ({"size": "2x3"}, ValueError, "not 2x3"),
        ({"threads": -1}, ValueError, "threads"),
        ({"all": True, "max_solutions": 0}, ValueError, "max_solutions"),
        ({"all": True, "mode": "human"}, ValueError, "do not go with"),
        ({"executor": 4, "mode": "shortest"}, TypeError, "concurrent.futures"),
    ],
)
def test_a_bad_option_is_refused(options, kind, cause):
    with pytest.raises(kind, match=cause):
        taquin.solve(SIX, **options)


def test_answers():
    answer = taquin.solve(TYPICAL, threads=1, time_limit=float("inf"))
    assert (answer.length, answer.shortest, answer.lower_bound, answer.limit) == (
        52,
        True,
        52,
        None,
    )
    assert answer.board.play(answer.moves) == answer.board.play(answer.tiles) == answer.goal
    assert "52 slides, proven shortest" in str(answer)
    assert taquin.solve("2 8 3/1 6 4/7 0 5", goal="snail", notation="gap").moves == "UULDR"
    assert taquin.solve("1 0 2/3 4 5", goal=[0, 1, 2, 3, 4, 5]).moves == "R"
    every = taquin.solve("8 6 7/2 5 4/3 0 1", all=True)
    assert (len(set(every.solutions)), every.complete) == (40, True)
    human = taquin.solve(TYPICAL, mode="human")
    assert "".join(step.moves for step in human.steps) == human.moves
    impossible = taquin.solve("2 1/3 0")
    assert (bool(impossible), impossible.length, impossible.moves) == (False, -1, None)
    assert "swap" in str(impossible)
    cut = taquin.solve(ENDLESS, mode="shortest", time_limit=0.2)
    assert (cut.shortest, cut.limit) == (False, "time")
    assert cut.lower_bound < cut.length


def test_the_other_questions():
    check = taquin.check("1 2 3/4 5 6/8 7 0")
    assert (bool(check), check.inversions, check.gap_row, check.swap) == (False, 1, 1, (7, 8))
    assert (taquin.lower_bound(SIX), taquin.lower_bound("2 1/3 0")) == (6, -1)
    assert 36 <= taquin.lower_bound(TYPICAL) <= 52
    hint = taquin.hint(SIX)
    assert (hint.move, hint.tile, hint.remaining) == ("D", 7, 6)
    review = taquin.review(SIX, "LRDDLULU")
    assert (review.solved, review.shortest_length, review.wasted) == (True, 6, [1])
    assert (review.better, review.distances[:3]) == (["D"], [6, 7, 6])
    review = taquin.review(SIX, [7, 3])
    assert (review.legal, review.length, review.illegal_move) == (False, 1, 2)
    with pytest.raises(ValueError, match="not a move"):
        taquin.review(SIX, "DX")
    for moves in {7, 4}, b"DD", [[7, 4]]:
        with pytest.raises(TypeError, match="moves are text"):
            taquin.review(SIX, moves)
    boards = taquin.scramble((3, 4), count=5, seed=9, goal="first")
    assert boards[0] == taquin.scramble("3x4", seed=9, goal="first") != taquin.scramble("3x4")
    assert all(taquin.check(board, goal="first") for board in boards)
    with pytest.raises(ValueError, match="more than 21"):
        taquin.scramble("2x3", distance=22)
    assert taquin.census("2x2") == [1, 2, 2, 2, 2, 2, 1]


def test_many_boards():
    boards = taquin.scramble("4x4", count=20, seed=3)
    lengths = [taquin.solve(board).length for board in boards]
    assert taquin.solve_many(numpy.array(boards)[::-1]).tolist() == lengths[::-1]
    assert taquin.solve_many(iter([*boards, SIX]), threads=1).tolist() == [*lengths, 6]
    assert taquin.solve_many(f"{TYPICAL}\n2 1/3 0").tolist() == [52, -1]
    assert taquin.solve_many([ENDLESS, "1 0/"], time_limit=0.2).tolist() == [-2, 0]
    assert taquin.solve_many([]).shape == taquin.solve_many(numpy.zeros((0, 9), int)).shape == (0,)
    with pytest.raises(TypeError, match="float64"):
        taquin.solve_many(numpy.array([SIX], float))
    with pytest.raises(ValueError, match="are not 2x3"):
        taquin.solve_many(numpy.array([SIX]), size="2x3")
    with pytest.raises(ValueError, match=r"boards\[1\]: there is no tile 65540"):
        taquin.solve_many(numpy.array([SIX, numpy.where(numpy.array(SIX) == 4, 65540, SIX)]))


@pytest.mark.parametrize("dtype", ["U", "T"])  # "T" is NumPy's StringDType.
def test_arrays_of_text(dtype):
    boards = numpy.array(["1 2/0 3", "2 1/3 0"], dtype)
    assert taquin.solve_many(boards).tolist() == [1, -1]
    assert taquin.analyze(boards).distance.tolist() == [1, -1]
    assert taquin.estimate(boards, "manhattan").tolist() == [1, 2]
    assert taquin.review_many(boards[:1], numpy.array(["L"], dtype))[0].length == 1
    assert taquin.solve(numpy.array([["A", "B"], ["0", "C"]], dtype)).tiles == ["C"]
    assert Board("1 2/0 3").play(numpy.array(["L"], dtype)) == Board("1 2/3 0")
    _, moved = taquin.step([[1, 2, 0, 3]] * 2, numpy.array(["L", "R"], dtype))
    assert moved.tolist() == [True, False]
    with pytest.raises(ValueError, match=r"boards\[1\]"):
        taquin.solve_many(numpy.array(["1 2/0 3", ""], dtype))


def test_multi_tile_moves():
    answer = taquin.solve([0, 1, 2, 4, 5, 3], size="2x3", metric="multi")
    assert (answer.length, answer.moves, answer.shortest, answer.metric) == (
        2,
        "LLU",
        True,
        "multi",
    )
    hint = taquin.hint(answer.board, metric="multi")
    assert (hint.move, hint.tile, hint.remaining) == ("LL", 2, 2)
    review = taquin.review(answer.board, "LRLLU", metric="multi")
    assert (review.length, review.wasted, review.distances) == (4, [1, 2], [2, 2, 2, 1, 0])
    assert taquin.review(answer.board, [2, 3], metric="multi").solved
    assert taquin.lower_bound(answer.board, metric="multi") == 2
    every = numpy.array(list(distances(2, 3)))
    lengths = taquin.solve_many(every, size="2x3", metric="multi")
    assert numpy.bincount(lengths).tolist() == taquin.census("2x3", metric="multi")
    with pytest.raises(ValueError, match="proofs cover up to 12 cells and 4x4"):
        taquin.solve_many([ENDLESS], metric="multi")


def results():
    human = taquin.solve(SIX, mode="human")
    return [Board(SIX), human, taquin.check(SIX), taquin.hint(SIX), taquin.review(SIX, "LR")]


def test_results_pickle_and_those_of_version_1_still_open():
    assert pickle.loads(pickle.dumps(results())) == results()
    stored = (Path(__file__).parent / "files" / "results-1.pickle").read_bytes()
    board, answer, check, hint, review = pickle.loads(stored)
    assert (board.tolist(), answer.board, answer.moves) == (SIX, board, "DDLULU")
    assert (answer.steps[0].tiles, check.inversions, hint.tile, review.wasted) == ([1], 8, 7, [1])
    assert "Tiles to push: 7 4 1 2 5 6" in str(answer)


def test_boards_draw_themselves_and_answers_move():
    def elements(value, name):
        return ElementTree.fromstring(value._repr_svg_()).findall(f".//{{*}}{name}")

    assert [text.text for text in elements(Board(SIX), "text")] == list("41372586")
    assert len(elements(taquin.solve(SIX, notation="gap"), "animateTransform")) == 6
    human = taquin.solve(HARD, mode="human")
    assert f"Step 1 of {len(human.steps)}" in [text.text for text in elements(human, "text")]
    assert taquin.scramble("30x30")._repr_svg_() is taquin.solve("2 1/3 0")._repr_svg_() is None
