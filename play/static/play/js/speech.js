// What a screen reader hears: the cell, the clue on entering an entry, the seam, and partners in brief.

import { slotOf } from "./cursor.js";
import { byId, element } from "./dom.js";
import { gettext, interpolate, ngettext } from "./i18n.js";
import { clueText, contentOf, playerName, slotName } from "./wording.js";

const PARTNER_SUMMARY_MS = 10_000;
const PARTNERS_NAMED = 3;

// A new node is read even when its words are the same as the last one's.
const speak = (region, words) => byId(region).replaceChildren(element("p", {}, words));

function entryWords(table) {
  const { slot } = table;
  const length = slot.cells.length;
  return [
    `${slotName(slot)}: ${clueText(slot)}`,
    interpolate(ngettext("%(length)s cell", "%(length)s cells", length), { length }),
    slot.seamsAt.length > 0 && gettext("crosses the seam"),
  ];
}

function cellWords(table) {
  const position = table.slot.cells.indexOf(table.cursor.cell) + 1;
  return `${position}, ${contentOf(table.looks[table.cursor.cell])}`;
}

function seamWords({ puzzle, cursor }, before) {
  const steps = [1, -1].map((step) => puzzle.neighbour(before.cell, "across", step));
  const { row, col } = puzzle.placeOf(cursor.cell);
  const hasCrossed = steps.includes(cursor.cell) && Math.abs(col - puzzle.placeOf(before.cell).col) > 1;
  return hasCrossed && interpolate(gettext("Over the seam, row %(row)s"), { row: row + 1 });
}

function connectPartnerSummaries(table) {
  const { game } = table;
  const filled = new Map();
  game.on("event", ({ type, player, value }) => {
    if (type !== "cell_filled" || !value || player === game.room.you) return;
    if (filled.size === 0) setTimeout(summarise, PARTNER_SUMMARY_MS);
    filled.set(player, (filled.get(player) ?? 0) + 1);
  });

  function summarise() {
    const named = [...filled].map(([id, count]) => ({ name: playerName(game.room.players.get(id)), count }));
    const total = { name: gettext("Your team"), count: named.reduce((sum, { count }) => sum + count, 0) };
    const sentence = (part) =>
      interpolate(ngettext("%(name)s filled %(count)s cell.", "%(name)s filled %(count)s cells.", part.count), part);
    speak("spoken-news", (named.length > PARTNERS_NAMED ? [total] : named).map(sentence).join(" "));
    filled.clear();
  }
}

export function connectSpeech(table) {
  const say = (...parts) => speak("spoken-cursor", parts.filter(Boolean).join(". "));
  let before = null;
  table.on("moved", (cursor) => (before ??= cursor));
  table.on("draw", () => {
    if (!before) return;
    const isNewEntry = slotOf(table.puzzle, before) !== table.slot;
    say(seamWords(table, before), ...(isNewEntry ? entryWords(table) : []), cellWords(table));
    before = null;
  });
  table.on("describe", () => {
    const letters = table.slot.cells.map((cell) => table.looks[cell].value || gettext("blank"));
    const count = table.puzzle.whiteCells.filter((cell) => !table.isFilled(cell)).length;
    const left = ngettext("%(count)s empty cell in the grid", "%(count)s empty cells in the grid", count);
    say(...entryWords(table), letters.join(", "), interpolate(left, { count }));
  });
  byId("typing").addEventListener("focus", () => table.looks.length > 0 && say(...entryWords(table), cellWords(table)));
  table.on("announce", (words) => speak("spoken-news", words));

  let wasDown = false;
  table.game.on("change", () => {
    const { link, refusal } = table.game;
    const isDown = link === "offline" || link === "refused";
    if (isDown !== wasDown) {
      speak("spoken-news", isDown ? refusal || gettext("Offline. Keep typing: letters are kept.") : gettext("Back online."));
    }
    wasDown = isDown;
  });
  connectPartnerSummaries(table);
}
