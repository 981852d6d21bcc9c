// Chooses between the flat grid, the endless band and the strip, and loads the last two when needed.

import { byId, keepFocus, setAttribute } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { storage } from "../lib/storage.js";
import { loaded as pageLoaded } from "../site/app.js";

const VIEW_KEY = "view";
const INTRODUCED_KEY = "introduced";
// Results that opened under a finger would be closed by the same tap.
const AFTER_SKIP_MS = 350;
// A slow network must not hold back the results.
const LONGEST_LAP_MS = 6000;

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Aborts at the next key or press, which goes on to do whatever it would have done. */
function untilInput() {
  const controller = new AbortController();
  for (const type of ["keydown", "pointerdown", "click", "input"]) {
    addEventListener(type, () => controller.abort(), { capture: true, signal: controller.signal });
  }
  return controller;
}

export function connectViews(controller, commands) {
  if (!byId("views")) return;
  const play = byId("play");
  const buttons = [...byId("views").children];
  const loaded = {};

  function loadStrip() {
    loaded.strip ??= pageLoaded
      .then(() => import("./strip/strip.js"))
      .then(({ connectStrip }) => connectStrip(controller))
      .catch((error) => console.warn(error))
      .then((strip) => {
        setAttribute(play, "data-still", !strip);
        return strip;
      });
    return loaded.strip;
  }

  function loadBand() {
    loaded.band ??= import("./band/band.js")
      .then(({ connectBand }) => connectBand(controller))
      .catch((error) => console.warn(error));
    return loaded.band;
  }

  function fallBack(reason) {
    controller.say(reason);
    show("both");
  }

  function markButtons() {
    // A narrow screen has no room for both, and shows the grid.
    const view = play.dataset.view === "both" && !buttons[0].offsetParent ? "flat" : play.dataset.view;
    for (const button of buttons) setAttribute(button, "aria-pressed", String(button.value === view));
  }

  async function show(view) {
    setAttribute(play, "data-view", view);
    markButtons();
    if (view === "band" && !(await loadBand())) fallBack(gettext("The endless band could not be loaded."));
    if (view === "strip" && !(await loadStrip())) fallBack(gettext("This browser cannot show the strip in 3D."));
  }

  const prepare = async () => !isStill() && loadStrip();

  /** Resolves to whether the show could be played. */
  async function perform(name, input, example) {
    const strip = await prepare();
    if (!strip || input.signal.aborted) return false;
    const skip = () => strip.endShow();
    input.signal.addEventListener("abort", skip);
    await strip.perform(name, example);
    input.signal.removeEventListener("abort", skip);
    return true;
  }

  async function fold(example) {
    const input = untilInput();
    await perform("folding", input, example);
    input.abort();
  }

  async function introduce(ready) {
    const input = untilInput();
    try {
      await ready;
      const { teach } = await import("./lesson/lesson.js");
      if (await teach(controller, commands, { prepare, fold }, input.signal)) storage.setItem(INTRODUCED_KEY, "yes");
    } catch (error) {
      console.warn(error);
    }
    input.abort();
  }

  keepFocus(byId("views"));
  for (const button of buttons) {
    button.addEventListener("click", () => {
      storage.setItem(VIEW_KEY, button.value);
      if (play.hasAttribute("data-clues")) byId("show-clues").click();
      show(button.value);
    });
  }
  new ResizeObserver(markButtons).observe(byId("views"));
  new ResizeObserver(() => byId("strip").offsetParent && loadStrip()).observe(byId("strip"));

  byId("show-twist").addEventListener("click", () => introduce());
  controller.on("solved", (waitFor) => {
    const input = untilInput();
    const lap = perform("lapOfHonour", input).then((wasPlayed) => wasPlayed && input.signal.aborted && pause(AFTER_SKIP_MS));
    waitFor(Promise.race([lap, pause(LONGEST_LAP_MS)]).then(() => input.abort()));
  });

  const remembered = storage.getItem(VIEW_KEY);
  show(buttons.some((button) => button.value === remembered) ? remembered : "both");
  // A hidden tab gets no frame, so the lesson waits until it is looked at.
  if (!storage.getItem(INTRODUCED_KEY) && !controller.game.state.solved) introduce(pageLoaded.then(() => new Promise(requestAnimationFrame)));
}
