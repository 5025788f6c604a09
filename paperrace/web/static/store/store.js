// The one store. Screens draw from `state`, watch it, and change it only through `update`.

import { readTab, writeAddress, writeTab } from "./homes.js";

/** @import { Columns, ImportReply, PackReply, Packed, PassedRow } from "../api.js" */
/** @import { Driver, Point, SetContents, Setup, Way } from "../api.js" */
/** @import { Draft } from "./words.js" */

/**
 * @typedef {object} State
 *
 * In the address:
 * @property {string} path The screen that is open.
 * @property {Record<string, string>} options
 *
 * In the tab's storage, so that they outlast a reload:
 * @property {{lang?: string, lostLink?: string, album?: number[]}} visit The screen's language,
 *   the query of the last link to a track file that this tab does not have, and its album's name.
 * @property {Record<string, string | undefined>} counts The option `count`, by the screen's path.
 * @property {Record<string, string | undefined>} twinSeeds For a seed that the page made up for
 *   races, the one for assessed work, and the other way round.
 * @property {Record<string, (Packed & {draft?: Draft}) | undefined>} files By option. `template`
 *   is the own words.
 * @property {Record<string, TrackFile | undefined>} trackFiles By their marks in the address.
 * @property {Class} class
 * @property {OpenSet} set
 * @property {Record<string, Entries | undefined>} grids By the grid's id.
 * @property {Record<string, RaceLog | undefined>} races By track, rules and number of cars.
 * @property {Switches} switches
 * @property {{moves: string}} referee
 * @property {SketchHistory} sketch
 *
 * In the browser's database:
 * @property {Drawing[]} drawings
 *
 * In memory alone:
 * @property {Setup} setup
 * @property {Record<number, boolean>} leftOut The drawings that were removed, by id.
 * @property {{signature: string, reply: PackReply} | null} pack The last one made for a class.
 * @property {Discard[]} discards What can still be undone, with the newest last.
 */

/**
 * An update that discarded work.
 * @typedef {object} Discard
 * @property {string} notice The key of the words that say what it discarded.
 * @property {Record<string, unknown>} values For those words.
 * @property {Partial<State>} before The parts that it replaced.
 * @property {Partial<State>} after
 */

/**
 * @typedef {object} TrackFile
 * @property {string} name
 * @property {string} data
 * @property {boolean} [several] Whether it holds more than one sheet.
 * @property {number} [square] The size of square that it brought into the options.
 */

/**
 * What a class's list says is kept apart from what the teacher changed. pupils.js joins the two.
 * @typedef {object} Class
 * @property {string} id Each new class has another. It is empty while there is none.
 * @property {string | null} draft What stands in the paste box, if that is not yet the list.
 * @property {Packed | null} file The list itself, to be read again with other columns.
 * @property {ClassList} list
 * @property {Record<number, PupilChange>} changes By the pupil's id.
 */

/**
 * What the server read from a list.
 * @typedef {object} ClassList
 * @property {ListSource} source
 * @property {string[]} headings Of its columns.
 * @property {KnownPupil[]} pupils
 * @property {KnownPupil[]} former Those whose lines were cut out, and may be pasted back.
 * @property {PassedRow[]} passed
 * @property {string[]} notices
 */

/**
 * How a list is read.
 * @typedef {object} ListSource
 * @property {string} pasted The text that its file was made of, if it was.
 * @property {Columns} columns
 * @property {string[]} nameHeadings Its headings, if the teacher must say which hold the names.
 * @property {string[]} nameColumns The numbers of those that they have ticked.
 */

/**
 * @typedef {object} PupilFacts
 * @property {string} name
 * @property {boolean} present
 * @property {string} [group]
 * @property {string | null} [difficulty]
 * @property {string | null} [lang]
 * @property {boolean} [large_print]
 */

/** @typedef {PupilFacts & {id: number}} KnownPupil The id stays, however the name is spelt. */

/**
 * `seat` is the place in the teacher's seating. `added` is the name that a pupil was added under.
 * @typedef {Partial<PupilFacts> & {seat?: number, added?: string, removed?: boolean}} PupilChange
 */

/** @typedef {KnownPupil & PupilChange & {number: number | null}} Pupil Namesakes have numbers. */

/**
 * The PDF of a printed set, with all that belongs to it and goes when another is opened.
 * @typedef {object} OpenSet
 * @property {string} id Each file that is opened has another. It is empty while there is none.
 * @property {Packed | null} file
 * @property {SetContents | null} contents
 * @property {string[]} added The pupils whom the file on the teacher's disk lacks.
 * @property {Packed | null} font No PDF passes one on.
 * @property {Reprint} reprint
 * @property {{part: string, look: Record<string, string>}} marks The paper that is being marked,
 *   if it is not the set's last, and the look of the slips.
 * @property {NextRound} round
 */

/**
 * What is chosen for a league's next round.
 * @typedef {object} NextRound
 * @property {number} number Of the round whose results are entered, or 0 for the latest.
 * @property {Record<string, Attendance>} attendance By name, where it has been chosen.
 * @property {Newcomer[]} newcomers
 * @property {Record<string, string>} look
 */

