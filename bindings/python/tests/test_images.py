"""Boards from images."""

import pickle
from pathlib import Path

import numpy
import pytest

import taquin

FILES = Path(__file__).parent / "files"
BOARD = [[4, 1, 3], [7, 2, 5], [0, 8, 6]]


def test_a_path_or_bytes_gives_a_puzzle_to_solve():
    path = FILES / "board.png"
    for image in path, str(path), path.read_bytes():
        reading = taquin.read_image(image)
        assert (reading.board, reading.goal, reading.uncertain) == (BOARD, None, [])
    assert taquin.solve(reading.puzzle()).length == 6
    assert taquin.read_image(path, corners=reading.corners, size="3x3") == reading
    assert pickle.loads(pickle.dumps(reading)) == reading


def test_an_uncertain_reading_is_no_puzzle():
    reading = taquin.read_image(FILES / "doubled.png")
    assert reading.uncertain == [(3, 2), (3, 3)]
    with pytest.raises(ValueError, match="uncertain"):
        reading.puzzle()


@pytest.mark.parametrize("is_grey", [False, True])
def test_arrays_of_pixels_and_a_finished_picture(is_grey):
    y, x = numpy.mgrid[:180, :180]
    waves = [numpy.sin(x * x / 900 + y / 23), numpy.cos(y * y / 1100 - x / 17), (x - y) / 180]
    picture = (120 + 100 * numpy.dstack(waves)).astype(numpy.uint8)
    image = numpy.full((220, 220, 3), 255, numpy.uint8)
    for cell, tile in enumerate(numpy.ravel(BOARD)):
        (row, column), (top, left) = divmod(cell, 3), divmod(tile - 1, 3)
        if tile:
            piece = picture[60 * top :, 60 * left :][1:59, 1:59]
            image[21 + 60 * row :, 21 + 60 * column :][:58, :58] = piece
    if is_grey:
        image, picture = image[..., 0], picture[..., 0]
    reading = taquin.read_image(image, picture=picture)
    assert (reading.board, reading.goal) == (BOARD, [[1, 2, 3], [4, 5, 6], [7, 8, 0]])


@pytest.mark.parametrize(
    ("image", "options", "cause"),
    [
        (b"1 2/3 0", {}, "cannot be decoded"),
        (numpy.zeros((40, 40), numpy.uint8), {}, "no board"),
        (numpy.zeros((40, 40, 3)), {}, "uint8"),
        (numpy.zeros((40, 40, 2), numpy.uint8), {}, "RGB"),
        (FILES / "board.png", {"picture": b""}, "picture: "),
        (FILES / "board.png", {"picture": b"", "fit_edges": True}, "not both"),
        (FILES / "board.png", {"corners": [(0, 0)] * 4}, "corners"),
    ],
)
def test_what_gives_no_reading_says_why(image, options, cause):
    with pytest.raises(ValueError, match=cause):
        taquin.read_image(image, **options)
