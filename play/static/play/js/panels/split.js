// Split the clues: the host's switch, and fetching this player's clues whenever their side changes.

import { callApi } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { ACROSS, otherDirection } from "../game/puzzle.js";

export function connectSplit(controller) {
  const { game, puzzle } = controller;
  const { room } = game;
  const me = () => room.players.get(room.you);
  const side = () => (game.state.solved ? undefined : me()?.side);
  const tell = () => controller.say(side() === ACROSS ? gettext("Split clues: you have the Acrosses.") : gettext("Split clues: you have the Downs."));

  // An invitation's page has no clues if the room is split, even if that ends before the player is in.
  const [hidden, alsoHidden] = controller.hiddenClues;
  let fetchedFor = alsoHidden ? null : hidden && otherDirection(hidden);
  async function fetchClues() {
    if (side() === fetchedFor || !me()) return;
    const wanted = (fetchedFor = side());
    const fresh = await callApi("GET", `/games/${game.code}`).catch(() => null);
    if (wanted !== fetchedFor) return;
    if (!fresh) return void (fetchedFor = null); // tried again when the server is next heard
    const { slots, hidden_clues = [] } = fresh.snapshot.puzzle;
    slots.forEach(({ clue, markup }, index) => Object.assign(puzzle.slots[index], { clue, markup, related: undefined }));
    controller.hiddenClues = hidden_clues;
    controller.leaveHiddenClue();
    if (wanted) tell();
  }

  let isSending = false;
  function drawSwitch() {
    if (!isSending) byId("split").checked = Boolean(me()?.side);
    byId("split").parentElement.hidden = !me()?.host;
    byId("split").disabled = game.link !== "live";
  }

  game.on("heard", fetchClues);
  game.on("room", drawSwitch);
  byId("split").addEventListener("change", async ({ target }) => {
    isSending = true;
    const stored = await controller.attempt(() => callApi("PUT", `/games/${game.code}/split`, { split: target.checked }));
    isSending = false;
    if (!stored) drawSwitch();
  });
  drawSwitch();
  if (side()) tell();
  fetchClues();
}
