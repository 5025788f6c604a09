// What the teacher chooses for the next round of the open league.

import { state, update } from "./store.js";

/** @import { Attendance, Newcomer, NextRound } from "./store.js" */

/** Return the league in the open set, if that is a teacher's file of one. */
export function openLeague() {
  return state.set.file ? (state.set.contents?.league ?? null) : null;
}

/** Return the number of the round whose results are being entered: the latest, unless chosen. */
export function chosenRound() {
  const league = openLeague();
  return state.set.round.number || league?.round || league?.rounds || 0;
}

/** Tell whether the chosen round has been scored before. */
export function isCorrection() {
  return chosenRound() !== openLeague()?.round;
}

/** Tell whether the results lead to new heats. */
export function hasNextRound() {
  return !isCorrection() && chosenRound() !== openLeague()?.rounds;
}

/** @param {number} number */
export function chooseRound(number) {
  choose({ number });
}

/**
 * Return whether a driver races in the next round, is away for it, or has left.
 * @param {string} name
 * @returns {Attendance}
 */
export function attendanceOf(name) {
  const { attendance } = state.set.round;
  if (Object.hasOwn(attendance, name)) return attendance[name];
  return openLeague()?.leavers.includes(name) ? "leaves" : "races";
}

/**
 * @param {string} name
 * @param {Attendance} chosen
 */
export function chooseAttendance(name, chosen) {
  choose({ attendance: { ...state.set.round.attendance, [name]: chosen } });
}

/**
 * Bring in a driver, or give one who was just brought in other needs.
 * @param {Newcomer} newcomer
 */
export function addNewcomer(newcomer) {
  const others = state.set.round.newcomers.filter(({ name }) => name !== newcomer.name);
  choose({ newcomers: [...others, newcomer] });
}

/** @param {Newcomer} newcomer */
export function removeNewcomer(newcomer) {
  choose({ newcomers: state.set.round.newcomers.filter(({ name }) => name !== newcomer.name) });
}

/**
 * Return the part of a request that says who races in the next round.
 * @returns {Record<string, string | string[]>}
 */
export function driversRequest() {
  if (!hasNextRound()) return {};
  const names = state.set.contents?.papers.map((paper) => paper.label) ?? [];
  const lines = state.set.round.newcomers.map(({ name, lang, largePrint }) =>
    [name, "", "", lang, "", largePrint ? "x" : ""].join("\t"),
  );
  return {
    absent: names.filter((name) => attendanceOf(name) === "away"),
    remove: names.filter((name) => attendanceOf(name) === "leaves"),
    add: openLeague()?.leavers.filter((name) => attendanceOf(name) !== "leaves") ?? [],
    names: lines.join("\n"),
  };
}

/**
 * Change some of the choices.
 * @param {Partial<NextRound>} changes
 */
function choose(changes) {
  update({ set: { ...state.set, round: { ...state.set.round, ...changes } } });
}
