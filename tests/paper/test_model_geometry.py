"""Builds the printed model in space, knowing only the page and what its instructions say."""

from itertools import pairwise
from math import cos, dist, pi, sin
from typing import NamedTuple

import pytest

from tests.paper.printout import box_round, drawings, of_class, points
from tests.support.puzzles import stored_puzzle

pytestmark = pytest.mark.django_db

DAILY_SIZES = [(8, 7), (9, 8), (10, 8), (10, 9), (11, 10), (12, 10), (12, 11)]
SIZES = [*DAILY_SIZES, (3, 3), (5, 4), (30, 3), (3, 21), (30, 21)]
HALF_THICKNESS = 0.1
TOUCHING = 0.05  # a quarter of the way through the folded paper


def labelled_puzzle(width, height):
    """Every cell holds another character, and in each loop one long entry crosses the seam."""
    rows = [[chr(0x4E00 + r * width + c) for c in range(width)] for r in range(height)]
    for row in range((height + 1) // 2):
        rows[row][1 + row % (width - 2)] = "#"
    return stored_puzzle("\n".join(map("".join, rows)))


class Spot(NamedTuple):
    """Ink on the finished band: the middles of its cell's sides, as its reader would name them."""

    text: str
    centre: tuple
    left: tuple
    right: tuple
    top: tuple
    bottom: tuple


def build(pieces, what="letter", half_twists=1):
    folds = [points(of_class(piece, "fold")[0]) for piece in pieces]
    length = sum(end[0] - start[0] for start, end in folds)
    breadth = folds[0][0][1] - min(y for _, y in points(of_class(pieces[0], "outline")[0]))

    def bend(along, up, out):
        """Twist the straight strip about its middle line, and bring its ends together."""
        lap = 2 * pi * along / length
        twist = half_twists * lap / 2
        radius = length / (2 * pi) + out * cos(twist) - up * sin(twist)
        return radius * cos(lap), radius * sin(lap), up * cos(twist) + out * sin(twist)

    spots, joined = [], 0
    for piece, ((start, crease), (end, _)) in zip(pieces, folds, strict=True):

        def place(x, y, face, shift=joined - start, crease=crease):
            # Folding with the print outside swings the lower half up behind the upper.
            return bend(x + shift, abs(y - crease) - breadth / 2, face * HALF_THICKNESS)

        for text in of_class(piece, what):
            assert text.get("transform") is None
            x, y, w, h = box_round(piece, text)
            face = 1 if y + h / 2 < crease else -1
            shares = [(0.5, 0.5), (0, 0.5), (1, 0.5), (0.5, 0), (0.5, 1)]
            spots.append(Spot(text.text, *(place(x + a * w, y + b * h, face) for a, b in shares)))
        joined += end - start  # the tab goes inside, so the printed ends meet
    return spots


def readings(spots, answer, leaving, entering):
    """From how many places an answer can be read, cell against cell, without changing face."""
    ends = [spot for spot in spots if spot.text == answer[0]]
    for letter in answer[1:]:
        ends = [
            spot
            for spot in spots
            if spot.text == letter
            for last in ends
            if dist(getattr(last, leaving), getattr(spot, entering)) < TOUCHING
        ]
    return len(ends)


def printed(client, puzzle):
    return drawings(client.get(f"/p/{puzzle.id}/model/?key"))


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_every_entry_reads_on_unbroken_on_each_lap(client, width, height):
    puzzle = labelled_puzzle(width, height)
    spots = build(printed(client, puzzle))
    assert puzzle.content["difficulty"]["seam_crossings"] == (height + 1) // 2
    for slot in puzzle.content["slots"]:
        answer = slot["answer"]
        if slot["direction"] == "across":
            assert readings(spots, answer, "right", "left") == 2
        else:
            assert readings(spots, answer, "bottom", "top") == 1
            assert readings(spots, answer, "top", "bottom") == 1


def test_without_the_twist_only_the_middle_row_gets_over_the_joint(client):
    puzzle = labelled_puzzle(8, 7)
    spots = build(printed(client, puzzle), half_twists=0)
    whole = {
        slot["cells"][0][0]
        for slot in puzzle.content["slots"]
        if slot["direction"] == "across" and readings(spots, slot["answer"], "right", "left")
    }
    assert whole == {3}


def test_each_cell_lies_back_to_back_with_its_twin(client):
    spots = sorted(build(printed(client, labelled_puzzle(12, 11))))
    assert len(spots) == 2 * (12 * 11 - 6)
    for one, other in zip(spots[::2], spots[1::2], strict=True):
        assert one.text == other.text
        assert dist(one.centre, other.centre) == pytest.approx(2 * HALF_THICKNESS, abs=0.03)


@pytest.mark.parametrize(("half_twists", "matches"), [(1, 16), (0, 0)])
def test_the_small_letters_meet_only_if_the_strip_is_twisted(client, half_twists, matches):
    marks = build(printed(client, labelled_puzzle(9, 8)), "mark", half_twists)
    assert sum(readings(marks, letter * 2, "right", "left") for letter in "abcdefgh") == matches


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_the_strip_is_long_enough_to_twist_and_its_pieces_fit_the_page(client, width, height):
    pieces = printed(client, labelled_puzzle(width, height))
    folds = [points(of_class(piece, "fold")[0]) for piece in pieces]
    heights = [float(piece.get("height").removesuffix("mm")) for piece in pieces]
    assert sum(end[0] - start[0] for start, end in folds) / (heights[0] / 2) > 4.8
    assert all(one == other for one, other in pairwise(heights))
    assert heights[0] <= 170
    assert max(float(piece.get("width").removesuffix("mm")) for piece in pieces) <= 255
    if (width, height) in DAILY_SIZES:
        assert len(pieces) <= 2
        assert float(pieces[0].find("rect").get("height")) >= 6.5
