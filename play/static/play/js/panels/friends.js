// The room's panel: the invitation, who is here, and the host's powers.

import { callApi } from "../lib/api.js";
import { byId, element, keepFocus, setAttribute, setText } from "../lib/dom.js";
import { gettext, interpolate } from "../lib/i18n.js";
import { share } from "../lib/sharing.js";
import { ACROSS, otherDirection } from "../game/puzzle.js";
import { playerName } from "../board/wording.js";
import { agreed } from "./dialogs.js";

const FACES_SHOWN = 4;

export function signOf(player) {
  return element("span", { class: "sign", "data-colour": player?.colour, "aria-hidden": "true" }, player?.sign);
}

export function connectFriends(controller) {
  const { game, puzzle } = controller;
  const { room } = game;
  const panel = byId("friends");
  const callRoom = (method, path, body) => controller.attempt(() => callApi(method, `/games/${game.code}${path}`, body));

  const isCutOff = () => game.link === "offline" || game.link === "refused";

  async function open() {
    if (!room.isShared || !byId("invitation").value) {
      const invitation = await controller.attempt(async () => callApi("POST", `/games/${await game.ensureCode()}/invite`));
      if (!invitation && !room.isShared) return;
      if (invitation) {
        byId("invitation").value = invitation.url;
        byId("qr").src = `/api/games/${game.code}/qr.svg`;
        history.replaceState(null, "", `/g/${game.code}/${room.next ? "?stay" : ""}`);
      }
    }
    byId("inviting").open = room.players.size < 2;
    panel.show();
    controller.emit("panel");
  }

  function sideButton({ id, side }, amHost) {
    const title = amHost && gettext("Change sides");
    const button = element("button", { class: "quiet side", title, disabled: !amHost }, side === ACROSS ? gettext("Across") : gettext("Down"));
    button.addEventListener("click", () => callRoom("PUT", "/split", { split: true, sides: { [id]: otherDirection(side) } }));
    return button;
  }

  function playerItem(player, amHost) {
    const notes = [
      player.id === room.you && gettext("you"),
      player.host && gettext("host"),
      !room.here.has(player.id) && !isCutOff() && gettext("away"),
      controller.isInstant && String(game.state.points[player.id] ?? 0),
    ];
    const item = element(
      "li",
      { "data-player": player.id, "data-here": room.here.has(player.id) && !isCutOff() },
      signOf(player),
      element("bdi", {}, playerName(player)),
      element("small", {}, notes.filter(Boolean).join(" · ")),
    );
    if (player.side) item.append(sideButton(player, amHost));
    if (amHost && player.id !== room.you) {
      const label = interpolate(gettext("Remove %(name)s"), { name: playerName(player) });
      const button = element("button", { class: "quiet", "aria-label": label }, gettext("Remove"));
      button.addEventListener("click", async () => {
        setText(byId("confirm-question"), interpolate(gettext("Remove %(name)s?"), { name: playerName(player) }));
        if (await agreed(byId("confirm"))) callRoom("DELETE", `/players/${player.id}`);
      });
      item.append(button);
    }
    return item;
  }

  function drawPanel() {
    if (!panel.open) return;
    const me = room.players.get(room.you);
    const players = [...room.players.values()].filter((player) => !player.removed);
    byId("players").replaceChildren(...players.map((player) => playerItem(player, me?.host)));
    byId("lock").checked = room.locked;
    byId("lock").disabled = !me?.host || isCutOff();
    byId("room-cut-off").hidden = game.link !== "offline";
    if (document.activeElement !== byId("own-name")) byId("own-name").value = me?.name ?? "";
  }

  const ownTitle = document.title;
  let wereHere = null;
  function drawRoom() {
    setAttribute(byId("play"), "data-shared", room.isShared);
    const here = [...room.here].map((id) => room.players.get(id)).filter(Boolean);
    byId("faces").replaceChildren(...(room.isShared && !isCutOff() ? here.slice(0, FACES_SHOWN).map(signOf) : []));
    const label = isCutOff() ? gettext("Room (offline)") : interpolate(gettext("Room (%(count)s)"), { count: here.length });
    if (room.isShared) {
      setText(byId("friends-label"), label);
      // Its tab may stand beside one with the player's own grid of the same puzzle.
      document.title = `${label} · ${ownTitle}`;
    }
    const arrivals = here.filter(({ id }) => id !== room.you && wereHere?.has(id) === false);
    if (arrivals.length === 1) controller.say(interpolate(gettext("%(name)s is here."), { name: playerName(arrivals[0]) }));
    if (room.here.has(room.you)) wereHere = new Set(room.here);
    drawPanel();
  }

  game.on("room", drawRoom);
  game.on("event", (event) => event.points && drawPanel());
  game.on("point", (point) => {
    if (!puzzle.isWhiteAt(point)) return;
    const cell = puzzle.cellAt(point);
    controller.emit("flash", [cell], "pointed");
    if (point.player === room.you) return;
    const name = playerName(room.players.get(point.player));
    const where = { name, row: point.row + 1, col: point.col + 1 };
    const action = { label: gettext("Go there"), run: () => cell === controller.cursor.cell || controller.press(cell) };
    controller.say(interpolate(gettext("%(name)s points at row %(row)s, column %(col)s."), where), { action });
  });
  controller.on("panel", drawPanel);
  drawRoom();

  byId("open-friends").addEventListener("click", () => (panel.open ? panel.close() : open()));
  panel.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && panel.close());
  byId("copy-invitation").addEventListener("click", ({ target }) => share(byId("invitation").value, target));
  byId("invitation").addEventListener("focus", ({ target }) => target.select());
  byId("lock").addEventListener("change", async ({ target }) => {
    room.locked = target.checked;
    const stored = await callRoom("PUT", "/lock", { locked: target.checked });
    room.locked = stored?.locked ?? !target.checked;
    drawPanel();
  });
  byId("own-name").addEventListener("change", ({ target }) => {
    controller.attempt(() => callApi("PATCH", "/me", { name: target.value }));
  });
  keepFocus(byId("point"));
  byId("point").addEventListener("click", () => game.signal({ type: "point", ...controller.place }));
  if (controller.page.joined_room) {
    const action = { label: gettext("Go to the room"), run: () => location.assign(controller.page.joined_room) };
    controller.say(gettext("This is your own grid."), { action });
  }
  if (new URLSearchParams(location.search).has("invite") && !byId("open-friends").hidden) open();
}
