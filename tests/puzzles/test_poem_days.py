# ruff: noqa: F811 (fixtures are imported)
"""Poem dailies as the site makes them, the picker, and the notebook of missed lines."""

from datetime import date, timedelta

import pytest

from accounts.export import data_of
from accounts.signals import guest_merging
from lexicon.sources import find_source, load_poems
from lexicon.text.exporting import poems_as_csv, poems_as_json
from lexicon.text.reading import read_list
from play import log
from play.next_puzzle import choose_next
from play.notebook.models import MissedLine
from play.rules.snapshot import snapshot
from puzzles.dailies.actions import ensure_daily
from puzzles.models import Puzzle
from tests.results.conftest import ada, ben, clock  # noqa: F401
from tests.results.solving import DAY

pytestmark = pytest.mark.usefixtures("starters")

PICKER, NOTEBOOK = "/poems/choose/", "/notebook/"


def puzzle_at(response):
    assert response.status_code == 302
    return Puzzle.objects.get(pk=response.url.split("/")[2])


def pick(solver, **fields):
    return puzzle_at(solver.client.post(PICKER, {"then": "play", "drawn": 7, **fields}))


class Holding:
    """What `Solver.begin` takes."""

    def __init__(self, puzzle):
        self.puzzle = puzzle


def own_cell(puzzle, entry):
    document = puzzle.document
    shared = {cell for other in document.entries if other != entry for cell in other.cells}
    row, col = next(c for c in entry.cells if c not in shared and c not in document.givens)
    return {"row": row, "col": col}


def solve_missing_one(solver, puzzle):
    game, entry = solver.begin(Holding(puzzle), fresh=True), puzzle.document.entries[0]
    solver.move(game, "fill", value="歪", **own_cell(puzzle, entry))
    assert not solver.player.missed_lines.filter(passes=0).exists()
    solver.fill(game)
    return entry.answer


def review(solver, drawn=1):
    return puzzle_at(solver.client.post(NOTEBOOK, {"drawn": drawn}))


def test_a_festival_has_its_title_and_keeps_its_note_for_the_solve(ada):
    daily = ensure_daily("poems", date(2025, 10, 6))
    document = daily.puzzle.document
    assert daily.theme == "mid-autumn"
    for path in (daily.get_absolute_url(), f"/p/{daily.puzzle_id}/print/"):
        page = ada.get(path).text
        assert "中秋" in page
        assert "The Mid-Autumn Festival" in page
        assert "is the roundest" not in page
    assert "is the roundest" in ada.get(f"/p/{daily.puzzle_id}/print/", key="").text
    slots = ada.get("/api/daily/poems/2025-10-06").json()["slots"]
    assert [slot["english"] for slot in slots] == [entry.english for entry in document.entries]
    live = log.open_game(ada.solve(daily))
    summary = snapshot(live.board, live.state)["summary"]
    assert summary["theme"]["explanation"].startswith("八月十五")
    assert [poem["lines"] for poem in summary["poems"]] == [[e.answer] for e in document.entries]


def test_wednesday_is_for_idioms_and_the_next_has_another_subject():
    first, second = (ensure_daily("poems", date(2025, 7, day)) for day in (9, 16))
    assert first.puzzle.kind == second.puzzle.kind == "idioms"
    assert first.theme != second.theme


@pytest.mark.parametrize("export", [poems_as_csv, poems_as_json])
def test_renderings_and_textbooks_survive_an_export(export):
    poems = [poem for poem in load_poems(find_source("poems")) if poem.textbook == "一年级下册"]
    assert poems[0].renderings
    assert read_list(export(poems), kind="poems").poems == poems


@pytest.mark.parametrize(("field", "name"), [("volume", "七年级上册"), ("poet", "杜牧")])
def test_a_volume_or_a_poet_gives_a_board_of_its_lines_and_so_does_the_next(ada, field, name):
    poems = [p for p in load_poems(find_source("poems")) if name in (p.textbook, p.author)]
    assert poems[0].title in ada.get(PICKER, **{field: name}).text
    puzzle = pick(ada, **{field: name})
    assert pick(ada, **{field: name}) == puzzle
    for each in (puzzle, choose_next(ada.begin(Holding(puzzle)), None)):
        assert each.document.title == name
        assert len(each.document.entries) == 6
        assert all(any(e.answer in p.playable for p in poems) for e in each.document.entries)
    assert f"/groups/?puzzle={puzzle.pk}" in ada.get(f"/p/{puzzle.pk}/made/").text


