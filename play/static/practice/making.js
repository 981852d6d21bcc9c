// From the page's address to a puzzle: the one that `POST /api/generate` gives for the same request.

import { Puzzle } from "../play/js/game/puzzle.js";
import { ApiError, callApi } from "../play/js/lib/api.js";
import { gettext, interpolate } from "../play/js/lib/i18n.js";
import { DONE, STOPPED } from "../puzzles/kernel/kernel.js";
import { fetchKernel, Searcher } from "../puzzles/kernel/searcher.js";
import { edgesOf, tablesOf } from "../puzzles/kernel/surface.js";

/** The request in a query, with what it leaves out filled in. Throws an ApiError that names a bad parameter. */
export function requestIn(query, { joins, sizes, sides }) {
  function refuse(template, details) {
    throw new ApiError(interpolate(template, details), true);
  }
  function choice(parameter, table, usual) {
    const value = query.get(parameter) || usual;
    const choices = Object.keys(table).filter(Boolean).join(", ");
    return Object.hasOwn(table, value) ? value : refuse(gettext("%(parameter)s must be one of: %(choices)s."), { parameter, choices });
  }
  function number(parameter, [least, most]) {
    const value = query.get(parameter)?.trim() ? Number(query.get(parameter)) : undefined;
    if (value === undefined || (Number.isInteger(value) && least <= value && value <= most)) return value;
    refuse(gettext("%(parameter)s must be a number from %(least)s to %(most)s."), { parameter, least, most });
  }
  const [level, width, height] = [choice("level", sizes, ""), number("width", sides.width), number("height", sides.height)];
  return {
    seed: number("seed", [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER]) ?? Math.floor(Math.random() * 1e9),
    width: width ?? height ?? sizes[level][0],
    height: height ?? Math.min(width ?? sizes[level][1], sides.height[1]),
    topology: choice("topology", joins, "mobius"),
    ...(level && { level }),
  };
}

const rowsOf = (letters, width) => letters.match(new RegExp(`.{${width}}`, "gu"));

export function kernelRequest({ seed, width, height, topology, level = "" }, { joins, settings, seconds }) {
  const cells = "?".repeat(width * height);
  const blank = new Puzzle({ grid: rowsOf(cells, width), slots: [], ...edgesOf(joins[topology], width, height) });
  return { settings: { ...settings[level], width, height }, seed: String(seed), cells, seconds, ...tablesOf(joins[topology], blank) };
}

/** What is kept of a puzzle: its letters in reading order, and its numbered slots. */
export function numbered({ letters, entries }, { width }) {
  const starts = [...new Set(entries.map(({ cells }) => cells[0]))].sort((a, b) => a - b);
  const slots = entries.map(({ direction, cells, clue, enumeration }) => ({
    number: starts.indexOf(cells[0]) + 1,
    direction,
    cells: cells.map((cell) => [Math.floor(cell / width), cell % width]),
    clue,
    ...(enumeration && { enumeration }),
  }));
  return { letters, slots };
}

export async function fromServer(request) {
  const { id, grid, slots } = await callApi("POST", "/generate", request);
  return { id, letters: grid.join(""), slots };
}

export async function make(request, maker, onProgress) {
  const fetched = await fetchKernel(maker, onProgress).catch(() => null);
  if (!fetched) return fromServer(request);
  const searcher = new Searcher(fetched);
  onProgress();
  const filled = await searcher.ask("fill", kernelRequest(request, maker)).finally(() => searcher.stop());
  if (filled.status === DONE) return numbered(filled, request);
  if (filled.status === STOPPED) throw new Error("The search ran out of time");
  throw new ApiError(gettext("No puzzle of that size and shape was found. Try another size."), true);
}

export function playerView({ letters, slots }, { width, height, topology }, { joins }) {
  return { grid: rowsOf(letters.replace(/[^#]/gu, "."), width), slots, ...edgesOf(joins[topology], width, height) };
}
