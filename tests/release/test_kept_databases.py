import json
import lzma

import pytest

from tests.release.make_database import DATABASES, SECRET_KEY
from tests.support.site import Site

RELEASES = sorted(path.stem for path in DATABASES.glob("*.json"))


def test_the_first_release_is_kept():
    assert "first" in RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_an_earlier_releases_database_is_upgraded_and_its_games_go_on(release, tmp_path):
    archive, expected = DATABASES / f"{release}.sqlite3.xz", DATABASES / f"{release}.json"
    (tmp_path / "mobiusxw.sqlite3").write_bytes(lzma.decompress(archive.read_bytes()))
    site = Site(tmp_path, SECRET_KEY=SECRET_KEY)
    report = site.shell(
        f"from tests.release.play_on import upgrade_and_play; upgrade_and_play({str(expected)!r})"
    )
    assert report == f"{len(json.loads(expected.read_bytes())['games'])} solved"
