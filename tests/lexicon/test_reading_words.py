import contextlib
import io
import json
import zipfile
from itertools import product

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexicon.text import exporting
from lexicon.text.entries import Word
from lexicon.text.normalise import normalise_answer
from lexicon.text.problems import MAX_BYTES, MAX_ENTRIES, BadEntry, Reason
from lexicon.text.reading import Ambiguous, Unreadable, read_list
from lexicon.text.words import make_word

EXPECTED = [
    ("PEAR", 50, ("Perry fruit",)),
    ("HOTDOG", 60, ("Frank, in a bun",)),
    ("FIANCE", 45, ("Soirée’s guest of honour",)),
    ("FALSE", 55, ('Not "true"',)),
]
DICT = (
    "pear;50;Perry fruit\nhot dog;60;Frank, in a bun\n"
    'fiancé;45;Soirée’s guest of honour\nFALSE;55;Not "true"\n'
)
BODY = (
    'pear,50,Perry fruit\nhot dog,60,"Frank, in a bun"\n'
    'fiancé,45,Soirée’s guest of honour\nFALSE,55,"Not ""true"""\n'
)
ROWS = [line.split(";") for line in DICT.splitlines()]


def read(content, name="", **choices):
    data = content.encode() if isinstance(content, str) else content
    return [word[:3] for word in read_list(data, name, **choices).words]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def archive(name, content):
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as zipped:
        zipped.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end(encoding, line_end):
    assert read(DICT.replace("\n", line_end).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "Word,Score,Clue\n" + BODY,
        "单词,分数,提示\n" + BODY,
        "Week 3,,\n,,\n WORD , Score (0-100) , Clue text \n" + BODY + ",,\n",
        "Words for week three\n\n" + BODY,
        "Word,Score,Clue\n" + BODY + "Total,210,\n",
        "WORD;SCORE\n" + DICT,
        "Word,Score,What to ask the class\n" + BODY,
        "sep=,\n" + BODY,
        "# word;score;clue\n// mine\n" + DICT,
        DICT.replace(";", "\t"),
        DICT.replace(";", " | "),
        DICT.replace(";50;", ";49,6;").replace(";60;", ";60.0;").replace(";45;", ";４５;"),
        "Clue\tNotes\tAnswer\tScore\n" + "".join(f"{c}\tx\t{w}\t{s}\n" for w, s, c in ROWS),
        "".join(f"{n}\t{w}\t{c}\t{s}\n" for n, (w, s, c) in enumerate(ROWS, 1)),
        json.dumps([{"Word": w, "score": int(s), "clue": c} for w, s, c in ROWS]),
        json.dumps({"name": "x", "words": [[w, int(s), c] for w, s, c in ROWS]}),
        json.dumps({w: {"score": s, "clues": [c]} for w, s, c in ROWS}),
        "\n".join(json.dumps({"answer": w, "score": s, "hint": c}) for w, s, c in ROWS),
    ],
)
def test_the_same_list_however_it_is_laid_out(text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize(
    "line", ["{}: {}", "{} - {}", "{}={}", "{}; {}", "{}, {}", "{}\t{}", "1. {} – {}", "{1}\t{0}"]
)
def test_a_teachers_word_and_clue(line):
    pairs = [("pear", "Fruit used for perry"), ("hot dog", "Frank in a bun")]
    text = "\n".join(line.format(*pair) for pair in pairs)
    assert read(text) == [("PEAR", 50, (pairs[0][1],)), ("HOTDOG", 50, (pairs[1][1],))]


@pytest.mark.parametrize(
    "text",
    [
        "Mot,Définition\npear,Perry fruit\nrun,Go fast\nhint,Helpful word",
        "Bedeutung,Wort\nPerry fruit,pear\nGo fast,run\nHelpful word,hint",
        "Key term,Your own definition\npear,Perry fruit\nrun,Go fast\nhint,Helpful word",
        "Word,Part of speech,Gist\npear,noun,Perry fruit\nrun,v.,Go fast\nhint,n./v.,Helpful word",
        "Class:,5B\nNew word,What it means\npear,Perry fruit\nrun,Go fast\nhint,Helpful word",
        "Word,Clue\npear,Perry fruit\nrun,Go fast\nWord,Clue\nhint,Helpful word",
        "Word,Clue,,Word,Clue\npear,Perry fruit,,run,Go fast\nhint,Helpful word,,,",
        "pear,Perry fruit\nrun,Go fast\nhint,Helpful word",
        "pear\t/peə/\tPerry fruit\nrun\t/rʌn/\tGo fast\nhint\t/hɪnt/\tHelpful word",
        "0,pear,Perry fruit\n1,run,Go fast\n2,hint,Helpful word",
        "21,pear,Perry fruit\n22,run,Go fast\n23,hint,Helpful word",
        "a) pear - Perry fruit\nb) run - Go fast\nc) hint - Helpful word",
    ],
)
def test_a_vocabulary_sheet_gives_its_words_and_meanings_and_nothing_else(text):
    assert read(text) == [
        ("PEAR", 50, ("Perry fruit",)),
        ("RUN", 50, ("Go fast",)),
        ("HINT", 50, ("Helpful word",)),
    ]


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("spore (n.)", "spore"),
        ("spore(n.)", "spore"),
        ("spore n.", "spore"),
        ("(to) give up", "give up"),
        ("mouse (pl. mice)", "mouse"),
        ("run [rʌn]", "run"),
        ("run /rʌn/ v.", "run"),
        ("leaf / leaves", "leaf"),
        ("苹果（píngguǒ）", "苹果"),
        ("- a) pie", "pie"),
        ("colo(u)r", "colo(u)r"),
        ("AC/DC", "AC/DC"),
        ("(sic)", "(sic)"),
    ],
)
def test_a_note_beside_a_word_is_no_part_of_its_answer(cell, written):
    [word] = read_list(f"word\tclue\n{cell}\tSome clue".encode()).words
    assert (word.answer, word.written) == (normalise_answer(written), written)


