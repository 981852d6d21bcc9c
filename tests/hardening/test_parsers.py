"""Any input is read or refused in words. Inputs are put together from each format's own pieces."""

import io
import warnings
import zipfile
from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexicon.text.chinese import same_character, simplify
from lexicon.text.reading import read_list
from play.rules.moves import DIRECTIONS, MOVE_TYPES, SCOPES
from tests.hardening import parsers

quick = settings(max_examples=50)
boards = st.sampled_from(parsers.BOARDS)


def text_of(pieces):
    known = st.sampled_from([*pieces.split("|"), "\n", " ", "\0"])
    return st.lists(known | known | st.characters(codec="utf-8"), max_size=25).map("".join)


@quick
@given(
    text_of(
        'apple|crème|画蛇添足|;|,|\t|"|50|word|clue|[{"word":"|"}]|\\ud800|\\u0000|fig;5;Fruit\n'
    ),
    st.sampled_from(["utf-8", "utf-16", "gb18030"]),
    st.booleans(),
)
def test_word_lists(text, encoding, keep_accents):
    parsers.check_list(text.encode(encoding), "", "words", keep_accents)


@quick
@given(text_of("静夜思|唐|李白|床前明月光，疑是地上霜。|處處聞啼鳥|《|》|，|(|)|title,text\n|,|\t"))
def test_poems(text):
    parsers.check_list(text.encode(), "", "poems")


@quick
@given(
    text_of("#|.|…") | st.lists(st.text("..#", min_size=4, max_size=4), max_size=5).map("\n".join),
    st.sampled_from(["mobius", "flat"]),
)
def test_patterns(text, shape):
    parsers.check_pattern(text, shape)


@quick
@given(text_of("1|2|5|,|-|(|a|d|横|twist|床|1,5,T\n|1,1,床\n|check |reveal |undo|hint|all"), boards)
def test_terminal_input(text, board):
    parsers.check_typing(text.split("\n"), board)


junk = st.sampled_from([None, True, 1.5, -1, 10**30, [], {}, "", "\0", "\ud800", "ß"])
messages = st.fixed_dictionaries(
    {"type": st.sampled_from(MOVE_TYPES), "id": st.just("m"), "row": st.integers(0, 2)}
    | {"col": st.integers(0, 5), "value": st.sampled_from("TWé床月")},
    optional={"scope": st.sampled_from(SCOPES), "direction": st.sampled_from(DIRECTIONS)},
)
fields = st.sampled_from(["type", "id", "row", "value", "scope", "direction", "seen"])
damaged = st.builds(lambda message, name, value: message | {name: value}, messages, fields, junk)


@quick
@given(st.lists(messages | damaged, max_size=12), boards)
def test_socket_messages(sent, board):
    parsers.check_messages(sent, board)


def workbook(*rows, replace=(b"", b"")):
    book = openpyxl.Workbook()
    for row in [("word", "clue"), *rows]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as parts, zipfile.ZipFile(edited := io.BytesIO(), "w") as copy:
        for name in parts.namelist():
            copy.writestr(name, parts.read(name).replace(*replace))
    return edited.getvalue()


@pytest.mark.parametrize(
    ("cell", "clues"),
    [
        ("Cider_x000D_ fruit", ("Cider fruit",)),
        ("Fruit _xD83C__xDF4E_", ("Fruit 🍎",)),
        ("#N/A", ()),
        (date(1976, 4, 1), ("1976-04-01",)),
    ],
)
def test_a_workbooks_cell_reads_as_excel_shows_it(cell, clues):
    assert read_list(workbook(("apple", cell), ("fig", "Fruit"))).words[0].clues == clues


def test_a_workbook_with_features_that_openpyxl_lacks_is_read_quietly():
    extension = b'<extLst><ext uri="{CCE6A557-97BC-4B89-ADB6-D9C93CAAB3DF}"/></extLst></worksheet>'
    data = workbook(("apple", "Fruit"), replace=(b"</worksheet>", extension))
    with warnings.catch_warnings(action="error"):
        assert read_list(data).words[0].answer == "APPLE"


def test_every_old_character_is_accepted_for_the_form_that_is_stored():
    old = map(chr, range(0x4E00, 0xA000))
    assert [each for each in old if not same_character(each, simplify(each))] == []
