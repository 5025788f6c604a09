// The notice that says what was discarded last, with the button that brings it back.

import { button, fill, html, iconButton, onFirstClick } from "../dom.js";
import { state, watch } from "../store/store.js";
import { dismissUndo, undo } from "../store/undo.js";
import { say } from "../words.js";

/**
 * Put the notice before the screen, and keep it in step with the store.
 * @param {HTMLElement} main The screen.
 */
export function addUndoNotice(main) {
  const notice = html("div", { id: "undo", role: "status" });
  main.before(notice);
  watch(
    () => [state.discards, state.setup],
    // The screen is redrawn first, since that may take away the button that had the focus.
    () => queueMicrotask(() => draw(notice, main)),
  );
}

/**
 * Draw the notice. If the focus has lost its place, it goes to Undo, or else to the screen.
 * @param {HTMLElement} notice
 * @param {HTMLElement} main
 */
function draw(notice, main) {
  const last = state.discards.at(-1);
  const undoButton = button(say("undo.undo"), "undo", onFirstClick(undo));
  if (last) {
    const dismiss = iconButton(say("undo.dismiss"), "close", dismissUndo);
    fill(notice, html("p", {}, say(last.notice, last.values)), undoButton, dismiss);
  } else {
    fill(notice);
  }
  const focused = document.activeElement;
  const isInSight = focused !== null && focused.getClientRects().length > 0;
  if (focused !== document.body && isInSight) return;
  (last ? undoButton : main).focus({ preventScroll: true });
}
