// What the teacher can do to the class: correct it, seat it or forget it. None changes its list.

import { unusedId } from "./list.js";
import { trackFile, withOptions, withoutTrack } from "./options.js";
import { allPupils, fullName, plainName } from "./pupils.js";
import { isPdf } from "./set.js";
import { noClass, noSet, state, update } from "./store.js";
import { discard } from "./undo.js";

/** @import { PackReply, PassedRow } from "../api.js" */
/** @import { Pupil, PupilChange } from "./store.js" */

/** @typedef {{label: string, difficulty: string | null, ids: number[]}} Table A group's pupils. */

const NEEDS = /** @type {const} */ (["difficulty", "lang", "large_print"]);

/** Forget the class's list, its pupils and the pack that has their names on it. */
export function forgetList() {
  discard("undo.forgotten", noClass());
}

/** Forget the list, all marks, and every PDF that was opened, since those hold names too. */
export function forgetClass() {
  const others = Object.entries(state.trackFiles).filter(([, file]) => file && !isPdf(file));
  const parts = { ...noClass(), set: noSet(), grids: {}, trackFiles: Object.fromEntries(others) };
  const track = trackFile();
  if (track && isPdf(track)) Object.assign(parts, withOptions(withoutTrack()));
  discard("undo.forgotten", parts);
}

/**
 * Add a pupil at the end of the list.
 * @param {PassedRow} [row] The row that was their name after all. With none, they have no name yet.
 */
export function addPupil(row) {
  const name = row?.text ?? "";
  update(withChanges([[unusedId(state.class), { name, added: name }]]));
}

/**
 * Correct a pupil's name, say whether they are present, or set a need of theirs.
 * @param {number} id
 * @param {Pick<PupilChange, "name" | "present" | (typeof NEEDS)[number]>} change
 */
export function changePupil(id, change) {
  update(withChanges([[id, change]]));
}

/**
 * Take a pupil out of the class.
 * @param {Pupil} pupil
 */
export function removePupil(pupil) {
  const parts = withChanges([[pupil.id, { removed: true }]]);
  if (pupil.name.trim()) discard("undo.removed", parts, { name: fullName(pupil) });
  else update(parts);
}

/**
 * Make all pupils present, or all absent.
 * @param {boolean} present
 */
export function markAll(present) {
  const pupils = allPupils();
  const parts = withChanges(pupils.map(({ id }) => [id, { present }]));
  const wereAlike = pupils.every((pupil) => pupil.present !== present);
  if (wereAlike) update(parts);
  else discard(present ? "undo.all_present" : "undo.all_absent", parts);
}

/**
 * Make some tables the teacher's own seating.
 * @param {Table[]} tables
 * @param {Table} [levelled] The table whose difficulty was just set, which its pupils then have.
 */
export function seatPupils(tables, levelled) {
  /** @type {[number, PupilChange][]} */
  const changes = [];
  for (const { label, ids } of tables) {
    for (const id of ids) changes.push([id, { group: label, seat: changes.length }]);
  }
  const members = allPupils().filter(({ id }) => levelled?.ids.includes(id));
  for (const { id } of members) changes.push([id, { difficulty: levelled?.difficulty }]);
  const levels = new Set(members.map((pupil) => pupil.difficulty ?? null));
  if (levels.size > 1) discard("undo.levelled", withChanges(changes));
  else update(withChanges(changes));
}

/** Put the pupils in a random order, for the server to part into groups. The seed stays. */
export function mixGroups() {
  const pupils = allPupils();
  const names = pupils.map((pupil) => plainName(pupil.name));
  // Seats are dealt to names, and namesakes take theirs in the list's order.
  const lots = crypto.getRandomValues(new Uint32Array(names.length));
  const seats = names.map((name, n) => ({ name, lot: lots[n] }));
  seats.sort((one, other) => one.lot - other.lot);
  const parts = withChanges(
    pupils.map(({ id }, n) => {
      const [{ lot }] = seats.splice(
        seats.findIndex(({ name }) => name === names[n]),
        1,
      );
      return [id, { group: "", seat: lot }];
    }),
  );
  discard("undo.mixed", parts);
}

/** Tell whether the teacher has moved or mixed the pupils. */
export function hasOwnSeating() {
  return allPupils().some((pupil) => pupil.seat !== undefined);
}

/** Give up the teacher's seating for the list's own. */
export function seatAsListed() {
  discard("undo.as_listed", withoutChanges(["group", "seat"]));
}

/** Tell whether the teacher has given any pupil other needs than the list does. */
export function hasOwnNeeds() {
  const changes = allPupils().map(({ id }) => state.class.changes[id]);
  return changes.some((change) => NEEDS.some((need) => change?.[need] !== undefined));
}

/** Give up the needs that the teacher set for the list's own. */
export function takeListedNeeds() {
  discard("undo.needs", withoutChanges(NEEDS));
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
 * Return the part of the state in which some kinds of change are taken back for all pupils.
 * @param {readonly (keyof PupilChange)[]} facts
 */
function withoutChanges(facts) {
  const unchanged = Object.fromEntries(facts.map((fact) => [fact, undefined]));
  return withChanges(allPupils().map(({ id }) => [id, unchanged]));
}

/**
 * Return the part of the state for some more changes. An undefined value takes a change back.
 * @param {[id: number, change: PupilChange][]} more
 */
function withChanges(more) {
  const changes = { ...state.class.changes };
  for (const [id, change] of more) {
    const merged = { ...changes[id], ...change };
    // To agree with the list is no change, and must not hide what another column says later.
    const listed = state.class.list.pupils.find((pupil) => pupil.id === id);
    for (const fact of /** @type {const} */ (["name", "present", ...NEEDS])) {
      if (merged[fact] === listed?.[fact]) delete merged[fact];
    }
    const entries = Object.entries(merged).filter(([, value]) => value !== undefined);
    changes[id] = Object.fromEntries(entries);
  }
  return { class: { ...state.class, changes } };
}
