// Puts the playing page together.

import { isStale } from "./site/app.js";
import { Controller } from "./game/controller.js";
import { later } from "./game/later.js";
import { keepForOffline } from "./game/offline.js";
import { connectParts } from "./game/parts.js";
import { freshened } from "./game/saved.js";
import { byId } from "./lib/dom.js";
import { outliveMidnight, reportTimeZone } from "./site/day.js";

const connectAssist = later(async () => [(await import("./board/assist.js")).connectAssist]);
const connectRoom = later(async () => {
  const [friends, split, chat] = await Promise.all([import("./panels/friends.js"), import("./panels/split.js"), import("./panels/chat.js")]);
  return [friends.connectFriends, split.connectSplit, chat.connectChat];
}, "open-friends");

async function start(page) {
  const html = `<!doctype html>${document.documentElement.outerHTML}`;
  const connectRules = page.snapshot.rules === "instant" ? (await import("./panels/instant.js")).connectInstant : connectAssist;
  const controller = new Controller(page);
  keepForOffline(controller, html);
  connectParts(controller, connectRules, connectRoom, outliveMidnight);
}

const sent = JSON.parse(byId("page").textContent);
const page = isStale ? freshened(sent) : sent;
if (reportTimeZone(page)) location.reload();
else start(page);
