// Moves that the server has not answered yet. They outlive the page.
// Each has a storage key of its own, so that two tabs never overwrite each other's.

const PREFIX = "outbox:";

export class Outbox {
  #storage;
  #entries = new Map();
  #lastOrder = 0;

  /** `name` is the game's code, or stands in for it until there is one. */
  constructor(storage, name) {
    this.#storage = storage;
    this.name = name;
    this.adopt(name);
  }

  get moves() {
    return [...this.#entries.values()].map((entry) => entry.move);
  }

  add(move, now) {
    // The device's clock may be set back; the order of moves must not be.
    this.#lastOrder = Math.max(this.#lastOrder + 1, now);
    this.#keep({ order: this.#lastOrder, move });
  }

  /** Forget a move, and return it if it was here. */
  remove(id) {
    const move = this.#entries.get(id)?.move;
    if (this.#entries.delete(id)) this.#storage.removeItem(this.#key(this.name, id));
    return move;
  }

  rename(name) {
    const oldName = this.name;
    this.name = name;
    this.adopt(oldName);
    this.adopt(name);
  }

  /** Take over the moves that are stored under a name. */
  adopt(name) {
    const stored = this.#storage.keys().filter((key) => key.startsWith(this.#key(name, "")));
    const entries = [...this.#entries.values(), ...stored.flatMap((key) => this.#read(key))];
    this.#entries.clear();
    for (const entry of entries.sort((a, b) => a.order - b.order)) {
      this.#lastOrder = Math.max(this.#lastOrder, entry.order);
      this.#keep(entry);
    }
    if (name !== this.name) for (const key of stored) this.#storage.removeItem(key);
  }

  #keep(entry) {
    this.#entries.set(entry.move.id, entry);
    this.#storage.setItem(this.#key(this.name, entry.move.id), JSON.stringify(entry));
  }

  #read(key) {
    try {
      const entry = JSON.parse(this.#storage.getItem(key));
      return entry.move.id ? [entry] : [];
    } catch {
      return [];
    }
  }

  #key(name, id) {
    return `${PREFIX}${name}:${id}`;
  }
}
