// A list of choices in the teacher's order. Each can be moved or removed, and may come again.

import { fill, html, iconButton, onFirstClick } from "../dom.js";
import { say } from "../words.js";

/** @import { Choices, Control } from "./controls.js" */

/**
 * Return the values that a series holds, with commas or spaces between them.
 * @param {string} text
 */
export function valuesIn(text) {
  return text.split(/[\s,]+/).filter(Boolean);
}

/**
 * Make the numbered list.
 * @param {Choices} choices
 * @param {(value: string) => void} change
 * @returns {Control}
 */
export function seriesList(choices, change) {
  const labels = new Map(choices);
  const element = html("ol", { class: "ordered" });
  /** @type {string[]} */
  let values = [];

  /**
   * Move a value to another place, or to none. The focus stays on the button that did it.
   * @param {number} from
   * @param {number | null} to
   * @param {number} pressed The index of that button in its row.
   */
  const move = (from, to, pressed) => {
    if (to !== null && !(to in values)) return;
    const changed = values.filter((_, n) => n !== from);
    if (to !== null) changed.splice(to, 0, values[from]);
    const next = element.nextElementSibling;
    change(changed.join());
    const row = element.children[to ?? Math.min(from, changed.length - 1)];
    (row?.querySelectorAll("button")[pressed] ?? next?.querySelector("button"))?.focus();
  };

  return {
    element,
    show(text) {
      if (valuesIn(text).join() === values.join()) return; // The focus may be in a row.
      values = valuesIn(text);
      const rows = values.map((value, n) => rowFor(labels.get(value) ?? value, n, values, move));
      fill(element, rows);
    },
  };
}

/**
 * Make a value's row, with its buttons.
 * @param {string} name
 * @param {number} n Its index.
 * @param {string[]} values
 * @param {(from: number, to: number | null, pressed: number) => void} move
 */
function rowFor(name, n, values, move) {
  // After a first click, another row's button is under the pointer.
  const moveTo = (/** @type {number | null} */ to, /** @type {number} */ pressed) =>
    onFirstClick(() => move(n, to, pressed));
  const up = iconButton(say("kinds.earlier", { name }), "up", moveTo(n - 1, 0));
  const down = iconButton(say("kinds.later", { name }), "down", moveTo(n + 1, 1));
  const remove = iconButton(say("app.remove", { file: name }), "close", moveTo(null, 2));
  // A button that was disabled outright would lose the focus.
  up.ariaDisabled = String(n === 0);
  down.ariaDisabled = String(n === values.length - 1);
  return html("li", {}, html("b", {}, n + 1), html("span", {}, name), up, down, remove);
}
