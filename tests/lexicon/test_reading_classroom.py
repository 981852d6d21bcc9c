"""Vocabulary lists, flash cards, quizzes and workbooks, in the shapes that teachers have."""

import io
import json
from datetime import date, time, timedelta

import openpyxl
import pytest
from openpyxl.styles.numbers import BUILTIN_FORMATS_REVERSE

from lexicon.text.problems import Reason
from lexicon.text.reading import Ambiguous, Unreadable, read_list
from tests.lexicon.test_reading_words import archive, workbook

TRADES = [("smith", "Works iron, at a forge"), ("vet", "Heals sick pets"), ("mason", "___ jar")]
RIVERS = {"NILE": "Which river feeds Egypt?", "SEINE": "Which river parts Paris?"}


def clues(content, name="", **choices):
    data = content.encode() if isinstance(content, str) else content
    return {word.answer: " ¦ ".join(word.clues) for word in read_list(data, name, **choices).words}


@pytest.mark.parametrize(
    "card",
    [
        "{0} {1}\n",
        "{2} {1}\n",
        "{0:12}{1}\n",
        "{0}\n{1}\n",
        "{0}\n{1}\n\n",
        "{1}\n{0}\n\n",
        "{0}\t{1};",
        "{0} - {1};",
        "{0} - {1}\n",
        "{0}::{1}||",
        "{0} => {1}\n",
        "{0}\t{1};\n",
        '{3},{0},"{1}"\n',
        "{0}\t{1}\t{3}\n",
        "{0};{3};{1}\n",
        "<b>{0}</b>&nbsp;\t<div>{1}</div> [sound:a.mp3]\n",
    ],
)
def test_the_same_cards_however_they_are_parted(card):
    text = "".join(card.format(w, c, w.upper(), n) for n, (w, c) in enumerate(TRADES, 1))
    expected = [(word.upper(), 50, (clue,)) for word, clue in TRADES]
    assert [word[:3] for word in read_list(text.encode()).words] == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
@pytest.mark.parametrize(
    "line",
    [
        "{} [{}] {}",
        "{}[{}]{}",
        "{}\xa0[{}]\xa0{}",
        "{:12}/{}/     {}",
        "{0} 英[{1}] 美[{1}] {2}",
        "7. {} [{}] {}",
        "{}\t[{}] {}",
        "{}\t{}\t{}",
        "{}|[{}]|{}",
        "{}\r\n[{}]\r\n{}\r\n",
    ],
)
def test_a_phonetic_never_ends_up_in_the_clue(line, encoding):
    rows = [
        ("gust", "ɡʌst", "n. 1. 一阵风 2. 一阵雨"),
        ("tent", "tent", "n. 帐篷 v. 宿营"),
        ("set off", "set ɒf", "v. 出发,动身"),
    ]
    text = "\r\n".join(line.format(*row) for row in rows)
    assert clues(text.encode(encoding)) == {w.upper().replace(" ", ""): c for w, _, c in rows}


@pytest.mark.parametrize(
    "clue", ["[Ho-hum]", "[yawn] in a script", r"C:\new, say", "and/or, or/and"]
)
def test_brackets_and_slashes_in_a_constructors_clue_stay(clue):
    assert clues(f"EXAMPLE;50;{clue}") == {"EXAMPLE": clue}


@pytest.mark.parametrize(
    "text",
    [
        "vet\tHeals pets\nWorks at a clinic\nmason\tLays stone\n",
        "vet,Heals pets\nWorks at a clinic\n\nmason,Lays stone\n",
        "word,meaning\nvet,Heals pets\\nWorks at a clinic\nmason,Lays stone\n",
        "#separator:tab\nvet\tHeals pets<br>Works at a clinic\nmason\tLays stone\n",
    ],
)
def test_a_meaning_of_several_lines_is_one_clue(text):
    assert clues(text) == {"VET": "Heals pets; Works at a clinic", "MASON": "Lays stone"}


def test_a_missing_meaning_does_not_shift_the_cards_below_it():
    text = "vet\nOne who heals pets\ncook\nmason\nOne who lays stone\nsmith\nOne who works iron"
    assert clues(text) == {
        "VET": "One who heals pets",
        "COOK": "",
        "MASON": "One who lays stone",
        "SMITH": "One who works iron",
    }


