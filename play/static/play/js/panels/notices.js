// Short messages over the board, and the state of the connection.

import { byId, element, keepFocus, setAttribute, setText } from "../lib/dom.js";
import { gettext, interpolate, ngettext } from "../lib/i18n.js";
import { cellsInScope } from "../game/state.js";
import { playerName } from "../board/wording.js";

// A save that is quicker than this is not mentioned, or the word would flicker at every letter.
const SLOW_SAVE_MS = 500;
// The server is there but saves nothing, as when its disk is full.
const STALLED_MS = 5000;
const SHOWN_MS = 4000;
const SHOWN_WITH_ACTION_MS = 10_000;

export function connectToasts(controller) {
  const toasts = byId("toasts");
  keepFocus(toasts);
  controller.on("say", (words, { tone = "plain", action }) => {
    const toast = element("p", { class: `toast ${tone}` }, element("span", {}, words));
    if (action) {
      const button = toast.appendChild(element("button", { class: "quiet" }, action.label));
      button.addEventListener("click", () => {
        toast.remove();
        action.run();
      });
    }
    for (const older of [...toasts.children]) {
      if (older.textContent === toast.textContent || older !== toasts.lastChild) older.remove();
    }
    toasts.append(toast);
    setTimeout(() => toast.remove(), action ? SHOWN_WITH_ACTION_MS : SHOWN_MS);
  });
}

function linkWords({ link, pending, refusal, isAtRisk }, isStalled) {
  if (isStalled && isAtRisk) return gettext("The server cannot save just now. Keep this page open.");
  if (isStalled) return gettext("The server cannot save just now. Keep typing: letters are kept.");
  if (link === "refused") return refusal;
  if (link === "connecting") return gettext("Connecting…");
  if (link === "live") return pending.length > 0 ? gettext("Saving…") : gettext("Saved");
  if (link !== "offline") return "";
  if (isAtRisk) return gettext("Offline, and this browser has no room to store letters. Keep this page open.");
  const count = pending.length;
  if (count === 0) return gettext("Offline. Keep typing: letters are kept.");
  const template = ngettext("Offline. %(count)s move is kept.", "Offline. %(count)s moves are kept.", count);
  return interpolate(template, { count });
}

export function connectLinkState(controller) {
  const { game } = controller;
  const link = byId("link");
  let [slowSave, stall, awaited, isStalled] = [null, null, undefined, false];
  const show = () => setText(link, linkWords(game, isStalled));
  controller.on("draw", () => {
    const { length: count, 0: oldest } = game.pending;
    const id = game.link === "live" ? oldest?.id : undefined;
    if (id !== awaited) {
      [awaited, isStalled] = [id, false];
      clearTimeout(stall);
      if (id) stall = setTimeout(() => ((isStalled = true), controller.redraw()), STALLED_MS);
    }
    // To the player it is much like being offline, so it has that look.
    const state = isStalled ? "offline" : game.link;
    const isOrdinarySave = state === "live" && link.dataset.link === "live" && count > 0;
    setAttribute(link, "data-link", state);
    setAttribute(link, "data-pending", count);
    if (isOrdinarySave) return (slowSave ??= setTimeout(show, SLOW_SAVE_MS));
    clearTimeout(slowSave);
    slowSave = null;
    show();
  });
}

export function connectNews(controller, commands) {
  const { game, puzzle } = controller;
  const isFull = () => puzzle.whiteCells.every((cell) => game.state.squares[cell].value);
  let [wasFull, wasUnjudged] = [false, false];

  function tellOfWholeGrid(event) {
    const isMine = event.player === game.room.you;
    const name = playerName(game.room.players.get(event.player));
    if (event.type === "cells_cleared" && isMine) {
      controller.say(gettext("The grid is cleared."), { action: { label: gettext("Undo"), run: commands.undo } });
    } else if (!isMine) {
      const templates = {
        cells_cleared: gettext("%(name)s cleared the grid."),
        cells_revealed: gettext("%(name)s revealed the grid."),
        cells_checked: gettext("%(name)s checked the grid."),
      };
      if (event.type in templates) controller.say(interpolate(templates[event.type], { name }));
    }
  }

  function tellOfCheck(move) {
    const { squares } = game.state;
    if (move.isQuiet) return move.scope === "cell" && squares[puzzle.cellAt(move)].mark === "wrong" && controller.emit("announce", gettext("wrong"));
    const wrongIn = (cells) => cells.filter((cell) => squares[cell].mark === "wrong").length;
    const checked = cellsInScope(puzzle, move).filter((cell) => squares[cell].value);
    const [count, elsewhere] = [wrongIn(checked), wrongIn(puzzle.whiteCells)];
    if (checked.length === 0) controller.say(gettext("There is nothing to check there yet."));
    else if (count > 0) controller.say(interpolate(ngettext("%(count)s letter is wrong.", "%(count)s letters are wrong.", count), { count }));
    else if (elsewhere === 0) controller.say(gettext("All right so far."), { tone: "good" });
    else {
      const template = ngettext("Right here. %(count)s letter elsewhere is wrong.", "Right here. %(count)s letters elsewhere are wrong.", elsewhere);
      controller.say(interpolate(template, { count: elsewhere }));
    }
  }

  game.on("accepted", (move) => move.type === "check" && tellOfCheck(move));
  game.on("event", (event, move) => {
    if (event.scope === "grid") tellOfWholeGrid(event);
    if (event.type === "cells_checked" && move) tellOfCheck(move);
    if (event.type === "move_undone" && move && event.cells.length === 1) {
      const cell = puzzle.cellAt(event.cells[0]);
      controller.moveTo({ cell, direction: puzzle.slotAt(cell, controller.cursor.direction).direction });
    }
  });
  game.on("rejected", ({ reason, message }, move) => {
    if (reason !== "game_over") controller.say(message, { tone: "error" });
    if (reason === "superseded" && move?.row !== undefined) controller.emit("flash", [puzzle.cellAt(move)], "missed");
  });
  // A frame's events are all in by now, so a right grid is already solved.
  controller.on("draw", () => {
    const isWrong = isFull() && !game.state.solved;
    if (isWrong && !wasFull) {
      controller.say(gettext("The grid is full, but something is not right yet."), { tone: "error" });
    }
    wasFull = isWrong;
    const isUnjudged = game.link === "offline" && game.pending.length > 0 && puzzle.whiteCells.every(controller.isFilled);
    if (isUnjudged && !wasUnjudged) controller.say(gettext("The grid is full. It will be judged when you are back online."));
    wasUnjudged = isUnjudged;
  });
}
