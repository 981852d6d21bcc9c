"""Debian's Chromium, Firefox and WebKit behind one small interface.

Playwright needs its own builds of the last two, so these are driven by WebDriver. Debian has no
geckodriver, so Firefox is sent the same commands through Marionette, which is built into it.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

WIDTH, HEIGHT = 1280, 900
SPELLING = "q"


def program(name, package):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH; Debian has it in {package}")


class Browser(ExitStack):
    """A browser with its files in `folder`. These methods are Selenium's; Firefox has its own.

    Each kind adds `start()`, and two steps of its engine's real input method: `compose(text)`
    begins to spell the text and returns the spelling that shows, and `commit(text)` ends it.
    """

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def visit(self, url):
        self.driver.get(url)

    def reload(self):
        self.driver.refresh()

    def run(self, script, *arguments):
        """Run the body of a function in the page. A promise that it returns is awaited."""
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def type(self, text):
        ActionChains(self.driver).send_keys(text).perform()


class Chromium(Browser):
    def start(self):
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium", "chromium")
        for flag in (
            "--headless",
            f"--window-size={WIDTH},{HEIGHT}",
            "--disable-3d-apis",
            "--disable-background-networking",
            "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ):
            options.add_argument(flag)
        # Given the driver's path, Selenium downloads nothing.
        service = webdriver.ChromeService(program("chromedriver", "chromium-driver"))
        self.driver = self.enter_context(webdriver.Chrome(options, service))

    def compose(self, text):
        composition = {
            "text": SPELLING,
            "selectionStart": len(SPELLING),
            "selectionEnd": len(SPELLING),
        }
        self.driver.execute_cdp_cmd("Input.imeSetComposition", composition)
        return SPELLING

    def commit(self, text):
        self.driver.execute_cdp_cmd("Input.insertText", {"text": text})


class Firefox(Browser):
    PREFERENCES = {
        "network.dns.disabled": True,
        "gfx.webrender.software": True,
        "webgl.disabled": True,
        "devtools.jsonview.enabled": False,
    }
    # The interface that input methods use. It has to outlive one script to keep its composition.
    INPUT_METHOD = """
      window.inputMethod ??= Cc["@mozilla.org/text-input-processor;1"]
        .createInstance(Ci.nsITextInputProcessor);
      const [text, method] = [arguments[0], window.inputMethod];
      method.beginInputTransactionForTests(window);
    """

    def start(self):
        self.driver = Marionette(
            bin=program("firefox-esr", "firefox-esr"),
            app="fxdesktop",
            port=0,
            headless=True,
            prefs=self.PREFERENCES,
            workspace=str(self.folder),
            gecko_log=str(self.folder / "log"),
        )
        self.callback(self.driver.cleanup)
        self.driver.start_session()
        self.driver.set_window_rect(width=WIDTH, height=HEIGHT)

    def visit(self, url):
        self.driver.navigate(url)

    def reload(self):
        self.visit(self.driver.get_url())  # Marionette's own reload bypasses the service worker

    def run(self, script, *arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def type(self, text):
        self.driver.actions.sequence("key", "keyboard").send_keys(text).perform()

    def run_privileged(self, script, *arguments):
        with self.driver.using_context(self.driver.CONTEXT_CHROME):
            return self.driver.execute_script(script, arguments)

    def compose(self, text):
        script = """
          method.setPendingCompositionString(text);
          method.appendClauseToPendingComposition(text.length, method.ATTR_RAW_CLAUSE);
          method.setCaretInPendingComposition(text.length);
          method.flushPendingComposition();
        """
        self.run_privileged(self.INPUT_METHOD + script, SPELLING)
        return SPELLING

    def commit(self, text):
        self.run_privileged(self.INPUT_METHOD + "method.commitCompositionWith(text);", text)


class WebKit(Browser):
    def start(self):
        driver = program("WebKitWebDriver", "webkit2gtk-driver")
        environment = {
            **os.environ,
            "DISPLAY": self._start_screen(),
            "GDK_BACKEND": "x11",
            "GTK_IM_MODULE": "gtk-im-context-simple",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            **{f"XDG_{kind}_HOME": str(self.folder) for kind in ("CACHE", "CONFIG", "DATA")},
        }
        options = webdriver.WebKitGTKOptions()
        options.add_argument("--automation")
        options.add_argument("--enable-webgl=false")
        service = webdriver.WebKitGTKService(driver, env=environment)
        self.driver = self.enter_context(webdriver.WebKitGTK(options, service))
        self.driver.set_window_size(WIDTH, HEIGHT)

    def _start_screen(self):
        """WebKitGTK has no headless mode."""
        command = [program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1440x1080x24"]
        screen = self.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.callback(screen.terminate)
        return f":{screen.stdout.readline().strip()}"

    # GTK's own input method takes Ctrl-Shift-U, a code point and Space, a character at a time.
    def compose(self, text):
        spelling = f"{ord(text[0]):x}"
        keys = ActionChains(self.driver).key_down(Keys.CONTROL).key_down(Keys.SHIFT).send_keys("u")
        keys.key_up(Keys.SHIFT).key_up(Keys.CONTROL).send_keys(spelling).perform()
        return f"u{spelling}"

    def commit(self, text):
        self.type(" ")
        for character in text[1:]:
            self.compose(character)
            self.type(" ")
