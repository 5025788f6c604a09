// Taking a class list: as a new class, or as the same pupils read once more.

import { freshSeed } from "./options.js";
import { addedPupils, plainName } from "./pupils.js";
import { noClass, state, update } from "./store.js";
import { discard } from "./undo.js";

/** @import { NamesReply, Packed } from "../api.js" */
/** @import { Class, KnownPupil, ListSource, PupilFacts } from "./store.js" */

/**
 * Keep what stands in the paste box. It is no list until the server has accepted it.
 * @param {string} text
 */
export function keepDraft(text) {
  const draft = text === state.class.list.source.pasted ? null : text;
  update({ class: { ...state.class, draft } });
}

/**
 * Take what the server has read from a list.
 * @param {Packed} file
 * @param {ListSource} source
 * @param {NamesReply} reply
 */
export function takeReading(file, source, reply) {
  // The draft has become the list, and so an undo shows the earlier list's text.
  if (state.class.draft === source.pasted) update({ class: { ...state.class, draft: null } });
  const rows = reply.pupils.map(({ absent, ...facts }) => ({ ...facts, present: !absent }));
  const known = knownPupils(file, source, rows);
  const base = known ? state.class : { ...noClass().class, id: freshSeed() };
  const firstId = unusedId(base);
  const pupils = rows.map((row, n) => ({ ...row, id: known?.[n]?.id ?? firstId + n }));
  const former = [...base.list.pupils, ...base.list.former].filter(
    (pupil) => pupil.id in base.changes && !known?.includes(pupil),
  );
  const { passed, notices, columns: headings } = reply;
  const list = { source, headings, pupils, former, passed, notices };
  const changes = file === base.file ? base.changes : withoutOldSpellings(base, pupils);
  // More may have been typed while the server read.
  const draft = source.pasted ? state.class.draft : null;
  const parts = { class: { ...base, file, list, changes, draft } };
  if (known || !state.class.id) update(parts);
  else discard("undo.replaced", { ...parts, pack: null });
}

/**
 * Return an id that no pupil of a class has or had.
 * @param {Class} someClass
 */
export function unusedId({ list, changes }) {
  const ids = [...list.pupils.map((pupil) => pupil.id), ...Object.keys(changes).map(Number)];
  return Math.max(0, ...ids) + 1;
}

/**
 * Return the pupil whom each row stands for, if we know them. For another class, return null.
 * @param {Packed} file
 * @param {ListSource} source
 * @param {PupilFacts[]} rows
 */
function knownPupils(file, source, rows) {
  const { list } = state.class;
  if (file === state.class.file) {
    return rows.length === list.pupils.length ? list.pupils : matchByName(rows);
  }
  if (!source.pasted || !list.source.pasted) return null;

  // Text was edited if most names are as before, or if all but one are and that is respelt.
  const known = matchByName(rows);
  const names = new Set(rows.map((row) => plainName(row.name)));
  const missing = list.pupils.filter((pupil) => !names.has(plainName(pupil.name)));
  if (missing.length < list.pupils.length / 2) return known;
  return missing.length === 1 && known.includes(missing[0]) ? known : null;
}

/**
 * Return the pupil of each row's name, or else one whose name has gone and was much like it.
 * @param {PupilFacts[]} rows
 */
function matchByName(rows) {
  const { pupils, former } = state.class.list;
  const unmatched = new Set([...pupils, ...former, ...addedPupils()]);
  /** @param {(pupil: KnownPupil) => boolean} fits */
  const take = (fits) => {
    const pupil = [...unmatched].find(fits);
    if (pupil) unmatched.delete(pupil);
    return pupil;
  };
  const exact = rows.map((row) => take((pupil) => plainName(pupil.name) === plainName(row.name)));
  return rows.map(
    (row, n) =>
      exact[n] ?? take((pupil) => pupils.includes(pupil) && isRespelt(pupil.name, row.name)),
  );
}

/**
 * Tell whether two names begin and end alike for all but two letters of the shorter, and for most.
 * @param {string} one
 * @param {string} other
 */
function isRespelt(one, other) {
  const shorter = Math.min(one.length, other.length);
  let start = 0;
  while (start < shorter && one[start] === other[start]) start++;
  let end = 0;
  while (start + end < shorter && one.at(-1 - end) === other.at(-1 - end)) end++;
  return start + end >= shorter - 2 && start + end > shorter / 2;
}

/**
 * Return a class's changes, without the corrections of names that the list itself now spells anew.
 * @param {Class} before
 * @param {KnownPupil[]} pupils Those of the new reading.
 */
function withoutOldSpellings(before, pupils) {
  const changes = { ...before.changes };
  for (const { id, name } of before.list.pupils) {
    const isSpeltAnew = pupils.some((pupil) => pupil.id === id && pupil.name !== name);
    if (!isSpeltAnew || !changes[id]) continue;
    changes[id] = { ...changes[id] };
    delete changes[id].name;
  }
  return changes;
}
