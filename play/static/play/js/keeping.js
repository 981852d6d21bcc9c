// Keeps the playing page and its game in the browser, so that they open without a network.

import { attend, tellWorker } from "./app.js";
import { keepCopy, keepPreferences } from "./saved.js";

/** `html` is the page as the server sent it. */
export function keepForOffline(table, html) {
  const { game, page, puzzle } = table;
  attend((name) => game.outboxNames.includes(name));
  keepCopy(game, page);
  table.on("preferences", () => keepPreferences(table.preferences));
  // Without the network, the browser's own storage may be the only place where a letter is.
  addEventListener("beforeunload", (event) => game.isAtRisk && event.preventDefault());
  if (page.isStale) document.documentElement.dataset.theme = table.preferences.theme;
  else keepPreferences(table.preferences);

  const title = document.querySelector("h1").textContent.trim();
  function keepPage() {
    const code = game.code ?? page.invitation;
    const { always = [], on_its_day = [] } = page.addresses ?? {};
    const entry = {
      always: code ? [...always, `/g/${code}/`] : always,
      on_its_day,
      date: page.date,
      series: page.series,
      opened: Date.now(),
      title,
      code,
      puzzle: puzzle.id,
      pattern: page.snapshot.puzzle.grid.map((row) => row.replace(/[^#]/gu, ".")),
    };
    tellWorker({ entry, html });
  }
  if (!page.isStale) keepPage();
  game.on("made", keepPage);
}
