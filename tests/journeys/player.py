"""A person at the site in any of the browsers. Every step waits for what it needs."""

from contextlib import suppress

from marionette_driver import errors
from selenium.common import exceptions

from tests.support.site import wait_until

PATIENCE = 60
PAGE = "return [location.href, sessionStorage.faults, document.body.innerText.slice(0, 500)]"
# What a driver says when a page goes away under a script.
PAGE_LEFT = (errors.JavascriptException, exceptions.JavascriptException)


def cell(place):
    return f'[role=gridcell][data-row="{place[0]}"][data-col="{place[1]}"]'


class Player:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url
        self.visit("/healthz")
        browser.run('localStorage.introduced = "yes"')

    def leave(self):
        """Become a stranger again, and return the script errors of the whole visit."""
        faults = self.take_faults()
        self.visit("/healthz")
        self.browser.driver.delete_all_cookies()
        return faults

    def take_faults(self):
        return self.browser.run(
            'const { faults = "" } = sessionStorage; sessionStorage.clear(); return faults'
        )

    def expect(self, wanted, expression, *arguments):
        seen = None

        def has_come():
            nonlocal seen
            with suppress(*PAGE_LEFT):
                seen = self.browser.run(f"return {expression}", *arguments)
            return seen == wanted

        with suppress(AssertionError):
            wait_until(has_come, PATIENCE)
        assert seen == wanted, (
            f"{arguments or expression} gave {seen!r} on {self.browser.run(PAGE)}"
        )

    def expect_shown(self, selector, words=""):
        shown = """[...document.querySelectorAll(arguments[0])].some(
          (each) => each.checkVisibility() && each.textContent.includes(arguments[1]))"""
        self.expect(True, shown, selector, words)

    def expect_puzzle(self):
        self.expect_shown("[role=gridcell][aria-selected=true]")

    def expect_entry(self, slot, text=None):
        """`text` has a dot for each empty cell, which it may leave out at the end."""
        letters = 'arguments[0].map((cell) => document.querySelector(cell).dataset.value || ".")'
        wanted = (text or slot["answer"]).ljust(len(slot["cells"]), ".")
        self.expect(wanted, f'{letters}.join("")', [cell(place) for place in slot["cells"]])

    def expect_saved(self):
        saved = '#link[data-link="live"][data-pending="0"]'
        self.expect(True, "Boolean(document.querySelector(arguments[0]))", saved)

    def expect_kept(self, *paths):
        """Wait until the service worker is in charge and can show these pages."""
        kept = """Promise.all(arguments[0].map((path) => caches.match(path)))
          .then((found) => found.every(Boolean) && Boolean(navigator.serviceWorker.controller))"""
        self.expect(True, kept, ["/offline/", *paths])

    def visit(self, path):
        self.browser.visit(self.url + path)
        self.expect("complete", "document.readyState")  # WebKit's driver returns sooner

    def open(self, path):
        self.visit(path)
        self.expect_puzzle()

    def reload(self):
        self.browser.reload()
        self.expect_puzzle()

    def click(self, selector):
        self.expect_shown(selector)
        self.browser.find(selector).click()

    def choose(self, slot):
        """Put the cursor at the start of an entry."""
        start, current = cell(slot["cells"][0]), f"#{slot['direction']}-clues [aria-current]"
        self.click(start)
        if not self.browser.run("return Boolean(document.querySelector(arguments[0]))", current):
            self.click(start)

    def write(self, slot, text=None):
        self.choose(slot)
        self.browser.type((text or slot["answer"]).lower())

    def invite(self):
        """Open a room and return its path."""
        self.click("#open-friends")
        self.expect_shown("#invitation")
        link = self.browser.find("#invitation").get_property("value")
        self.click("#friends [data-closes]")
        return link.removeprefix(self.url)

    def stored_events(self):
        """The server's log of the game that this page was loaded with."""
        return self.browser.run("""
          const { code } = JSON.parse(document.getElementById("page").textContent);
          return fetch(`/api/games/${code}/events?since=0`).then((response) => response.json());
        """)["events"]
