"""The playing page in Chromium: its weight, layout shift, keystrokes, and the 3D view's frames.

    python benchmarks/page.py [--keys 120] [--data PREPARED_DATA_DIR]

Keystrokes stand beside a peer in the same run: a page with one text field and nothing else.
Exits non-zero if a target is missed.
"""

import argparse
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

MOST_KILOBYTES = 150
FRAME_MS = 1000 / 60
STRIP_MS = 4
SLOWDOWN = 4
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
# `work` is the key's handlers plus the next frame's style, layout and paint.
# `whole` also has the wait for that frame, which no page can shorten.
WATCH_KEYS = """() => {
  window.keys = [];
  let last;
  addEventListener("keydown", (event) => {
    last = { began: performance.now(), pressed: event.timeStamp };
  }, true);
  for (const type of ["beforeinput", "input"]) {
    addEventListener(type, () => (last.handlers = performance.now() - last.began));
  }
  addEventListener("beforeinput", () => {
    const key = last;
    requestAnimationFrame(() => {
      const frame = performance.now();
      scheduler.postTask(() => {
        const painted = performance.now();
        keys.push({ work: key.handlers + painted - frame, whole: painted - key.pressed });
      }, { priority: "user-blocking" });
    });
  });
}"""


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
    page.add_init_script(
        "addEventListener('DOMContentLoaded', () => (playable = performance.now()))"
    )
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    solver = Solver(page, url)
    page.wait_for_timeout(2500)
    weight = page.evaluate(
        """() => performance.getEntries()
          .filter((each) => each.transferSize && each.startTime <= playable)
          .reduce((sum, each) => sum + each.transferSize, 0)"""
    )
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


def time_keys(browser: Browser, page: Page, count: int) -> dict[str, list[float]]:
    """`cpu` is taken at full speed, and is the one figure that other programs disturb little."""
    browser.start_tracing(page=page, categories=TRACED)
    type_keys(page, count // 2)
    cpu = cpu_until_painted(json.loads(browser.stop_tracing())["traceEvents"])
    page.evaluate(WATCH_KEYS)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    type_keys(page, count)
    keys = page.evaluate("keys")
    page.context.close()
    return {"cpu": cpu} | {name: [key[name] for key in keys] for name in ("work", "whole")}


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


def measure(browser: Browser, site: Site, keys: int) -> list[bool]:
    met = []

    def report(is_met: bool, words: str) -> None:
        met.append(is_met)
        print("ok    " if is_met else "MISSED", words, flush=True)

    largest = store_largest_puzzle(site)
    for name, device in DEVICES.items():
        for series in ("words", "poems"):
            weight, shift = load(browser, device, f"{site.url}/daily/{series}/")
            report(weight <= MOST_KILOBYTES, f"{name}, {series}: playable after {weight:.0f} KB")
            report(shift == 0, f"{name}, {series}: layout shift {shift:.5f}")
    for name, view in (("phone", "flat"), ("desktop", "flat"), ("desktop", "both")):
        device = DEVICES[name]
        bare = new_page(browser, device)
        bare.set_content("<input>")
        bare.focus("input")
        peer = time_keys(browser, bare, keys)
        ours = time_keys(browser, half_solved(new_page(browser, device, view), largest), keys)
        ratio = statistics.median(ours["whole"]) / statistics.median(peer["whole"])
        report(
            p95(ours["work"]) <= FRAME_MS,
            f"{name}, view {view}, a key on {WIDTH}×{HEIGHT} at {SLOWDOWN}× slower\n"
            f"         work: {spread(ours['work'])}; peer {spread(peer['work'])}\n"
            f"         key to paint: {spread(ours['whole'])}; peer {spread(peer['whole'])};"
            f" ratio {ratio:.1f}\n"
            f"         CPU at full speed: {spread(ours['cpu'])}; peer {spread(peer['cpu'])}",
        )
    for name, url in (("the daily", site.url), (f"{WIDTH}×{HEIGHT}", largest)):
        frames = strip_frames(browser, url)
        report(p95(frames) < STRIP_MS, f"3D script, {name}, {len(frames)} frames: {spread(frames)}")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keys", type=int, default=120, help="keystrokes to time on each page")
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
        return 0 if all(measure(browser, site, options.keys)) else 1


if __name__ == "__main__":
    sys.exit(main())
