// Pinch to enlarge the flat grid, while the clue and the keys stay where they are.

import { byId, keepFocus, setAttribute } from "../lib/dom.js";

const MOST_ZOOM = 5;
// Cells smaller than the first begin enlarged to the second.
const [TINY_CELL_PX, COMFORTABLE_CELL_PX] = [21, 30];
const LARGEST_DAILY = 13;
const PAN_FROM_PX = 8;

const clamp = (value, limit) => Math.min(Math.max(value, -limit), limit);

export function connectZoom(controller) {
  const [stage, board, button] = [byId("stage"), byId("board"), byId("zoom")];
  let zoom = 1;
  let shift = { x: 0, y: 0 };
  let last = null;
  let isMoving = false;

  function place({ x, y }) {
    const spare = (side) => Math.max(0, (zoom * board[side] - stage[side]) / 2);
    shift = { x: clamp(x, spare("offsetWidth")), y: clamp(y, spare("offsetHeight")) };
    board.style.transform = zoom === 1 ? "" : `translate(${shift.x}px, ${shift.y}px) scale(${zoom})`;
    stage.classList.toggle("zoomed", zoom > 1);
    setAttribute(button, "aria-pressed", String(zoom > 1));
  }

  /** The fingers' midpoint, from the stage's centre, and the distance between them. */
  function gripOf({ touches: [first, second = first] }) {
    const { x, y, width, height } = stage.getBoundingClientRect();
    return {
      x: (first.clientX + second.clientX - width) / 2 - x,
      y: (first.clientY + second.clientY - height) / 2 - y,
      spread: Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY),
    };
  }

  function regrip(event) {
    last = event.touches.length > 0 ? gripOf(event) : null;
    isMoving &&= Boolean(last);
  }
  for (const type of ["touchstart", "touchend", "touchcancel"]) stage.addEventListener(type, regrip, { passive: true });
  stage.addEventListener(
    "touchmove",
    (event) => {
      const grip = gripOf(event);
      const isPinch = grip.spread > 0 && last?.spread > 0;
      if (!last || (!isPinch && zoom === 1)) return;
      isMoving ||= isPinch || Math.hypot(grip.x - last.x, grip.y - last.y) > PAN_FROM_PX;
      if (!isMoving) return;
      if (event.cancelable) event.preventDefault();
      const before = zoom;
      if (isPinch) zoom = Math.min(Math.max((zoom * grip.spread) / last.spread, 1), MOST_ZOOM);
      // What was between the fingers stays between them.
      place({ x: grip.x + ((shift.x - last.x) * zoom) / before, y: grip.y + ((shift.y - last.y) * zoom) / before });
      last = grip;
    },
    { passive: false },
  );

  function revealCursor() {
    if (zoom === 1) return;
    const { row, col } = controller.puzzle.placeOf(controller.cursor.cell);
    const cell = board.querySelector(`[data-row="${row}"][data-col="${col}"]`).getBoundingClientRect();
    const frame = stage.getBoundingClientRect();
    const margin = Math.min(2.5 * cell.width, frame.height / 4);
    const nudge = (near, far) => Math.max(0, frame[near] + margin - cell[near]) + Math.min(0, frame[far] - margin - cell[far]);
    const [x, y] = [nudge("left", "right"), nudge("top", "bottom")];
    if (x || y) place({ x: shift.x + x, y: shift.y + y });
  }
  const cellPx = () => byId("grid").offsetWidth / controller.puzzle.width;
  function toggle() {
    zoom = zoom > 1 ? 1 : Math.min(COMFORTABLE_CELL_PX / cellPx(), MOST_ZOOM);
    place({ x: 0, y: 0 });
    revealCursor();
  }
  keepFocus(button);
  button.addEventListener("click", toggle);
  controller.on("moved", revealCursor);
  new ResizeObserver(() => {
    if (button.hidden && cellPx() > 0 && cellPx() < TINY_CELL_PX && controller.puzzle.width > LARGEST_DAILY) {
      button.hidden = false;
      if (zoom === 1) toggle();
    }
    place(shift);
    revealCursor();
  }).observe(stage);
}
