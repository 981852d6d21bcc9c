"""axe-core on every page and dialog in both themes, and the contrast of cells, which it skips."""

import io
import json
from collections import defaultdict
from itertools import product

import pytest
from django.contrib import admin
from django.urls import get_resolver, resolve
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser import every_page
from tests.browser.conftest import DESKTOP, PHONE
from tests.browser.every_page import ADMIN_PAGES, GUEST_PAGES, MODEL_SCREENS, NOT_PAGES, PAGES
from tests.browser.solver import Solver
from tests.support.site import ROOT, Site

AXE = ROOT / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async ([within, runOnly, isStrict]) => {
  // Colours that are still fading from the other theme would be misjudged.
  const fading = () => document.getAnimations().filter((each) => each instanceof CSSTransition);
  while (fading().length > 0) fading().forEach((each) => each.finish());
  const options = { runOnly, preload: false, resultTypes: ["violations"] };
  const { violations } = await axe.run(within, options);
  return violations
    .filter(({ impact }) => isStrict || impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => [
      id, ...nodes.slice(0, 3).map(({ html }) => html.slice(0, 150)), nodes[0].failureSummary,
    ].join(" | "));
}"""
# Pages that a script draws, and what shows that it has.
DRAWN = {
    "/api/docs": ".opblock",
    "/practice/?width=5&height=5&seed=1": "#grid .cell",
    "/studio/?draft={sketch}": "#grid .cell",
}
RULES = {
    "light": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    # Only colours differ in the dark.
    "dark": {"type": "rule", "values": ["color-contrast", "link-in-text-block"]},
}


@pytest.fixture(scope="module")
def filled(prepared_data, tmp_path_factory):
    if not AXE.exists():
        pytest.skip("axe-core is not in node_modules")
    site = Site(tmp_path_factory.mktemp("filled"), prepared_data, EMAIL_URL="dummymail://")
    made = json.loads(site.shell(f"import {every_page.__name__} as pages; pages.fill_site()"))
    with site:
        yield site, made["values"], made["screens"]


class Audit:
    def __init__(self, page, site, values):
        self.page, self.site, self.values, self.faults = page, site, values, []
        self.dialogs = set()
        page.add_init_script(path=AXE)

    def sign_in(self):
        self.page.goto(f"{self.site.url}/sign-in/?next=/privacy/")
        self.page.fill("[name=username]", every_page.USERNAME)
        self.page.fill("[name=password]", every_page.PASSWORD)
        with self.page.expect_navigation():
            self.page.click("main form button")

    def check(self, name, within="html"):
        for theme, rules in RULES.items():
            self.page.emulate_media(color_scheme=theme)
            # The admin and the API's page are other projects' markup.
            is_ours = not name.startswith(("/admin/", "/api/"))
            found = self.page.evaluate(RUN_AXE, [within, rules, is_ours])
            self.faults += [f"{name}, {theme}: {fault}" for fault in found]

    def open(self, path, status=200):
        response = self.page.goto(self.site.url + path.format(**self.values))
        assert response.status == status, path
        if path in DRAWN:
            expect(self.page.locator(DRAWN[path]).first).to_be_visible()

    def visit(self, *paths, status=200):
        for path in paths:
            self.open(path, status)
            self.check(path)
            self.open_each_dialog()

    def open_each_dialog(self):
        """Those that an earlier page had are not checked again."""
        for each in self.page.locator("dialog, [popover]").all():
            name = each.get_attribute("id")
            if name not in self.dialogs:
                self.dialogs.add(name)
                each.evaluate("(it) => (it.showModal ? it.showModal() : it.showPopover())")
                self.check(f"#{name}", f"#{name}")
                each.evaluate("(it) => (it.close ? it.close() : it.hidePopover())")


@pytest.fixture
def audit(new_page, filled):
    site, values, _screens = filled
    audits = []

    def begin(device=DESKTOP, **options):
        page = new_page(device, reduced_motion="reduce", timezone_id="UTC", **options)
        page.context.add_cookies([{"name": "farewell", "value": "signed-out", "url": site.url}])
        audits.append(Audit(page, site, values))
        return audits[-1]

    yield begin
    faults = [fault for each in audits for fault in each.faults]
    assert not faults, "\n".join(faults)


def route_names(patterns, namespace=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from route_names(pattern.url_patterns, inner)
        elif pattern.name or namespace != "admin:":  # the admin's unnamed routes only redirect
            yield namespace + (pattern.name or pattern.lookup_str)


def test_every_route_is_swept_or_known_to_be_no_page():
    anything = defaultdict(lambda: "1", date="2026-01-01", reset="1/1")
    paths = (p.format_map(anything).partition("?")[0] for p in GUEST_PAGES + PAGES + ADMIN_PAGES)
    swept = {resolve(path).view_name for path in paths}
    swept |= {
        f"admin:{model._meta.app_label}_{model._meta.model_name}_{screen}"
        for model in admin.site._registry
        for screen in MODEL_SCREENS
    }
    api = resolve("/api/games").namespace
    routes = {name for name in route_names(get_resolver().url_patterns) if api not in name}
    assert routes - swept == NOT_PAGES


@pytest.mark.slow
def test_a_guests_pages_on_a_phone(audit):
    guest = audit(PHONE)
    guest.visit(*GUEST_PAGES)
    guest.visit("/no-such-page/", status=404)
    guest.visit("/daily/poems/")
    guest.page.click("#show-clues")
    guest.check("the clue list")


@pytest.mark.slow
def test_a_players_pages(audit):
    player = audit()
    player.sign_in()
    player.visit(*PAGES)


@pytest.mark.slow
@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_no_page_scrolls_sideways_on_a_phone(audit, locale):
    player, too_wide = audit(PHONE, locale=locale), []
    for paths in (GUEST_PAGES, PAGES):
        for path in paths:
            player.open(path)
            if player.page.evaluate("document.documentElement.scrollWidth") > 360:
                too_wide.append(path)
        if paths is GUEST_PAGES:
            player.sign_in()
    assert too_wide == []


@pytest.mark.slow
def test_the_lesson(audit):
    newcomer = audit(PHONE, introduced=False)
    newcomer.open("/daily/words/")
    expect(newcomer.page.locator("#lesson")).to_be_visible()
    newcomer.page.locator("#lesson button").first.tap()
    newcomer.check("the lesson")


@pytest.mark.slow
def test_the_studios_tabs_and_its_review_of_a_picture(audit):
    setter = audit(PHONE)
    page = setter.page
    setter.sign_in()
    setter.open("/studio/?draft={sketch}")
    for tab in ("clues", "checks", "publish"):
        page.click(f'#tabs [value="{tab}"]')
        setter.check(f"the studio's {tab}")
    picture, file = Image.new("L", (440, 440), 230), io.BytesIO()
    for row, col in product(range(5), repeat=2):
        box = [70 + 60 * side for side in (col, row, col + 1, row + 1)]
        ImageDraw.Draw(picture).rectangle(box, 20 if row == col else 230, 20, 2)
    picture.save(file, "PNG")
    setter.open("/studio/")
    sent = {"name": "grid.png", "mimeType": "image/png", "buffer": file.getvalue()}
    page.set_input_files("#picture-file", sent)
    expect(page.locator("#picture polygon").first).to_be_visible()
    setter.check("the picture")


@pytest.mark.slow
def test_the_admin(audit, filled):
    curator = audit()
    curator.sign_in()
    curator.visit(*ADMIN_PAGES, *filled[2])


@pytest.mark.slow
def test_every_dialog_and_state_of_a_game(audit):
    player = audit()
    page, url = player.page, player.site.url
    player.sign_in()
    solver = Solver(page, f"{url}/g/{player.values['code']}/")
    solver.invite()
    solver.type("qq")
    solver.use_menu("check", "grid")
    solver.expect_told("wrong")
    player.check("wrong letters")
    player.open_each_dialog()
    page.context.set_offline(True)
    expect(page.locator("#link")).to_contain_text("Offline")
    page.click("#timer")
    player.check("paused and offline")
    page.context.set_offline(False)
    for series in ("words", "poems"):
        page.goto(f"{url}/daily/{series}/")
        page.click("#open-results")
        expect(page.locator("#standing [data-share]")).to_be_visible()
        player.check(f"the results of {series}", "#results")
    page.click("#open-replay")
    expect(page.locator("#scrubber")).to_be_visible()
    player.check("the replay", ".replay-bar")


# Dresses one cell in each way that the game can, and returns every contrast that is too low.
LOW_CONTRASTS = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function luminance(colour) {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
      .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  }
  const low = new Set();
  function demand(least, name, ink, ground) {
    const [dark, light] = [luminance(ink), luminance(ground)].sort((a, b) => a - b);
    const ratio = (light + 0.05) / (dark + 0.05);
    if (ratio < least) low.add(`${name}: ${ratio.toFixed(2)}`);
  }
  const cell = document.querySelector("#grid [data-number]");
  const probe = cell.appendChild(document.createElement("span"));
  const token = (name) => ((probe.style.color = `var(${name})`), getComputedStyle(probe).color);
  const seats = [1, 2, 3, 4, 5, 6, 7, 8];
  for (const ground of ["", "active", "cursor", "given", ...seats]) {
    for (const ink of ["", "pencil", "unjudged", "right", "revealed", "wrong"]) {
      cell.className = `cell ${ground} ${ink}`;
      cell.dataset.mark = ground === "given" ? ground : ink;
      if (seats.includes(ground)) cell.dataset.entryColour = ground;
      const behind = getComputedStyle(cell).backgroundColor;
      const on = (least, name, colour) => demand(least, `${name} on ${ground}`, colour, behind);
      on(4.5, `${ink} letter`, getComputedStyle(cell.firstChild).color);
      on(4.5, "number", getComputedStyle(cell, "::before").color);
      for (const mark of ["--danger", "--accent"]) on(3, mark, token(mark));
      for (const seat of seats) on(3, `sign ${seat}`, token(`--player-${seat}`));
    }
  }
  for (const seat of seats) demand(4.5, seat, token("--paper"), token(`--player-${seat}`));
  for (const ground of ["--cell-white", "--paper"]) {
    demand(3, `rules on ${ground}`, token("--grid-line"), token(ground));
  }
  return [...low];
}"""


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_letters_numbers_and_marks_stand_out_on_every_cell(new_page, site, theme):
    page = Solver(new_page(color_scheme=theme), f"{site.url}/daily/words/").page
    assert page.evaluate(LOW_CONTRASTS) == []
