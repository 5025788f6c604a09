// What the teacher has typed into grids. Each grid keeps its own, whichever set is open.

import { state, update } from "./store.js";
import { discard, undo } from "./undo.js";

/** @import { Grid, GridRow } from "../api.js" */
/** @import { Entries, Entry } from "./store.js" */

/** @type {Entry} */
const EMPTY = Object.freeze({});

/**
 * Return what has been typed into a row.
 * @param {Grid} grid
 * @param {GridRow} row
 */
export function entryOf(grid, row) {
  return state.grids[grid.id]?.[row.key] ?? EMPTY;
}

/**
 * Keep what was typed into one cell.
 * @param {Grid} grid
 * @param {GridRow} row
 * @param {number | "name"} column
 * @param {string} text
 */
export function typeInto(grid, row, column, text) {
  update(withEntries(grid, { [row.key]: { [column]: text } }));
}

/**
 * Give a grid the entries that it starts with, unless it has some already.
 * @param {Grid} grid
 * @param {Entries} entries
 */
export function startGrid(grid, entries) {
  const hasAny = Object.values(entries).some((entry) => Object.values(entry).some(Boolean));
  if (hasAny && !state.grids[grid.id]) update(withEntries(grid, entries));
}

/**
 * Change many cells at once, and offer to undo that.
 * @param {Grid} grid
 * @param {Entries} changes
 * @param {string} notice The key of the words that say what happened.
 * @param {Record<string, unknown>} [values] For those words.
 */
export function replaceEntries(grid, changes, notice, values) {
  discard(notice, withEntries(grid, changes), values);
}

/**
 * Empty a grid.
 * @param {Grid} grid
 */
export function clearGrid(grid) {
  discard("undo.cleared", { grids: { ...state.grids, [grid.id]: undefined } });
}

/** Undo the last change to many cells, unless more has been typed since. Tell whether it did. */
export function undoInGrid() {
  if (state.discards.at(-1)?.after.grids !== state.grids) return false;
  undo();
  return true;
}

/**
 * Return the part of the state for some changed cells. An empty text empties its cell.
 * @param {Grid} grid
 * @param {Entries} changes
 */
function withEntries(grid, changes) {
  const entries = { ...state.grids[grid.id] };
  for (const [key, change] of Object.entries(changes)) {
    const filled = Object.entries({ ...entries[key], ...change }).filter(([, text]) => text);
    entries[key] = Object.fromEntries(filled);
  }
  return { grids: { ...state.grids, [grid.id]: entries } };
}