def test_a_header_that_names_the_answers_leaves_only_the_clues_to_ask_about():
    with pytest.raises(Ambiguous) as asked:
        read("Word,Synonym,Antonym\nbig,large,small\n")
    assert list(asked.value.options) == ["answer,clue,skip", "answer,skip,clue,skip", "all"]


def test_a_workbook_with_typed_cells_and_a_sheet_of_notes():
    rows = [[False if w == "FALSE" else w, int(s), c] for w, s, c in ROWS]
    data = workbook(Notes=[["For class 4"]], List=[["Mine"], [], ["Word", "Score", "Clue"], *rows])
    assert read(data) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "gb18030"])
def test_chinese_clues_and_idioms(encoding):
    assert read("pear 梨\nhot dog 热狗\n".encode(encoding))[1] == ("HOTDOG", 50, ("热狗",))
    reading = read_list("成语,释义\n畫蛇添足,多此一举\n".encode(encoding))
    assert (reading.kind, reading.words[0][:3]) == ("idioms", ("画蛇添足", 50, ("多此一举",)))


def test_a_list_merged_from_utf8_and_latin1_reports_the_answers_that_were_garbled():
    reading = read_list("café;50\n".encode() + "naïve;40\nseñor\n".encode("latin-1"))
    assert [word.answer for word in reading.words] == ["NAIVE", "SENOR"]
    assert [(line.number, line.reason) for line in reading.dropped] == [(1, Reason.DAMAGED)]


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-8", "utf-16-le"])
def test_a_little_chinese_after_300_kb_of_ascii(encoding):
    text = "APPLE;50;Cider fruit\n" * 15_000 + "PEAR;50;秋天的水果\n"
    assert read(text.encode(encoding))[-1] == ("PEAR", 50, ("秋天的水果",))


