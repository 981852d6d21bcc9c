from itertools import product
from string import ascii_lowercase

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE

PASSWORD = "a long orchard walk"
CSV = "Word,Clue\r\nApple,Cider fruit\r\nice cream,Cone filler\r\nplum,Unfair\r\nR2D2,Droid\r\n"


@pytest.fixture(scope="module", autouse=True)
def _users(site):
    site.shell(
        "from django.contrib.auth.hashers import make_password\n"
        "from django.contrib.auth.models import Group\n"
        f"password = make_password({PASSWORD!r})\n"
        "for name in ('teacher', 'french-teacher', 'constructor'):\n"
        "    User.objects.create(username=name, password=password)\n"
        "curator = User.objects.create(username='list-curator', password=password, is_staff=True)\n"
        "curator.groups.add(Group.objects.get(name='Curators'))"
    )


def sign_in(page, url, name):
    page.goto(url)
    page.locator("[name=username]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")


def upload(page, name, content):
    file = {"name": f"{name}.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("File").set_input_files(file)
    page.get_by_label("Source").fill("Class 4")
    page.get_by_label("Licence").fill("CC0")
    page.get_by_label("Public:").check()
    page.get_by_role("button", name="Preview").click()


def test_a_csv_is_uploaded_reviewed_and_published(site, new_page):
    teacher, curator, outsider = new_page(PHONE), new_page(), new_page()

    sign_in(teacher, f"{site.url}/my-lists/new/", "teacher")
    upload(teacher, "Orchard", CSV.encode("utf-8-sig"))
    expect(teacher.get_by_role("row", name="ICECREAM")).to_contain_text("Cone filler")
    expect(teacher.locator(".dropped").get_by_role("row", name="R2D2")).to_contain_text(
        "has digits"
    )
    teacher.get_by_role("button", name="Save and send for review").click()
    expect(teacher.get_by_text("Pending")).to_be_visible()
    assert outsider.goto(teacher.url).status == 404

    sign_in(curator, f"{site.url}/admin/", "list-curator")
    curator.get_by_role("link", name="Orchard").click()
    curator.get_by_role("row", name="PLUM").get_by_role("button", name="Reject").click()
    expect(curator.get_by_text("Rejected 1 entry.")).to_be_visible()
    curator.get_by_role("button", name="Approve the list").click()
    expect(curator.get_by_text("Approved “Orchard”.")).to_be_visible()

    outsider.goto(f"{site.url}/lists/")
    card = outsider.get_by_role("listitem").filter(has_text="Orchard")
    expect(card).to_contain_text("2 words")
    expect(card).to_contain_text("Class 4 · CC0")

    card.get_by_role("link", name="Make a puzzle").click()
    outsider.get_by_role("button", name="Make the puzzle").click()
    outsider.get_by_role("link", name="Play alone").click()
    expect(outsider.locator("#clues li")).to_have_count(2)  # the rejected entry is not there
    for clue, answer in {"Cider fruit": "APPLE", "Cone filler": "ICECREAM"}.items():
        outsider.locator("#clues").get_by_text(clue).click()
        outsider.keyboard.press("Home")
        outsider.keyboard.type(answer)
    expect(outsider.locator("#play")).to_have_attribute("data-status", "solved")


def test_a_wrong_guess_about_the_columns_is_put_right_in_two_clicks(site, new_page):
    page = new_page(PHONE)
    sign_in(page, f"{site.url}/my-lists/new/", "french-teacher")
    upload(page, "Fruit", b"pear,poire\nfig,figue\n")
    page.get_by_role("group", name="Column 2").get_by_label("Answer").check()
    expect(page.get_by_role("button", name="Save and send for review")).to_be_disabled()
    page.get_by_role("button", name="Use these columns").click()
    expect(page.locator(".entries").get_by_role("row", name="POIRE")).to_contain_text("pear")


def test_a_large_upload_shows_progress_while_another_process_reads_it(site, new_page):
    page = new_page()
    sign_in(page, f"{site.url}/my-lists/new/", "constructor")
    words = "".join(f"zz{''.join(letters)};50\n" for letters in product(ascii_lowercase, repeat=3))
    upload(page, "Large", words.encode())
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("17,576 words")).to_be_visible(timeout=60_000)