def test_a_clue_of_one_word_follows_its_answer():
    text = "mite Tad\nstrew Litter\nshortage Cause of rationing"
    assert clues(text) == {"MITE": "Tad", "STREW": "Litter", "SHORTAGE": "Cause of rationing"}


def test_a_list_of_phrases_is_not_cut_into_answers_and_clues():
    assert set(clues("ice cream\nNew York City\nfig\nThe Rite of Spring").values()) == {""}


@pytest.mark.parametrize(
    "text",
    [
        "竹篮打水——一场空\n八仙过海——各显神通",
        "1、竹篮打水 —— 一场空\n2、八仙过海 —— 各显神通",
        "歇后语,答案\n竹篮打水,一场空；白费力\n八仙过海,各显神通",
        '[{"riddle":"竹篮打水","answer":"一场空"},{"riddle":"八仙过海","answer":"各显神通"}]',
    ],
)
def test_a_riddle_is_the_clue_to_its_answer(text):
    assert clues(text) == {"一场空": "竹篮打水", "各显神通": "八仙过海"}


@pytest.mark.parametrize(
    "document",
    [
        {"word": "vet", "translations": [{"type": "n", "translation": "兽医"}]},
        [{"rank": 7, "headWord": "vet", "a": {"trans": [{"tranCn": "兽医", "descCn": "释"}]}}],
        [{"word": "vet", "trans": ["兽医"], "phrases": [{"phrase": "a vet", "translation": "某"}]}],
        [{"name": "vet", "usphone": "vɛt", "trans": ["兽医"]}],
        [{"unit": 1, "words": [{"en": "vet", "zh": "兽医"}]}],
        {"vet": [{"pos": "n", "def": "兽医"}]},
    ],
)
def test_a_translation_is_found_however_deep_it_lies(document):
    assert read_list(json.dumps(document).encode()).words == [("VET", 50, ("兽医",), "vet")]


@pytest.mark.parametrize(
    "text",
    [
        "Front,Back,Teacher\n{0},Nile,Ms Ali\n{1},Seine,Mr Roy",
        "#separator:Pipe\n#deck column:1\n#tags column:4\nGeo|Nile|{0}|a b\nGeo|Seine|{1}|",
        "Question,A,B,C,Answer\n{0},Po,Nile,Don,B\n{1},Seine,Po,Don,a",
        "Answer,B,Question,A\nB,Nile,{0},Po\nA,Po,{1},Seine",
        "No;Question;Correct;Option 1;Option 2\n1;{0};2;Po;Nile\n2;{1};1,2;Seine;Po\n3;;;;",
        "题目,选项A,选项B,答案,解析\n{0},A.Po,B.Nile,B,略\n{1},A.Seine,B.Po,A,略",
        "Question,Options,Answer\n{0},Po|Nile,2\n{1},A) Seine B) Po,Seine",
        "Question,Incorrect answer,Correct answer\n{0},Po,Nile\n{1},Po,Seine",
        "{0}\tPo\tNile\tDon\t2\n{1}\tSeine\tPo\tDon\t1",
        "Rivers\n\n1. {0}\nA. Po\nB. Nile\nANSWER: B\n\n2. {1}\nA) Seine B) Po\nAnswer: A",
        '[{{"question":"{0}","options":["Po","Nile"],"answer":1}},'
        '{{"question":"{1}","options":["Seine","Po"],"answer":0}}]',
        '[{{"question":"{0}","choices":[{{"answer":"Po","correct":false}},'
        '{{"answer":"Nile","correct":true}}]}},{{"question":"{1}","answer":"Seine"}}]',
    ],
)
def test_a_question_is_the_clue_to_its_right_answer(text):
    assert clues(text.format(*RIVERS.values())) == RIVERS


def test_a_cloze_note_gives_its_gap():
    assert clues("#html:true\nThe {{c1::Nile}} feeds {{c2::Egypt}}\t") == {
        "NILE": "The ___ feeds Egypt"
    }


def test_a_quiz_template_loses_only_the_question_whose_key_points_at_nothing():
    header = ["", "Question - up to 120 characters", "Answer 1 - short", "Answer 2 - short"]
    header += ["Time limit (sec) - 5, 10 or 20", "Correct answer(s) - choose at least one"]
    rows = [[1, RIVERS["NILE"], "Po", "Nile", 20, 2], [2, "Which?", "Po", "Don", 20, 3]]
    reading = read_list(workbook(Quiz=[header, *rows, *([n] for n in range(3, 99))]))
    assert [word[:3] for word in reading.words] == [("NILE", 50, (RIVERS["NILE"],))]
    assert [(line.number, line.reason) for line in reading.dropped] == [(3, Reason.NO_OPTION)]


