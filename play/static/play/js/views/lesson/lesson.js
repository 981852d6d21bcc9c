// A first visit's lesson: type a word over the seam of the real grid. The game hears nothing of it,
// and any other key or press ends it and goes on to do what it would have done.

import { gettext, interpolate } from "../../lib/i18n.js";
import { Drawing, loadStyles } from "./drawing.js";
import { exampleFor } from "./example.js";

// A wrong letter this early is the start of a real answer. Later, it is a slip of the finger.
const UNDECIDED_LETTERS = 2;
// Long enough to see the word whole before the grid folds.
const BEFORE_FOLD_MS = 1500;
const MODIFIERS = ["Shift", "CapsLock", "Control", "Alt", "Meta"];

const comesBack = () => gettext("Out on the right, back on the left, in the mirrored row.");

/** Whoever skips the lesson is told when their own typing first goes over the seam. */
function explainFirstCrossing(controller) {
  const stop = controller.on("moved", (before) => {
    const joint = controller.puzzle.jointAt(before.cell, before.direction, 1);
    if (joint?.enters !== controller.cursor.cell || !controller.isFilled(before.cell)) return;
    stop();
    controller.say(comesBack());
  });
}

class Lesson {
  #typed = 0;
  #listening = new AbortController();
  #foldTimer = null;

  constructor(controller, commands, example, strip) {
    Object.assign(this, { controller, commands, example, strip });
    this.drawing = new Drawing(controller.puzzle, example, controller.page.language);
    const options = { capture: true, signal: this.#listening.signal };
    addEventListener("keydown", (event) => this.#onKey(event), options);
    addEventListener("pointerdown", (event) => this.#onPress(event), options);
    addEventListener("click", (event) => this.#onClick(event), options);
    addEventListener("input", () => this.#end(), options);
    this.#show();
  }

  get #isDone() {
    return this.#typed === this.example.letters.length;
  }

  #show() {
    const { controller, example } = this;
    let invitation = interpolate(gettext("Words run over the edge. Type %(word)s."), { word: example.letters.join("") });
    if (controller.isChinese) {
      const isTouch = matchMedia("(pointer: coarse)").matches;
      invitation = isTouch ? gettext("Lines run over the edge. Try it: tap these in turn.") : gettext("Lines run over the edge. Try it: press Space for each.");
    }
    const words = this.#typed < example.before ? invitation : comesBack();
    if (words !== this.drawing.words.textContent) controller.emit("announce", words);
    this.drawing.show(this.#typed, words);
  }

  /** Returns whether the letter was the lesson's. */
  #take(letter, isCertain = false) {
    if (this.#isDone) return false;
    if (letter !== this.example.letters[this.#typed]) {
      if (isCertain || this.#typed >= UNDECIDED_LETTERS) {
        this.drawing.shake(this.#typed);
        return true;
      }
      if (!this.controller.isChinese) this.commands.type(this.example.letters.slice(0, this.#typed).join(""));
      return false;
    }
    this.#typed += 1;
    this.#show();
    if (this.#isDone) {
      this.strip.prepare();
      this.#foldTimer = setTimeout(() => this.#fold(), BEFORE_FOLD_MS);
    }
    return true;
  }

  /** Without motion or WebGL there is no fold, and the card stays until it is dismissed. */
  async #fold() {
    if (!(await this.strip.prepare()) || this.#listening.signal.aborted) return;
    this.#end();
    this.strip.fold(this.example);
  }

  #swallow(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  #onKey(event) {
    if (event.target.closest?.("dialog")) return this.#end();
    if (MODIFIERS.includes(event.key)) return event.stopPropagation();
    if (event.key === "Escape" || (this.#isDone && event.key === "Enter")) {
      this.#swallow(event);
      return this.#end();
    }
    const { isChinese } = this.controller;
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    const isLetter = isChinese ? event.code === "Space" : /^[a-z]$/i.test(event.key);
    if (isPlain && isLetter && this.#take(isChinese ? this.example.letters[this.#typed] : event.key.toUpperCase())) this.#swallow(event);
    else this.#end();
  }

  #onPress(event) {
    if (this.drawing.card.contains(event.target)) return;
    const key = event.target.closest("#keyboard button:not([data-key])");
    if (key && this.#take(key.textContent)) this.#swallow(event);
    else if (!event.target.matches("#keyboard, #keyboard > div")) this.#end();
  }

  #onClick({ target, detail, pointerType }) {
    const { card, keys, skip } = this.drawing;
    if (keys.includes(target)) this.#take(target.textContent, true);
    // A screen reader presses with no pointer.
    else if (target === skip || (detail === 0 && !pointerType && !card.contains(target))) this.#end();
  }

  #end() {
    this.#listening.abort();
    clearTimeout(this.#foldTimer);
    this.drawing.remove();
    if (this.#typed < this.example.before) explainFirstCrossing(this.controller);
  }
}

/** Resolves to whether this puzzle has anything to teach. An aborted `signal` means that the player has begun. */
export async function teach(controller, commands, strip, signal) {
  const example = exampleFor(controller.puzzle, controller.isChinese);
  if (!example) return false;
  await loadStyles();
  if (signal.aborted) explainFirstCrossing(controller);
  else new Lesson(controller, commands, example, strip);
  return true;
}
