// The one way to discard the teacher's work, so that it can always be brought back.

import { state, update } from "./store.js";

/** @import { State } from "./store.js" */

/**
 * Make an update that discards work, and offer to undo it.
 * @param {string} notice The key of the words that say what was discarded.
 * @param {Partial<State>} parts As for `update`.
 * @param {Record<string, unknown>} [values] For the notice's words.
 */
export function discard(notice, parts, values = {}) {
  const last = { notice, values, before: presentParts(parts), after: parts };
  update({ ...parts, discards: [...state.discards, last] });
}

/** Bring back what was discarded last. Whatever else has changed since then stays. */
export function undo() {
  const last = state.discards.at(-1);
  if (!last) return;
  const now = presentParts(last.after);
  const parts = /** @type {Partial<State>} */ (restored(last.before, last.after, now));
  const discards = state.discards.slice(0, -1);
  // Newer work may stand where the old comes back. Then that is discarded in its turn.
  if (!isAlike(restored(last.after, last.before, parts), now)) {
    discards.push({ notice: "undo.undone", values: {}, before: now, after: parts });
  }
  update({ ...parts, discards });
}

/** Forget for good all that was discarded. */
export function dismissUndo() {
  update({ discards: [] });
}

/**
 * Return the present values of the parts of the state that an update would replace.
 * @param {Partial<State>} parts
 * @returns {Partial<State>}
 */
function presentParts(parts) {
  return Object.fromEntries(Object.entries(state).filter(([part]) => part in parts));
}

/**
 * Return a value as it is now, but for the places in it that one change touched.
 * @param {unknown} before The value before that change.
 * @param {unknown} after The value just after it.
 * @param {unknown} now
 * @returns {unknown}
 */
function restored(before, after, now) {
  if (isAlike(before, after)) return now;
  if (now === after || !isRecord(now)) return before;
  // A record that the change made or took away counts as an empty one.
  const [old, changed] = [before ?? {}, after ?? {}];
  if (!isRecord(old) || !isRecord(changed)) return before;
  // Things with different ids, such as two classes, are never mixed.
  if (old.id !== now.id || changed.id !== now.id) return before;
  const entries = Object.keys({ ...old, ...now }).map((key) => [
    key,
    restored(old[key], changed[key], now[key]),
  ]);
  const kept = entries.filter(([, value]) => value !== undefined);
  return kept.length === 0 && before === undefined ? undefined : Object.fromEntries(kept);
}

/**
 * Tell whether two values hold the same, in whatever order their keys are.
 * @param {unknown} one
 * @param {unknown} other
 * @returns {boolean}
 */
function isAlike(one, other) {
  if (one === other) return true;
  if (Array.isArray(one) && Array.isArray(other)) return isAlike({ ...one }, { ...other });
  if (!isRecord(one) || !isRecord(other)) return false;
  return Object.keys({ ...one, ...other }).every((key) => isAlike(one[key], other[key]));
}

/**
 * Tell whether a value is a plain object, and so no list or file.
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
function isRecord(value) {
  return value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;
}
