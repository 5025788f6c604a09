// One pupil's row of a grid.

import { fill, html, iconButton } from "../../dom.js";
import { entryOf, replaceEntries, typeInto } from "../../store/grids.js";
import { state } from "../../store/store.js";
import { say } from "../../words.js";
import { nameInput } from "../controls.js";
import { awaitsHalf, isAllowed, isDone, isEmpty, sayAllowed, shown, textsOf } from "./cells.js";

/** @import { Grid, GridColumn, GridRow } from "../../api.js" */
/** @import { Entry } from "../../store/store.js" */

export class RowView {
  outcome = html("td", { class: "outcome-cell" });
  /** @type {Entry | null} The one that is on show. */
  entry = null;

  /**
   * @param {Grid} grid
   * @param {GridRow} row
   */
  constructor(grid, row) {
    this.grid = grid;
    this.row = row;
    this.inputs = grid.columns.map((column) => cellInput(row, column));
    this.nameBox = row.is_named ? null : nameBox(grid, row);
    const cells = this.inputs.map((input, n) =>
      html("td", { class: "cell" }, input, html("small", {}, sayAllowed(grid.columns[n]))),
    );
    this.clearButton = iconButton(say("grid.clear_row", { name: row.label }), "close", () =>
      this.clear(),
    );
    this.clearButton.tabIndex = -1; // Tab goes from cell to cell, and the minus key does this.
    this.element = html(
      "tr",
      {},
      html("th", { scope: "row" }, this.nameBox ?? html("bdi", {}, row.label)),
      cells,
      this.outcome,
      grid.note_heading ? html("td", { class: "note" }, row.note) : null,
      html("td", { class: "clear" }, this.clearButton),
    );
  }

  /** Tell whether nothing stands in its cells. */
  isEmpty() {
    return isEmpty(this.grid.columns, entryOf(this.grid, this.row));
  }

  /** Empty its cells, which makes it an absence. */
  clear() {
    if (this.isEmpty()) return;
    const { grid, row } = this;
    const emptied = Object.fromEntries(grid.columns.map((_, n) => [n, ""]));
    replaceEntries(grid, { [row.key]: emptied }, "undo.absent", { name: row.label });
  }

  /**
   * Show what the store holds for it.
   * @param {boolean} isPassed Whether a later row is filled in.
   */
  show(isPassed) {
    const entry = entryOf(this.grid, this.row);
    const isBlank = this.isEmpty();
    if (entry !== this.entry) this.showCells(entry);
    if (isBlank) fill(this.outcome, isPassed ? html("i", {}, say("grid.absent")) : null);
    else fill(this.outcome, this.total(entry));
    this.element.classList.toggle("begun", !isBlank);
    this.clearButton.hidden = isBlank;
  }

  /**
   * Show an entry's texts, and mark those that are wrong.
   * @param {Entry} entry
   */
  showCells(entry) {
    const { columns } = this.grid;
    this.entry = entry;
    if (this.nameBox) showText(this.nameBox, entry.name ?? "");
    for (const [n, text] of textsOf(columns, entry).entries()) {
      const input = this.inputs[n];
      const isWrong = text !== "" && !isAllowed(columns[n], text);
      showText(input, shown(text));
      input.ariaInvalid = String(isWrong);
      input.classList.toggle("awaited", awaitsHalf(columns[n], text));
    }
  }

  /**
   * Return the sum of an entry's cells, if the grid has totals and the row is done.
   * @param {Entry} entry
   */
  total(entry) {
    const { columns, has_totals: hasTotals } = this.grid;
    if (!hasTotals || !isDone(columns, entry)) return null;
    const sum = textsOf(columns, entry).reduce((total, text) => total + (Number(text) || 0), 0);
    return sum.toLocaleString(state.setup.lang);
  }
}

/**
 * Make the box to type a cell's value in.
 * @param {GridRow} row
 * @param {GridColumn} column
 */
function cellInput(row, column) {
  return html("input", {
    type: "text",
    inputmode: column.words.length > 0 ? "text" : "decimal",
    enterkeyhint: "next",
    autocomplete: "off",
    spellcheck: "false",
    dir: "ltr",
    placeholder: " ", // by which the styles know an empty cell
    "aria-required": String(!column.optional),
    "aria-label": `${row.label}, ${column.heading}`,
    "aria-description": sayAllowed(column),
  });
}

/**
 * Make the box for the name on a paper that was printed with none.
 * @param {Grid} grid
 * @param {GridRow} row
 */
function nameBox(grid, row) {
  const box = nameInput({
    placeholder: row.label,
    "aria-label": say("class.name", { n: row.label }),
  });
  box.oninput = () => typeInto(grid, row, "name", box.value);
  return box;
}

/**
 * Put a text into a box. One that is there already is left, with its caret.
 * @param {HTMLInputElement} box
 * @param {string} text
 */
function showText(box, text) {
  if (box.value !== text) box.value = text;
}