def test_big5_needs_no_choice():
    assert read("畫蛇添足;50;多此一舉\n".encode("big5")) == [("画蛇添足", 50, ("多此一舉",))]


def test_a_chosen_encoding_overrides_the_guess_and_names_the_line_that_does_not_fit():
    data = "fig\r\ncafé\r\n".encode("mac-roman")
    assert read(data, encoding="mac-roman")[1] == ("CAFE", 50, ())
    with pytest.raises(Unreadable) as refused:
        read(data, encoding="utf-8")
    assert "Line 2 has a character that is not UTF-8" in str(refused.value.message)


def test_quotation_marks_and_semicolons_stay_in_a_dict_clue():
    clues = ['"Not so fast!"', '"Hamlet" role', '"Unclosed', 'Twelve inches"', "Stop; halt"]
    text = "".join(f"WORD{letter};50;{clue}\n" for letter, clue in zip("ABCDE", clues, strict=True))
    assert [word[2][0] for word in read(text)] == clues


def test_every_word_of_one_long_line_is_kept():
    words = ["".join(letters) for letters in product("abcdefg", repeat=3)]
    assert len(read(", ".join(words), columns="all")) == len(words) == 343


def test_an_entry_that_looks_like_a_header_is_kept():
    assert read("WORD;50;Clue\nCLUE;40;Hint\n") == [
        ("WORD", 50, ("Clue",)),
        ("CLUE", 40, ("Hint",)),
    ]


@pytest.mark.parametrize(
    ("text", "plain", "accented"),
    [
        ("Crème brûlée", "CREMEBRULEE", "CRÈMEBRÛLÉE"),
        ("an\u0303o", "ANO", "AÑO"),
        ("Straße", "STRASSE", "STRASSE"),
        ("smørrebrød", "SMORREBROD", "SMØRREBRØD"),
        ("Hawaiʻi™", "HAWAII", "HAWAII"),
        ("ｒｏｃｋ ’n’ roll", "ROCKNROLL", "ROCKNROLL"),
    ],
)
def test_answers_lose_case_spaces_punctuation_and_perhaps_accents(text, plain, accented):
    assert (normalise_answer(text), normalise_answer(text, True)) == (plain, accented)


def test_duplicates_merge_into_one_word_with_its_clues_in_order():
    text = "HOTDOG;;Frank\nhot dog;30;Show off\nHot-Dog;20;Frank\nfoul;60\nFOUL;0\n"
    assert read_list(text.encode()).words == [
        Word("HOTDOG", 30, ("Frank", "Show off"), "hot dog"),
        Word("FOUL", 0, (), "foul"),
    ]


def test_every_dropped_line_has_its_number_and_reason():
    text = 'word,score,clue\npear,50,"Two\nlines"\n\n'
    text += "R2D2,50,\nx,50,\nfig,lots,\n,50,Lost\nмир,1,\npear,,\n"
    assert [(line.number, line.reason) for line in read_list(text.encode()).dropped] == [
        (5, Reason.DIGITS),
        (6, Reason.TOO_SHORT),
        (7, Reason.BAD_SCORE),
        (8, Reason.NO_ANSWER),
        (9, Reason.NOT_LATIN),
        (10, Reason.DUPLICATE),
    ]


