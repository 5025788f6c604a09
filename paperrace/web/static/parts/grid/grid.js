// A grid to fill in by keyboard. It draws whatever columns and rows the server describes.

import { fill, html, targetOf } from "../../dom.js";
import { entryOf, replaceEntries, typeInto, undoInGrid } from "../../store/grids.js";
import { follow, state } from "../../store/store.js";
import { say } from "../../words.js";
import { completed, firstFault, isDone, isFinished, shown, tidied } from "./cells.js";
import { RowView } from "./row.js";
import { blockAt, pastedLines, sheetFile, sheetIn } from "./sheets.js";

/** @import { Grid } from "../../api.js" */

/** @typedef {{row: number, column: number}} Place */

const ABSENT_SIGN = "-";

export class GridView {
  count = html("span", { class: "count" });
  problem = html("div", { class: "notes", role: "status" });
  /** @type {Place | null} The cell that the last digit left. A decimal point goes back to it. */
  justLeft = null;

  /**
   * @param {Grid} grid
   * @param {(sheet: File) => unknown} takeSheet Has the server read pasted rows that have names.
   * @param {AbortSignal} lifetime
   */
  constructor(grid, takeSheet, lifetime) {
    this.grid = grid;
    this.takeSheet = takeSheet;
    this.rows = grid.rows.map((row) => new RowView(grid, row));
    const table = html("table", {}, headOf(grid), bodiesOf(grid, this.rows));
    /** @type {Map<Element, Place>} */
    this.places = new Map(
      this.rows.flatMap(({ inputs }, row) =>
        inputs.map((input, column) => [input, { row, column }]),
      ),
    );
    this.listen(table, "input", (event, place) => this.takeInput(event, place));
    this.listen(table, "keydown", (event, place) => this.takeKey(event, place));
    this.listen(table, "paste", (event, place) => this.takePaste(event, place));
    this.listen(table, "focusin", (_, place) => this.select(place));
    this.listen(table, "click", (_, place) => this.select(place));
    table.addEventListener("keydown", leaveNameBox);
    const frame = html("div", { class: "grid-frame" }, table);
    this.element = html("div", { class: "grid" }, this.problem, frame);
    follow(
      () => [state.grids[grid.id]],
      () => this.show(),
      lifetime,
    );
  }

  /**
   * Listen for one type of event in the cells.
   * @template {keyof HTMLElementEventMap} Type
   * @param {HTMLElement} table
   * @param {Type} type
   * @param {(event: HTMLElementEventMap[Type], place: Place) => void} react
   */
  listen(table, type, react) {
    table.addEventListener(type, (event) => {
      const place = this.places.get(targetOf(event));
      if (place) react(event, place);
    });
  }

  /** Show what the store holds. */
  show() {
    const lastBegun = this.lastBegun();
    for (const [n, row] of this.rows.entries()) row.show(n < lastBegun);
    fill(this.count, say("class.progress", { done: this.countDone(), total: this.rows.length }));
    fill(this.problem);
  }

  /** Return the index of the last row that has anything in it, or -1. */
  lastBegun() {
    return this.rows.map((row) => row.isEmpty()).lastIndexOf(false);
  }

  /** Return how many rows are filled in, with no fault. */
  countDone() {
    const { grid } = this;
    return grid.rows.filter((row) => isDone(grid.columns, entryOf(grid, row))).length;
  }

  /** Tell whether the grid can be handed in. If not, say why, and go to the cell to mend. */
  check() {
    const { grid } = this;
    const fault = this.placeToMend();
    if (fault) {
      const { heading } = grid.columns[fault.column];
      this.tell(say("grid.fault", { name: grid.rows[fault.row].label, heading }));
      this.goTo(fault);
      return false;
    }
    if (this.countDone() > 0) return true;
    this.tell(say("grid.empty"));
    this.goTo({ row: 0, column: 0 });
    return false;
  }

  /** Return the first cell that is wrong or missing, if there is one. */
  placeToMend() {
    const { grid } = this;
    const faults = grid.rows.map((row) => firstFault(grid.columns, entryOf(grid, row)));
    const row = faults.findIndex((column) => column >= 0);
    return row >= 0 ? { row, column: faults[row] } : null;
  }

  /** Go to where the work stopped: a cell to mend, or the row after those that are filled in. */
  resume() {
    this.goTo(this.placeToMend() ?? { row: this.lastBegun() + 1, column: 0 });
  }

  /**
   * Show a notice over the grid, until the next change.
   * @param {string} notice
   */
  tell(notice) {
    fill(this.problem, html("p", {}, notice));
    this.problem.scrollIntoView({ block: "nearest" });
  }

  /**
   * Keep what was typed, and move on if nothing more can belong to it.
   * @param {Event} event
   * @param {Place} place
   */
  takeInput(event, place) {
    const { justLeft } = this;
    const column = this.grid.columns[place.column];
    const isDeleting = event instanceof InputEvent && event.inputType.startsWith("delete");
    const typed = tidied(this.inputAt(place).value);
    this.justLeft = null;
    if (isDeleting) {
      this.write(place, typed);
    } else if (typed === ABSENT_SIGN) {
      this.write(place, this.textAt(place));
      this.rows[place.row].clear();
      this.goTo({ row: place.row + 1, column: 0 });
    } else if (typed.startsWith(".") && justLeft && this.grid.columns[justLeft.column].halves) {
      // The digit before the point has already moved on.
      this.write(place, this.textAt(place));
      this.goTo(justLeft);
      this.enter(justLeft, this.textAt(justLeft) + typed);
    } else {
      this.enter(place, completed(column, typed));
    }
  }

