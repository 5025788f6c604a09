// The one store. Screens draw from `state`, watch it, and change it only through `update`.

import { readTab, writeAddress, writeTab } from "./homes.js";

/** @import { Columns, ImportReply, PackReply, Packed, PassedRow } from "../api.js" */
/** @import { Point, Setup, Way } from "../api.js" */

/**
 * @typedef {object} State
 *
 * In the address:
 * @property {string} path The screen that is open.
 * @property {Record<string, string>} options
 *
 * In the tab's storage, so that they outlast a reload:
 * @property {{lang?: string, lostLink?: string}} visit The screen's language, and the query of
 *   the last link to a track file that this tab does not have.
 * @property {Record<string, Packed | undefined>} files By option. `template` is the own words.
 * @property {Record<string, TrackFile | undefined>} trackFiles By their marks in the address.
 * @property {Class} class
 * @property {Record<string, RaceLog | undefined>} races By track, rules and number of cars.
 * @property {Switches} switches
 * @property {{moves: string}} referee
 * @property {SketchHistory} sketch
 *
 * In memory alone:
 * @property {Setup} setup
 * @property {ClassFile} classFile
 * @property {Drawing[]} drawings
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
 * The class as it was read and then corrected.
 * @typedef {object} Class
 * @property {string} pasted
 * @property {Pupil[]} pupils In the list's order.
 * @property {PassedRow[]} passed
 * @property {string[]} notices
 * @property {Columns} columns
 */

/**
 * @typedef {object} PupilFacts
 * @property {string} name
 * @property {boolean} present
 * @property {string} [group]
 * @property {string | null} [difficulty]
 * @property {string | null} [lang]
 */

/**
 * `seat` is the place in the teacher's seating, and `listed` is what the list itself said.
 * @typedef {PupilFacts & {id: number, seat?: number, listed?: PupilFacts}} Pupil
 */

/**
 * The list that the class was read from.
 * @typedef {object} ClassFile
 * @property {File | null} file
 * @property {string[]} headings Of its columns, once it has been read.
 * @property {string[]} nameHeadings The same, if the teacher must say which hold the names.
 * @property {string[]} nameColumns The numbers of those that they have ticked.
 */

/** @typedef {{moves: Point[], made: number}} RaceLog The moves past `made` can be redone. */
/** @typedef {Record<string, boolean | undefined>} Switches What a race on screen shows. */

/**
 * @typedef {object} SketchHistory
 * @property {SketchStep[]} steps
 * @property {number} at The step that is shown.
 * @property {{players?: string, width?: string}} options Those that it was drawn with.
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
 */

/**
 * Return the parts of the state that know of the class, as they are with no class.
 * @returns {Pick<State, "class" | "classFile" | "pack">}
 */
export function noClass() {
  return {
    class: { pasted: "", pupils: [], passed: [], notices: [], columns: {} },
    classFile: { file: null, headings: [], nameHeadings: [], nameColumns: [] },
    pack: null,
  };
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
    files: {},
    trackFiles: {},
    races: {},
    switches: {},
    referee: { moves: "" },
    sketch: { steps: [{ handles: [], start: [], oil: [] }], at: 0, options: {} },
    setup: /** @type {Setup} */ ({}), // It is fetched before anything is drawn.
    drawings: [],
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
