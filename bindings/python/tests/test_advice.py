"""Errors name the keyword that would help."""

import pytest

import taquin
from taquin import Board

TRAY = "0 1 2/4 5 3"


def test_a_flat_list_is_offered_its_sizes():
    advice = 'or give size="2x3" or size="3x2"$'
    with pytest.raises(ValueError, match=advice):
        Board("0 1 2 4 5 3")
    with pytest.raises(ValueError, match=advice):
        taquin.solve_many("0 1 2 4 5 3")
    assert Board("0 1 2 4 5 3", size="2x3") == Board(TRAY)


def test_a_goal_beside_the_board_is_sent_to_its_keyword():
    with pytest.raises(ValueError, match=r"give it with goal=$"):
        taquin.Board('{"start": [[1, 0]], "goal": [[0, 1]]}')


def test_moves_are_offered_the_notation_in_which_they_are_legal():
    with pytest.raises(ValueError, match=r'\(notation="gap"\)$'):
        Board(TRAY).play("RRD")
    with pytest.raises(ValueError, match=r"no tile can go left$"):
        Board(TRAY).play("LLL")
    assert str(taquin.review(TRAY, "LLU", notation="gap").reason).endswith('(notation="tile")')
