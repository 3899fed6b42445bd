import pickle

import numpy
import pytest

import taquin
from taquin import Board

HARDEST = "8 6 7/2 5 4/3 0 1"


def test_a_board_knows_its_neighbours_distance_and_solvability():
    board = Board("1 2 3/0 4 5")
    assert board.legal_moves() == "DL" and board.legal_moves(notation="gap") == "UR"
    assert board.neighbours() == [Board("0 2 3/1 4 5"), Board("1 2 3/4 0 5")]
    assert (board.manhattan_distance(), board.manhattan_distance(goal=board)) == (2, 0)
    assert board.is_solvable() and not board.is_solvable(goal="2 1 3/4 5 0")


def test_an_own_heuristic_counts_as_ours_does():
    ours = taquin.search(HARDEST, "astar", "manhattan", tree_nodes=5)
    own = taquin.search(HARDEST, "astar", Board.manhattan_distance)
    assert (ours.length, ours.shortest, own.shortest) == (31, True, False)
    assert (own.moves, own.expanded, own.frontier) == (ours.moves, ours.expanded, ours.frontier)
    assert ours.tree_svg.count(" h=") == 5 and pickle.loads(pickle.dumps(ours)) == ours
    cut = taquin.search(HARDEST, "bfs", node_limit=100)
    assert (cut.length, cut.generated, cut.limit) == (None, 100, "nodes")


@pytest.mark.parametrize(
    ("heuristic", "error"),
    [
        (lambda board: 1 / 0, ZeroDivisionError),
        (lambda board: "far", TypeError),
        (lambda board: float("nan"), ValueError),
        ("euclid", ValueError),
    ],
)
def test_a_bad_heuristic_raises(heuristic, error):
    with pytest.raises(error):
        taquin.search(HARDEST, "idastar", heuristic)


def test_the_check_of_a_heuristic_finds_its_smallest_faults():
    sound = taquin.check_heuristic(Board.manhattan_distance, "2x3")
    assert sound and (sound.checked, sound.complete) == (360, True)

    def counts_the_gap(board):
        return sum(tile != (cell + 1) % 6 for cell, tile in enumerate(numpy.ravel(board)))

    faults = taquin.check_heuristic(counts_the_gap, "2x3")
    assert (faults.overestimates[0].value, faults.overestimates[0].distance) == (2, 1)
    assert faults.inconsistencies[0].neighbour == Board("1 2 3/4 5 0")

    def fails_far_out(board):
        return 99 if board.manhattan_distance() > 30 else 0

    far = taquin.check_heuristic(fails_far_out, "4x4", nearest=100, samples=5)
    assert not far.admissible and not far.complete


def test_answers_of_each_form_are_graded():
    path = [[[1, 2, 3], [4, 0, 5]], Board("1 2 3/4 5 0")]
    answers = ["LL", [4, 5], ["L", "L"], numpy.int32(2), iter(path), numpy.array(path)]
    answers += [4, None, "U", []]
    marks = [grade.mark for grade in taquin.review_many(["1 2 3/0 4 5"] * 10, answers)]
    assert marks == ["right"] * 6 + ["too-long", "unsolved", "illegal", "unsolved"]


def test_a_data_set_agrees_with_steps_and_true_distances():
    data = taquin.dataset("3x3", range(0, 32, 3), 20, seed=1)
    assert numpy.bincount(data.distance)[::3].tolist() == [1, 8] + [20] * 9
    assert len(numpy.unique(data.boards, axis=0)) == len(data)
    assert (data.heuristics["pdb"] == data.distance).all()
    assert (taquin.estimate(data.boards) == data.distance).all()
    assert data.heuristics["manhattan"].tolist() == [
        Board(board).manhattan_distance() for board in data.boards
    ]
    for index, letter in enumerate(taquin.MOVES):
        after, moved = taquin.step(data.boards, letter)
        assert moved.tolist() == [letter in Board(board).legal_moves() for board in data.boards]
        assert ((taquin.solve_many(after) < data.distance) == data.optimal[:, index]).all()
    again = taquin.dataset("3x3", [9], 20, seed=1)
    assert (again.boards == data.boards[data.distance == 9]).all()
    assert len(taquin.dataset("4x4", [2, 3], 50, seed=1)) == 4 + 10
    assert taquin.analyze("2 1/3 0").distance.tolist() == [taquin.IMPOSSIBLE]


@pytest.mark.parametrize("dtype", [numpy.int8, numpy.uint16, numpy.int32, numpy.int64])
def test_a_step_keeps_shape_and_type_and_refuses_bad_input(dtype):
    boards = numpy.array([[1, 2, 3, 0, 4, 5]] * 2, dtype)
    after, moved = taquin.step(boards, [2, 3], size="2x3")
    assert after.tolist() == [[1, 2, 3, 4, 0, 5], [1, 2, 3, 0, 4, 5]] and after.dtype == dtype
    assert moved.tolist() == [True, False] and boards[0, 3] == 0
    for moves, size in (([0, -1], "2x3"), ([0, 256], "2x3"), ("UX", "2x3"), ("U", None)):
        with pytest.raises(ValueError):
            taquin.step(boards, moves, size=size)
    boards[1, 0] = 2
    with pytest.raises(ValueError, match=r"boards\[1\]: tile 2 appears twice"):
        taquin.step(boards, 0, size="2x3")


def test_scrambles_can_be_unique_and_uniform():
    boards = taquin.scramble("4x4", count=300, seed=1, distance=9, unique=True, uniform=True)
    assert len(set(boards)) == 300 and set(taquin.solve_many(boards)) == {9}
    assert len(taquin.boards_at("2x3", 7)) == 12
    with pytest.raises(ValueError, match="only 12 such boards"):
        taquin.scramble("2x3", count=13, distance=7, unique=True)