@pytest.mark.parametrize(
    ("data", "choice", "option", "first"),
    [
        (
            b"pear,poire,Fruit\nrun,courir,Dash\n",
            "columns",
            "answer,skip,clue,skip",
            ("PEAR", 50, ("Fruit",)),
        ),
        (b"pear, fig, plum, date", "columns", "all", ("PEAR", 50, ())),
        (b"German,French\nBirne,poire\n", "columns", "clue,answer,skip", ("POIRE", 50, ("Birne",))),
        (workbook(One=[["pear"]], Two=[["fig"]]), "sheet", "Two", ("FIG", 50, ())),
    ],
    ids=["columns", "one line", "languages", "sheet"],
)
def test_an_ambiguous_file_asks_and_takes_the_answer(data, choice, option, first):
    with pytest.raises(Ambiguous) as asked:
        read(data)
    assert asked.value.choice == choice
    assert option in asked.value.options
    assert read(data, **{choice: option})[0] == first


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" \n", "empty"),
        (lambda: b"word,clue\n", "no entries"),
        (lambda: b"score,clue\n50,Perry fruit\n", "no column of answers"),
        (lambda: b"%PDF-1.7 ...", "PDF"),
        (lambda: b"<!DOCTYPE html><p>pear", "HTML"),
        (lambda: bytes(range(256)) * 9, "binary"),
        (lambda: archive("word/document.xml", "<x/>"), "Word"),
        (lambda: archive("xl/workbook.xml", "<x"), "damaged"),
        (lambda: archive("xl/sheet.xml", bytes(201 * 1024**2)), "unpacks"),
        (lambda: b'[{"word": "pear"},\n]', "line"),
        (lambda: b"[" * 100_000, "nested"),
        (lambda: b"2024-01-01 12:00 started\n" * 50, "does not look like"),
        (lambda: b"a" * (MAX_BYTES + 1), "25 MB"),
        (lambda: b"ab\n" * (MAX_ENTRIES + 2000), "1,000,000"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Unreadable) as refused:
        read(make())
    assert cause in str(refused.value.message)


@given(
    st.binary(max_size=80) | st.text('ab1;,\t"\n #[]{}:明。《》', max_size=60).map(str.encode),
    st.sampled_from(["words", "idioms", "poems"]),
)
def test_any_bytes_are_read_or_refused(data, kind):
    with contextlib.suppress(Unreadable):
        reading = read_list(data, kind=kind)
        assert reading.words or reading.poems


AWKWARD = st.text("ab é;,\"'=+-@#/\\", max_size=8)


@given(st.lists(st.tuples(AWKWARD, st.integers(0, 99), st.lists(AWKWARD, max_size=3)), max_size=5))
@pytest.mark.parametrize("write", [exporting.words_as_dict, exporting.words_as_csv])
def test_an_export_imports_back_unchanged(write, entries):
    words = {"WORD": Word("WORD", 50, ("Clue",), "word")}
    for written, score, clues in entries:
        with contextlib.suppress(BadEntry):
            word = make_word(written, str(score), clues, chinese=False)
            words[word.answer] = word
    assert read_list(write(words.values())).words == list(words.values())


def test_a_clue_that_looks_like_a_formula_stays_text_in_a_spreadsheet():
    data = exporting.words_as_csv([Word("SUM", 50, ("=1+1",), "sum")])
    assert data.decode("utf-8-sig").splitlines()[1] == '"sum",50,"\'=1+1"'


FOUR_FRUITS = "apple,Cider fruit\nplum,Damson\nlime,Green citrus\npear,Perry fruit\n"


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (f"Week 12\nMs Okafor\n\n{FOUR_FRUITS}fig\n", "APPLE"),
        ("三年级成语表\n画蛇添足,多此一举\n守株待兔,不劳而获\n", "画蛇添足"),
        (f"ice cream\nhot dog\n{FOUR_FRUITS}", "ICECREAM"),
        (f"ice cream\n{FOUR_FRUITS}fig\n", "ICECREAM"),
        ("一心一意\n画蛇添足,多此一举\n守株待兔,不劳而获\n", "一心一意"),
    ],
)
def test_without_a_header_titles_are_told_from_entries_that_lack_a_clue(text, first):
    assert read_list(text.encode(), "list.csv").words[0].answer == first


def test_a_long_list_that_ends_in_a_control_character_is_not_binary():
    data = b"apple;50;Cider fruit\n" * 50 + b"fig;60;Newton filling\n\x1a"
    assert [word.answer for word in read_list(data).words] == ["APPLE", "FIG"]
