import os
import re
import subprocess
import sys

import httpx

from tests.support.site import ROOT, Site


def test_the_wheel_serves_the_daily_from_another_folder(prepared_data, tmp_path):
    def run(*arguments):
        done = subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, capture_output=True)
        assert done.returncode == 0, done.stderr

    installed = tmp_path / "installed"
    run("hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    run("pip", "install", "--no-index", "--no-deps", "--no-compile", "--target", installed, wheel)
    for pattern in ("lexicon/data/**/*.*", "mobiusxw/locale/**/*.mo", "*/static/**/*.*"):
        shipped = [path.relative_to(ROOT) for path in ROOT.glob(pattern)]
        assert [path for path in shipped if not (installed / path).exists()] == []

    site = Site(tmp_path / "data", copy_of=prepared_data, PYTHONPATH=os.fspath(installed))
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
        with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
            page = client.get("/").text
            assert 'role="grid"' in page
            files = set(re.findall(r'"(/static/[^"]+\.\w+)"', page))
            assert {client.get(path).status_code for path in files} == {200}
    finally:
        site.stop()
