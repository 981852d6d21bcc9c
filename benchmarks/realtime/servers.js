// Starts the two servers on loopback, each on a new database in a scratch folder.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import * as dialects from "./dialects.js";

const HERE = import.meta.dirname;
const ROOT = join(HERE, "..", "..");
const PYTHON = process.env.PYTHON ?? join(ROOT, ".venv", "bin", "python");

const environment = (folder) => ({
  ...process.env,
  MOBIUSXW_DATA_DIR: folder,
  DJANGO_SETTINGS_MODULE: "mobiusxw.settings",
  DATABASE_URL: "",
  REDIS_URL: "",
  DEBUG: "0",
  MOBIUSXW_BACKFILL_DAYS: "0", // filling the archive would take a core for minutes
});

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function start(name, program, argumentsFor, env) {
  const port = await freePort();
  const child = spawn(program, argumentsFor(port), { cwd: ROOT, env });
  const end = () => child.kill();
  process.on("exit", end);
  child.on("exit", () => process.off("exit", end));
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  await new Promise((resolve, reject) => {
    child.stdout.on("data", (text) => text.includes("Play at") && resolve());
    child.on("exit", () => reject(new Error(`${name} did not start:\n${log}`)));
  });
  child.stderr.pipe(process.stderr);
  const read = (file) => readFileSync(`/proc/${child.pid}/${file}`, "utf8");
  return {
    name,
    port,
    dialect: dialects[name],
    pid: child.pid,
    residentKB: () => Number(read("status").match(/VmRSS:\s*(\d+)/)[1]),
    cpuMs: () =>
      readdirSync(`/proc/${child.pid}/task`)
        .map((thread) => parseInt(read(`task/${thread}/schedstat`)) / 1e6)
        .reduce((sum, ms) => sum + ms),
    stop: () => child.kill() && once(child, "exit"),
  };
}

/** Makes the database, and returns the puzzle's cells and each group of rooms with its cookies. */
export function seed(folder, groups) {
  const options = { cwd: ROOT, env: environment(folder), maxBuffer: 2 ** 26 };
  return JSON.parse(execFileSync(PYTHON, ["-m", "benchmarks.realtime.seed", ...groups], options));
}

export const startOurs = (folder) =>
  start("mobiusxw", PYTHON, (port) => ["manage.py", "serve", "--port", port], environment(folder));

export const startBaseline = (folder) =>
  start("baseline", process.execPath, (port) => [
    join(HERE, "baseline.js"),
    port,
    join(folder, "baseline.sqlite3"),
  ]);