def test_a_finished_line_does_not_show_the_rest_of_a_poem_that_is_on_the_board(ada):
    puzzle = pick(ada, poems=["床前明月光"], poet="杜甫")
    first, *others = puzzle.document.entries
    assert (puzzle.document.title, len(others)) == ("静夜思", 3)
    game = ada.begin(Holding(puzzle))
    for (row, col), value in zip(first.cells, first.answer, strict=True):
        if (row, col) not in puzzle.document.givens:
            ada.move(game, "fill", row=row, col=col, value=value)
    game.refresh_from_db()
    live = log.open_game(game)
    shown = snapshot(live.board, live.state)
    assert len(shown["lines"]) == 1
    assert not any(entry.answer in str(shown) for entry in others)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "Choose a textbook, a poet or some poems first."),
        ({"poet": "Homer"}, "no such textbook, poet or poem"),
        ({"poet": "杜甫", "volume": "一年级上册"}, "No poem matches"),
        ({"q": "月" * 51}, "Title or words: "),
    ],
)
def test_the_picker_says_what_is_wrong(ada, fields, message):
    response = ada.client.post(PICKER, {"then": "play", **fields})
    assert response.status_code == 400
    assert message in response.text


def test_a_missed_line_comes_back_at_growing_intervals_until_it_is_learnt(ada, clock):
    line, day = solve_missing_one(ada, pick(ada, poet="李白")), DAY
    assert line in ada.get(NOTEBOOK).text
    ada.solve(Holding(review(ada)))  # too soon to count
    for interval in (1, 3, 7, 14, 30):
        day += timedelta(interval)
        assert ada.player.missed_lines.get().due == day
        clock.set(f"{day} 12:00")
        puzzle = review(ada, drawn=interval + 1)
        assert [entry.answer for entry in puzzle.document.entries] == [line]
        ada.solve(Holding(puzzle))
    assert not ada.player.missed_lines.exists()


def test_a_miss_in_a_review_starts_the_line_again(ada):
    MissedLine.objects.create(player=ada.player, line="疑是地上霜", passes=3, due=DAY)
    solve_missing_one(ada, review(ada))
    assert ada.player.missed_lines.values_list("passes", "due").get() == (0, DAY + timedelta(1))


@pytest.mark.parametrize("hints", [1, 3])
def test_in_a_room_a_hinted_line_is_kept_only_for_who_asked(ada, ben, hints):
    puzzle = pick(ada, poet="王维")
    entry = puzzle.document.entries[1]
    game = ben.join(ada.begin(Holding(puzzle), mode="coop"))
    for _step in range(hints):
        ben.move(game, "hint", **own_cell(puzzle, entry))
    ada.fill(game)
    assert list(MissedLine.objects.values_list("player", "line")) == [(ben.player.pk, entry.answer)]


def test_the_notebook_is_private_and_is_downloaded_merged_and_deleted_with_its_player(ada, ben):
    line = solve_missing_one(ada, pick(ada, poet="李白"))
    puzzle = review(ada)
    assert review(ada) == puzzle
    assert ben.get(puzzle.get_absolute_url()).status_code == 404
    assert line not in ben.get(NOTEBOOK).text
    kept = [{"line": line, "passes": 0, "due": DAY + timedelta(1)}]
    assert data_of(ada.player)["missed_lines"] == kept
    guest_merging.send(None, guest=ada.player, player=ben.player)
    assert data_of(ben.player)["missed_lines"] == kept
    ben.player.delete()
    assert not MissedLine.objects.exists()
    assert not Puzzle.objects.filter(pk=puzzle.pk).exists()


def test_a_line_can_be_removed_twice(ada):
    MissedLine.objects.create(player=ada.player, line="疑是地上霜", due=DAY)
    for _ in range(2):
        assert ada.client.post(NOTEBOOK, {"remove": "疑是地上霜"}).url == NOTEBOOK
    assert "You have no lines to review." in ada.get(NOTEBOOK).text


def test_a_hidden_clue_takes_its_english_with_it(ada):
    slots = pick(ada, poet="李白").player_view({"down"})["slots"]
    shown = {(slot["direction"], bool(slot["clue"]), "english" in slot) for slot in slots}
    assert shown == {("across", True, True), ("down", False, False)}
