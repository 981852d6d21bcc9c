import gzip
import shutil
import subprocess

import httpx
import pytest
from django.templatetags.static import static

from mobiusxw.lib.catalog import script_catalog
from play.scripts import modules_of, playing_catalog
from tests.support.site import ROOT


@pytest.fixture
def collected(prepared_data):
    (folder,) = (path for path in (prepared_data / "static").iterdir() if path.is_dir())
    return folder


def changed_scripts(folder):
    if not (shutil.which("node") and (ROOT / "node_modules/espree").exists()):
        pytest.skip("espree is not in node_modules")
    command = ["node", ROOT / "tests/js/same_program.js", folder]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_minified_scripts_are_the_same_programs(collected):
    script = collected / "play/js/main.js"
    assert script.read_bytes().startswith(b"//")
    assert b"//" not in gzip.decompress(script.with_suffix(".js.gz").read_bytes())
    assert changed_scripts(collected) == []


def test_a_space_lost_from_a_text_is_noticed(tmp_path):
    (tmp_path / "a.js").write_text("say(`${count && `${count} cells`}`);")
    (tmp_path / "a.js.gz").write_bytes(gzip.compress(b"say(`${count&&`${count}cells`}`);"))
    assert changed_scripts(tmp_path) == ["a.js.gz"]


def test_a_page_names_the_modules_that_it_needs_at_once_and_no_others():
    modules = modules_of("play/js/main.js")
    assert {"play/js/main.js", "play/js/board/grid.js", "play/js/lib/emitter.js"} <= set(modules)
    assert "play/js/panels/results.js" not in modules


def test_the_playing_page_lacks_only_translations_that_other_scripts_use():
    others = [*ROOT.glob("puzzles/static/studio/*.js"), ROOT / "mobiusxw/django_strings.js"]
    source = "".join(path.read_text() for path in others)
    left_out = script_catalog("zh-hans").keys() - playing_catalog("zh-hans").keys()
    assert left_out
    assert [text for text in left_out if text not in source] == []


def test_a_static_file_is_kept_for_a_year_and_never_sniffed(site):
    headers = httpx.get(site.url + static("play/js/main.js"), trust_env=False).headers
    assert headers["Cache-Control"] == "max-age=31536000, public"
    assert headers["X-Content-Type-Options"] == "nosniff"
