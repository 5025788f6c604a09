// A grid as a spreadsheet's text: what is pasted into it, and the file that goes to the server.

import { entryOf } from "../../store/grids.js";
import { isAllowed, isDone, textsOf, tidied } from "./cells.js";

/** @import { FilledRows, Grid } from "../../api.js" */
/** @import { Entries } from "../../store/store.js" */

const BYTE_ORDER_MARK = "\ufeff"; // With it, no choice of encoding applies to the file.

/**
 * Return a grid as the text of a sheet, with its headings.
 * @param {Grid} grid
 * @param {{onlyDone?: boolean}} [which] With `onlyDone`, a row that has a fault is left empty.
 */
export function sheetText(grid, { onlyDone = false } = {}) {
  const lines = grid.rows.map((row) => {
    const entry = entryOf(grid, row);
    const kept = onlyDone && !isDone(grid.columns, entry) ? {} : entry;
    return [kept.name?.trim() || row.label, ...textsOf(grid.columns, kept), row.note];
  });
  const quoted = [[...headingsOf(grid), grid.note_heading], ...lines].map((cells) =>
    cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join("\t"),
  );
  return quoted.join("\n");
}

/**
 * Return a sheet's text as a file.
 * @param {string} text
 * @param {string} name What a refusal is to call it.
 */
export function sheetFile(text, name) {
  return new File([BYTE_ORDER_MARK, text], name);
}

/**
 * Return the rows that the server read from a sheet as changes to a grid.
 * @param {FilledRows} rows
 * @returns {Entries}
 */
export function entriesFrom(rows) {
  const entries = Object.entries(rows).map(([key, { name, cells }]) => [
    key,
    { ...cells.map(tidied), name },
  ]);
  return Object.fromEntries(entries);
}

/**
 * Return the cells that a spreadsheet copied, line by line. Headings with no names are left out.
 * @param {Grid} grid
 * @param {string} text
 */
export function pastedLines(grid, text) {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const cells = lines.map((line) => line.split("\t"));
  const hasHeadings = grid.columns.some((column) => column.heading === cells[0][0]);
  return hasHeadings ? cells.slice(1) : cells;
}

/**
 * Return pasted lines as the text of a sheet if they begin with names, and else null.
 * @param {Grid} grid
 * @param {string[][]} lines
 */
export function sheetIn(grid, lines) {
  const isWording = (text = "") =>
    /\p{L}/u.test(text) && !grid.columns.some((column) => isAllowed(column, tidied(text)));
  const [[first, second] = []] = lines;
  if (!isWording(first) || second === undefined) return null;
  const hasHeadings = lines.some((cells) => isWording(cells[1]) && /\d/.test(cells[1]));
  const whole = hasHeadings ? lines : [headingsOf(grid), ...lines];
  return whole.map((cells) => cells.join("\t")).join("\n");
}

/**
 * Return pasted lines as changes to a grid from one cell on, or null if they reach past its edge.
 * @param {Grid} grid
 * @param {string[][]} lines
 * @param {{row: number, column: number}} corner
 * @returns {Entries | null}
 */
export function blockAt({ rows, columns }, lines, corner) {
  /** @type {Entries} */
  const changes = {};
  for (const [down, cells] of lines.entries()) {
    const row = rows[corner.row + down];
    for (const [across, text] of cells.map(tidied).entries()) {
      const column = corner.column + across;
      if (row && column < columns.length)
        changes[row.key] = { ...changes[row.key], [column]: text };
      else if (text && text !== row?.note) return null;
    }
  }
  return changes;
}

/**
 * Return the headings of the names and of the columns to fill in.
 * @param {Grid} grid
 */
function headingsOf(grid) {
  return [grid.name_heading, ...grid.columns.map((column) => column.heading)];
}
