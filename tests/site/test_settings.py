import re
import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import get_commands

from mobiusxw import console
from tests.support.site import ROOT, Site, free_port

SETTINGS = ROOT / "mobiusxw" / "settings.py"
HTTPS = {"MOBIUSXW_HTTPS": "1", "ALLOWED_HOSTS": "example.org"}


@pytest.fixture
def load(monkeypatch, tmp_path):
    def load_with(variables):
        environment = {"MOBIUSXW_DATA_DIR": str(tmp_path)} | variables
        monkeypatch.setattr("os.environ", environment)
        monkeypatch.setattr("environ.Env.ENVIRON", environment)  # where it puts a .env file's lines
        monkeypatch.chdir(tmp_path)
        return runpy.run_path(str(SETTINGS))

    return load_with


@pytest.mark.parametrize(
    ("others", "name", "value"),
    [
        ({}, "DEBUG", "maybe"),
        ({}, "MOBIUSXW_MOVES_PER_SECOND", "fast"),
        ({}, "MOBIUSXW_MOVES_PER_SECOND", "0"),
        ({}, "MOBIUSXW_BACKFILL_DAYS", "-1"),
        ({}, "MOBIUSXW_API_SECONDS", "nan"),
        ({}, "TIME_ZONE", "Europe/Atlantis"),
        ({}, "TIME_ZONE", "Europe"),
        ({}, "LOG_LEVEL", "loud"),
        ({}, "ALLOWED_HOSTS", "https://example.org"),
        ({}, "ALLOWED_HOSTS", "example.org:8000"),
        ({}, "MOBIUSXW_PUBLIC_ORIGIN", "example.org"),
        ({}, "MOBIUSXW_PUBLIC_ORIGIN", "https://example.org/crossword"),
        ({}, "MOBIUSXW_PUBLIC_ORIGIN", "https://example.org:port"),
        ({}, "MOBIUSXW_TRUSTED_PROXIES", "nginx"),
        ({}, "MOBIUSXW_TRUSTED_PROXIES", "0.0.0.0/0"),
        ({}, "MOBIUSXW_DATA_DIR", str(SETTINGS / "data")),
        ({}, "DATABASE_URL", "mysql://me:hunter2@localhost/db"),
        ({}, "DATABASE_URL", "postgres://me:hunter2@localhost:port/db"),
        ({}, "DATABASE_URL", "postgres://me:hunter2@localhost/"),
        ({}, "DATABASE_URL", "sqlite://"),
        ({}, "REDIS_URL", "localhost:6379"),
        ({}, "EMAIL_URL", "mail://me:hunter2@localhost"),
        (HTTPS, "ALLOWED_HOSTS", ""),
        (HTTPS, "ALLOWED_HOSTS", "*"),
        (HTTPS, "DEBUG", "1"),
        (HTTPS, "SECRET_KEY", "hunter2"),
        (HTTPS, "MOBIUSXW_PUBLIC_ORIGIN", "http://example.org"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line_without_its_password(load, others, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        load(others | {name: value})
    assert "\n" not in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_settings_are_read_as_people_write_them(load):
    settings = load({"ALLOWED_HOSTS": "a.org, .b.org", "LOG_LEVEL": "info", "TIME_ZONE": ""})
    assert settings["ALLOWED_HOSTS"] == ["a.org", ".b.org"]
    assert (settings["LOG_LEVEL"], settings["TIME_ZONE"]) == ("INFO", "UTC")
    written = {"DEBUG": "On", "TIME_ZONE": "Asia/Shanghai", "MOBIUSXW_API_SECONDS": "0.5"}
    written["MOBIUSXW_PUBLIC_ORIGIN"] = "http://[::1]:8000/"
    settings = load(written | {"MOBIUSXW_TRUSTED_PROXIES": "10.0.0.7/24 ::1"})
    read = [settings[name] for name in ("DEBUG", "TIME_ZONE", "API_SECONDS", "PUBLIC_ORIGIN")]
    assert read == [True, "Asia/Shanghai", 0.5, "http://[::1]:8000"]
    assert list(map(str, settings["TRUSTED_PROXIES"])) == ["10.0.0.0/24", "::1/128"]


def test_the_example_settings_work_as_a_dotenv_file(load, tmp_path):
    example = (ROOT / "deploy" / "site.env").read_text()
    (tmp_path / ".env").write_text(re.sub(r"(?m)^#(?=[A-Z])", "", example))
    settings = load({})
    assert settings["SESSION_COOKIE_SECURE"]
    assert settings["DATABASES"]["default"]["NAME"] == "mobiusxw"
    assert settings["EMAIL_USE_TLS"]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TIME_ZONE", "Mars"),
        ("DATABASE_URL", "postgres://me@127.0.0.1:{}/db"),
        ("REDIS_URL", "redis://127.0.0.1:{}/0"),
    ],
)
def test_a_site_that_cannot_start_says_why_and_nothing_else(tmp_path, name, value):
    site = Site(tmp_path, **{name: value.format(free_port())})
    result = site.manage("serve", "--port", site.port, check=False)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert name in line


def test_with_no_command_the_usual_ones_are_listed(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["mobiusxw"])
    console.main()
    listed = re.findall(r"(?m)^  (\w+)", capsys.readouterr().out)
    assert listed[0] == "serve"
    assert set(listed) - set(get_commands()) == {"help"}


def test_every_setting_and_command_is_in_the_reference(settings):
    variables = re.findall(r'variables\.\w+\(\s*"(\w+)"', SETTINGS.read_text())
    commands = [name for name, app in get_commands().items() if app in settings.OWN_APPS]
    reference = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    assert {"DATABASE_URL", "serve"} <= {*variables, *commands}
    assert [name for name in variables + commands if f"`{name}" not in reference] == []
