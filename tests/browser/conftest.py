import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}

# Chromium draws parts of each window's toolbar as web pages, which doubles what a visitor costs.
# The flag replaces Playwright's own, so the last three are repeated from there.
LEAN = "--disable-features=" + ",".join(
    [
        "InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
        "PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
        "DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding",
    ]
)

expect.set_options(timeout=15_000)


# Playwright holds an event loop while it lives, which Django's ORM and async tests cannot share.
@pytest.fixture(scope="package")
def launch():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield cache(
            lambda *args: playwright.chromium.launch(executable_path=chromium, args=[LEAN, *args])
        )


@pytest.fixture(scope="package")
def browser(launch):
    """Without a graphics card WebGL is slow, so only the tests of the strip ask for it."""
    return launch("--disable-3d-apis")


@pytest.fixture
def new_page(browser, launch):
    """Opens a page as a new visitor. A script error or a CSP violation fails the test."""
    contexts, faults = [], []

    def open_page(device=DESKTOP, *, webgl=False, introduced=True, **options):
        chosen = launch("--enable-unsafe-swiftshader") if webgl else browser
        defaults = {"locale": "en-US", "service_workers": "block"}
        context = chosen.new_context(**{**defaults, **device, **options})
        if introduced:
            context.add_init_script('if (location.host) localStorage.introduced = "yes"')
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on(
            "console",
            lambda line: "Content Security Policy" in line.text and faults.append(line.text),
        )
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
