// What can happen to the photos, scans and outlines that are to become tracks.

import { state, update } from "./store.js";
import { discard } from "./undo.js";

/** @import { Drawing, Tracing } from "./store.js" */

/**
 * Add a drawing for each file, in the order of their names.
 * @param {File[]} files
 */
export function addDrawings(files) {
  const { compare } = new Intl.Collator(state.setup.lang, { numeric: true });
  const firstId = unusedId();
  const added = [...files]
    .sort((one, other) => compare(one.name, other.name))
    .map((file, n) => ({ id: firstId + n, file, page: 1, name: "", reverse: false }));
  update({ drawings: [...state.drawings, ...added] });
}

/** Return the drawings that have not been left out. */
export function keptDrawings() {
  return state.drawings.filter((drawing) => !state.leftOut[drawing.id]);
}

/**
 * Leave a drawing out.
 * @param {number} id
 * @param {string} name What the screen calls it.
 */
export function removeDrawing(id, name) {
  discard("undo.removed", { leftOut: { ...state.leftOut, [id]: true } }, { name });
}

/**
 * Give a drawing its name and its direction.
 * @param {number} id
 * @param {Pick<Drawing, "name" | "reverse">} changes
 */
export function changeDrawing(id, changes) {
  replaceDrawing(id, (drawing) => [{ ...drawing, ...changes }]);
}

/**
 * Keep what the server made of a drawing. Its file's other pages then become drawings too.
 * @param {number} id
 * @param {Tracing} tracing
 */
export function takeTracing(id, tracing) {
  replaceDrawing(id, (drawing) => {
    if (drawing.pages || !tracing.reply) return [{ ...drawing, tracing }];
    const { pages } = tracing.reply;
    const { file, name, reverse } = drawing;
    const firstId = unusedId();
    const laterPages = [];
    for (let page = 2; page <= pages; page++) {
      laterPages.push({ id: firstId + page, file, page, pages, name, reverse });
    }
    return [{ ...drawing, pages, tracing }, ...laterPages];
  });
}

/**
 * Return the track file that a drawing has become, if it can be raced.
 * @param {Drawing} [drawing]
 */
export function trackOf(drawing) {
  const reply = drawing?.tracing?.reply;
  return reply?.track ? reply.files.output : null;
}

/**
 * Put some drawings in the place of one.
 * @param {number} id
 * @param {(drawing: Drawing) => Drawing[]} replace
 */
function replaceDrawing(id, replace) {
  const drawings = state.drawings.flatMap((drawing) =>
    drawing.id === id ? replace(drawing) : [drawing],
  );
  update({ drawings });
}

/** Return an id that no drawing has. */
function unusedId() {
  return Math.max(0, ...state.drawings.map((drawing) => drawing.id)) + 1;
}
