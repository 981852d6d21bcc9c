"""The server is there, but its database takes no moves."""

import contextlib
import sqlite3

from playwright.sync_api import expect

from mobiusxw.environment import SQLITE_FILE
from tests.browser.solver import Solver, seam_slot


def test_letters_wait_in_plain_sight_and_arrive_later(
    new_page, own_site, todays_date, todays_puzzle
):
    solver = Solver(new_page(), f"{own_site.url}/daily/words/{todays_date}/")
    slot, link = seam_slot(todays_puzzle), solver.page.locator("#link")
    solver.write(slot, slot["answer"][0])
    solver.expect_saved()
    with contextlib.closing(sqlite3.connect(own_site.data_dir / SQLITE_FILE, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        solver.type(slot["answer"][1:])
        expect(link).to_have_text("The server cannot save just now. Keep typing: letters are kept.")
        solver.expect_entry(slot)
    expect(link).to_have_text("Saved")
    solver.page.evaluate("localStorage.clear()")
    solver.page.reload()
    solver.expect_entry(slot)
