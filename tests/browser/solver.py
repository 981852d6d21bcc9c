"""A person at the playing page."""

from playwright.sync_api import expect


def across_slots(puzzle):
    return [slot for slot in puzzle["slots"] if slot["direction"] == "across"]


def seam_slot(puzzle):
    """The longest entry that crosses the seam."""
    crossing = [s for s in across_slots(puzzle) if any(col == 0 for _, col in s["cells"][1:])]
    return max(crossing, key=lambda slot: len(slot["cells"]))


class Solver:
    def __init__(self, page, url=None):
        self.page = page
        if url:
            page.goto(url)
        expect(page.locator("[role=gridcell][aria-selected=true]")).to_be_attached()

    def cell(self, place):
        return self.page.locator(f'[role=gridcell][data-row="{place[0]}"][data-col="{place[1]}"]')

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def choose(self, slot):
        """Put the cursor at the start of an entry."""
        start = self.cell(slot["cells"][0])
        start.click()
        if self.page.locator("li[aria-current] >> xpath=..").get_attribute("id") != (
            f"{slot['direction']}-clues"
        ):
            start.click()

    def write(self, slot, text=None):
        self.choose(slot)
        self.type(text or slot["answer"])

    def compose(self, spelling, characters=None):
        """Type through an input method. With `characters`, commit them."""
        session = self.page.context.new_cdp_session(self.page)
        for end in range(1, len(spelling) + 1):
            text = {"text": spelling[:end], "selectionStart": end, "selectionEnd": end}
            session.send("Input.imeSetComposition", text)
        if characters:
            session.send("Input.insertText", {"text": characters})

    def expect_cursor(self, place):
        expect(self.cell(place)).to_have_attribute("aria-selected", "true")

    def expect_entry(self, slot, text=None):
        """`text` has a dot for each empty cell."""
        for place, letter in zip(slot["cells"], text or slot["answer"], strict=True):
            expect(self.cell(place)).to_have_attribute("data-value", letter.strip("."))

    def expect_saved(self):
        expect(self.page.locator('#link[data-link="live"][data-pending="0"]')).to_be_attached()

    def expect_told(self, words):
        expect(self.page.locator("#toasts")).to_contain_text(words)

    def use_menu(self, move, scope):
        self.page.click("#open-help")
        self.page.click(f'[data-move="{move}"][data-scope="{scope}"]')

    def change_setting(self, name, on):
        self.page.click("#open-more")
        self.page.click('[data-opens="settings"]')
        with self.page.expect_response("**/api/me"):
            self.page.set_checked(f'#settings [name="{name}"]', on)
        self.press("Escape")

    def invite(self):
        """Open a room and return its link."""
        self.page.click("#open-friends")
        expect(self.page.locator("#friends")).to_be_visible()
        link = self.page.input_value("#invitation")
        self.page.click("#friends [data-closes]")
        return link
