// Puts the playing page together.

import { isStale } from "./app.js";
import { connectAssist } from "./assist.js";
import { connectChat } from "./chat.js";
import { connectClueBar, connectClueLists } from "./clues.js";
import { commandsFor } from "./commands.js";
import { outliveMidnight, reportTimeZone } from "./day.js";
import { connectDialogs } from "./dialogs.js";
import { byId } from "./dom.js";
import { connectFriends } from "./friends.js";
import { connectGrid } from "./grid.js";
import { connectInput, connectScreenKeyboard } from "./input.js";
import { connectInstant } from "./instant.js";
import { keepForOffline } from "./keeping.js";
import { connectLinkState, connectNews, connectToasts } from "./notices.js";
import { connectResults } from "./results.js";
import { freshened } from "./saved.js";
import { connectSpeech } from "./speech.js";
import { Table } from "./table.js";
import { connectTimer } from "./timer.js";
import { connectToolbar } from "./toolbar.js";
import { connectViews } from "./views.js";
import { connectZoom } from "./zoom.js";

function start(page) {
  const html = `<!doctype html>${document.documentElement.outerHTML}`;
  const table = new Table(page);
  keepForOffline(table, html);
  const commands = commandsFor(table);
  const parts = [
    connectToasts,
    connectGrid,
    connectClueLists,
    connectClueBar,
    table.isInstant ? connectInstant : connectAssist,
    connectTimer,
    connectLinkState,
    connectNews,
    connectToolbar,
    connectDialogs,
    connectFriends,
    connectChat,
    connectResults,
    connectSpeech,
    connectScreenKeyboard,
    connectViews,
    connectZoom,
    outliveMidnight,
  ];
  for (const connect of parts) connect(table, commands);
  table.draw();
  connectInput(table, commands);
}

const sent = JSON.parse(byId("page").textContent);
const page = isStale ? freshened(sent) : sent;
if (reportTimeZone(page)) location.reload();
else start(page);