@pytest.mark.parametrize(
    ("text", "choice", "option", "first"),
    [
        ("vet one who heals pets\nmason one who lays stone", "separator", "space", "VET"),
        ("Sordid Squalid\nBoulders Huge rocks\nLooms Impends", "separator", "space", "SORDID"),
        ('[{"question":"?","options":["Po","Nile"],"answer":1}]', "first_option", "0", "NILE"),
        ("Question,Answer 1,Answer 2\nRiver?,Po,Nile", "columns", "clue,skip,answer,skip", "NILE"),
    ],
)
def test_what_is_not_certain_is_asked(text, choice, option, first):
    with pytest.raises(Ambiguous) as asked:
        clues(text)
    assert asked.value.choice == choice
    assert option in asked.value.options
    assert next(iter(clues(text, **{choice: option}))) == first


def test_sheets_are_offered_together_each_with_its_own_columns_and_without_the_notes():
    data = workbook(
        Notes=[["Learn one unit each week."]],
        One=[["Clue", "Word"], ["Heals pets", "vet"]],
        Two=[["mason", "Lays stone"], ["R2D2", "A droid"]],
    )
    with pytest.raises(Ambiguous) as asked:
        read_list(data)
    assert str(asked.value.options["*"]) == "All together: One, Two"
    assert clues(data, sheet="*") == {"VET": "Heals pets", "MASON": "Lays stone"}
    dropped = read_list(data, sheet="*").dropped
    assert dropped == [(1, "Notes", Reason.SHEET), (2, "Two: R2D2; A droid", Reason.DIGITS)]


def formatted(header, value, code):
    book = openpyxl.Workbook()
    book.active.append(["word", header])
    book.active.append(["example", value])
    book.active["B2"].number_format = code
    book.save(file := io.BytesIO())
    return read_list(file.getvalue()).words[0]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.125, "0.0%", "12.5%"),
        (1.75, "# ?/?", "1 3/4"),
        (7, "000", "007"),
        (2.25, "0.0", "2.3"),
        (5551234, "000-0000", "555-1234"),
        (1234.5, "[$£-809]#,##0.00", "£1,234.50"),
        (-5, '0" km";(0" km")', "(5 km)"),
        (date(2025, 10, 31), "d mmm", "31 Oct"),
        (date(2025, 10, 1), 'm"月"d"日"', "10月1日"),
        (time(13, 5), "h:mm AM/PM", "1:05 PM"),
        (timedelta(hours=30), "[h]:mm", "30:00"),
    ],
)
def test_a_cell_reads_as_excel_shows_it(value, code, shown):
    assert formatted("clue", value, code).clues == (shown,)


def test_a_date_whose_format_chinese_excel_gives_only_by_number(monkeypatch):
    monkeypatch.setitem(BUILTIN_FORMATS_REVERSE, "unnamed", 58)
    assert formatted("clue", 45931, "unnamed").clues == ("10月1日",)


def test_a_score_counts_for_its_value_however_it_is_shown():
    assert formatted("score", 1200, '#,##0" points"').score == 1200


@pytest.mark.parametrize(
    ("data", "ending"),
    [
        (b"\x12\x34ACROSS&DOWN\0" + bytes(40), ".puz"),
        (b'{"version": "http://ipuz.org/v2", "clues": {}}', ".ipuz"),
        (b'<?xml version="1.0"?><crossword-compiler-applet>', ".jpz"),
        (archive("daily.jpz", "<x/>"), ".jpz"),
    ],
    ids=["puz", "ipuz", "jpz", "zipped jpz"],
)
def test_a_puzzle_file_is_named_as_one(data, ending):
    with pytest.raises(Unreadable) as refused:
        read_list(data)
    assert f"puzzle file ({ending})" in str(refused.value.message)


def test_the_lowest_score_cuts_after_duplicates_have_merged():
    data = b"fig;20\nfig;60\ndate;49\nkiwi\nfoul;90\nfoul;0\n"
    reading = read_list(data, min_score=50)
    assert ([word.answer for word in reading.words], reading.low_scored) == (["FIG", "KIWI"], 2)
    with pytest.raises(Unreadable) as refused:
        read_list(data, min_score=61)
    assert "The highest is 60" in str(refused.value.message)
