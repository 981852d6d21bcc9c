// The strip in 3D. It rests in its pane, and for a show its canvas spreads over the stage too.

import { byId, element, setAttribute } from "../../lib/dom.js";
import { playerName } from "../../board/wording.js";
import { cellAt, clamp, facing, lineOf, nearest } from "../laps.js";
import { connectDragging, Follower, framesFor, Glide, prefersStillness } from "../motion.js";
import { Pacing } from "./pacing.js";
import { between, layOut } from "./layout.js";
import { locate, pick } from "./picking.js";
import { CLOSED, meshOf, reachOf, widthFor } from "./shape.js";
import { folding, lapOfHonour } from "./shows.js";
import { Surface } from "./surface.js";

const SHOWS = { folding, lapOfHonour };
const IS_MEASURED = new URLSearchParams(location.search).has("measure");
const MOST_TILT = 0.9;
const TILT_PER_PIXEL = 0.006;
const MOST_SWAY = 0.22;

/** Returns null where there is no WebGL. */
export function connectStrip(controller) {
  const canvas = byId("strip-canvas");
  const gl = canvas.getContext("webgl2", { powerPreference: "low-power" });
  return gl && new Strip(controller, canvas, gl);
}

class Strip {
  #middle = new Glide();
  #tilt = new Glide();
  #sway = new Glide();
  #show = null;
  #boxes = null;
  #shaped = {};
  #names = new Map();
  #pacing = new Pacing();
  #askForFrame = framesFor((elapsed, now) => {
    const start = performance.now();
    const goesOn = this.#pacing.frame(now, () => this.#draw(elapsed, now));
    if (IS_MEASURED && goesOn !== null) performance.measure("strip frame", { start });
    return goesOn;
  });

  constructor(controller, canvas, gl) {
    Object.assign(this, { controller, puzzle: controller.puzzle, canvas, gl, pane: byId("strip") });
    this.surface = new Surface(controller, gl, canvas.parentNode);
    this.follower = new Follower(controller, (span, column) => {
      this.#middle.target = facing(span, column, reachOf(this.puzzle));
      this.#tilt.target = 0;
      this.#askForFrame();
    });
    this.follower.show();
    this.#middle.jump(this.#middle.target);
    // For whatever must press a cell from outside, such as a test.
    this.pane.pointOf = (place) => this.#pointOf(this.puzzle.cellAt(place));
    this.#watchTable();
    this.#watchScreen();
    this.#watchPointer();
  }

  /** Play one of the shows. The lesson's `example` is written on the strip while it lasts. Resolves when it is over. */
  perform(name, example) {
    this.endShow();
    if (this.gl.isContextLost()) return Promise.resolve();
    const { puzzle, controller, follower } = this;
    const rest = this.pane.offsetParent ? this.#middle.target : null;
    const script = SHOWS[name]({ puzzle, rest, example, line: lineOf(puzzle, controller.cursor.cell, follower.column) });
    if (example) this.surface.overwrite(example.cells.map((cell, position) => [cell, example.letters[position]]));
    this.#pacing.stopWaiting();
    this.#relayOut();
    return new Promise((resolve) => (this.#show = { ...script, resolve }));
  }

  endShow() {
    if (!this.#show) return;
    this.#show.resolve();
    this.#show = null;
    this.#middle.jump(this.#middle.target);
    this.surface.overwrite([]);
    setAttribute(byId("play"), "data-show", false);
    setAttribute(byId("captions"), "data-shown", false);
    this.#relayOut();
  }

  #watchTable() {
    const { controller, surface } = this;
    controller.on("draw", (changed) => {
      if (changed.length === 0) return;
      surface.change(changed);
      this.#askForFrame();
    });
    controller.on("moved", () => byId("play").dataset.view === "both" && this.#pacing.giveWay(performance.now()));
    controller.on("flash", (cells, name) => {
      surface.flash(cells, name);
      this.#askForFrame();
    });
  }

  #watchScreen() {
    const reprint = () => {
      this.surface.reprint();
      this.#askForFrame();
    };
    new MutationObserver(reprint).observe(document.documentElement, { attributeFilter: ["data-theme"] });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", reprint);
    const sizes = new ResizeObserver(() => this.#relayOut());
    for (const id of ["strip", "stage", "play"]) sizes.observe(byId(id));
    const watchRatio = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
      this.#relayOut();
    };
    watchRatio();
    this.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // asks for the context back
      this.endShow();
      setAttribute(byId("play"), "data-still", true);
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.surface.rebuild();
      setAttribute(byId("play"), "data-still", false);
      this.#relayOut();
    });
  }

  #watchPointer() {
    connectDragging(this.pane, {
      press: (event) => {
        const mesh = this.#restingMesh();
        const { x, y } = this.canvas.getBoundingClientRect();
        const hit = pick(this.puzzle, mesh, this.#middle.value, { x: event.clientX - x, y: event.clientY - y });
        if (hit) this.follower.press(hit.column, hit.line);
        this.#pacing.stopWaiting();
      },
      slide: (pixels, isFling) => {
        // The paper at the front keeps pace with the finger.
        const [left, right] = [-0.5, 0.5].map((column) => locate(this.#restingMesh(), 0, { column, line: this.puzzle.height / 2 }));
        this.#middle.target = (isFling ? this.#middle.value : this.#middle.target) - pixels / Math.max(10, right.x - left.x);
        this.follower.catchUp(this.#middle.target);
        this.#pacing.stopWaiting();
        this.#askForFrame();
      },
      lift: (pixels) => (this.#tilt.target = clamp(this.#tilt.target + TILT_PER_PIXEL * pixels, -MOST_TILT, MOST_TILT)),
    });
  }

  #relayOut() {
    this.#boxes = null;
    this.#askForFrame();
  }

  #layOut() {
    return (this.#boxes ??= layOut(this.canvas, Boolean(this.#show)));
  }

  #meshFor(pose, frame) {
    const key = JSON.stringify([pose, frame]);
    if (key !== this.#shaped.key) this.#shaped = { key, mesh: meshOf(this.puzzle, { ...pose, wide: widthFor(frame) }, frame) };
    return this.#shaped.mesh;
  }

  #restingMesh() {
    return this.#meshFor({ ...CLOSED, tilt: this.#tilt.value, sway: this.#sway.value }, this.#layOut().pane);
  }

  /** Returns whether another frame is needed, or null if there was nothing to draw on. */
  #draw(elapsed, now) {
    if (this.#show && now - (this.#show.start ??= now) > 1000 * this.#show.seconds) this.endShow();
    const { area, pane } = this.#layOut();
    if (this.gl.isContextLost() || !(pane || this.#show)) return null;
    if (this.#show) return this.#drawShow(now);
    const [middle, sway] = [this.#middle, this.#sway];
    // It swings a little the way it is pulled.
    sway.target = prefersStillness() ? 0 : MOST_SWAY * Math.tanh((middle.value - middle.target) / 3);
    const glides = [middle, this.#tilt, sway];
    for (const glide of glides) glide.advance(elapsed);
    const isUnfinished = this.surface.update(now);
    this.surface.renderer.draw(this.#restingMesh(), { size: area, middle: middle.value, relief: 1 });
    this.#placeNames();
    return isUnfinished || sway.value !== 0 || glides.some((glide) => glide.isMoving);
  }

  #drawShow(now) {
    const { area, pane, stage, grid } = this.#boxes;
    const { at, start, startsFlat } = this.#show;
    const { pose, middle, onStage, isLeaving, line, from, runner, hasCaption } = at((now - start) / 1000);
    const offStage = (isLeaving || !startsFlat) && pane ? pane : grid;
    const trail = Array.from({ length: Math.max(0, runner + 1 - from) }, (_, step) => cellAt(this.puzzle, from + step, line));
    this.surface.update(now, (cell) => ({ isCursor: cell === trail.at(-1), isActive: trail.includes(cell) }));
    this.surface.renderer.draw(this.#meshFor(pose, between(offStage, stage, onStage)), { size: area, middle, relief: pose.pull });
    setAttribute(byId("play"), "data-show", isLeaving && pane ? "leaving" : "on");
    setAttribute(byId("captions"), "data-shown", hasCaption);
    return true;
  }

  /** Where in the pane a cell's centre is, or that `line` of its column; null while it is round the back. */
  #pointOf(cell, line) {
    const { puzzle } = this;
    const middle = this.#middle.value;
    const { pane } = this.#layOut();
    const column = nearest(puzzle.placeOf(cell).col, puzzle.width, middle - 0.5);
    if (!pane || Math.abs(column + 0.5 - middle) > 1 + 1.3 * reachOf(puzzle)) return null;
    return locate(this.#restingMesh(), middle, { column: column + 0.5, line: line ?? lineOf(puzzle, cell, column) + 0.5 });
  }

  #placeNames() {
    const { looks } = this.controller;
    const unused = new Set(this.#names.keys());
    for (const cell of this.puzzle.whiteCells) {
      const partner = looks[cell].partnerCursor;
      // On the upper edge, a name hides no cell.
      const point = partner && this.#pointOf(cell, 0);
      if (!point) continue;
      if (!unused.delete(partner)) {
        const name = element("span", { class: "partner-name", "data-colour": partner.colour }, `${partner.sign} ${playerName(partner)}`);
        this.#names.set(partner, this.pane.appendChild(name));
      }
      this.#names.get(partner).style.translate = `calc(${point.x}px - 50%) ${point.y}px`;
    }
    for (const partner of unused) {
      this.#names.get(partner).remove();
      this.#names.delete(partner);
    }
  }
}
