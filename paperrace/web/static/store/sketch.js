// The history of the track that is drawn on screen.

import { state, update } from "./store.js";

/** @import { SketchStep } from "./store.js" */

const MOST_STEPS = 100;

/** Return the step of the sketch that is shown. */
export function shownStep() {
  return state.sketch.steps[state.sketch.at];
}

/**
 * Add a step to the sketch, in place of those that could be redone.
 * @param {SketchStep} step
 */
export function addStep(step) {
  const done = state.sketch.steps.slice(0, state.sketch.at + 1);
  const steps = [...done, step].slice(-MOST_STEPS);
  update({ sketch: { ...state.sketch, steps, at: steps.length - 1 } });
}

/**
 * Tell whether there is a step to undo (-1) or to redo (1).
 * @param {number} by
 */
export function canStep(by) {
  const at = state.sketch.at + by;
  return at >= 0 && at < state.sketch.steps.length;
}

/**
 * Undo (-1) or redo (1) a step.
 * @param {number} by
 */
export function step(by) {
  update({ sketch: { ...state.sketch, at: state.sketch.at + by } });
}
