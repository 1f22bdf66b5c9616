// Whose key it is: the player's, or that of the control with the focus.

const withRoles = (...roles) => roles.map((role) => `[role=${role}]`).join();
const MENUS = `select, ${withRoles("radiogroup", "dialog", "combobox")}`;
const OTHERS = `input, textarea, ${withRoles("slider", "listbox", "menu", "tablist", "grid")}`;
const IN_USE = "input:not([type=radio], [type=checkbox], [aria-expanded=false]), textarea, [aria-expanded=true]";

// A menu that was worked with the pointer keeps the focus afterwards, but has no more use for the keys.
let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true), true);
addEventListener("keydown", ({ key }) => (byPointer &&= key !== "Tab"), true);

export function isTaken({ target, key, altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey || ctrlKey || metaKey || shiftKey) return true;
  if (byPointer && target.closest(MENUS)) return target.matches(IN_USE);
  if (target.closest("button:not([role]), summary, [type=checkbox]")) return key === " ";
  return target.isContentEditable || target.closest(`${MENUS}, ${OTHERS}`) !== null;
}
