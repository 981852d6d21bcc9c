import assert from "node:assert/strict";
import { test } from "node:test";

import { Puzzle } from "../../play/static/play/js/game/puzzle.js";
import { exampleFor } from "../../play/static/play/js/views/lesson/example.js";
import { twist } from "./boards.js";

/** A strip of three rows whose one entry has `before` cells at the end of `row` and `after` beyond the seam. */
function stripWith(row, before, after) {
  const run = (line, from, length) => Array.from({ length }, (_, step) => [line, from + step]);
  return new Puzzle({
    grid: Array(3).fill(".".repeat(12)),
    joints: [2, 1, 0].map((next, line) => ({ direction: "across", leaves: [line, 11], enters: [next, 0] })),
    slots: [{ direction: "across", cells: [...run(row, 12 - before, before), ...run(2 - row, 0, after)] }],
  });
}

test("the lesson borrows the entry that crosses the seam", () => {
  assert.deepEqual(exampleFor(twist, false), { cells: twist.slots[0].cells, before: 2, letters: [..."TWIST"] });
});

test("wherever the seam cuts an entry, the word fills its cells and crosses the seam", () => {
  for (let length = 2; length <= 12; length += 1) {
    for (let cut = 1; cut < length; cut += 1) {
      for (const isChinese of [false, true]) {
        const { cells, before, letters } = exampleFor(stripWith(0, cut, length - cut), isChinese);
        assert.equal(letters.length, cells.length);
        assert.deepEqual([cells[before - 1], cells[before]], [11, 24]);
      }
    }
  }
});

test("an entry that comes back in its own row shows no twist", () => {
  assert.equal(exampleFor(stripWith(1, 2, 3), false), undefined);
});
