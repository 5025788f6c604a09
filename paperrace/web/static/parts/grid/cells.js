// What a grid's cells may hold. The server describes each column, and has the last word.

import { decimal, say } from "../../words.js";

/** @import { GridColumn } from "../../api.js" */
/** @import { Entry } from "../../store/store.js" */

const WHOLE = /^\d+$/;
const WHOLE_OR_HALF = /^(\d{1,3}(\.(0+|50*))?|\.5)$/;
const ARABIC_DIGIT = /[٠-٩۰-۹]/g;

/**
 * Return a text as a cell keeps it: with Western digits, and a point before a half.
 * @param {string} text
 */
export function tidied(text) {
  return text
    .trim()
    .replace(ARABIC_DIGIT, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[,،٫]/g, ".")
    .replace(/ ?½/, ".5");
}

/**
 * Return a cell's text as the language of the screen writes numbers.
 * @param {string} text
 */
export function shown(text) {
  return text.replace(".", decimal(0.5, 1)[1]);
}

/**
 * Tell whether a column takes a text.
 * @param {GridColumn} column
 * @param {string} text
 */
export function isAllowed({ least, most, halves, words }, text) {
  if (words.some((word) => word.toLowerCase() === text.toLowerCase())) return true;
  const form = halves ? WHOLE_OR_HALF : WHOLE;
  return form.test(text) && least <= Number(text) && Number(text) <= most;
}

/**
 * Tell whether a text is allowed, and no further digit could belong to it.
 * @param {GridColumn} column
 * @param {string} text
 */
export function isFinished(column, text) {
  if (!isAllowed(column, text)) return false;
  const number = Number(text);
  return !WHOLE.test(text) || number === 0 || 10 * number > column.most;
}

/**
 * Tell whether a text is a half that lacks only its last digit.
 * @param {GridColumn} column
 * @param {string} text
 */
export function awaitsHalf(column, text) {
  return text.endsWith(".") && isAllowed(column, `${text}5`);
}

/**
 * Return the word of a column that a text begins, if there is just one; or else the text.
 * @param {GridColumn} column
 * @param {string} text
 */
export function completed({ words }, text) {
  const begun = words.filter((word) => word.toLowerCase().startsWith(text.toLowerCase()));
  return text && begun.length === 1 ? begun[0] : text;
}

/**
 * Say what a column takes.
 * @param {GridColumn} column
 */
export function sayAllowed({ least, most, halves, words }) {
  const numbers = say(halves ? "grid.halves" : "grid.whole", { least, most });
  return [numbers, ...words].join(" · ");
}

/**
 * Return the texts of a row's cells, in the order of the columns.
 * @param {GridColumn[]} columns
 * @param {Entry} entry
 */
export function textsOf(columns, entry) {
  return columns.map((_, n) => entry[n] ?? "");
}

/**
 * Tell whether nothing stands in a row's cells.
 * @param {GridColumn[]} columns
 * @param {Entry} entry
 */
export function isEmpty(columns, entry) {
  return !textsOf(columns, entry).some(Boolean);
}

/**
 * Return the index of a row's first cell that is wrong or missing, or -1. An empty row has none.
 * @param {GridColumn[]} columns
 * @param {Entry} entry
 */
export function firstFault(columns, entry) {
  if (isEmpty(columns, entry)) return -1;
  return textsOf(columns, entry).findIndex((text, n) =>
    text ? !isAllowed(columns[n], text) : !columns[n].optional,
  );
}

/**
 * Tell whether a row is filled in, with no fault.
 * @param {GridColumn[]} columns
 * @param {Entry} entry
 */
export function isDone(columns, entry) {
  return !isEmpty(columns, entry) && firstFault(columns, entry) < 0;
}