  /**
   * Put a text into a cell, and move on if it is finished.
   * @param {Place} place
   * @param {string} text
   */
  enter(place, text) {
    this.write(place, text);
    if (!isFinished(this.grid.columns[place.column], text)) return;
    if (!this.goTo(this.beside(place, 1))) this.select(place);
    if (/^\d+$/.test(text)) this.justLeft = place;
  }

  /**
   * Move to another cell, or undo, if that is what a key is for.
   * @param {KeyboardEvent} event
   * @param {Place} place
   */
  takeKey(event, place) {
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (event.key === "z" && undoInGrid()) event.preventDefault();
      return;
    }
    const target = this.targetFor(event, place);
    if (!target) return;
    event.preventDefault();
    this.justLeft = null;
    this.goTo(target);
  }

  /**
   * Return the cell that a key leads to, if it is one that moves.
   * @param {KeyboardEvent} event
   * @param {Place} place
   * @returns {Place | undefined}
   */
  targetFor({ key, shiftKey }, place) {
    const { row, column } = place;
    const onward = state.setup.backward ? -1 : 1;
    if (key === "ArrowUp") return { row: row - 1, column };
    if (key === "ArrowDown") return { row: row + 1, column };
    if (key === "ArrowLeft") return this.beside(place, -onward);
    if (key === "ArrowRight") return this.beside(place, onward);
    if (key === "Backspace" && !this.textAt(place)) return this.beside(place, -1);
    if (key !== "Enter") return undefined;
    if (shiftKey) return this.beside(place, -1);
    return this.rows[row].isEmpty() ? { row: row + 1, column: 0 } : this.beside(place, 1);
  }

  /**
   * Take a spreadsheet's cells: by their names if they have any, and else from this cell on.
   * @param {ClipboardEvent} event
   * @param {Place} place
   */
  takePaste(event, place) {
    const { grid } = this;
    const text = event.clipboardData?.getData("text/plain");
    event.preventDefault();
    if (!text) return;
    const lines = pastedLines(grid, text);
    const sheet = sheetIn(grid, lines);
    if (sheet) {
      this.takeSheet(sheetFile(sheet, say("class.pasted")));
      return;
    }
    const changes = blockAt(grid, lines, place);
    if (changes) replaceEntries(grid, changes, "undo.pasted");
    else this.tell(say("grid.too_large"));
    this.select(place);
  }

  /**
   * Return the cell so many on from another. After the last of a row comes the next row.
   * @param {Place} place
   * @param {number} steps
   */
  beside({ row, column }, steps) {
    const width = this.grid.columns.length;
    const index = row * width + column + steps;
    return { row: Math.floor(index / width), column: (index + width) % width };
  }

  /**
   * Give a cell the focus, and tell whether there is such a cell.
   * @param {Place} place
   */
  goTo(place) {
    if (!this.rows[place.row]) return false;
    const input = this.inputAt(place);
    input.focus({ preventScroll: true });
    input.scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /**
   * Select a cell's text, so that what is typed next replaces it.
   * @param {Place} place
   */
  select(place) {
    this.justLeft = null;
    this.inputAt(place).select();
  }

  /**
   * Put a text into a cell and into the store, with the caret at its end.
   * @param {Place} place
   * @param {string} text
   */
  write(place, text) {
    const input = this.inputAt(place);
    input.value = shown(text);
    input.setSelectionRange(text.length, text.length);
    typeInto(this.grid, this.grid.rows[place.row], place.column, text);
  }

  /** @param {Place} place */
  inputAt({ row, column }) {
    return this.rows[row].inputs[column];
  }

  /** @param {Place} place */
  textAt({ row, column }) {
    return entryOf(this.grid, this.grid.rows[row])[column] ?? "";
  }
}

/**
 * Go on from a name to its row's first cell, if Enter is pressed in it.
 * @param {KeyboardEvent} event
 */
function leaveNameBox(event) {
  if (event.key !== "Enter") return;
  targetOf(event).closest("th")?.nextElementSibling?.querySelector("input")?.focus();
}

/**
 * Make the row of headings.
 * @param {Grid} grid
 */
function headOf({ name_heading: names, note_heading: notes, has_totals: hasTotals, columns }) {
  const most = columns.reduce((sum, column) => sum + column.most, 0);
  const headings = columns.map(({ heading, title }) =>
    html(
      "th",
      { scope: "col", class: "cell", title },
      html("span", {}, title),
      html("b", {}, heading),
    ),
  );
  const row = html(
    "tr",
    {},
    html("th", { scope: "col" }, names),
    headings,
    hasTotals ? html("th", { scope: "col" }, say("grid.total", { most })) : html("td"),
    notes ? html("th", { scope: "col", class: "note" }, notes) : null,
    html("td"),
  );
  return html("thead", {}, row);
}

/**
 * Make a body for each run of rows that share a group, under the group's heading if it has one.
 * @param {Grid} grid
 * @param {RowView[]} views
 */
function bodiesOf({ rows }, views) {
  const bodies = [];
  for (const [n, { group }] of rows.entries()) {
    const { element } = views[n];
    if (group !== rows[n - 1]?.group) {
      const attributes = { scope: "rowgroup", colspan: element.childElementCount };
      const heading = html("tr", {}, html("th", attributes, html("bdi", {}, group)));
      bodies.push(html("tbody", {}, group ? heading : null));
    }
    bodies[bodies.length - 1].append(element);
  }
  return bodies;
}
