"""The playing page in Chromium: its weight, layout shift, keystrokes, and the 3D view's frames.

    python benchmarks/page.py [--keys 40] [--runs 5] [--data PREPARED_DATA_DIR]

Keystrokes stand beside a peer in the same run: a page with one text field and nothing else.
Their ratio is the median of five runs, with its range. Exits non-zero if a target is missed.
"""

import argparse
import itertools
import json
import shutil
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.browser.conftest import DESKTOP, PHONE  # noqa: E402
from tests.browser.solver import Solver  # noqa: E402
from tests.support.site import Site  # noqa: E402

MOST_KILOBYTES = 80
KEYSTROKE_RATIO = 1.8
STRIP_MS = 4
TRACED = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
WIDTH, HEIGHT = 30, 21
DEVICES = {"phone": PHONE, "desktop": DESKTOP}
# Slow enough that the page is painted before its scripts come, which is when things shift.
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 2e5,
    "uploadThroughput": 1e5,
}

WATCH_SHIFTS = """
  window.shift = 0;
  new PerformanceObserver((list) => list.getEntries().forEach(({ value }) => (shift += value)))
    .observe({ type: "layout-shift", buffered: true });
"""
# The grid is drawn in the task that begins to listen for keys.
WATCH_GRID = """
  new MutationObserver((_, observer) => {
    if (!document.querySelector("[role=gridcell]")) return;
    window.playable = performance.now();
    observer.disconnect();
  }).observe(document, { childList: true, subtree: true });
"""


def store_largest_puzzle(site: Site) -> str:
    """A dense grid of the largest size. Its letters are no words, which the page cannot tell."""
    rows = (
        "".join("E" if (row + col) % 6 else "#" for col in range(WIDTH)) for row in range(HEIGHT)
    )
    code = f"from tests.support.puzzles import *; print(stored_puzzle({' '.join(rows)!r}).pk)"
    return f"{site.url}/p/{site.shell(code)}/"


def new_page(browser: Browser, device: dict[str, object], view: str | None = "flat") -> Page:
    """Without a view, it is a first visit, introduction and all."""
    page = browser.new_context(**device, timezone_id="UTC").new_page()
    if view:
        settings = json.dumps({"introduced": "yes", "view": view})
        page.add_init_script(f"if (location.host) Object.assign(localStorage, {settings})")
    return page


def load(browser: Browser, device: dict[str, object], url: str) -> tuple[float, float]:
    """Kilobytes asked for until the grid takes keys, and the layout shift of two visits."""
    page = new_page(browser, device, view=None)
    page.add_init_script(WATCH_SHIFTS)
    page.add_init_script(WATCH_GRID)
    devtools = page.context.new_cdp_session(page)
    # The page's own `transferSize` counts every response's headers as 300 bytes.
    urls: dict[str, str] = {}
    sizes: dict[str, int] = {}
    devtools.on(
        "Network.requestWillBeSent",
        lambda news: urls.update({news["requestId"]: news["request"]["url"]}),
    )
    devtools.on(
        "Network.loadingFinished",
        lambda news: sizes.setdefault(urls[news["requestId"]], news["encodedDataLength"]),
    )
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    solver = Solver(page, url)
    page.wait_for_timeout(2500)
    asked_for = page.evaluate(
        """() => performance.getEntries()
          .filter((each) => each.transferSize && each.startTime <= playable)
          .map((each) => each.name)"""
    )
    weight = sum(sizes[name] for name in set(asked_for))
    shift = page.evaluate("shift")
    page.keyboard.press("Escape")
    page.click("#clue-line")
    solver.expect_saved()
    page.reload()
    solver.expect_saved()
    page.wait_for_timeout(1500)
    shift += page.evaluate("shift")
    page.context.close()
    return weight / 1000, shift


def type_keys(page: Page, count: int) -> None:
    has_grid = page.locator("#grid").count()
    for number in range(count):
        page.keyboard.press("abcdfg"[number % 6])
        page.wait_for_timeout(120)  # a fast typist
        if number % 5 == 4 and has_grid:
            page.keyboard.press("Tab")
            page.wait_for_timeout(120)


def cpu_until_painted(events: list[dict[str, Any]]) -> list[float]:
    """The main thread's CPU time, in a trace, from each letter's key to the next paint's end."""
    keys = [e for e in events if e.get("args", {}).get("data", {}).get("type") == "keypress"]
    thread = [e for e in events if (e["pid"], e["tid"]) == (keys[0]["pid"], keys[0]["tid"])]
    tasks = [e for e in thread if e["name"] == "RunTask" and "tdur" in e]
    paints = sorted(e["ts"] for e in thread if e["name"] == "Paint")
    times = []
    for key in keys:
        painted = next((time for time in paints if time > key["ts"]), None)
        if painted:
            within = (t for t in tasks if t["ts"] + t["dur"] >= key["ts"] and t["ts"] <= painted)
            times.append(sum(task["tdur"] for task in within) / 1000)
    return times


