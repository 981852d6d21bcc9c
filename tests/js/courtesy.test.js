import assert from "node:assert/strict";
import { test } from "node:test";

import { Courtesy } from "../../play/static/play/js/later/strip/courtesy.js";

/** A strip that has just glided for a second, at one frame every `frameMs`. */
function afterGliding(frameMs) {
  const courtesy = new Courtesy();
  for (let now = 0; now < 1000; now += frameMs) courtesy.frame(now, () => now + frameMs < 1000);
  return courtesy;
}

function drawnOf(courtesy, times) {
  const drawn = [];
  for (const now of times) assert.equal(courtesy.frame(now, () => drawn.push(now) > 0), true);
  return drawn;
}

test("a quick strip leaves one frame to the grid", () => {
  const courtesy = afterGliding(16);
  courtesy.giveWay(2000);
  assert.deepEqual(drawnOf(courtesy, [2008, 2024, 2040]), [2024, 2040]);
});

test("a slow strip waits for a lull in the typing", () => {
  const courtesy = afterGliding(60);
  for (const key of [2000, 2200, 2400]) {
    courtesy.giveWay(key);
    assert.deepEqual(drawnOf(courtesy, [key + 8, key + 24, key + 190]), []);
  }
  assert.deepEqual(drawnOf(courtesy, [2800]), [2800]);
});

test("a slow strip does not wait while it is handled", () => {
  const courtesy = afterGliding(60);
  courtesy.giveWay(2000);
  courtesy.stopWaiting();
  assert.deepEqual(drawnOf(courtesy, [2008, 2024]), [2024]);
});

test("one stall does not make a strip slow", () => {
  const courtesy = afterGliding(16);
  drawnOf(courtesy, [2000, 9000]);
  courtesy.giveWay(9001);
  assert.deepEqual(drawnOf(courtesy, [9016, 9032]), [9032]);
});
