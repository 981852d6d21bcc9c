// The load generator: players who type at random moments, and time each move to every partner.

import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const SEQ = Buffer.from('{"seq":');
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const BUCKETS_PER_MS = 20;
const LONGEST_MS = 1000;
const DRAIN_MS = 60_000;

let movesMade = 0;
const pick = (items) => items[Math.floor(Math.random() * items.length)];
const seqAt = (frame, at) => parseInt(frame.latin1Slice(at + SEQ.length, at + SEQ.length + 10));

class Delays {
  counts = new Uint32Array(LONGEST_MS * BUCKETS_PER_MS + 1);

  add(ms) {
    this.counts[Math.floor(Math.min(ms, LONGEST_MS) * BUCKETS_PER_MS)]++;
  }

  percentile(share) {
    let left = share * this.counts.reduce((sum, count) => sum + count);
    return this.counts.findIndex((count) => (left -= count) <= 0) / BUCKETS_PER_MS;
  }
}

export class Room {
  players = [];
  delays = new Delays();
  owed = 0; // deliveries that have not come yet
  #unseen = new Map(); // moves by ID
  #moves = []; // by seq
  #turns = new Map(); // by cell
  #settled = null;

  constructor(server, { code, cookies }, cells) {
    Object.assign(this, { server, code, cookies, cells });
  }

  /** Opens a socket, and resolves once the server has told it all about the game. */
  connect(seat) {
    const { dialect, port } = this.server;
    const socket = new WebSocket(`ws://127.0.0.1:${port}${dialect.path(this.code, seat)}`, {
      origin: `http://127.0.0.1:${port}`,
      headers: { Cookie: this.cookies[seat] },
      perMessageDeflate: false,
      skipUTF8Validation: true,
    });
    const player = { socket, seq: null };
    return new Promise((resolve, reject) => {
      socket.on("error", reject);
      socket.on("close", (code) => reject(new Error(`The server closed a socket with code ${code}`)));
      socket.on("message", (frame) => {
        if (dialect.holdsEvents(frame)) this.#receive(player, frame);
        else if (dialect.attend(frame, socket)) resolve(player);
      });
    });
  }

  async fill() {
    for (const seat of this.cookies.keys()) this.players.push(await this.connect(seat));
    return this;
  }

  close() {
    for (const { socket } of this.players.splice(0)) socket.close();
  }

  /** Each move changes its cell: a cell's letters come in turn, and only one player types there. */
  type() {
    const seat = Math.floor(Math.random() * this.players.length);
    const player = this.players[seat];
    player.cells ??= this.cells.filter((_, index) => index % this.players.length === seat);
    const cell = pick(player.cells);
    const turn = this.#turns.get(cell) ?? 0;
    this.#turns.set(cell, turn + 1);
    const id = `move-${process.pid}-${movesMade++}`;
    const move = { type: "fill", id, row: cell[0], col: cell[1], value: LETTERS[turn % 25] };
    this.#unseen.set(id, { player, sentAt: performance.now() });
    this.owed += this.players.length;
    player.socket.send(this.server.dialect.encode(move));
  }

  /** Resolves when every player has received every move. */
  async settle() {
    if (this.owed === 0) return;
    await new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`${this.owed} deliveries lost`)), DRAIN_MS);
      this.#settled = () => resolve(clearTimeout(timer));
    });
  }

  /** A room's first copy of an event is parsed. Of the other copies only the seq is read. */
  #receive(player, frame) {
    const now = performance.now();
    const [first, last] = [seqAt(frame, frame.indexOf(SEQ)), seqAt(frame, frame.lastIndexOf(SEQ))];
    if (player.seq !== null && first !== player.seq + 1) throw new Error("An event was skipped");
    player.seq = last;
    if (last >= this.#moves.length) {
      for (const event of this.server.dialect.eventsIn(frame)) {
        this.#moves[event.seq] ??= this.#unseen.get(event.move);
        this.#unseen.delete(event.move);
      }
    }
    for (let seq = first; seq <= last; seq++) {
      const move = this.#moves[seq];
      if (!move) continue; // the clock's events
      if (move.player !== player) this.delays.add(now - move.sentAt);
      if (--this.owed === 0) this.#settled?.();
    }
  }
}

/** Types at this rate, never waiting for an answer. Gives the p99 delay to a partner, in ms. */
export async function typeFor(seconds, rooms, movesPerSecond) {
  const delays = new Delays();
  for (const room of rooms) room.delays = delays;
  const [{ server }] = rooms;
  const [cpuBefore, movesBefore] = [server.cpuMs(), movesMade];
  const end = performance.now() + seconds * 1000;
  for (let due = performance.now(); due < end; ) {
    for (const now = Math.min(performance.now(), end); due <= now; ) {
      pick(rooms).type();
      due -= (Math.log(1 - Math.random()) * 1000) / movesPerSecond;
    }
    await sleep(Math.max(1, due - performance.now()));
  }
  for (const room of rooms) await room.settle();
  const [p50, p99] = [delays.percentile(0.5), delays.percentile(0.99)];
  const cpu = ((server.cpuMs() - cpuBefore) / (movesMade - movesBefore)).toFixed(2);
  console.error(`  ${server.name}, ${movesPerSecond}/s: p50 ${p50}, p99 ${p99}, CPU a move ${cpu} ms`);
  return p99;
}
