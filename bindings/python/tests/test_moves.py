import pytest

import taquin
from taquin import moves

TRAY = "0 1 2/4 5 3"


def test_letters_are_inverted_simplified_and_counted():
    assert moves.invert("L2U") == "DRR"
    assert moves.simplify(["L", "U", "D", "L"]) == "LL"
    assert moves.with_counts("RRDDDL") == "R2D3L"
    with pytest.raises(ValueError, match="without a board"):
        moves.invert([1, 2])


def test_moves_on_a_board():
    assert moves.apply(TRAY, [2, 3], metric="multi") == taquin.Board("1 2 3/4 5 0")
    assert moves.shorten("1 2/3 0", "DRUL DRUL DRU") == "R"
    assert moves.rebuild("RRD", "2x3", notation="gap") == taquin.Board(TRAY)
    with pytest.raises(ValueError, match="solve no 2x3 board"):
        moves.rebuild("RRD", "2x3")


def test_a_scramble_counts_in_the_metric():
    board = taquin.scramble("3x3", distance=9, metric="multi")
    assert taquin.solve(board, metric="multi").length == 9
