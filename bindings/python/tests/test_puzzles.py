import pickle

import pytest

import taquin
from taquin import Puzzle

RING = [[0, "A", "B"], ["D", "=", "C"], ["F", "G", "E"]]


@pytest.mark.parametrize("ring", [RING, "0 A B/D = C/F G E", Puzzle(RING)])
def test_every_question_takes_a_puzzle(ring):
    answer = taquin.solve(ring)
    assert (answer.moves, answer.tiles, answer.shortest) == ("LLUU", ["A", "B", "C", "E"], True)
    assert answer.board.tolist() == RING and answer.board.play(answer.moves) == answer.goal
    assert pickle.loads(pickle.dumps(answer)) == answer and ">G</text>" in answer._repr_svg_()
    assert taquin.solve(ring, metric="multi").length == 2
    assert taquin.check(ring) and taquin.hint(ring).tile == "A"
    assert taquin.review(ring, "UDLLUU").wasted == [1]
    with pytest.raises(ValueError, match="for plain boards"):
        taquin.solve(ring, mode="human")


def test_goals_may_be_open_named_or_in_the_text():
    assert taquin.solve([["red", "blue"], [0, "red"]], goal=[["red", "red"], ["?", "?"]]).shortest
    assert taquin.solve("0 1 2/8 7 3/6 5 4", goal="first-row").length == 3
    assert taquin.solve("1 2/0 3\n\n0 2/1 3", goal="next").length == 1
    assert taquin.solve("start: 1 2/0 3\ngoal: 0 2/1 3").goal == taquin.Board("0 2/1 3")
    assert "ring" in str(taquin.solve("2 1 3/4 = 5/6 7 0"))


def test_scrambles_reach_their_goal():
    puzzles = taquin.scramble("2x3", count=5, seed=1, goal="a a =/b b 0", unique=True)
    assert len(set(puzzles)) == 5 and all(map(taquin.check, puzzles))
    assert taquin.solve(taquin.scramble("3x3", distance=9, goal="fringe")).length == 9


def test_a_list_names_tiles_and_text_names_directions():
    board = "A B/0 D"
    assert taquin.solve(board).tiles == ["D"]
    assert taquin.review(board, ["D"]).solved and not taquin.review(board, "D").solved
    for moves in (["A", "B", "C", "E"], list("LLUU")):
        assert Puzzle(RING).play(moves).is_solved()


def test_an_answers_goal_serves_as_a_goal():
    assert taquin.solve(RING, goal=taquin.solve(RING).goal).length == 4
