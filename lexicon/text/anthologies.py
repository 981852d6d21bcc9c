"""Finding the poems in plain text, in tables and in JSON."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from lexicon.text.chinese import HAN, has_chinese
from lexicon.text.delimited import Row
from lexicon.text.headers import POEM_COLUMNS, role_of
from lexicon.text.normalise import tidy, unguard
from lexicon.text.problems import EXCERPT_LENGTH, Dropped, Reason
from lexicon.text.verse import RawPoem, split_byline

_MARKED_TITLE = re.compile(
    r"(?:\d+[.、] ?)?(?:(?:题目|标题|題目|標題) ?[:：] ?)?《([^《》]+)》([^，。,！？]{0,20})"
    r"|(?:%|#+|(?:题目|标题|題目|標題) ?[:：]) ?(.+)()"
)
_LABELLED = re.compile(r"(作者|朝代) ?[:：] ?(.+)")
_COMMENTARY = re.compile(r"[【\[]?(注释|注釋|注解|译文|譯文|赏析|賞析|简析|注)(?:[】\]:：]|$)")
_PUNCTUATION = re.compile(r"[，。？！；,?!;]|\.$")
_BARE_NAME = re.compile(f"[{HAN}]{{2,4}}")
_MAX_DEPTH = 8


def poems_in_text(text: str, dropped: list[Dropped]) -> Iterator[RawPoem]:
    """Poems one after another, each with or without a title and a byline above it."""
    lines = [(n, line) for n, raw in enumerate(text.split("\n"), 1) if (line := tidy(raw))]
    poem: RawPoem | None = None
    in_commentary = False
    for index, (number, line) in enumerate(lines):
        following = lines[index + 1][1] if index + 1 < len(lines) else ""
        after_gap = index == 0 or lines[index - 1][0] < number - 1
        if poem and not poem.paragraphs and _take_byline(poem, line, following):
            continue
        if not has_chinese(line):
            if re.search(r"\w", line):
                dropped.append(Dropped(number, line[:EXCERPT_LENGTH], Reason.NOT_CHINESE))
        elif _COMMENTARY.match(line):
            in_commentary = True
            dropped.append(Dropped(number, line[:EXCERPT_LENGTH], Reason.NOTE))
        elif titled := _title(line, following, after_gap, poem):
            if poem:
                yield poem
            poem, titled.number, in_commentary = titled, number, False
        elif in_commentary:
            dropped.append(Dropped(number, line[:EXCERPT_LENGTH], Reason.NOTE))
        else:
            # Under a title a gap parts stanzas. Without titles it parts poems.
            if poem and after_gap and not poem.title:
                yield poem
                poem = None
            poem = poem or RawPoem(number)
            poem.paragraphs.append(line)
    if poem:
        yield poem


def _take_byline(poem: RawPoem, line: str, following: str) -> bool:
    if labelled := _LABELLED.fullmatch(line):
        setattr(poem, "author" if labelled[1] == "作者" else "dynasty", labelled[2])
    elif poem.author:
        return False
    elif split_byline(line) or (
        _BARE_NAME.fullmatch(line) and not (_is_like(line, following) or _is_byline(following))
    ):
        poem.author = line
    else:
        return False
    return True


def _title(line: str, following: str, after_gap: bool, poem: RawPoem | None) -> RawPoem | None:
    if marked := _MARKED_TITLE.fullmatch(line):
        return RawPoem(title=marked[1] or marked[3], author=(marked[2] or "").strip(" -—"))
    line = re.sub(r"^\d+[.、] ?", "", line)
    if _is_byline(following) and not line.endswith(("。", ".")):
        return RawPoem(title=line)
    if _PUNCTUATION.search(line) or not following or len(line) > 40:
        return None
    if headline := re.fullmatch(r"(.+?) ?([ (（\[【〔].+)", line):
        byline = headline[2].strip()
        is_name = _BARE_NAME.fullmatch(byline) and _PUNCTUATION.search(following)
        if split_byline(byline) or (is_name and not byline.startswith("其")):
            return RawPoem(title=headline[1], author=byline)
    previous = poem.paragraphs[-1] if poem and poem.paragraphs else ""
    if poem and not previous:
        return None
    stands_out = after_gap or previous.endswith(("。", "？", "！", ".", "?", "!"))
    return RawPoem(title=line) if stands_out and not _is_like(line, following) else None


def _is_byline(line: str) -> bool:
    return bool(_LABELLED.fullmatch(line) or split_byline(line))


def _is_like(line: str, following: str) -> bool:
    """Two bare lines of one length are verse."""
    return len(line) == len(following) >= 4 and not _PUNCTUATION.search(following)


def find_header(sample: Iterable[Row]) -> Row | None:
    for row in sample:
        if "text" in {_role(tidy(cell)) for cell in row[1]}:
            return row
    return None


def poems_in_table(
    rows: Iterable[Row], header: Row | None, dropped: list[Dropped]
) -> Iterator[RawPoem]:
    """A poem to a row, or a line to a row with the title repeated or left blank."""
    roles = [_role(tidy(name)) for name in header[1]] if header else []
    poem: RawPoem | None = None
    for number, cells in rows:
        if not "".join(cells).strip():
            continue
        if header and number <= header[0]:
            if number < header[0]:
                dropped.append(
                    Dropped(number, tidy(" ".join(cells))[:EXCERPT_LENGTH], Reason.HEADING)
                )
            continue
        fields = _named_cells(cells, roles or _roles_by_position(cells))
        row = _raw_poem(number, fields, {})
        is_one_line = len(re.findall(f"[{HAN}]+", "，".join(row.paragraphs))) <= 2
        same = poem and row.title in ("", poem.title) and row.author in ("", poem.author)
        if poem and poem.title and same and is_one_line and not row.familiarity:
            poem.paragraphs += row.paragraphs
        else:
            if poem:
                yield poem
            poem = row
    if poem:
        yield poem


def _named_cells(cells: list[str], roles: list[str]) -> dict[str, object]:
    cells = [unguard(cell.strip()) for cell in cells]
    fields: dict[str, object] = dict(zip(roles, cells, strict=False))
    verses = [cell for role, cell in zip(roles, cells, strict=False) if role == "text"]
    if roles[-1] == "text":  # an unquoted poem falls apart at its commas
        verses += cells[len(roles) :]
    return fields | {"text": verses}


def _roles_by_position(cells: list[str]) -> list[str]:
    """Without a header the longest cell is the poem, after its title, dynasty and author."""
    at = max(range(len(cells)), key=lambda i: len(cells[i]))
    filled = [i for i in range(at) if has_chinese(cells[i])][:3]
    names = ["title", "dynasty", "author"] if len(filled) == 3 else ["title", "author"]
    if len(filled) == 3 and len(cells[filled[2]].strip()) < len(cells[filled[1]].strip()):
        names = ["title", "author", "dynasty"]
    places = dict(zip(filled, names, strict=False)) | {at: "text"}
    return [places.get(i, "") for i in range(len(cells))]


def poems_in_json(document: object) -> Iterator[RawPoem]:
    for number, poem in enumerate(_walk(document, {}, 0), 1):
        poem.number = number
        yield poem


def _walk(node: object, outer: dict[str, object], depth: int) -> Iterator[RawPoem]:
    """Collections nest, and a part of a poem takes its title and author from the whole."""
    if depth > _MAX_DEPTH:
        return
    if isinstance(node, list):
        for child in node:
            yield from _walk(child, outer, depth + 1)
    elif isinstance(node, str):
        yield _raw_poem(0, {"text": node}, outer)
    elif isinstance(node, dict):
        fields = {_role(key) or key.strip().lower(): v for key, v in node.items() if v}
        verses = fields.get("text")
        if isinstance(verses, str) or (isinstance(verses, list) and _strings(verses)):
            yield _raw_poem(0, fields, outer)
            return
        is_whole = "chapter" in fields or any(key.lower() == "paragraphs" for key in node)
        inherited = fields if is_whole else {k: fields[k] for k in ("dynasty",) if k in fields}
        children = [v for v in fields.values() if isinstance(v, dict) or _holds_objects(v)]
        yield from _walk(children, outer | inherited, depth + 1)
        if not children:
            yield _raw_poem(0, fields, {})


def _raw_poem(number: int, fields: dict[str, object], outer: dict[str, object]) -> RawPoem:
    def text(*keys: str) -> str:
        values = (source.get(key) for source in (fields, outer) for key in keys)
        return next((value for value in values if isinstance(value, str)), "")

    title, part = text("title", "rhythmic", "chapter"), text("subchapter")
    if part:
        title = f"{title}·{part}" if part.startswith("其") else part
    readings = fields.get("readings")
    if isinstance(readings, str):  # in a table, each line is followed by its pinyin
        readings = dict(re.findall(r"(\S+) (.+)", readings))
    readings = readings if isinstance(readings, dict) else {}
    return RawPoem(
        number=number,
        title=title,
        dynasty=text("dynasty"),
        author=text("author"),
        paragraphs=_strings(fields.get("text")),
        familiarity=text("familiarity").strip(),
        themes=[t for cell in _strings(fields.get("themes")) for t in re.split("[,，、;；]", cell)],
        background=text("background"),
        readings={line: " ".join(_strings(said)) for line, said in readings.items()},
    )


def _strings(value: object) -> list[str]:
    return [v for v in (value if isinstance(value, list) else [value]) if isinstance(v, str)]


def _holds_objects(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


@lru_cache(maxsize=256)
def _role(name: str) -> str:
    return role_of(name, POEM_COLUMNS)
