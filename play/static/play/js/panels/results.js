// The end of a game: the celebration, the summary, and what to play next.

import { callApi } from "../lib/api.js";
import { byId, element, setText } from "../lib/dom.js";
import { connectEdition, showEdition } from "./edition.js";
import { signOf } from "./friends.js";
import { gettext, interpolate, ngettext } from "../lib/i18n.js";
import { share } from "../lib/sharing.js";
import { formatTime } from "../game/state.js";
import { playerName } from "../board/wording.js";

const CELEBRATION_MS = 1400;

const percent = (share) => `${Math.round(100 * share)}%`;
const figure = (label, value) => element("div", {}, element("dt", {}, label), element("dd", {}, String(value)));

function figures({ summary, clock, score }, isInstant) {
  const time = figure(gettext("Time"), formatTime(clock.elapsed));
  if (!isInstant) {
    return [time, figure(gettext("Checks"), summary.checks), figure(gettext("Letters revealed"), summary.reveals)];
  }
  return [
    figure(gettext("Score"), `${score} / ${summary.best_score}`),
    time,
    figure(gettext("Accuracy"), percent(summary.accuracy)),
    figure(gettext("Cells"), summary.cells),
    figure(gettext("Hints"), summary.hints),
    figure(gettext("Trays"), summary.trays),
  ];
}

function shareItem(part, { game, isInstant }) {
  const player = game.room.players.get(part.player);
  const total = game.state.summary.cells;
  const cells = interpolate(ngettext("%(cells)s cell", "%(cells)s cells", part.cells), part);
  const detail = isInstant ? interpolate(gettext("%(points)s points"), part) : percent(part.cells / total);
  return element(
    "li",
    { "data-colour": player?.colour },
    signOf(player),
    element("bdi", {}, playerName(player)),
    element("small", {}, `${cells} · ${detail}`),
    element("meter", { value: part.cells, max: total, "aria-hidden": "true" }),
  );
}

async function loadStanding(code) {
  const response = await fetch(`/g/${code}/standing/`).catch(() => null);
  // The fragment is the server's own template, in which players' text is already escaped.
  if (response?.ok) byId("standing").innerHTML = await response.text();
}

export function connectResults(controller) {
  const { game, puzzle } = controller;
  const dialog = byId("results");

  async function show() {
    const { state, room } = game;
    const { summary } = state;
    const isUnaided = !(summary.checks || summary.reveals || summary.hints || summary.trays);
    const heading = summary.reveals > summary.cells / 2 ? gettext("Revealed") : gettext("Solved!");
    setText(byId("results-title"), isUnaided ? gettext("Solved, with no help!") : heading);
    byId("figures").replaceChildren(...figures(state, controller.isInstant));
    byId("shares").replaceChildren(...(room.players.size > 1 ? summary.shares.map((part) => shareItem(part, controller)) : []));
    const hasEdition = showEdition(controller);
    for (const button of dialog.querySelectorAll("[data-level]")) {
      button.hidden = button.dataset.level !== summary.suggested_level || Boolean(room.next);
    }
    if (room.isShared) {
      setText(byId("next-puzzle"), room.next ? gettext("Follow the group") : gettext("Next puzzle together"));
    }
    const theme = !hasEdition && summary.theme;
    const told = theme && (await import("../views/reveal.js").catch(() => null));
    byId("reveal").hidden = !theme;
    if (theme) byId("reveal").replaceChildren(...(told?.revealOf(controller) ?? [theme.explanation]));
    if (!dialog.open) dialog.showModal();
    if (game.code) loadStanding(game.code);
  }

  async function moveOn(button) {
    button.disabled = true;
    const next = await controller.attempt(() => callApi("POST", `/games/${game.code}/next`, { level: button.dataset.level }));
    if (next) location.assign(`/g/${next.code}/`);
    else dialog.close(); // so that the reason can be read
    button.disabled = false;
  }

  let wasSolved = controller.wasSolvedAtOpening;
  controller.on("draw", () => {
    if (wasSolved || !game.state.solved) return;
    wasSolved = true;
    const diagonal = (cell) => puzzle.placeOf(cell).row + puzzle.placeOf(cell).col;
    controller.emit("flash", puzzle.whiteCells.toSorted((a, b) => diagonal(a) - diagonal(b)), "wave");
    // A listener may hand over a promise, which the results then wait for.
    const celebrations = [new Promise((resolve) => setTimeout(resolve, CELEBRATION_MS))];
    controller.emit("solved", (celebration) => celebrations.push(celebration));
    Promise.allSettled(celebrations).then(show);
  });

  // Whoever is still reading is asked rather than swept along.
  let knownNext = game.room.next;
  game.on("room", () => {
    if (game.room.next === knownNext) return;
    knownNext = game.room.next;
    if (dialog.open) return show();
    const action = { label: gettext("Follow the group"), run: () => location.assign(`/g/${knownNext}/`) };
    controller.say(gettext("The room has moved on to a new puzzle."), { action });
  });

  connectEdition();
  controller.on("results", show);
  byId("open-results").addEventListener("click", show);
  dialog.addEventListener("click", async ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.share) share(button.dataset.share, button);
    else if (button?.matches("#next-puzzle, [data-level]")) moveOn(button);
    else if (button?.id === "open-replay") (await import("../views/replay.js")).startReplay(controller);
  });
}
