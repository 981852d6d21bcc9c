// Follows the typing field's text into the grid. An input method may rewrite what it has already sent:
// a dead key's accent becomes a letter, and a phone's keyboard corrects a word.

const LEFT_BEHIND = "left behind";

/** How a field's text changed: characters taken off its end, and then added. */
export function difference(before, after) {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same += 1;
  return { removed: before.length - same, added: after.slice(same) };
}

export class Transcript {
  #controller;
  #commands;
  #text = "";
  /** For each unit of the text: the cursor at which it was written, LEFT_BEHIND, or null if it is no letter. */
  #places = [];
  #cursorAfter = null;
  #isWordOver = false;

  constructor(controller, commands) {
    this.#controller = controller;
    this.#commands = commands;
  }

  get isEmpty() {
    return this.#text === "";
  }

  clear() {
    this.#text = "";
    this.#places = [];
  }

  /** An input method has finished a word. A space that comes next is what finished it. */
  endWord() {
    this.#isWordOver = /\S$/.test(this.#text);
  }

  read(text) {
    const followsWord = !this.isEmpty || this.#isWordOver;
    // Once the player has moved on, letters that are already written stay as they are.
    if (this.#controller.cursor !== this.#cursorAfter) this.#places = this.#places.map((place) => place && LEFT_BEHIND);
    const { removed, added } = difference(this.#text, text);
    const taken = this.#places.splice(this.#text.length - removed).filter(Boolean);
    this.#text = text;
    if (added === "") this.#takeBack(taken);
    else if (added.trim() === "") followsWord || this.#commands.turn();
    else if (this.#controller.isChinese) this.#commands.type(added);
    // An input method that swaps the letters for something else must not take them with it.
    else if (this.#commands.accepts(added)) this.#rewrite(taken, added);
    if (added !== "") this.#isWordOver = false;
    while (this.#places.length < text.length) this.#places.push(null);
    this.#cursorAfter = /^\s+$/.test(added) ? null : this.#controller.cursor;
  }

  /** Typing skips filled cells and runs on into other entries, so stepping back would erase other letters. */
  #takeBack(taken) {
    const isBackspace = taken.length === 1 && taken[0] === LEFT_BEHIND;
    if (isBackspace) this.#commands.backspace();
    else this.#rewrite(taken, "");
  }

  #rewrite(taken, added) {
    const erasable = taken.filter((place) => place !== LEFT_BEHIND);
    for (const place of erasable.toReversed()) {
      this.#controller.moveTo(place);
      this.#commands.erase();
    }
    let skipped = taken.length - erasable.length;
    for (const character of added) {
      const place = this.#commands.accepts(character) ? (skipped-- > 0 ? LEFT_BEHIND : this.#controller.cursor) : null;
      if (place && place !== LEFT_BEHIND) this.#commands.type(character);
      this.#places.push(place, ...Array(character.length - 1).fill(null));
    }
  }
}
