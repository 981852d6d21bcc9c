import tracemalloc
import zipfile

import pytest

from puzzles.formats.errors import MAX_BYTES
from puzzles.formats.reading import read_puzzle
from tests.formats.files import JPZ, PLAIN, XD, edited, ipuz, puz_file, refused, zipped

CROSSWORD = "http://ipuz.org/crossword#1"
ENTITIES = '<!DOCTYPE c [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><crossword-compiler '
REFUSED = {
    "scrambled": [puz_file(solution_state=4)],
    "no solution": [
        puz_file(solution_state=2),
        puz_file(solution="----.----"),
        puz_file(width=8, height=8, solution="X" * 64, fill="-" * 64),
        ipuz(solution=None),
        ipuz(solution=[list("CAT"), ["A", "#", 0], list("BOW")]),
        ipuz(solution=[list("000"), list("0#0"), list("000")]),
        edited(JPZ, ' solution="W"', ""),
        edited(XD, "A#O", ".#."),
    ],
    "diagramless": [
        puz_file(puzzletype=0x401),
        ipuz(kind=["http://ipuz.org/crossword/diagramless#1"]),
    ],
    "acrostic": [ipuz(kind=["http://ipuz.org/acrostic#1"]), edited(JPZ, "crossword>", "acrostic>")],
    "coded": [
        ipuz(kind=[CROSSWORD, "http://crosswordnexus.com/ipuz/coded#1"]),
        ipuz(clues={}, puzzle=[[1, 2, 3], [2, "#", 4], [5, 4, 6]]),
        edited(JPZ, "crossword>", "coded>"),
    ],
    "rows garden": [
        ipuz(clues={"Rows": [["A", "One"]], "Light": [["L1", "Two"]]}),
        edited(JPZ, "Across", "Rows", "Down", "Blooms"),
    ],
    "no clues": [ipuz([], [])],
    "not a crossword": [
        b"",
        b"Dear setter,\n\nthank you.",
        b"%PDF-1.7\n\xe2\xe3",
        b"<!DOCTYPE html><html><body><p>Sign in<br></body></html>",
        b'{"error": 404}',
        ipuz(kind=["http://ipuz.org/sudoku#1"]),
        zipped({"inner.jpz": PLAIN["zip"]}),
    ],
    "too deep": [b'{"a":' + b"[" * 500_000, b"<a>" * 500_000],
    "too large": [
        ipuz() + b" " * MAX_BYTES,
        ipuz(dimensions={"width": 41, "height": 10**9}),
        ipuz([[1, "long " * 500]]),
        ipuz([[1, "Again"]] * 3000),
        edited(JPZ, 'width="3"', 'width="999999999"'),
        edited(JPZ, 'y="1-3"/>', 'y="1-3">' + '<cells x="1-40" y="1-40"/>' * 999 + "</word>"),
        edited(XD, "CAT\n", "C" * 41 + "\n"),
    ],
    "damaged": [
        puz_file(clues=["Pet"]),
        puz_file(extensions={b"GRBS": b"\1" + bytes(8)}),
        ipuz([[9, "Nowhere"]]),
        ipuz([{"number": 1, "clue": "Outside", "cells": [[1, 1], [9, 9]]}]),
        ipuz(puzzle=[[1, 0, 2]]),
        ipuz().replace(b'"title":', b'"title"'),
        ipuz() + b" Sent from my phone",
        edited(JPZ, "<crossword-compiler ", ENTITIES),
        edited(XD, "A#O", "A#"),
        XD.replace("Pet", "Café").encode("cp1252"),
        zipped({"a.jpz": JPZ, "b.jpz": JPZ}),
        zipped({"a.jpz": JPZ}, zipfile.ZIP_BZIP2),
        PLAIN["zip"][:-30],
    ],
    "cut off": [
        puz_file()[:30],
        puz_file()[:-8],
        puz_file(extensions={b"GEXT": bytes(9)})[:-4],
        ipuz()[:-40],
        JPZ[:700].encode(),
        XD[: XD.index("BOW")].encode(),
        XD[: XD.index("not ~")].encode(),
    ],
}


@pytest.mark.parametrize(
    ("reason", "index"), [(reason, at) for reason in REFUSED for at in range(len(REFUSED[reason]))]
)
def test_what_cannot_be_played_is_refused_by_name(reason, index):
    assert refused(REFUSED[reason][index]) == reason


def test_a_zip_bomb_is_never_unpacked():
    bomb = zipped({"a.xml": bytes(20 * MAX_BYTES)})
    tracemalloc.start()
    try:
        assert refused(bomb) == "too large"
        assert tracemalloc.get_traced_memory()[1] < 5 * MAX_BYTES
    finally:
        tracemalloc.stop()


def test_the_largest_grid_is_read():
    data = puz_file(width=40, height=40, solution="AB" * 800, fill="-" * 1600, clues=["?"] * 80)
    assert [len(entry.answer) for entry in read_puzzle(data).entries] == [40] * 80
