// The parts of the playing page that every game has, whether a server keeps it or the browser does.

import { connectAutocheck } from "../board/autocheck.js";
import { connectClueBar, connectClueLists } from "../board/clues.js";
import { connectGrid } from "../board/grid.js";
import { connectSpeech } from "../board/speech.js";
import { connectDialogs } from "../panels/dialogs.js";
import { connectLinkState, connectNews, connectToasts } from "../panels/notices.js";
import { connectTimer } from "../panels/timer.js";
import { connectToolbar } from "../panels/toolbar.js";
import { commandsFor } from "../typing/commands.js";
import { connectInput, connectScreenKeyboard } from "../typing/input.js";
import { connectViews } from "../views/switch.js";
import { later } from "./later.js";

const connectResults = later(async () => [(await import("../panels/results.js")).connectResults], "open-results");
const connectZoom = later(async () => [(await import("../board/zoom.js")).connectZoom]);

export function connectParts(controller, ...extras) {
  const commands = commandsFor(controller);
  const parts = [
    connectToasts,
    connectGrid,
    connectClueLists,
    connectClueBar,
    ...extras,
    connectTimer,
    connectLinkState,
    connectNews,
    connectToolbar,
    connectDialogs,
    connectResults,
    connectSpeech,
    connectScreenKeyboard,
    connectViews,
    connectZoom,
    connectAutocheck,
  ];
  for (const connect of parts) connect(controller, commands);
  controller.draw();
  connectInput(controller, commands);
}
