// Measures every real-time target, and exits with 1 unless all are met.
// A ratio to the baseline is the median of five runs (or RUNS), given with its range.
// Usage: node benchmarks/realtime/run.js [memory] [age] [delay] [rooms] [crowd]

import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Room, typeFor } from "./load.js";
import { seed, startBaseline, startOurs } from "./servers.js";

const P99_LIMIT_MS = 100;
const STEP_SECONDS = 4;
const RUNS = Number(process.env.RUNS ?? 5);
const PRECISION = 1.08;
const HIGHEST_RATE = 20_000; // where 200 players meet their own limit

// The rooms that each measure needs.
const GROUPS = {
  memory: ["warmUp", "idle"],
  age: ["young", "old"],
  delay: ["delay"],
  rooms: ["rooms"],
  crowd: ["crowd"],
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GROUPS);
if (!chosen.every((name) => name in GROUPS)) {
  console.error(`Choose among: ${Object.keys(GROUPS).join(", ")}`);
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), "mobiusxw-benchmark-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
let plan, servers, ours;

/** Each run has new servers on new databases. */
async function onNewServers(measure, work) {
  const data = mkdtempSync(join(folder, "run-"));
  plan = seed(data, GROUPS[measure]);
  servers = [await startOurs(data), await startBaseline(data)];
  [ours] = servers;
  const result = await work();
  for (const server of servers) await server.stop();
  return result;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const roomsOf = (server, group) => plan[group].map((room) => new Room(server, room, plan.cells));

/** The server's CPU time. Wall time would hide a costly move behind the wait for the disk. */
async function costOf(work) {
  const before = ours.cpuMs();
  await work();
  await sleep(100); // for the room to be told who is here
  return ours.cpuMs() - before;
}

/** Runs `work` on a group's rooms, full of players on each of these servers. */
async function withRooms(onServers, group, work) {
  const crowds = onServers.map((server) => roomsOf(server, group));
  for (const room of crowds.flat()) await room.fill();
  const result = await work(...crowds);
  for (const room of crowds.flat()) room.close();
  await sleep(2000);
  return result;
}

function report(what, figures, value, sign, target, trusted = true) {
  const met = sign === "≥" ? value >= target : value <= target;
  if (!met || !trusted) process.exitCode = 1;
  const verdict = trusted ? (met ? "met" : "MISSED") : `UNSURE at load ${loadavg()[0]}`;
  console.log(`${what}: ${figures} → ${value.toFixed(2)} (${sign} ${target}): ${verdict}`);
}

/** On a busy machine, delays are the scheduler's and say little of either server. */
const isQuiet = () => loadavg()[0] <= availableParallelism() + 1;

/** `run` resolves to our figure and the baseline's. */
async function compare(measure, what, unit, run, sign, target) {
  const runs = [];
  for (let count = 0; count < RUNS; count++) runs.push(await onNewServers(measure, run));
  const ratios = runs.map(([mine, theirs]) => mine / theirs);
  const [mine, theirs] = [0, 1].map((side) => median(runs.map((figures) => figures[side])));
  const range = [Math.min(...ratios), Math.max(...ratios)].map((ratio) => ratio.toFixed(2)).join(" to ");
  report(what, `${mine} and ${theirs} ${unit}, ratios ${range}`, median(ratios), sign, target, isQuiet());
}

/** Doubles the rate until it fails, then bisects. Yields after each step, to take turns. */
async function* highestRate(rooms, rate) {
  let [held, failed] = [0, Infinity];
  while (failed / held > PRECISION && held < HIGHEST_RATE && rate >= 5) {
    // A rate gets a second chance, since one hiccup of the machine can spoil a step.
    let p99 = await typeFor(STEP_SECONDS, rooms, rate);
    if (p99 >= P99_LIMIT_MS && p99 < 5 * P99_LIMIT_MS) p99 = await typeFor(STEP_SECONDS, rooms, rate);
    if (p99 < P99_LIMIT_MS) held = rate;
    else failed = rate;
    yield held;
    const between = held ? Math.sqrt(held * failed) : failed / 2;
    rate = Math.round(failed === Infinity ? Math.min(2 * held, HIGHEST_RATE) : between);
  }
}

async function highestRates(group, firstRates) {
  const held = [0, 0];
  await withRooms(servers, group, async (...crowds) => {
    const searches = crowds.map((rooms, index) => highestRate(rooms, firstRates[index]));
    for (let searching = true; searching; ) {
      searching = false;
      for (const [index, search] of searches.entries()) {
        const { value, done } = await search.next();
        if (!done) [held[index], searching] = [value, true];
      }
    }
  });
  return held;
}

async function delays() {
  const rounds = [[], []];
  await withRooms(servers, "delay", async (...crowds) => {
    for (const rooms of crowds) await typeFor(1, rooms, 200);
    for (let round = 0; round < 5; round++) {
      for (const [index, rooms] of crowds.entries()) {
        rounds[index].push(await typeFor(STEP_SECONDS, rooms, 200));
      }
    }
  });
  return rounds.map(median);
}

const COSTS = {
  async memory() {
    await withRooms([ours], "warmUp", (rooms) => typeFor(1, rooms, 100));
    const before = ours.residentKB();
    await withRooms([ours], "idle", async (rooms) => {
      await sleep(9000); // two rounds of heartbeats
      const sockets = rooms.flatMap((room) => room.players).length;
      const grown = ours.residentKB() - before;
      report("KB per idle socket", `${grown} KB for ${sockets}`, grown / sockets, "≤", 50);
    });
  },

  async age() {
    const ages = ["old", "young"].map((group) => ({
      rooms: roomsOf(ours, group),
      "First join": [],
      "Later join": [],
      Move: [],
    }));
    for (const index of ages[0].rooms.keys()) {
      for (const age of ages) {
        const room = age.rooms[index];
        for (const seat of room.cookies.keys()) {
          const joining = async () => room.players.push(await room.connect(seat));
          age[seat ? "Later join" : "First join"].push(await costOf(joining));
        }
      }
      // Enough moves for each game to write a checkpoint.
      for (const age of ages) {
        const room = age.rooms[index];
        const typing = async () => {
          for (let move = 0; move < 200; move++) {
            room.type();
            await room.settle();
          }
        };
        age.Move.push((await costOf(typing)) / 200);
      }
      for (const age of ages) await costOf(() => age.rooms[index].close());
    }
    for (const what of ["Move", "First join", "Later join"]) {
      const [old, young] = ages.map((age) => median(age[what]));
      const figures = `${old.toFixed(2)} and ${young.toFixed(2)} ms of CPU`;
      report(`${what} after 10,000 moves and after 100`, figures, old / young, "≤", 1.5);
    }
  },
};

const MEASURES = {
  memory: () => onNewServers("memory", COSTS.memory),
  age: () => onNewServers("age", COSTS.age),
  delay: () => compare("delay", "p99 to a partner at 200 moves/s", "ms", delays, "≤", 1.5),
  rooms: () => compare("rooms", "Highest rate, 50 rooms of 4", "moves/s", () => highestRates("rooms", [3200, 1600]), "≥", 1.9),
  crowd: () => compare("crowd", "Highest rate, one room of 200", "moves/s", () => highestRates("crowd", [3200, 200]), "≥", 15),
};

for (const name of chosen) await MEASURES[name]();
