// What the screens share on which a sheet about the open set is filled in, as a grid or as a file.

import { button, fill, html } from "../../dom.js";
import { unpackFile } from "../../packed.js";
import { Refusal } from "../../server.js";
import { clearGrid, replaceEntries } from "../../store/grids.js";
import { isPdf, openedSet } from "../../store/set.js";
import { follow, state, watch } from "../../store/store.js";
import { say } from "../../words.js";
import { heading } from "../bench.js";
import { dropZone } from "../controls.js";
import { Making } from "../making.js";
import { openSetCard } from "../open-set.js";
import { GridView } from "./grid.js";
import { entriesFrom, sheetFile, sheetText } from "./sheets.js";

/** @import { Grid, GridReply, Options } from "../../api.js" */
/** @import { Bench } from "../bench.js" */

/**
 * What a screen tells its sheet.
 * @typedef {object} SheetPlan
 * @property {"marks" | "round"} table The table of its words.
 * @property {string} option The name under which the server takes the sheet.
 * @property {(sheet?: File, signal?: AbortSignal) => Promise<GridReply>} askGrid
 * @property {() => unknown} make What the main button does.
 */

export class SheetToFill {
  card = html("section", { class: "card marks", "data-about": "part round", hidden: true });
  /** @type {GridView | null} */
  gridView = null;
  /** It ends when the grid on show is taken away. */
  gridLife = new AbortController();
  /** @type {File | null} The last one that was brought, to be read again in another encoding. */
  brought = null;

  /**
   * Lay out a bench with the open set, the grid, and any further cards.
   * @param {Bench} bench
   * @param {SheetPlan} plan
   * @param {HTMLElement[]} [cards]
   */
  constructor(bench, plan, cards = []) {
    this.bench = bench;
    this.plan = plan;
    this.making = new Making(bench, plan.table, plan.make);
    this.spreadsheet = this.spreadsheetWay();
    bench.fillsInSheets = true;
    fill(bench.head, heading(plan.table), this.spreadsheet);
    const stack = [openSetCard(bench, plan.table), this.card, ...cards];
    bench.desk.prepend(html("div", { class: "stack wide" }, stack));
    bench.element.append(this.making.element);
    bench.lifetime.addEventListener("abort", () => this.gridLife.abort());
  }

  /**
   * Load the screen now, and again whenever the open set or a choice about it changes.
   * @param {() => unknown} chosenSheet Returns which of the set's sheets is being filled in.
   */
  followSet(chosenSheet) {
    const { lifetime } = this.bench;
    follow(
      () => [state.set.file, chosenSheet()],
      () => this.removeGrid(),
      lifetime,
    );
    follow(
      () => [state.set],
      () => this.bench.refresh(),
      lifetime,
    );
    watch(
      () => [state.set[this.plan.table].look.encoding],
      () => this.brought && this.drop(this.brought),
      lifetime,
    );
  }

  /** Make the download of the sheet, and the place to bring it back to. */
  spreadsheetWay() {
    const download = this.bench.downloadAction(say("marks.download"), () =>
      this.plan.askGrid(this.asFile()),
    );
    const zone = dropZone(say("marks.bring"), (file) => this.drop(file));
    return html("div", { class: "spreadsheet", "data-about": this.plan.option }, download, zone);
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
      bench.refuse(new Refusal({ cause: say(`${this.plan.table}.key_first`), option: "file" }));
      return;
    }
    this.brought = file;
    await bench.attempt(async () => {
      const reply = await this.plan.askGrid(file, bench.lifetime);
      replaceEntries(grid, entriesFrom(reply.entries), "undo.read", { file: file.name });
      if (reply.notices.length > 0) this.gridView?.tell(reply.notices.join(" "));
    }, bench.lifetime);
  }

  /** Tell whether a set is open whose grid has yet to be fetched. */
  lacksGrid() {
    return Boolean(openedSet()) && !this.gridView;
  }

  /**
   * Draw a grid. Return the signal that ends with it.
   * @param {Grid} grid
   * @param {string} title
   * @param {HTMLElement | null} picker The choice among the set's sheets.
   */
  showGrid(grid, title, picker) {
    this.gridLife = new AbortController();
    const { signal } = this.gridLife;
    const view = new GridView(grid, (sheet) => this.drop(sheet), signal);
    this.gridView = view;
    const top = html("div", { class: "marks-top" }, html("h2", {}, title, view.count), picker);
    const keys = html("p", { class: "hint" }, say(`${this.plan.table}.keys`));
    fill(this.card, top, keys, view.element, gridFoot(grid, signal));
    this.showControls(true);
    // A finger would only bring up the keyboard.
    if (matchMedia("(pointer: fine)").matches) view.resume();
    return signal;
  }

  /** Take away the grid of the last set or paper. What was typed into it stays in the store. */
  removeGrid() {
    this.gridLife.abort();
    this.gridView = null;
    this.brought = null;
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

  /**
   * Return the grid on show as a file.
   * @param {{onlyDone?: boolean}} [which]
   */
  asFile(which) {
    const grid = this.gridView?.grid;
    return grid && sheetFile(sheetText(grid, which), say(`screens.${this.plan.table}`));
  }

  /**
   * Return a request about the open set, in the look that was chosen.
   * @param {File} [sheet]
   * @returns {Options}
   */
  request(sheet) {
    const { file, font } = state.set;
    /** @type {Options} */
    const request = { ...state.set[this.plan.table].look };
    if (file) request.file = unpackFile(file);
    if (font) request.font = unpackFile(font);
    if (sheet) request[this.plan.option] = sheet;
    return request;
  }
}

/**
 * Make the note on where the grid is kept, and the button that empties it.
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
