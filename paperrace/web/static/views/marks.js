// From a class's marks to a slip for each pupil, and the results for the teacher.

import { button, fill, html } from "../dom.js";
import { unpackFile } from "../packed.js";
import { Bench, heading } from "../parts/bench.js";
import { dropZone, segments } from "../parts/controls.js";
import { GridView } from "../parts/grid/grid.js";
import { entriesFrom, sheetFile, sheetText } from "../parts/grid/sheets.js";
import { Making } from "../parts/making.js";
import { openSetCard } from "../parts/open-set.js";
import { Refusal, ask } from "../server.js";
import { clearGrid, replaceEntries } from "../store/grids.js";
import { lookHolder } from "../store/look.js";
import { choosePart, isPdf, openedSet } from "../store/set.js";
import { follow, state, watch } from "../store/store.js";
import { say } from "../words.js";

/** @import { Grid, MarksReply, MarksRequest } from "../api.js" */

const FORM = {
  command: "feedback",
  first: ["paper", "large_print"],
  without: ["part"],
  holder: lookHolder("marks"),
};
const TYPING_PAUSE = 900; // milliseconds before the preview follows

export class MarksView {
  card = html("section", { class: "card marks", "data-about": "part", hidden: true });
  /** @type {GridView | null} */
  gridView = null;
  /** It ends when the grid on show is taken away. */
  gridLife = new AbortController();
  /** @type {File | null} The last one that was brought, to be read again in another encoding. */
  sheet = null;

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    this.bench = bench;
    this.making = new Making(bench, "marks", () => this.make());
    this.making.hasRaceSheets = false;
    this.spreadsheet = this.spreadsheetWay();
    fill(bench.head, heading("marks"), this.spreadsheet);
    const cards = [openSetCard(bench, "marks"), this.card];
    bench.desk.prepend(html("div", { class: "stack wide" }, cards));
    bench.element.append(this.making.element);
    lifetime.addEventListener("abort", () => this.gridLife.abort());
    follow(
      () => [state.set.file, state.set.marks.part],
      () => this.removeGrid(),
      lifetime,
    );
    follow(
      () => [state.set],
      () => bench.refresh(),
      lifetime,
    );
    watch(
      () => [state.set.marks.look.encoding],
      () => this.sheet && this.drop(this.sheet),
      lifetime,
    );
  }

  /** Make the download of the sheet, and the place to bring it back to. */
  spreadsheetWay() {
    const download = this.bench.downloadAction(say("marks.download"), () =>
      ask("marks", this.request(this.gridFile())),
    );
    const zone = dropZone(say("marks.bring"), (file) => this.drop(file));
    return html("div", { "data-about": "marks" }, download, zone);
  }

  /**
   * Take a sheet that was filled in, or else the PDF of a set.
   * @param {File} file
   */
  async drop(file) {
    const { bench } = this;
    if (isPdf(file)) {
      await bench.takeSet(file);
      return;
    }
    await bench.untilRefreshed();
    const grid = this.gridView?.grid;
    if (!grid) {
      bench.refuse(new Refusal({ cause: say("marks.key_first"), option: "file" }));
      return;
    }
    this.sheet = file;
    await bench.attempt(async () => {
      const reply = await ask("marks", this.request(file), bench.lifetime);
      replaceEntries(grid, entriesFrom(reply.entries), "undo.read", { file: file.name });
      if (reply.notices.length > 0) this.gridView?.tell(reply.notices.join(" "));
    }, bench.lifetime);
  }

  /**
   * Fetch the grid unless it is on show, and then the preview of the rows that are done.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const { bench } = this;
    this.making.reset();
    if (openedSet() && !this.gridView) this.showGrid(await ask("marks", this.request(), signal));
    if (!this.gridView?.countDone()) {
      fill(bench.pages);
      bench.tell([]);
      return;
    }
    const request = { ...this.request(this.gridFile({ onlyDone: true })), format: "svg" };
    const reply = await ask("feedback", request, signal);
    bench.tell(reply.notices);
    await bench.layPages(reply, signal, say("marks.results"));
  }

  /**
   * Draw a grid, and have the preview and the downloads follow it.
   * @param {MarksReply} reply
   */
  showGrid({ grid, part, parts }) {
    this.gridLife = new AbortController();
    const { signal } = this.gridLife;
    const view = new GridView(grid, (sheet) => this.drop(sheet), signal);
    this.gridView = view;
    const head = html("h2", {}, say("screens.marks"), view.count);
    const keys = html("p", { class: "hint" }, say("marks.keys"));
    const top = html("div", { class: "marks-top" }, head, partPicker(part, parts));
    fill(this.card, top, keys, view.element, gridFoot(grid, signal));
    this.showControls(true);
    // A finger would only bring up the keyboard.
    if (matchMedia("(pointer: fine)").matches) view.resume();
    watch(
      () => [state.grids[grid.id]],
      () => this.making.reset(),
      signal,
    );
    watch(
      () => [sheetText(grid, { onlyDone: true })],
      () => this.bench.refreshSoon(TYPING_PAUSE),
      signal,
    );
  }

  /** Take away the grid of the last set or paper. What was typed into it stays in the store. */
  removeGrid() {
    this.gridLife.abort();
    this.gridView = null;
    this.sheet = null;
    this.showControls(false);
    fill(this.bench.pages);
  }

  /**
   * Show or hide all that needs a grid.
   * @param {boolean} isShown
   */
  showControls(isShown) {
    const controls = [this.card, this.spreadsheet, this.bench.rest, this.making.element];
    for (const control of controls) control.hidden = !isShown;
  }

  /** Have the slips and the results made, unless a cell needs mending. */
  async make() {
    if (!this.gridView?.check() || !(await this.bench.untilRefreshed())) return;
    await this.making.run({ ...this.request(this.gridFile()), command: "feedback" });
  }

  /**
   * Return the grid on show as a file.
   * @param {{onlyDone?: boolean}} [which]
   */
  gridFile(which) {
    const grid = this.gridView?.grid;
    return grid && sheetFile(sheetText(grid, which), say("screens.marks"));
  }

  /**
   * Return the request about the open set's paper, in the look that was chosen.
   * @param {File} [sheet] Its marks.
   * @returns {MarksRequest}
   */
  request(sheet) {
    const { file, font, marks } = state.set;
    /** @type {MarksRequest} */
    const request = { ...marks.look, part: marks.part };
    if (file) request.file = unpackFile(file);
    if (font) request.font = unpackFile(font);
    if (sheet) request.marks = sheet;
    return request;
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

/**
 * Make the note on where the marks are kept, and the button that empties the grid.
 * @param {Grid} grid
 * @param {AbortSignal} lifetime
 */
function gridFoot(grid, lifetime) {
  const clear = button(say("marks.clear"), "close", () => clearGrid(grid));
  follow(
    () => [state.grids[grid.id]],
    () => clear.toggleAttribute("hidden", !state.grids[grid.id]),
    lifetime,
  );
  const note = html("p", { class: "hint" }, say("marks.private"));
  return html("div", { class: "marks-foot" }, note, clear);
}
