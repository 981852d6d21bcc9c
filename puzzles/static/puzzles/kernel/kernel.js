// Runs the search kernel on one word list, as `engine/kernel/runtime.py` does on the server.
// `engine/kernel/c/request.h` and `kernel.c` lay out the requests and replies.

export const DONE = 0;
export const STOPPED = 1;
const DIRECTIONS = ["across", "down"];

const codePoints = (text) => [...text].map((letter) => letter.codePointAt(0));

export class Kernel {
  #exports;
  #lines;
  #deadline;

  /** `bundle` is the bytes that `engine/bundle.py` writes. */
  static async load(wasm, bundle) {
    const kernel = new Kernel();
    const host = {
      describe: (address, count) => kernel.#write(Int32Array.from(kernel.#read(address, count).flatMap((word) => kernel.#word(word).notes))),
      should_stop: () => performance.now() > kernel.#deadline,
      dead_end() {},
      out_of_memory() {
        throw new RangeError("out of memory");
      },
    };
    kernel.#exports = (await WebAssembly.instantiate(wasm, { host })).instance.exports;
    const end = 4 + new DataView(bundle).getInt32(0, true);
    kernel.#exports.load(kernel.#write(new Uint8Array(bundle, 4, end - 4)));
    kernel.#lines = new TextDecoder().decode(new Uint8Array(bundle, end)).split("\n");
    return kernel;
  }

  /** `settings` has every field, in order. `next` and `symmetries` are the surface's tables. */
  run({ settings, seed = "", cells, next, symmetries, banned = [], selection = [], seconds }) {
    const tables = [codePoints(seed), codePoints(cells), next, symmetries, [], codePoints(banned.map((word) => `${word}\0`).join("")), [], selection];
    const request = [...Object.values(settings), ...tables.flatMap((table) => [table.length, ...table])];
    this.#deadline = performance.now() + 1000 * seconds;
    const address = this.#exports.run(this.#write(Int32Array.from(request)));
    const [status, ...numbers] = this.#read(address + 4, this.#read(address, 1)[0]);
    this.#exports.reset();
    return { status, numbers };
  }

  /** A request's filled grid, as one string, and its entries; or only a status. */
  fill(request) {
    const { status, numbers } = this.run(request);
    if (status !== DONE) return { status };
    const letters = String.fromCodePoint(...numbers.splice(0, [...request.cells].length));
    const entries = [];
    while (numbers.length > 0) {
      const [direction, number, level, length] = numbers.splice(0, 4);
      const { clues, enumeration } = this.#word(number);
      entries.push({ direction: DIRECTIONS[direction], cells: numbers.splice(0, length), clue: clues[level], enumeration });
    }
    return { status, letters, entries };
  }

  /** The words for the request's slot, best first. */
  candidates(request) {
    const [length, ...numbers] = this.run(request).numbers;
    const found = [];
    while (numbers.length > 0) {
      const [number, score, crosses, ...letters] = numbers.splice(0, 3 + length);
      found.push({ answer: String.fromCodePoint(...letters), score, crosses: Boolean(crosses), clues: this.#word(number).clues });
    }
    return found;
  }

  /** A word that is not listed has no number, and nothing is known of it. */
  #word(number) {
    const [enumeration, clues, notes] = JSON.parse(this.#lines[number] ?? '["",[],[0,0,0]]');
    return { enumeration, clues, notes };
  }

  #write({ buffer, byteOffset, byteLength }) {
    const address = this.#exports.allocate(byteLength);
    new Uint8Array(this.#exports.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }

  #read(address, count) {
    return [...new Int32Array(this.#exports.memory.buffer, address, count)];
  }
}
