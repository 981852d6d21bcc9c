"""The site as pip installs it, run from outside the checkout."""

import contextlib
import gzip
import json
import lzma
import os
import re
import subprocess
import sys

import pytest

from puzzles.engine.kernel.runtime import WASM
from tests.release.make_database import DATABASES, SECRET_KEY
from tests.support.players import Visitor
from tests.support.site import ROOT, Site

DATA_FILES = (
    "*/data/**/*.*",
    "puzzles/**/written/*.*",
    "mobiusxw/locale/**/*.mo",
    "*/static/**/*.*",
)


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr


def install(package, target):
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    pip = [sys.executable, "-m", "pip", "install", *offline, "--no-compile"]
    run(*pip, "--target", target, package)
    for pattern in DATA_FILES:
        shipped = [path.relative_to(ROOT) for path in ROOT.glob(pattern)]
        assert shipped
        assert [path for path in shipped if not (target / path).exists()] == []
    return target


@contextlib.contextmanager
def visiting(installed, data_dir, copy_of=None):
    site = Site(data_dir, copy_of, PYTHONPATH=os.fspath(installed))
    with site.log_path.open("w") as log:
        site.process = subprocess.Popen(
            [installed / "bin" / "mobiusxw", "serve", "--port", str(site.port)],
            cwd=site.data_dir,
            env=site.environment,
            stdout=log,
            stderr=log,
        )
    try:
        site.wait_until_healthy()
        with contextlib.closing(Visitor(site)) as visitor:
            yield visitor
    finally:
        site.stop()


def assert_serves_everything(visitor):
    def fetch(path):
        return visitor.http.get(path, follow_redirects=True).raise_for_status()

    dailies = [fetch(path).text for path in ("/", "/daily/mini/", "/daily/poems/")]
    assert all('role="grid"' in page for page in dailies)
    practice, studio = fetch("/practice/").text, fetch("/studio/").text
    pages = "".join([*dailies, practice, studio])
    files = set(re.findall(r'"(/static/[^"]+\.\w+)"', pages))
    assert {fetch(path).status_code for path in files} == {200}

    (static,) = {re.match("/static/[^/]+", path)[0] for path in files}
    assert fetch(f"{static}/puzzles/kernel/kernel.wasm").content == WASM.read_bytes()
    (words,) = set(re.findall(r"/practice/words\?version=\w+", practice))
    assert words in studio
    assert b"Bar garnish" in gzip.decompress(fetch(words).content)

    place = {"topology": "mobius", "row": 2, "col": 0, "direction": "across"}
    found = visitor.post("/api/candidates", grid=["###TW", "#####", "..T##"], **place)
    assert "TWIST" in [candidate["answer"] for candidate in found.json()["candidates"]]


def test_the_wheel_serves_the_dailies_practice_and_the_studio(prepared_data, tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    installed = install(wheel, tmp_path / "installed")
    with visiting(installed, tmp_path / "data", copy_of=prepared_data) as visitor:
        assert_serves_everything(visitor)


@pytest.mark.slow
def test_a_git_url_serves_them_from_the_first_releases_data_directory(tmp_path):
    # A repository of its own, which holds the uncommitted changes too.
    repository = tmp_path / "mobiusxw.git"
    run("git", "init", "--bare", repository)
    git = ["git", "--git-dir", repository, "--work-tree", ROOT]
    run(*git, "add", "--all")
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, *author, "commit", "--no-gpg-sign", "--no-verify", "--message", "Everything")
    installed = install(f"git+{repository.as_uri()}", tmp_path / "installed")

    (data := tmp_path / "data").mkdir()
    (data / "secret_key").write_text(SECRET_KEY)
    kept = json.loads((DATABASES / "first.json").read_bytes())
    database = lzma.decompress((DATABASES / "first.sqlite3.xz").read_bytes())
    (data / "mobiusxw.sqlite3").write_bytes(database)
    with visiting(installed, data) as visitor:
        assert_serves_everything(visitor)
        for game in kept["games"]:
            cookie = {"Cookie": f"sessionid={kept['sessions'][game['host']]}"}
            view = visitor.http.get(f"/api/games/{game['view']['code']}", headers=cookie).json()
            assert view["snapshot"]["seq"] == game["view"]["snapshot"]["seq"]
