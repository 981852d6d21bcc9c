// The toolbar's buttons and menus.

import { callApi } from "./api.js";
import { agreed } from "./dialogs.js";
import { byId, keepFocus, setAttribute, setText } from "./dom.js";
import { gettext } from "./i18n.js";
import { clueText, slotName } from "./wording.js";

function connectHelp(table) {
  for (const button of document.querySelectorAll("[data-move]")) {
    button.addEventListener("click", async () => {
      const { move: type, scope } = button.dataset;
      const question = scope === "grid" && byId(`confirm-${type}`);
      if (question && !(await agreed(question))) return;
      table.play({ type, scope, ...table.place });
      if (table.game.link === "offline" && type !== "clear") {
        table.say(gettext("That needs the server. It will happen when you are back online."));
      }
    });
  }
}

function connectSettings(table) {
  for (const field of byId("settings").querySelectorAll("[name]")) {
    const property = field.type === "checkbox" ? "checked" : "value";
    field[property] = table.preferences[field.name];
    field.addEventListener("change", () => table.setPreference(field.name, field[property]));
  }
  table.on("preferences", () => (document.documentElement.dataset.theme = table.preferences.theme));
}

function connectReport(table) {
  const form = byId("report").querySelector("form");
  document.querySelector('[data-opens="report"]').addEventListener("click", () => {
    setText(byId("reported-clue"), `${slotName(table.slot)}: ${clueText(table.slot)}`);
  });
  form.addEventListener("submit", () => {
    const { number, direction } = table.slot;
    const report = { number, direction, ...Object.fromEntries(new FormData(form)) };
    table.attempt(async () => {
      await callApi("POST", `/puzzles/${table.puzzle.id}/reports`, report);
      form.reset();
      table.say(gettext("Thank you. A curator will look at it."), { tone: "good" });
    });
  });
}

export function connectToolbar(table, commands) {
  for (const button of document.querySelectorAll("[data-command]")) {
    keepFocus(button);
    button.addEventListener("click", () => commands[button.dataset.command]());
  }
  keepFocus(byId("show-clues"));
  byId("show-clues").addEventListener("click", () => {
    const isShown = byId("play").toggleAttribute("data-clues");
    setAttribute(byId("show-clues"), "aria-pressed", String(isShown));
  });
  table.on("draw", () => {
    if (byId("pencil")) setAttribute(byId("pencil"), "aria-pressed", String(table.pencil));
    setAttribute(byId("play"), "data-status", table.game.state.solved ? "solved" : "playing");
  });
  connectHelp(table);
  connectSettings(table);
  connectReport(table);
}
