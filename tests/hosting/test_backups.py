import contextlib
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.core.management import CommandError, call_command

from tests.support.audit import letters_of
from tests.support.bots import white_cells
from tests.support.players import Visitor
from tests.support.servers import Postgres, find_program
from tests.support.site import Site


@pytest.fixture(scope="module")
def new_database():
    find_program("pg_dump")
    with Postgres() as server:

        def create(name):
            with psycopg.connect(server.url, autocommit=True) as session:
                session.execute(f"CREATE DATABASE {name}")
            return f"{server.url.rpartition('/')[0]}/{name}"

        yield create


@pytest.mark.slow
def test_a_half_played_game_goes_on_after_each_restore_and_the_move_to_postgresql(
    site, todays_puzzle, new_database, tmp_path
):
    player, cells = Visitor(site), white_cells(todays_puzzle)
    code = player.start(todays_puzzle["id"], "coop")
    socket = player.connect(code)
    socket.move("chat", text="床前明月光 \\N")
    homes = [{}, {"DATABASE_URL": new_database("moved")}, {"DATABASE_URL": new_database("again")}]
    with contextlib.ExitStack() as servers:
        for number, settings in enumerate(homes):
            socket.move("fill", **cells.pop())
            before = player.get(f"/api/games/{code}")
            backup = tmp_path / f"backup-{number}"
            site.manage("backup", backup)
            assert backup.stat().st_mode & 0o077 == 0
            socket.move("fill", **cells[0])  # too late for the back-up
            servers.close()

            site = Site(tmp_path / f"home-{number}", **settings)
            site.manage("restore", backup)
            servers.enter_context(site)
            player.site, player.http.base_url = site, site.url
            socket = player.connect(code)
            assert letters_of(socket.first) == letters_of(before["snapshot"])
            assert [line["text"] for line in socket.next("room")["chat"]] == ["床前明月光 \\N"]
            assert player.get("/api/daily/words")["id"] == todays_puzzle["id"]
            assert Visitor(site).start(todays_puzzle["id"])  # new rows get new IDs

        for cell in cells:
            socket.send("fill", **cell)
        socket.next("events", where=lambda news: news["events"][-1]["type"] == "game_solved")


@pytest.mark.slow
def test_two_machines_prepare_one_empty_database_at_once(new_database, tmp_path):
    url = new_database("shared")
    machines = [Site(tmp_path / name, DATABASE_URL=url) for name in ("one", "two")]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda machine: machine.manage("prepare"), machines))
    with psycopg.connect(url) as session:
        revisions = session.execute("SELECT status FROM lexicon_revision").fetchall()
    assert revisions == [("approved",)] * 3


@pytest.fixture
def backup(tmp_path):
    (tmp_path / "secret_key").write_text("the old key")
    (tmp_path / "mobiusxw.sqlite3").write_text("not a database" * 100)
    return tmp_path


@pytest.mark.django_db
def test_nothing_is_ever_overwritten(backup):
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", backup)
    with pytest.raises(CommandError, match="never overwrites"):
        call_command("restore", backup)


@pytest.mark.django_db
def test_a_restore_needs_a_backup_and_its_key(backup, monkeypatch):
    with pytest.raises(CommandError, match="not a folder that the `backup` command made"):
        call_command("restore", backup / "elsewhere")
    monkeypatch.setenv("SECRET_KEY", "a new key")
    with pytest.raises(CommandError, match="every guest would lose their games"):
        call_command("restore", backup)


def test_a_damaged_backup_is_named(backup):
    result = Site(backup / "home").manage("restore", backup, check=False)
    assert result.returncode == 1
    assert "mobiusxw.sqlite3: file is not a database" in result.stderr
