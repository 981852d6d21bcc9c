import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from puzzles.engine.errors import BadRecipe
from puzzles.engine.slots import crossings, find_slots
from puzzles.engine.topology import topology
from tests.engine.boards import drawn

sizes = st.integers(3, 12)
strips = st.builds(topology, st.just("mobius"), sizes, sizes)
boards = st.builds(topology, st.sampled_from(["mobius", "flat"]), sizes, sizes)


def across(text):
    return [list(cells) for way, cells in find_slots(*drawn(text)) if way == "across"]


def test_right_from_the_last_column_lands_in_the_mirrored_row():
    assert topology("mobius", 5, 5).right((3, 4)) == (1, 0)


def test_a_flat_board_ends_at_its_edges_and_down_never_wraps():
    flat, strip = topology("flat", 4, 3), topology("mobius", 4, 3)
    assert [flat.right((0, 3)), flat.left((0, 0)), strip.down((2, 1)), strip.up((0, 1))] == [
        None
    ] * 4


@given(boards)
def test_left_undoes_right_and_up_undoes_down(board):
    for cell in board.cells():
        assert board.right(cell) is None or board.left(board.right(cell)) == cell
        assert board.down(cell) is None or board.up(board.down(cell)) == cell


@given(strips, st.data())
def test_twice_the_width_in_steps_comes_home(strip, data):
    path = [data.draw(st.sampled_from(strip.cells()))]
    for _ in range(2 * strip.width):
        path.append(strip.right(path[-1]))
    assert path[-1] == path[0]
    assert path[strip.width] == (strip.height - 1 - path[0][0], path[0][1])
    assert set(path) in [set(loop) for loop in strip.loops()]


@given(boards, st.data())
def test_slots_cover_every_white_cell_that_has_a_neighbour(board, data):
    blocks = data.draw(st.sets(st.sampled_from(board.cells())))
    blocks |= {data.draw(st.sampled_from(loop)) for loop in board.loops()}
    white = set(board.cells()) - blocks
    assume(white)
    slots = find_slots(board, white)
    for way, steps in (("across", (board.right, board.left)), ("down", (board.down, board.up))):
        covered = [cell for slot in slots if slot.direction == way for cell in slot.cells]
        assert sorted(covered) == sorted(c for c in white if any(go(c) in white for go in steps))


def test_across_entry_continues_in_the_mirrored_row():
    assert across("###.. ##### ..###") == [[(0, 3), (0, 4), (2, 0), (2, 1)]]


def test_an_entry_longer_than_the_width_crosses_one_down_entry_twice():
    slots = find_slots(*drawn("... .## .##"))
    assert crossings(slot.cells for slot in slots) == {
        (0, 0): [(0, 0), (1, 0)],
        (2, 0): [(0, 3), (1, 2)],
    }


def test_a_loop_without_a_block_is_refused_by_row():
    with pytest.raises(BadRecipe, match="row 2 has no block"):
        across("#.. ... ...")


@pytest.mark.parametrize(
    ("text", "circles"),
    [
        ("... .## .##", True),
        ("###.. ##### ...##", False),
        (".#.. .#.. .#.. .#..", False),
        ("...#.. ...#.. ...#.. .#...# .#...# .#...#", True),
    ],
)
def test_going_round_takes_more_than_crossing_the_seam(text, circles):
    board, white = drawn(text)
    assert board.goes_round(white) is circles


def test_a_flat_ring_does_not_go_round():
    board, white = drawn("... .#. ...", "flat")
    assert board.is_connected(white)
    assert not board.goes_round(white)
