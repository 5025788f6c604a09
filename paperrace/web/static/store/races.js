// Passing a race from the referee to the projector, and back.

import { openScreen, pathOf } from "./options.js";
import { state, update } from "./store.js";
import { discard } from "./undo.js";

/** @import { Changes, PaperRaceReply } from "../api.js" */

/**
 * Return the key of a race's log in the store.
 * @param {string} boardKey
 * @param {number} carCount
 */
export function raceKey(boardKey, carCount) {
  return `${boardKey} ${carCount}`;
}

/**
 * Open the referee's race on the projector, after its last move.
 * @param {PaperRaceReply} race
 * @param {string} typed The text that it was read from.
 */
export function openInPlay({ key: boardKey, drivers, steps }, typed) {
  const key = raceKey(boardKey, drivers.length);
  const earlier = state.races[key]?.moves ?? [];
  const races = { ...state.races, [key]: { moves: steps, made: steps.length, drivers, typed } };
  if (earlier.every((step, n) => step === steps[n])) update({ races });
  else discard("undo.race", { races });
  openScreen(pathOf("play"), { cars: drivers.length });
}

/**
 * Open a race before the referee.
 * @param {string} moves As a moves file has them.
 * @param {Changes} changes The options that its track needs.
 */
export function openInReferee(moves, changes) {
  const typed = state.referee.moves;
  if (typed.trim() && typed !== moves) discard("undo.typed", { referee: { moves } });
  else update({ referee: { moves } });
  openScreen(pathOf("referee"), changes);
}
