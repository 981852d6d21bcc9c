// Parts of the playing page that the first key does not wait for.

import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { loaded } from "../site/app.js";

/** `load` imports modules and resolves to their parts. A press on the button meanwhile is repeated once they are in. */
export const later = (load, buttonId) => async (controller) => {
  const button = byId(buttonId);
  let wasPressed = false;
  button?.addEventListener("click", () => (wasPressed = true), { once: true });
  const parts = await loaded.then(load).catch(() => null);
  if (!parts) {
    // A browser does not ask again for a module that has failed. Letters are kept through a reload.
    const action = { label: gettext("Reload"), run: () => location.reload() };
    const tell = () => controller.say(gettext("Part of this page did not load."), { action });
    button?.addEventListener("click", tell);
    return wasPressed && tell();
  }
  for (const connect of parts) connect(controller);
  controller.redraw();
  if (wasPressed) button.click();
};