def keystroke_cpu(browser: Browser, page: Page, count: int) -> float:
    browser.start_tracing(page=page, categories=TRACED)
    type_keys(page, count)
    times = cpu_until_painted(json.loads(browser.stop_tracing())["traceEvents"])
    page.context.close()
    return statistics.median(times)


def bare_field(page: Page) -> Page:
    page.set_content("<input>")
    page.focus("input")
    return page


def half_solved(page: Page, url: str) -> Page:
    solver = Solver(page, url)
    page.evaluate(
        """() => document.querySelectorAll("#across-clues li:nth-child(odd)").forEach((clue) => {
          clue.click();
          document.execCommand("insertText", false, "solve");
        })"""
    )
    solver.expect_saved()
    page.wait_for_timeout(1000)
    return page


def strip_frames(browser: Browser, url: str) -> list[float]:
    """CPU time of the strip's script in each frame, while it is dragged round and typed on."""
    page = half_solved(new_page(browser, DESKTOP), url)
    page.click('#views [value="strip"]')
    page.wait_for_selector('#strip-canvas:not([width="0"])', state="attached")
    page.wait_for_timeout(1000)
    box = page.locator("#strip").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    browser.start_tracing(page=page, categories=TRACED)
    page.mouse.move(x - 150, y)
    page.mouse.down()
    page.mouse.move(x + 150, y + 40, steps=30)
    page.mouse.up()
    page.focus("#typing")
    type_keys(page, 20)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    page.context.close()
    calls = (event for event in events if event["name"] == "FunctionCall" and "tdur" in event)
    return [call["tdur"] / 1000 for call in calls if is_strips_frame(call, events)]


def is_strips_frame(call: dict[str, Any], events: list[dict[str, Any]]) -> bool:
    return "/js/views/" in call["args"]["data"].get("url", "") and any(
        event["name"] == "FireAnimationFrame"
        and 0 <= call["ts"] - event["ts"] <= event.get("dur", 0)
        for event in events
    )


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20)[-1]


def spread(times: list[float]) -> str:
    return f"median {statistics.median(times):.1f} ms, p95 {p95(times):.1f} ms"


def measure(browser: Browser, site: Site, keys: int, runs: int) -> list[bool]:
    met = []

    def report(is_met: bool, words: str) -> None:
        met.append(is_met)
        print("ok    " if is_met else "MISSED", words, flush=True)

    largest = store_largest_puzzle(site)
    for name, device in DEVICES.items():
        for series, locale in itertools.product(("words", "poems"), ("en-US", "zh-CN")):
            url = f"{site.url}/daily/{series}/"
            weight, shift = load(browser, {**device, "locale": locale}, url)
            page = f"{name}, {series}, {locale}"
            report(weight <= MOST_KILOBYTES, f"{page}: playable after {weight:.1f} KB")
            report(shift == 0, f"{page}: layout shift {shift:.5f}")
    for name, view in (("phone", "flat"), ("desktop", "flat"), ("desktop", "both")):
        peer, ours = [], []
        for _run in range(runs):
            page = bare_field(new_page(browser, DEVICES[name]))
            peer.append(keystroke_cpu(browser, page, keys))
            page = half_solved(new_page(browser, DEVICES[name], view), largest)
            ours.append(keystroke_cpu(browser, page, keys))
        ratios = [mine / theirs for mine, theirs in zip(ours, peer, strict=True)]
        report(
            statistics.median(ratios) <= KEYSTROKE_RATIO,
            f"{name}, view {view}, a key on {WIDTH}×{HEIGHT}: {statistics.median(ours):.1f} ms of"
            f" CPU beside {statistics.median(peer):.1f}, {statistics.median(ratios):.2f}×"
            f" ({min(ratios):.2f} to {max(ratios):.2f})",
        )
    for name, url in (("the daily", site.url), (f"{WIDTH}×{HEIGHT}", largest)):
        frames = strip_frames(browser, url)
        report(p95(frames) < STRIP_MS, f"3D script, {name}, {len(frames)} frames: {spread(frames)}")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=40, help="keystrokes to time in each run")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--data", type=Path, help="a data directory to copy, to start sooner")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Site(scratch, copy_of=options.data) as site,
        sync_playwright() as playwright,
    ):
        # The flag allows WebGL on a machine with no graphics card.
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        return 0 if all(measure(browser, site, options.keys, options.runs)) else 1


if __name__ == "__main__":
    sys.exit(main())
