// What all views share: the game, the cursor, the player's settings, and the scene drawn from them.

import * as cursors from "./cursor.js";
import { Emitter } from "../lib/emitter.js";
import { Game } from "./game.js";
import { ACROSS, Puzzle } from "./puzzle.js";
import { relatedTo } from "./related.js";

const CURSOR_REPORT_MS = 80;
export const NO_SCENE = { looks: [], squares: [], lit: new Set() };

/**
 * Emits "draw" (the cells whose look changed) at most once for each input or frame;
 * "moved" (cursor before); "flash" (cells, name); "say" (words, options); "preferences";
 * and "focus" to ask for the keyboard.
 */
export class Controller extends Emitter {
  pencil = false;
  isPaused = false;
  isComposing = false;
  doubtedSlots = new Set();
  /** While a replay runs, the squares that it shows instead of the game's. */
  replayed = null;
  #scene = NO_SCENE;
  #isDrawQueued = false;
  #frame = null;
  #isReportDue = false;

  constructor(page, GameKind = Game) {
    super();
    this.page = page;
    this.preferences = { ...page.preferences };
    this.isInstant = page.snapshot.rules === "instant";
    this.isChinese = page.language !== "en";
    this.puzzle = new Puzzle(page.snapshot.puzzle);
    /** The directions whose clues the server keeps for the other side of a split room. */
    this.hiddenClues = page.snapshot.puzzle.hidden_clues ?? [];
    this.game = new GameKind(this.puzzle, page);
    this.wasSolvedAtOpening = this.game.state.solved;
    const opening = (this.cursor = this.#firstGap());
    // Letters typed just before a reload may be saved too late for the page, and come over the socket.
    const stopWaiting = this.game.on("ready", () => {
      stopWaiting();
      const gap = this.#firstGap();
      if (this.cursor === opening && (gap.cell !== opening.cell || gap.direction !== opening.direction)) this.moveTo(gap);
    });
    // A crowd's moves are merged into one redraw a frame.
    this.game.on("change", () => {
      if (!this.#isDrawQueued) this.#frame ??= requestAnimationFrame(() => this.draw());
    });
    this.game.on("ready", () => this.#reportCursor());
  }

  get looks() {
    return this.#scene.looks;
  }

  get slot() {
    return cursors.slotOf(this.puzzle, this.cursor);
  }

  get canWrite() {
    return !this.game.state.solved && !this.isPaused && this.game.link !== "refused";
  }

  /** The cursor as a move's fields. */
  get place() {
    return { ...this.puzzle.placeOf(this.cursor.cell), direction: this.cursor.direction };
  }

  /** What keeps this entry's clue from the player: "split", "downs only", or nothing. */
  hides = ({ direction }) => {
    if (this.hiddenClues.length > 0) return this.hiddenClues.includes(direction) && "split";
    return Boolean(this.preferences.downs_only) && direction === ACROSS && !this.isInstant && !this.game.state.solved && "downs only";
  };

  isFilled = (cell) => Boolean(this.game.squares[cell].value);

  isFull = (slot) => slot.cells.every(this.isFilled);

  /** Where the cursor lands on coming to an entry: its first gap, or its start to type it whole. */
  entering(slot) {
    const skips = this.preferences.skip_filled || this.isInstant;
    return cursors.enter(slot, skips ? this.isFilled : () => false);
  }

  moveTo(cursor) {
    const before = this.cursor;
    this.cursor = cursor;
    if (!this.#isReportDue) setTimeout(() => this.#reportCursor(), CURSOR_REPORT_MS);
    this.#isReportDue = true;
    this.redraw();
    this.emit("moved", before);
  }

  leaveHiddenClue() {
    if (this.hides(this.slot)) this.moveTo(this.#firstGap());
    this.redraw();
  }

  /** The player pressed a cell, in any view. */
  press(cell) {
    this.game.begin();
    this.moveTo(cursors.click(this.puzzle, this.cursor, cell));
    this.emit("focus");
  }

  /** The player chose a clue. */
  choose(slot) {
    this.game.begin();
    this.moveTo(this.entering(slot));
    this.emit("focus");
  }

  play(move) {
    if (!this.canWrite) return;
    this.redraw();
    this.game.play(move);
  }

  say(words, options = {}) {
    this.emit("say", words, options);
  }

  /** Run something that talks to the server, and tell the player if it fails. */
  async attempt(action) {
    try {
      return await action();
    } catch (error) {
      if (error.isFinal === undefined) throw error;
      this.say(error.message, { tone: "error" });
    }
  }

  setPreference(name, value) {
    this.preferences[name] = value;
    this.emit("preferences");
    this.redraw();
    return this.attempt(() => this.game.savePreference(name, value));
  }

  /** Draw before the browser next paints, once for all that the present input changes. */
  redraw() {
    if (!this.#isDrawQueued) queueMicrotask(() => this.draw());
    this.#isDrawQueued = true;
  }

  draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#isDrawQueued = false;
    const { puzzle, game } = this;
    this.#scene = compose(this.#scene, {
      puzzle,
      squares: this.replayed ?? game.squares,
      cursor: this.replayed ? null : this.cursor,
      room: game.room,
      doubted: new Set([...this.doubtedSlots].flatMap((slot) => slot.cells)),
      related: new Set(this.replayed || this.hides(this.slot) ? [] : relatedTo(puzzle, this.slot).flatMap((slot) => slot.cells)),
      hinted: game.state.hint && !this.replayed ? puzzle.cellAt(game.state.hint) : null,
      isJudged: this.isInstant,
    });
    this.emit("draw", this.#scene.changed);
  }

  #firstGap() {
    const { slots } = this.puzzle;
    return this.entering(slots.find((slot) => !this.isFull(slot) && !this.hides(slot)) ?? slots[0]);
  }

  #reportCursor() {
    this.#isReportDue = false;
    this.game.signal({ type: "cursor", ...this.place });
  }
}

function partnersByCell(puzzle, room) {
  const places = new Map();
  const entries = new Map();
  for (const [id, place] of room.cursors) {
    const partner = room.players.get(id);
    if (id === room.you || !partner || !puzzle.isWhiteAt(place)) continue;
    const cell = puzzle.cellAt(place);
    places.set(cell, partner);
    for (const inEntry of puzzle.slotAt(cell, place.direction).cells) entries.set(inEntry, partner);
  }
  return { places, entries };
}

function isSame(a, b) {
  for (const name in b) if (a[name] !== b[name]) return false;
  return true;
}

/** The next scene: `looks` by cell, and the cells whose look has `changed` since the previous one. */
export function compose(previous, { puzzle, squares, cursor, room, doubted, related = new Set(), hinted, isJudged }) {
  const active = new Set(cursor ? cursors.slotOf(puzzle, cursor).cells : []);
  const partners = partnersByCell(puzzle, room);
  const lit = new Set([...active, ...doubted, ...related, ...partners.entries.keys(), ...(hinted === null ? [] : [hinted])]);
  // A cell that neither is nor was lit can change only with its square, or with who is who.
  const suspects = new Set([...lit, ...previous.lit]);
  for (const cell of puzzle.whiteCells) {
    if (squares[cell] !== previous.squares[cell] || room.updates !== previous.roomUpdates) suspects.add(cell);
  }

  const looks = previous.looks.slice();
  const changed = [];
  for (const cell of suspects) {
    const square = squares[cell];
    const look = {
      value: square.value,
      pencil: Boolean(square.pencil),
      mark: square.mark,
      isUnjudged: isJudged && Boolean(square.pending),
      isCursor: cell === cursor?.cell,
      isActive: active.has(cell),
      isRelated: related.has(cell),
      isDoubted: doubted.has(cell),
      isHinted: cell === hinted && !square.value,
      author: room.isShared ? room.players.get(square.player) : undefined,
      partnerCursor: partners.places.get(cell),
      partnerEntry: partners.entries.get(cell),
    };
    if (!looks[cell] || !isSame(looks[cell], look)) {
      looks[cell] = look;
      changed.push(cell);
    }
  }
  return { looks, changed, squares, lit, roomUpdates: room.updates };
}
