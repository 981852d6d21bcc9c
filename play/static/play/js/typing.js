// From typed text to what goes into which cell.

export const chineseIn = (text) => text.match(/\p{Script=Han}/gu) ?? [];

/** The letters in some text, as the server will store them. */
export function lettersIn(text, alphabet) {
  const upper = text.normalize("NFKC").toUpperCase();
  const kept = alphabet.keepsAccents ? upper : upper.normalize("NFD").replace(/\p{M}/gu, "");
  return kept.match(alphabet.isAscii ? /[A-Z]/g : /\p{L}/gu) ?? [];
}

/** How a field's text changed: characters taken off its end, and then added. */
export function difference(before, after) {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same += 1;
  return { removed: before.length - same, added: after.slice(same) };
}

/**
 * Lay characters along an entry from the cursor, as [cell, character] pairs.
 * People may type the characters that are already there or leave them out; both work.
 */
export function layAlong(cells, cursorCell, characters, settledAt) {
  const at = cells.indexOf(cursorCell);
  const before = cells.slice(0, at).map(settledAt);
  // One repeated character proves nothing: many lines begin with a doubled one, like 处处.
  const repeatsStart = at > 1 && before.every((value, position) => value === characters[position]);
  const ahead = characters.length >= cells.length || repeatsStart ? cells : cells.slice(at);
  const takesEveryCell = characters.length >= ahead.length;

  const waiting = [...characters];
  const laid = [];
  for (const cell of ahead) {
    if (waiting.length === 0) break;
    if (!settledAt(cell)) laid.push([cell, waiting.shift()]);
    else if (takesEveryCell || settledAt(cell) === waiting[0]) waiting.shift();
  }
  return laid;
}
