import json
import lzma
import sqlite3
from contextlib import closing
from functools import cache
from types import SimpleNamespace

import pytest

from tests.release.make_database import DATABASES, SECRET_KEY
from tests.support.site import Site

RELEASES = sorted(path.stem for path in DATABASES.glob("*.json"))


def contents(path):
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute("SELECT id, content FROM puzzles_puzzle")
        return {pk: json.loads(content) for pk, content in rows}


def take_readings(puzzles):
    slots = (slot for puzzle in puzzles.values() for slot in puzzle["slots"] if "source" in slot)
    return {slot["answer"]: " ".join(slot["source"].pop("pinyin")) for slot in slots}


@pytest.fixture(scope="module")
def upgrade(tmp_path_factory):
    @cache
    def upgraded(release):
        archive, expected = DATABASES / f"{release}.sqlite3.xz", DATABASES / f"{release}.json"
        path = tmp_path_factory.mktemp(release) / "mobiusxw.sqlite3"
        path.write_bytes(lzma.decompress(archive.read_bytes()))
        before = contents(path)
        report = Site(path.parent, SECRET_KEY=SECRET_KEY).shell(
            f"from tests.release import play_on; play_on.upgrade_and_play({str(expected)!r})"
        )
        return SimpleNamespace(report=report, before=before, after=contents(path))

    return upgraded


def test_the_first_release_is_kept():
    assert "first" in RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_an_earlier_releases_database_is_upgraded_and_its_games_go_on(release, upgrade):
    expected = json.loads((DATABASES / f"{release}.json").read_bytes())
    assert upgrade(release).report == f"{len(expected['games'])} solved"


def test_the_first_releases_puzzles_get_one_reading_and_change_in_nothing_else(upgrade):
    before, after = upgrade("first").before, upgrade("first").after
    old, new = take_readings(before), take_readings(after)
    assert after == before
    assert old["无所畏惧"] == "wú / mó suǒ wèi / wēi / wěi jù"
    assert new["无所畏惧"] == "wú suǒ wèi jù"
    assert all(len(said.split()) == len(answer) for answer, said in new.items())
    assert {answer: said for answer, said in old.items() if "/" not in said}.items() < new.items()
