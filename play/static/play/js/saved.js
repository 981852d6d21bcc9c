// A copy of each recent game as the server last confirmed it, for a page that opens without the server.

import { storage } from "./storage.js";

const COPIES_KEPT = 40;
// Writing waits for a lull, so that it never delays a letter.
const SETTLE_MS = 500;
const GAME = "saved:game:";
const OWN = "saved:own:";
const PREFERENCES = "saved:preferences";

function read(key) {
  try {
    return JSON.parse(storage.getItem(key)) ?? undefined;
  } catch {
    return undefined;
  }
}

const write = (key, value) => storage.setItem(key, JSON.stringify(value));

export const readCopy = (code) => read(GAME + code);

/** The code of the game that the player has of a puzzle, as far as this browser knows. */
export const ownCode = (puzzleId) => read(OWN + puzzleId);

export const keepPreferences = (preferences) => write(PREFERENCES, preferences);

function prune() {
  const keys = (prefix) => storage.keys().filter((key) => key.startsWith(prefix));
  if (keys(GAME).length <= COPIES_KEPT) return;
  const dated = keys(GAME).map((key) => [key, read(key)?.at ?? 0]);
  for (const [key] of dated.sort((a, b) => b[1] - a[1]).slice(COPIES_KEPT)) storage.removeItem(key);
  for (const key of keys(OWN)) if (!readCopy(read(key))) storage.removeItem(key);
}

/** Keep a game's copy up to date. Returns a function that writes it now, if it is behind. */
export function keepCopy(game, page) {
  let timer = null;
  function save() {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    // After a sign-out in another tab there must be nothing left.
    if (game.link === "refused" || storage.getItem("signed-in") === null) return;
    // The server stops the clock of a game that it does not hear from.
    const state = { ...game.state, clock: { elapsed: game.elapsed, since: null } };
    write(GAME + game.code, { state, at: Date.now() });
    if (page.is_own) write(OWN + game.puzzle.id, game.code);
    prune();
  }
  const saveSoon = () => (timer ??= setTimeout(save, SETTLE_MS));
  game.on("heard", saveSoon);
  // The outbox is filed under the code from now on, so the code must be found again.
  game.on("made", () => {
    saveSoon();
    save();
  });
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  if (page.code && !page.isStale) saveSoon();
  else if (page.is_own && !page.code && !page.isStale) storage.removeItem(OWN + game.puzzle.id);
  return save;
}

/** An old copy of a page, brought up to what has happened since in this browser. */
export function freshened(page) {
  const { snapshot } = page;
  const code = page.code ?? page.invitation ?? ownCode(snapshot.puzzle.id);
  const copy = code && readCopy(code);
  const clock = snapshot.clock;
  const elapsed = clock.elapsed + (clock.since === null ? 0 : snapshot.now - clock.since);
  return {
    ...page,
    isStale: true,
    is_today: page.addresses?.on_its_day.includes(location.pathname),
    code: copy ? code : page.code,
    state: copy && copy.state.seq >= snapshot.seq ? copy.state : undefined,
    snapshot: { ...snapshot, now: Date.now(), clock: { elapsed, since: null } },
    preferences: read(PREFERENCES) ?? page.preferences,
  };
}