/** @typedef {"races" | "away" | "leaves"} Attendance */
/** @typedef {{name: string, lang: string, largePrint: boolean}} Newcomer */

/** @typedef {Record<string, Entry>} Entries What was typed into a grid, by the row's key. */
/** @typedef {Record<string, string | undefined>} Entry By the column's index, or as "name". */

/**
 * Where a reprint is to differ from its file. Papers go by their labels.
 * @typedef {object} Reprint
 * @property {Record<string, boolean>} present
 * @property {string} only The one paper to print, if it is not empty.
 * @property {Record<string, string>} look
 */

/**
 * @typedef {object} RaceLog
 * @property {string[]} moves Steps such as "1,0", in the order in which they were made.
 * @property {number} made Those past it can be redone.
 * @property {Driver[]} [drivers] Those of a race from paper.
 * @property {string} [typed] The text that the referee had, while the steps are still its own.
 */

/** @typedef {Record<string, boolean | undefined>} Switches What a race on screen shows. */

/**
 * @typedef {object} SketchHistory
 * @property {SketchStep[]} steps
 * @property {number} at The step that is shown.
 */

/**
 * A sketch, in shares of the board.
 * @typedef {{handles: Point[], start: Point[], oil: Point[]}} SketchStep
 */

/**
 * A photo, a page of a scan, or an outline.
 * @typedef {object} Drawing
 * @property {number} id
 * @property {File} file
 * @property {number} page
 * @property {number} [pages] Of the whole file, once that is known.
 * @property {string} name
 * @property {boolean} reverse
 * @property {Tracing} [tracing]
 */

/**
 * What the server made of a drawing: a reply or a refusal.
 * @typedef {object} Tracing
 * @property {string | null} signature Of the request. It is null if that is worth another try.
 * @property {ImportReply} [reply]
 * @property {{cause: string, ways: Way[]}} [refusal]
 * @property {Packed} [thumbnail] Of a picture that has no preview, since no loop was found in it.
 */

/**
 * Return the parts of the state that know of the class, as they are with no class.
 * @returns {Pick<State, "class" | "pack">}
 */
export function noClass() {
  const source = { pasted: "", columns: {}, nameHeadings: [], nameColumns: [] };
  const list = { source, headings: [], pupils: [], former: [], passed: [], notices: [] };
  return { class: { id: "", draft: null, file: null, list, changes: {} }, pack: null };
}

/**
 * Return the open set as it is with no file.
 * @returns {OpenSet}
 */
export function noSet() {
  const reprint = { present: {}, only: "", look: {} };
  const marks = { part: "", look: {} };
  const round = { number: 0, attendance: {}, newcomers: [], look: {} };
  return { id: "", file: null, contents: null, added: [], font: null, reprint, marks, round };
}

/**
 * The state as it is now. It is frozen: each update makes a new one, which shares what is
 * unchanged. So an old state can be kept, and handed back to `update`.
 * @type {Readonly<State>}
 */
export let state = frozen(
  readTab({
    path: "",
    options: {},
    visit: {},
    counts: {},
    twinSeeds: {},
    files: {},
    trackFiles: {},
    set: noSet(),
    grids: {},
    races: {},
    switches: {},
    referee: { moves: "" },
    sketch: { steps: [{ handles: [], start: [], oil: [] }], at: 0 },
    setup: /** @type {Setup} */ ({}), // It is fetched before anything is drawn.
    drawings: [],
    leftOut: {},
    discards: [],
    ...noClass(),
  }),
);

const updates = new EventTarget();

/**
 * Replace parts of the state, write them to their homes, and tell the watchers.
 * @param {Partial<State>} parts
 * @param {{amend?: boolean}} [how] To amend is to add no step to the browser's history.
 */
export function update(parts, { amend = false } = {}) {
  const before = state;
  state = frozen({ ...before, ...parts });
  if (parts.options) writeAddress(state, amend);
  writeTab(before, state);
  updates.dispatchEvent(new Event("update"));
}

/**
 * Call `react` after each update that changes one of the values that `select` picks.
 * @param {() => unknown[]} select
 * @param {() => unknown} react
 * @param {AbortSignal} [lifetime] It ends the watch.
 */
export function watch(select, react, lifetime) {
  let seen = select();
  const compare = () => {
    const before = seen;
    seen = select();
    if (seen.some((value, n) => value !== before[n])) react();
  };
  updates.addEventListener("update", compare, { signal: lifetime });
}

/**
 * Call `draw` now, and again whenever one of the values that `select` picks has changed.
 * @param {() => unknown[]} select
 * @param {() => unknown} draw
 * @param {AbortSignal} [lifetime]
 */
export function follow(select, draw, lifetime) {
  watch(select, draw, lifetime);
  draw();
}

/**
 * Freeze a value and all within it, so that a change which bypasses `update` throws.
 * @template Value
 * @param {Value} value
 */
function frozen(value) {
  if (value instanceof Object && !(value instanceof File) && !Object.isFrozen(value)) {
    Object.freeze(value);
    Object.values(value).forEach(frozen);
  }
  return value;
}
