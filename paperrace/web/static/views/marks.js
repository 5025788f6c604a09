// From a class's marks to a slip for each pupil, and the results for the teacher.

import { fill, html } from "../dom.js";
import { Bench } from "../parts/bench.js";
import { segments } from "../parts/controls.js";
import { SheetToFill } from "../parts/grid/sheet-view.js";
import { sheetText } from "../parts/grid/sheets.js";
import { ask } from "../server.js";
import { lookHolder } from "../store/look.js";
import { choosePart } from "../store/set.js";
import { state, watch } from "../store/store.js";
import { say } from "../words.js";

/** @import { MarksReply, MarksRequest } from "../api.js" */

const FORM = {
  command: "feedback",
  first: ["paper", "large_print"],
  without: ["part"],
  holder: lookHolder("marks"),
};
const TYPING_PAUSE = 900; // milliseconds before the preview follows

export class MarksView {
  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    /** @type {SheetToFill} */
    this.sheet = new SheetToFill(this.bench, {
      table: "marks",
      option: "marks",
      askGrid: (file, signal) => ask("marks", this.request(file), signal),
      make: () => this.make(),
    });
    this.sheet.making.hasRaceSheets = false;
    this.sheet.followSet(() => state.set.marks.part);
  }

  /** @param {File} file */
  drop(file) {
    return this.sheet.drop(file);
  }

  /**
   * Fetch the grid unless it is on show, and then the preview of the rows that are done.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const { bench, sheet } = this;
    sheet.making.reset();
    if (sheet.lacksGrid()) this.showGrid(await ask("marks", this.request(), signal));
    if (!sheet.gridView?.countDone()) {
      fill(bench.pages);
      bench.tell([]);
      return;
    }
    const request = { ...this.request(sheet.asFile({ onlyDone: true })), format: "svg" };
    const reply = await ask("feedback", request, signal);
    bench.tell(reply.notices);
    await bench.layPages(reply, signal, say("marks.results"));
  }

  /**
   * Draw a grid, and have the preview and the downloads follow it.
   * @param {MarksReply} reply
   */
  showGrid({ grid, part, parts }) {
    const gridLife = this.sheet.showGrid(grid, say("screens.marks"), partPicker(part, parts));
    watch(
      () => [state.grids[grid.id]],
      () => this.sheet.making.reset(),
      gridLife,
    );
    watch(
      () => [sheetText(grid, { onlyDone: true })],
      () => this.bench.refreshSoon(TYPING_PAUSE),
      gridLife,
    );
  }

  /** Have the slips and the results made, unless a cell needs mending. */
  async make() {
    const { bench, sheet } = this;
    if (!sheet.gridView?.check() || !(await bench.untilRefreshed())) return;
    await sheet.making.run({ ...this.request(sheet.asFile()), command: "feedback" });
  }

  /**
   * Return the request about the open set's paper.
   * @param {File} [marks]
   * @returns {MarksRequest}
   */
  request(marks) {
    return { ...this.sheet.request(marks), part: state.set.marks.part };
  }
}

/**
 * Make the choice among a unit's papers, if the set has several.
 * @param {string} chosen
 * @param {string[]} parts Such as "lesson-2" and "test".
 */
function partPicker(chosen, parts) {
  if (parts.length < 2) return null;
  const choices = parts.map((part) => {
    const [kind, n] = part.split("-");
    return /** @type {[string, string]} */ ([part, say(`marks.${kind}`, { n })]);
  });
  const picker = segments("part", choices, choosePart);
  picker.show(chosen);
  return html("fieldset", { "aria-label": state.setup.fields.part.label }, picker.element);
}
