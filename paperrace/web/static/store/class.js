// What can happen to the class: it is read, corrected, seated or forgotten.

import { freshSeed, withOptions } from "./options.js";
import { noClass, state, update } from "./store.js";

/** @import { Columns, ListedPupil, NamesReply, PackReply, PassedRow } from "../api.js" */
/** @import { Class, ClassFile, Pupil, PupilFacts } from "./store.js" */

/** @typedef {{label: string, difficulty: string | null, ids: number[]}} Table A group's pupils. */

/** Forget the class: its list, its pupils and the pack that has their names on it. */
export function forgetClass() {
  update(noClass());
}

/**
 * Take a new list, which has yet to be read. Until then, the old pupils stay.
 * @param {File} file
 * @param {string} pasted The text that the file was made of, if it was.
 */
export function openList(file, pasted) {
  update({ class: { ...state.class, pasted }, classFile: { ...noClass().classFile, file } });
}

/**
 * Note something about the list's columns.
 * @param {Partial<ClassFile>} changes
 */
export function changeClassFile(changes) {
  update({ classFile: { ...state.classFile, ...changes } });
}

/**
 * Take what the server read from the list.
 * @param {NamesReply} reply
 * @param {Columns} columns Those that it was read with.
 */
export function takeReading(reply, columns) {
  let pupils = mergePupils(reply.pupils);
  if (columns.group_column !== state.class.columns.group_column) {
    pupils = pupils.map(inListedGroup);
  }
  update({
    class: { ...state.class, pupils, passed: reply.passed, notices: reply.notices, columns },
    classFile: { ...state.classFile, headings: reply.columns },
  });
}

/**
 * Return the pupils of a list, with the teacher's corrections to those who were read before.
 * Pupils that the teacher added stay too, unless this is quite another class.
 * @param {ListedPupil[]} rows
 */
function mergePupils(rows) {
  const unmatched = new Set(state.class.pupils);
  const firstId = unusedId();
  const pupils = rows.map(({ absent, ...facts }, n) => {
    const listed = { ...facts, present: !absent };
    const known = [...unmatched].find((pupil) => pupil.listed?.name === listed.name);
    if (!known) return { ...listed, id: firstId + n, listed };
    unmatched.delete(known);
    return { ...known, ...newFacts(listed, known.listed), listed };
  });
  const isOtherClass = unmatched.size === state.class.pupils.length;
  if (isOtherClass) return pupils;
  const names = new Set(pupils.map((pupil) => pupil.name));
  const added = [...unmatched].filter((pupil) => !pupil.listed && !names.has(pupil.name));
  return [...pupils, ...added];
}

/**
 * Return what a list now says of a pupil that it did not say before.
 * @param {PupilFacts} now
 * @param {Record<string, unknown>} [before]
 * @returns {Partial<PupilFacts>}
 */
function newFacts(now, before = {}) {
  return Object.fromEntries(Object.entries(now).filter(([key, value]) => before[key] !== value));
}

/**
 * Return a pupil in the group that the list gives them, if they are in the list.
 * @param {Pupil} pupil
 * @returns {Pupil}
 */
function inListedGroup(pupil) {
  if (!pupil.listed) return pupil;
  return { ...pupil, group: pupil.listed.group, seat: undefined };
}

/** Return an id that no pupil has. */
function unusedId() {
  return Math.max(0, ...state.class.pupils.map((pupil) => pupil.id)) + 1;
}

/**
 * Add a pupil at the end of the list.
 * @param {PassedRow} [row] The row that was their name after all. With none, they have no name yet.
 */
export function addPupil(row) {
  const pupil = { id: unusedId(), name: row?.text ?? "", present: true };
  changeClass({
    pupils: [...state.class.pupils, pupil],
    passed: state.class.passed.filter((other) => other !== row),
  });
}

/**
 * Correct what is known of a pupil.
 * @param {number} id
 * @param {Partial<PupilFacts>} changes
 */
export function changePupil(id, changes) {
  const pupils = state.class.pupils.map((pupil) =>
    pupil.id === id ? { ...pupil, ...changes } : pupil,
  );
  changeClass({ pupils });
}

/**
 * Make some tables the teacher's own seating.
 * @param {Table[]} tables
 * @param {Table} [levelled] The table whose difficulty was just set, which its pupils then have.
 */
export function seatPupils(tables, levelled) {
  const seating = tables.flatMap((table) => table.ids);
  const pupils = state.class.pupils.map((pupil) => {
    const table = tables.find(({ ids }) => ids.includes(pupil.id));
    if (!table) return pupil;
    const difficulty = levelled?.ids.includes(pupil.id) ? levelled.difficulty : pupil.difficulty;
    return { ...pupil, group: table.label, seat: seating.indexOf(pupil.id), difficulty };
  });
  changeClass({ pupils });
}

/** Give up the teacher's seating, and have the server mix new groups. */
export function mixGroups() {
  const pupils = state.class.pupils.map((pupil) => ({
    ...pupil,
    group: "",
    seat: undefined,
    difficulty: pupil.listed?.difficulty,
  }));
  update({
    class: { ...state.class, pupils },
    ...withOptions({ shuffle: true, seed: freshSeed() }),
  });
}

/**
 * Keep a finished pack, so that it outlasts a visit to another screen.
 * @param {string} signature Of all that it was made from.
 * @param {PackReply} reply
 */
export function keepPack(signature, reply) {
  update({ pack: { signature, reply } });
}

/**
 * Change some of what is known of the class.
 * @param {Partial<Class>} changes
 */
function changeClass(changes) {
  update({ class: { ...state.class, ...changes } });
}

/** Return the pupils who have a name. Absent ones are among them, so that they keep their seats. */
export function namedPupils() {
  return state.class.pupils.filter((pupil) => pupil.name.trim());
}

/** Return the pupils who have a name, in the order of their seats, with the unseated last. */
export function pupilsBySeat() {
  const last = Number.MAX_SAFE_INTEGER;
  return namedPupils().sort((one, other) => (one.seat ?? last) - (other.seat ?? last));
}
