"""A page that stays open while the site is restored from a back-up."""

import pytest

from tests.browser.solver import Solver, across_slots
from tests.support.players import Visitor


@pytest.mark.parametrize("moves_since", [0, 9], ids=["server behind", "server ahead"])
def test_an_open_page_shows_the_restored_game(
    new_page, own_site, todays_date, todays_puzzle, tmp_path, moves_since
):
    slot = max(across_slots(todays_puzzle), key=lambda slot: len(slot["cells"]))
    solver = Solver(new_page(), f"{own_site.url}/daily/words/{todays_date}/")
    solver.write(slot, "a")
    code = solver.invite().split("/")[-2]
    partner = Visitor(own_site)
    partner.join(code)
    solver.expect_saved()
    own_site.manage("backup", tmp_path / "backup")
    solver.type("bcd")
    solver.expect_saved()

    solver.page.context.set_offline(True)
    own_site.stop()
    for file in own_site.data_dir.glob("mobiusxw.sqlite3*"):
        file.unlink()
    own_site.manage("restore", tmp_path / "backup")
    own_site.start()
    socket, (row, col) = partner.connect(code), slot["cells"][0]
    for number in range(moves_since):
        socket.move("fill", row=row, col=col, value="XY"[number % 2])
    solver.page.context.set_offline(False)
    solver.expect_saved()
    socket.move("fill", row=row, col=col, value="Z")
    solver.expect_entry(slot, "Z".ljust(len(slot["cells"]), "."))
    partner.close()
