// Runs first on every page. It keeps what this browser stores to one account,
// starts the service worker where there can be one, and sees that waiting letters are sent.

import "./dropping.js";
import { storage } from "../lib/storage.js";

const { account, release, worker } = document.getElementById("app").dataset;
const root = document.documentElement;

/** Whether this page may be an old copy: the worker's, or the one that Back brings up. */
export const isStale =
  "kept" in root.dataset || performance.getEntriesByType("navigation")[0]?.type === "back_forward";

export const loaded = new Promise((resolve) => {
  if (document.readyState === "complete") resolve();
  else addEventListener("load", resolve);
});

async function forget(isDoomed) {
  for (const key of storage.keys().filter(isDoomed)) storage.removeItem(key);
  for (const name of (await window.caches?.keys()) ?? []) if (name.startsWith("pages:")) await caches.delete(name);
}

/** A guest's games go with them into an account. An account's are never shown to anyone else. */
async function followAccount() {
  if (isStale) return;
  const [last, wasSignedIn] = [storage.getItem("account"), Boolean(storage.getItem("signed-in"))];
  let forgetting;
  if (account && last && account !== last) forgetting = forget(() => true);
  // A session that ended without a sign-out: its waiting letters are sent if the account comes back.
  else if (!account && wasSignedIn) forgetting = forget((key) => key.startsWith("saved:"));
  if (account) storage.setItem("account", account);
  storage.setItem("signed-in", account && "yes");
  await forgetting;
}

// Plain HTTP has no workers, and a private window may refuse them. The site then needs its network.
const registered = followAccount()
  .then(() => loaded)
  .then(() => navigator.serviceWorker?.register(worker))
  .catch(() => undefined);

export async function tellWorker(message) {
  const registration = await registered;
  (registration?.active ?? registration?.waiting ?? registration?.installing)?.postMessage({ version: release, ...message });
}

let isAttended = () => false;

/** Name the outboxes that this page sends by itself. */
export function attend(isMine) {
  isAttended = isMine;
}

async function sendWaitingLetters() {
  const waiting = storage.keys().filter((key) => key.startsWith("outbox:"));
  if (waiting.every((key) => isAttended(key.split(":")[1]))) return;
  const courier = await import("../../offline/courier.js").catch(() => undefined);
  courier?.deliverAll(isAttended);
}

if (!isStale) tellWorker({ look: [root.lang, root.dataset.theme, account].join() });
loaded.then(sendWaitingLetters);
addEventListener("online", sendWaitingLetters);
// Some browsers keep a page alive for Back even when told not to store it. Signing out has emptied the storage.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || !account || storage.getItem("account") === account) return;
  root.hidden = true;
  location.reload();
});
