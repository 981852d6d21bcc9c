// What the lesson lays over the page: a card on the clue bar, letters on the grid, and an arrow over the seam.

import { byId, element, flash, keepFocus, setAttribute, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";

const SVG = "http://www.w3.org/2000/svg";

let styled = null;
export function loadStyles() {
  styled ??= new Promise((resolve, reject) => {
    const link = element("link", { rel: "stylesheet", href: new URL("../../../lesson.css", import.meta.url) });
    document.head.append(Object.assign(link, { onload: resolve, onerror: reject }));
  });
  return styled;
}

/** Out on the right, back along the line that the rows are mirrored in, and in on the left. A unit is a cell. */
function arrow({ width, height }, fromRow, toRow) {
  const [from, middle, to] = [fromRow + 0.5, height / 2, toRow + 0.5];
  const svg = document.createElementNS(SVG, "svg");
  const attributes = { class: "lesson-arrow", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  for (const [name, value] of Object.entries(attributes)) setAttribute(svg, name, value);
  const turn = (x, start, end, side) => {
    const bend = Math.min(0.55, Math.abs(end - start) / 2) * Math.sign(end - start);
    const far = x + 0.65 * side;
    return `Q${far} ${start} ${far} ${start + bend}V${end - bend}Q${far} ${end} ${x} ${end}`;
  };
  const way = `M${width} ${from}${turn(width, from, middle, 1)}H0${turn(0, middle, to, -1)}`;
  for (const d of [way, way, `M-0.22 ${to - 0.2}L0 ${to}l-0.22 0.2`]) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    setAttribute(path, "d", d);
    setAttribute(path, "pathLength", 1);
  }
  return svg;
}

export class Drawing {
  #arrow = null;

  constructor(puzzle, example, language) {
    Object.assign(this, { puzzle, example });
    this.words = element("p");
    this.keys = example.letters.map((letter) => element("button", { lang: language, tabindex: -1 }, letter));
    this.skip = element("button", { class: "quiet" }, gettext("Skip"));
    this.card = element("div", { id: "lesson", class: "lesson" }, this.words, element("div", {}, ...this.keys), this.skip);
    keepFocus(this.card);
    this.squares = example.cells.map((cell, position) => {
      const square = element("span", { class: "lesson-square", "aria-hidden": "true", "data-letter": example.letters[position] });
      return byId("grid").querySelector(`[data-cell="${cell}"]`).appendChild(square);
    });
    byId("clue-bar").after(this.card);
    setAttribute(byId("play"), "data-lesson", true);
  }

  show(typed, words) {
    const { puzzle, example } = this;
    setText(this.words, words);
    for (const row of [this.squares, this.keys]) {
      row.forEach((each, position) => setAttribute(each, "data-turn", position < typed ? "done" : position === typed && "now"));
    }
    for (const key of byId("keyboard").querySelectorAll("button")) key.classList.toggle("lesson-key", key.textContent === example.letters[typed]);
    if (typed === example.cells.length) setText(this.skip, gettext("Start"));
    if (typed < example.before || this.#arrow) return;
    const rows = [-1, 0].map((step) => puzzle.placeOf(example.cells[example.before + step]).row);
    this.#arrow = byId("board").appendChild(arrow(puzzle, ...rows));
  }

  shake(position) {
    flash(this.keys[position], "missed");
  }

  remove() {
    for (const part of [this.card, this.#arrow, ...this.squares]) part?.remove();
    byId("keyboard").querySelector(".lesson-key")?.classList.remove("lesson-key");
    setAttribute(byId("play"), "data-lesson", false);
  }
}
