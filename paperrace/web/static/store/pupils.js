// The class as the screens see it: what its list says, with the teacher's changes laid over that.

import { state } from "./store.js";

/** @import { Pupil } from "./store.js" */

/**
 * Return all pupils: those of the list in its order, and then those whom the teacher added.
 * @returns {Pupil[]}
 */
export function allPupils() {
  const { list, changes } = state.class;
  const pupils = [...list.pupils, ...addedPupils()]
    .filter(({ id }) => !changes[id]?.removed)
    .map((pupil) => ({ ...pupil, ...changes[pupil.id] }));
  const names = pupils.map((pupil) => plainName(pupil.name));
  /** @type {Map<string, number>} */
  const lastNumbers = new Map();
  return pupils.map((pupil, n) => {
    const name = names[n];
    if (!name || names.indexOf(name) === names.lastIndexOf(name)) return { ...pupil, number: null };
    let number = (lastNumbers.get(name) ?? 0) + 1;
    // As on the papers, a number is skipped if the list has that very name.
    while (names.includes(`${name} (${number})`)) number++;
    lastNumbers.set(name, number);
    return { ...pupil, number };
  });
}

/** Return the pupils whom the teacher added, unless the list has come to hold them too. */
export function addedPupils() {
  const { list, changes } = state.class;
  const listedIds = new Set(list.pupils.map((pupil) => pupil.id));
  return Object.entries(changes)
    .filter(([id, change]) => change.added !== undefined && !listedIds.has(Number(id)))
    .map(([id, { name = "" }]) => ({ id: Number(id), name, present: true }));
}

/** Return the pupils who have a name. Absent ones are among them, so that they keep their seats. */
export function namedPupils() {
  return allPupils().filter((pupil) => pupil.name.trim());
}

/**
 * Return the pupils who have a name, in the order of their seats, with the unseated last.
 * The server numbers namesakes as they come, so each of those waits for the one before.
 */
export function pupilsBySeat() {
  /** @type {Map<string, number>} The place of the last pupil of each name. */
  const lastPlaces = new Map();
  const placed = namedPupils().map((pupil) => {
    const name = plainName(pupil.name);
    const place = Math.max(pupil.seat ?? Number.MAX_SAFE_INTEGER, lastPlaces.get(name) ?? 0);
    lastPlaces.set(name, place);
    return { pupil, place };
  });
  return placed.sort((one, other) => one.place - other.place).map(({ pupil }) => pupil);
}

/** Return the rows that were passed over, but for those that the teacher has made pupils. */
export function passedRows() {
  const { list, changes } = state.class;
  const taken = Object.values(changes).filter((change) => !change.removed);
  return list.passed.filter((row) => !taken.some((change) => change.added === row.text));
}

/**
 * Return a pupil's name, with their number if they have a namesake.
 * @param {Pupil} pupil
 */
export function fullName({ name, number }) {
  return number ? `${name.trim()} (${number})` : name;
}

/**
 * Return a name as it is compared: in small letters, with "ß" as "ss", and with single spaces.
 * @param {string} name
 */
export function plainName(name) {
  return name.normalize().toUpperCase().toLowerCase().trim().replace(/\s+/g, " ");
}

/**
 * Return the ids of some pupils as one text, to compare them by.
 * @param {{id: number}[]} pupils
 */
export function idsOf(pupils) {
  return pupils.map((pupil) => pupil.id).join();
}
