import assert from "node:assert/strict";
import { test } from "node:test";

import { cellAt } from "../../play/static/play/js/views/laps.js";
import { locate, pick } from "../../play/static/play/js/views/strip/picking.js";
import { CLOSED, FIELDS, meshOf, reachOf, RIBS, STATIONS, STRETCH, widthFor, X, Y } from "../../play/static/play/js/views/strip/shape.js";
import { folding, lapOfHonour } from "../../play/static/play/js/views/strip/shows.js";
import { Puzzle } from "../../play/static/play/js/game/puzzle.js";
import { twist } from "./boards.js";

const FRAMES = [
  { x: 0, y: 0, width: 340, height: 300 },
  { x: 20, y: 10, width: 1300, height: 600 },
];
const SIZES = [[5, 3], [5, 5], [8, 7], [12, 11], [7, 9], [21, 5], [5, 15]];

const FLAT = { ...CLOSED, pull: 0, twist: 0, bend: 0 };
const range = (length) => Array.from({ length }, (_, index) => index);
const blank = (width, height) =>
  new Puzzle({ grid: range(height).map(() => ".".repeat(width)), seam: range(height).reverse(), joints: [], slots: [] });
const read = ({ points }, station, rib, field) => points[(station * RIBS + rib) * FIELDS + field];
const assertNear = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.1, `${actual} is not ${expected}`);

function* everyStrip() {
  for (const [width, height] of SIZES) {
    for (const frame of FRAMES) {
      const puzzle = blank(width, height);
      yield { puzzle, frame, mesh: meshOf(puzzle, { ...CLOSED, wide: widthFor(frame) }, frame) };
    }
  }
}

test("the ends meet with a half twist: the top of one is the bottom of the other", () => {
  for (const { mesh } of everyStrip()) {
    for (let rib = 2; rib < RIBS - 2; rib += 1) {
      for (const axis of [X, Y]) assertNear(read(mesh, 0, rib, axis), read(mesh, STATIONS - 1, RIBS - 1 - rib, axis));
    }
  }
});

test("laid flat, it covers the grid cell for cell", () => {
  const mesh = meshOf(blank(8, 7), FLAT, { x: 10, y: 20, width: 400, height: 350 });
  const { x, y } = locate(mesh, 4, { column: 6, line: 2 });
  assertNear(x, 10 + 6 * 50);
  assertNear(y, 20 + 2 * 50);
});

test("cells at the front are nearly square, upright and read from left to right", () => {
  for (const { puzzle, mesh } of everyStrip()) {
    const stretch = read(mesh, (STATIONS - 1) / 2, (RIBS - 1) / 2, STRETCH);
    assert.ok(stretch > 0.95 && stretch < 1.9, `${puzzle.width}×${puzzle.height}: ${stretch}`);
    for (const line of range(puzzle.height)) {
      for (const column of [-reachOf(puzzle), 0, reachOf(puzzle)]) {
        const [here, right, below] = [[0, 0], [0.1, 0], [0, 0.1]].map(([across, down]) =>
          locate(mesh, 0, { column: column + across, line: line + down }),
        );
        assert.ok(right.x - here.x > Math.abs(right.y - here.y), `${puzzle.width}×${puzzle.height}: ${column}, ${line}`);
        assert.ok(below.y - here.y > Math.abs(below.x - here.x));
      }
    }
  }
});

test("a press on a cell at the front picks that cell, on any lap", () => {
  for (const { puzzle, mesh } of everyStrip()) {
    for (const middle of [-3.2, 0, puzzle.width + 0.4]) {
      for (const line of range(puzzle.height)) {
        const column = Math.floor(middle);
        const point = locate(mesh, middle, { column: column + 0.5, line: line + 0.5 });
        assert.deepEqual(pick(puzzle, mesh, middle, point), { column, line });
      }
    }
  }
});

test("a cell seen from behind is the same cell, on the next lap", () => {
  const puzzle = blank(8, 7);
  const mesh = meshOf(puzzle, CLOSED, FRAMES[1]);
  const hit = pick(puzzle, mesh, 0, locate(mesh, 0, { column: 3.7, line: 1.5 }));
  assert.deepEqual(hit, { column: 11, line: 5 });
  assert.equal(cellAt(puzzle, hit.column, hit.line), cellAt(puzzle, 3, 1));
});

test("a press beside the strip picks nothing", () => {
  for (const { puzzle, mesh } of everyStrip()) assert.equal(pick(puzzle, mesh, 0, mesh.box), null);
});

test("it stays in its frame however it is turned", () => {
  const [, frame] = FRAMES;
  for (const tilt of [-0.9, 0, 0.9]) {
    const { box, points } = meshOf(blank(12, 11), { ...CLOSED, tilt, sway: 0.2 }, frame);
    assert.ok(points.every(Number.isFinite));
    assert.ok(box.width < frame.width + 0.01 && box.height < frame.height + 0.01);
  }
});

test("the fold starts as the flat grid, and lights the lesson's word over the seam", () => {
  const { at } = folding({ puzzle: twist, rest: 1, example: twist.slots[0] });
  const { pose, middle } = at(0);
  assert.deepEqual([pose.pull, pose.twist, pose.bend, middle], [0, 0, 0, twist.width / 2]);
  const { line, from, runner } = at(4);
  assert.deepEqual(range(runner + 1 - from).map((step) => cellAt(twist, from + step, line)), twist.slots[0].cells);
});

test("a show ends where the strip rests, or flat and upright if it has no pane", () => {
  for (const show of [folding, lapOfHonour]) {
    for (const rest of [1.5, null]) {
      const { at, seconds } = show({ puzzle: twist, rest, line: 0, example: twist.slots[0] });
      const { pose, middle, onStage } = at(seconds);
      assert.deepEqual([pose.bend, onStage], [rest === null ? 0 : 1, 0]);
      assertNear(middle % (2 * twist.width), rest ?? twist.width / 2);
    }
  }
});
