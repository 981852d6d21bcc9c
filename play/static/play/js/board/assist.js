// The optional assist: flags a full entry that is not in the word list.

import { callApi } from "../lib/api.js";

// Long enough that a word which is being typed over is not looked up letter by letter.
const SETTLE_MS = 300;

export function connectAssist(controller) {
  if (!controller.page.may_look_up_words) return;
  const isKnown = new Map();
  let timer = null;

  const wordIn = (slot) => slot.cells.map((cell) => controller.game.squares[cell].value).join("");
  const fullSlots = () =>
    controller.preferences.flag_non_words && !controller.game.state.solved ? controller.puzzle.slots.filter(controller.isFull) : [];

  function flag() {
    const doubted = fullSlots().filter((slot) => isKnown.get(wordIn(slot)) === false);
    if (doubted.length !== controller.doubtedSlots.size || doubted.some((slot) => !controller.doubtedSlots.has(slot))) {
      controller.doubtedSlots = new Set(doubted);
      controller.redraw();
    }
  }

  async function lookUp() {
    for (const word of fullSlots().map(wordIn)) {
      if (isKnown.has(word)) continue;
      const path = `/puzzles/${controller.puzzle.id}/words/${encodeURIComponent(word)}`;
      const answer = await callApi("GET", path).catch(() => null);
      if (!answer) break; // offline: the next change asks again
      isKnown.set(word, answer.known);
    }
    flag();
  }

  function review() {
    flag();
    clearTimeout(timer);
    if (controller.preferences.flag_non_words) timer = setTimeout(lookUp, SETTLE_MS);
  }

  controller.on("draw", (changed) => changed.length > 0 && review());
  controller.on("preferences", review);
  review();
}
