// The one text field that all typing goes through, from any keyboard or input method.

import { byId, setAttribute, setText } from "../lib/dom.js";
import { Transcript } from "./transcript.js";

// Android reports Backspace only as a change to the text, so there must be some to delete.
const RESTING_TEXT = "\u200b";
// Safari ends each composition by deleting its text, and then inserts the result.
const NOT_TYPING = ["insertReplacementText", "historyUndo", "historyRedo", "deleteCompositionText"];

// Letters are not among these: they arrive as text, which every keyboard can send.
const PLAIN = {
  ArrowLeft: ["arrow", "across", -1],
  ArrowRight: ["arrow", "across", 1],
  ArrowUp: ["arrow", "down", -1],
  ArrowDown: ["arrow", "down", 1],
  Home: ["toEnd", -1],
  End: ["toEnd", 1],
  " ": ["turn"],
  Backspace: ["backspace"],
  Delete: ["erase"],
  Insert: ["rebus"],
  Enter: ["submit"],
  Escape: ["leave"],
  ".": ["togglePencil"],
  "?": ["describe"],
};

/** Safari ends a composition before its last keydown, and marks that key only by code 229. */
export const belongsToInputMethod = (event) => event.isComposing || event.keyCode === 229;

/** A command's name and arguments, or null if the key is not ours. */
export function commandFor(event) {
  if (belongsToInputMethod(event) || event.altKey) return null;
  // Either modifier will do, since an iPad cannot be told from a Mac.
  if (event.ctrlKey || event.metaKey) {
    return event.key.toLowerCase() === "z" && !event.shiftKey ? ["undo"] : null;
  }
  if (event.key === "Tab") return ["stepClue", event.shiftKey ? -1 : 1];
  return Object.hasOwn(PLAIN, event.key) ? PLAIN[event.key] : null;
}

export function connectInput(controller, commands) {
  const field = byId("typing");
  const transcript = new Transcript(controller, commands);
  const text = () => field.value.replace(RESTING_TEXT, "");

  function rest() {
    field.value = RESTING_TEXT;
    transcript.clear();
    setText(byId("composition"), "");
  }

  // The text is the only source: browsers differ in the order and the data of their events.
  function takeText() {
    if (field.value === "" && transcript.isEmpty && !controller.isComposing) commands.backspace();
    else transcript.read(text());
  }

  // A letter from a real key skips the field, whose editing costs more than all the rest of a keystroke.
  let pressedKey = null;
  field.addEventListener("beforeinput", (event) => {
    const isPlain = event.inputType === "insertText" && event.data === pressedKey && event.cancelable;
    pressedKey = null;
    if (!isPlain || controller.isComposing || !commands.accepts?.(event.data)) return;
    event.preventDefault();
    commands.type(event.data);
  });
  field.addEventListener("keydown", (event) => {
    controller.game.begin();
    pressedKey = event.key;
    const [name, ...details] = commandFor(event) ?? [];
    if (!name) return;
    event.preventDefault();
    commands[name]?.(...details);
  });
  field.addEventListener("compositionstart", () => (controller.isComposing = true));
  field.addEventListener("input", (event) => {
    if (controller.isComposing && controller.isChinese) {
      return setText(byId("composition"), text());
    }
    // Android composes English words too, and each letter must show as it is typed.
    if (!NOT_TYPING.includes(event.inputType)) takeText();
    if (!controller.isComposing) rest();
  });
  field.addEventListener("compositionend", () => {
    controller.isComposing = false;
    transcript.read(text());
    transcript.endWord();
    rest();
  });

  const focus = () => field.focus({ preventScroll: true });
  controller.on("focus", focus);
  // A :has(:focus) rule would be checked again whenever a letter is put into the page.
  for (const type of ["focus", "blur"]) field.addEventListener(type, () => setAttribute(byId("play"), "data-typing", type === "focus"));
  // Tab never leaves the field, so on the way out it is skipped: Shift-Tab then reaches the toolbar.
  const exit = byId("next-clue");
  controller.on("leave", () => {
    exit.focus();
    field.tabIndex = -1;
  });
  exit.addEventListener("blur", () => (field.tabIndex = 0));
  // Typing with nothing focused goes to the grid, and so does a letter typed on one of the game's buttons.
  document.addEventListener("keydown", (event) => {
    const isText = event.key?.length === 1 && !event.ctrlKey && !event.metaKey;
    const isOnButton = event.key !== " " && event.target.matches(".clue-bar button, .toolbar > button, .tray button");
    if (isText && (event.target === document.body || isOnButton)) focus();
  });

  const isTouch = matchMedia("(pointer: coarse)");
  function chooseKeyboard() {
    const ours = controller.page.alphabet.isAscii && !controller.preferences.device_keyboard;
    setAttribute(byId("play"), "data-keyboard", ours ? "ours" : "device");
    field.inputMode = ours && isTouch.matches ? "none" : "text";
  }
  controller.on("preferences", chooseKeyboard);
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

export function connectScreenKeyboard(controller, commands) {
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
