// The cells that the lesson borrows from the puzzle, and a word as long as they are.

const WORDS = {
  english: ["GO", "ARC", "FLIP", "TWIST", "MOBIUS", "TWISTED"],
  chinese: ["回环", "转个弯", "峰回路转", "莫比乌斯环", "转个弯又回来", "转个弯儿又回来"],
};
const [SHORTEST, BEST, LONGEST] = [2, 5, 7];

/** An entry's cells, or those round the seam if it is longer than any word. `before` of them lie before the seam. */
function stretchOf({ cells, seamsAt: [seam] }) {
  if (cells.length <= LONGEST) return { cells, before: seam, isWhole: true };
  const start = Math.min(Math.max(0, seam - 2), cells.length - BEST);
  return { cells: cells.slice(start, start + BEST), before: seam - start, isWhole: false };
}

/** Undefined if no entry comes back in another row. */
export function exampleFor(puzzle, isChinese) {
  const rowOf = (cell) => puzzle.placeOf(cell).row;
  const jump = ({ cells, before }) => Math.abs(rowOf(cells[before]) - rowOf(cells[before - 1])) / puzzle.height;
  // The clearest is a short, whole entry with letters on both sides of a long jump.
  function merit(stretch) {
    const { cells, before, isWhole } = stretch;
    return 2 * Math.min(before, cells.length - before, 2) + 2 * isWhole + 2 * jump(stretch) - Math.abs(cells.length - BEST) / 2;
  }
  const stretches = puzzle.slots.filter((slot) => slot.seamsAt.length === 1).map(stretchOf);
  const [best] = stretches.filter(jump).sort((a, b) => merit(b) - merit(a));
  return best && { cells: best.cells, before: best.before, letters: [...WORDS[isChinese ? "chinese" : "english"][best.cells.length - SHORTEST]] };
}
