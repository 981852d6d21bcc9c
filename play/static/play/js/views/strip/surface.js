// Keeps the strip's textures up with the controller, uploading only what has changed.

import { prefersStillness } from "../motion.js";
import { blend, inkOf, Printer } from "./printer.js";
import { Renderer } from "./renderer.js";

// A revealed grid is printed over several frames, so that none of them is long.
const TILES_A_FRAME = 6;
const FLASHES = {
  right: { token: "cell-cursor", ms: 300 },
  missed: { token: "danger", ms: 400 },
  wave: { token: "cell-cursor", ms: 500, spreadMs: 700 },
  pointed: { token: "danger", ms: 2800, pulses: 4 },
};

export class Surface {
  #inks = [];
  #unprinted = new Set();
  #flashes = new Map();
  #overwritten = new Map();
  #areFillsStale = true;

  constructor(controller, gl, host) {
    Object.assign(this, { controller, gl });
    this.printer = new Printer(host, controller.puzzle, controller.page.language !== "en");
    this.fills = new Uint8Array(8 * controller.puzzle.isWhite.length);
    this.rebuild();
  }

  /** Start afresh on a context that is new or restored. */
  rebuild() {
    this.renderer = new Renderer(this.gl, this.controller.puzzle, this.printer.tileSize);
    this.reprint();
  }

  reprint() {
    this.printer.readTheme();
    this.renderer.setColours(this.printer.surface);
    for (const cell of this.controller.puzzle.whiteCells) this.#print(cell);
    this.#areFillsStale = true;
  }

  change(cells) {
    for (const cell of cells) if (inkOf(this.controller.looks[cell]) !== this.#inks[cell]) this.#unprinted.add(cell);
    this.#areFillsStale = true;
  }

  /** Show these [cell, letter] pairs instead of the game's letters, until the next call. */
  overwrite(letters) {
    const before = this.#overwritten;
    this.#overwritten = new Map(letters);
    for (const cell of [...before.keys(), ...this.#overwritten.keys()]) this.#print(cell);
  }

  flash(cells, name) {
    const flash = FLASHES[name];
    if (!flash || (flash.spreadMs && prefersStillness())) return;
    const start = (order) => performance.now() + ((flash.spreadMs ?? 0) * order) / cells.length;
    cells.forEach((cell, order) => this.#flashes.set(cell, { ...flash, start: start(order) }));
  }

  /** `lit(cell)` replaces the cursor and its entry during a show. Returns whether more is to come. */
  update(now, lit) {
    for (const cell of [...this.#unprinted].slice(0, TILES_A_FRAME)) this.#print(cell);
    if (this.#areFillsStale || this.#flashes.size > 0 || lit) this.#fill(now, lit);
    this.#areFillsStale = Boolean(lit);
    return this.#unprinted.size > 0 || this.#flashes.size > 0;
  }

  #print(cell) {
    const look = { ...this.controller.looks[cell] };
    look.value = this.#overwritten.get(cell) ?? look.value;
    this.renderer.setTile(cell, this.printer.tileOf(cell, look));
    this.#inks[cell] = inkOf(look);
    this.#unprinted.delete(cell);
  }

  #fill(now, lit) {
    const { fills, controller } = this;
    const outlinesAt = fills.length / 2;
    fills.fill(0);
    controller.puzzle.isWhite.forEach((isWhite, cell) => {
      const { fill, outline } = this.printer.coloursOf(controller.looks[cell], lit?.(cell));
      fills.set(this.#flashed(cell, fill, now), 4 * cell);
      if (isWhite) fills[4 * cell + 3] = 255;
      if (outline) fills.set([...outline, 255], outlinesAt + 4 * cell);
    });
    this.renderer.setFills(fills);
  }

  #flashed(cell, fill, now) {
    const flash = this.#flashes.get(cell);
    const share = flash ? (now - flash.start) / flash.ms : 0;
    if (share >= 1) this.#flashes.delete(cell);
    if (share <= 0 || share >= 1) return fill;
    return blend(fill, this.printer.colours[flash.token], 0.8 * Math.sin(Math.PI * share * (flash.pulses ?? 1)) ** 2);
  }
}
