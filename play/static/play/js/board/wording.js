// How cells, entries and players are named, for the eye and the ear alike.

import { element } from "../lib/dom.js";
import { gettext, interpolate, readsEnglish } from "../lib/i18n.js";
import { ACROSS } from "../game/puzzle.js";

export function slotName(slot) {
  const template = slot.direction === ACROSS ? gettext("%(number)s Across") : gettext("%(number)s Down");
  return interpolate(template, { number: slot.label ?? slot.number ?? "" }).trim();
}

// Under `word-break: keep-all`, Safari does not break at Chinese punctuation unless it is told where.
const breakable = (text) => text.split(/(?<=[，。：；、？！])(?![”》）])|(?=《)/).flatMap((part, index) => (index ? [element("wbr"), part] : part));

/** A clue's text and elements. `hiddenBy` is what the controller's `hides` gives. */
export function clueParts(slot, hiddenBy) {
  if (hiddenBy) return [hiddenBy === "split" ? gettext("The other side of your room has this clue") : gettext("Hidden: Downs only")];
  if (slot.isUnclued) return [gettext("This entry has no clue")];
  const styled = ({ text, styles = [] }) => styles.reduce((inner, tag) => element(tag, {}, inner), text);
  return [...(slot.markup?.map(styled) ?? breakable(slot.clue)), slot.enumeration ? ` ${slot.enumeration}` : ""];
}

export const clueText = (slot, hiddenBy) => element("span", {}, ...clueParts(slot, hiddenBy)).textContent;

export const englishOf = (slot, isHidden) => (readsEnglish() && !isHidden && slot.english) || "";

export function marksOf({ circle, shade, bars } = {}) {
  const sides = { top: gettext("bar above"), right: gettext("bar to the right"), bottom: gettext("bar below"), left: gettext("bar to the left") };
  return [circle && gettext("circled"), shade && gettext("shaded"), ...(bars ?? []).map((side) => sides[side])].filter(Boolean);
}

export const playerName = (player) => player?.label ?? gettext("A former player");

export function contentOf(look) {
  const marks = { wrong: gettext("wrong"), revealed: gettext("revealed"), given: gettext("given"), right: gettext("checked") };
  const notes = [marks[look.mark], look.pencil && gettext("pencil"), look.isUnjudged && gettext("not yet judged")];
  return [look.value || gettext("blank"), ...notes].filter(Boolean).join(", ");
}
