// The one text field that all typing goes through, from any keyboard or input method.

import { byId, setAttribute, setText } from "./dom.js";
import { commandFor } from "./keys.js";
import { difference } from "./typing.js";

// Android reports Backspace only as a change to the text, so there must be some to delete.
const RESTING_TEXT = "\u200b";

export function connectInput(table, commands) {
  const field = byId("typing");
  let known = RESTING_TEXT;

  function rest() {
    field.value = known = RESTING_TEXT;
    setText(byId("composition"), "");
  }

  // The text is the only source: browsers differ in the order and the data of their events.
  function takeText() {
    const { removed, added } = difference(known, field.value);
    known = field.value;
    if (added.trim() === "" && added !== "") commands.turn();
    // An input method that swaps the letters for something else must not take them with it.
    else if (added === "" || (commands.accepts?.(added) ?? true)) {
      for (let count = 0; count < removed; count += 1) commands.backspace();
      if (added) commands.type(added);
    }
  }

  field.addEventListener("keydown", (event) => {
    table.game.begin();
    const [name, ...details] = commandFor(event) ?? [];
    if (!name) return;
    event.preventDefault();
    commands[name]?.(...details);
  });
  field.addEventListener("compositionstart", () => (table.isComposing = true));
  field.addEventListener("input", (event) => {
    if (table.isComposing && table.isInstant) {
      return setText(byId("composition"), field.value.replace(RESTING_TEXT, ""));
    }
    // Android composes English words too, and each letter must show as it is typed.
    if (event.inputType !== "insertReplacementText") takeText();
    if (!table.isComposing) rest();
  });
  field.addEventListener("compositionend", () => {
    table.isComposing = false;
    takeText();
    rest();
  });

  const focus = () => field.focus({ preventScroll: true });
  table.on("focus", focus);
  table.on("leave", () => byId("next-clue").focus());
  // Typing with nothing focused goes to the grid.
  document.addEventListener("keydown", (event) => {
    const isText = event.key?.length === 1 && !event.ctrlKey && !event.metaKey;
    if (isText && event.target === document.body) focus();
  });

  const isTouch = matchMedia("(pointer: coarse)");
  function chooseKeyboard() {
    const ours = table.page.alphabet.isAscii && !table.preferences.device_keyboard;
    setAttribute(byId("play"), "data-keyboard", ours ? "ours" : "device");
    field.inputMode = ours && isTouch.matches ? "none" : "text";
  }
  table.on("preferences", chooseKeyboard);
  isTouch.addEventListener("change", chooseKeyboard);
  chooseKeyboard();

  // iOS lays its keyboard over the page instead of making the page shorter.
  visualViewport.addEventListener("resize", () => {
    const covered = visualViewport.scale === 1 ? innerHeight - visualViewport.height : 0;
    document.body.style.setProperty("--covered", `${Math.max(0, Math.round(covered))}px`);
    if (covered > 0) scrollTo(0, 0);
  });

  rest();
  if (!isTouch.matches || field.inputMode === "none") focus();
}

export function connectScreenKeyboard(table, commands) {
  // On pointerdown, so that two thumbs can overlap and no letter waits for a click.
  const keyboard = byId("keyboard");
  function press({ target }) {
    const key = target.closest("button");
    if (!key) return;
    if (key.dataset.key) commands[key.dataset.key]();
    else commands.type(key.textContent);
  }
  keyboard.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    press(event);
  });
  // A screen reader or a switch presses without a pointer.
  keyboard.addEventListener("click", (event) => event.detail === 0 && !event.pointerType && press(event));
}
