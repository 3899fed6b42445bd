"""Lessons, the words of steps and hints, and the splits of a review."""

import pickle

import taquin

BOARD = "1 2 3 4/5 6 8 7/9 10 11 0/13 15 14 12"


def test_a_step_is_cut_into_the_instructions_of_its_lesson():
    step = taquin.solve("1 2 4 3/5 6 7 0/9 10 11 8/13 15 14 12", mode="human").steps[0]
    lesson = next(lesson for lesson in taquin.lessons() if lesson.name == "trap")
    assert "3 is trapped" in step.summary
    assert [instruction.text for instruction in step.instructions] == lesson.instructions
    assert sum(instruction.slides for instruction in step.instructions) == len(step.moves)
    assert pickle.loads(pickle.dumps(step)).instructions == step.instructions


def test_only_the_methods_hint_has_a_plan():
    step = taquin.solve(BOARD, mode="human").steps[0]
    assert taquin.hint(BOARD, mode="human").plan == step.text
    assert taquin.hint(BOARD).plan is None


def test_a_review_says_where_the_slides_went():
    moves = "DUDU" + taquin.solve("1 2 3/4 5 6/7 0 8", mode="human").moves
    review = taquin.review("1 2 3/4 5 6/7 0 8", moves)
    assert [(split.kind, split.length, split.best_length) for split in review.splits] == [
        ("row", 0, 0),
        ("column", 0, 0),
        ("corner", 5, 1),
    ]
    assert review.lesson == "corner"
