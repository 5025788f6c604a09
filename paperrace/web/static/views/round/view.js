// From a round's results to the standings and the next round, or to the certificates.

import { button, fill, html } from "../../dom.js";
import { unpackFile } from "../../packed.js";
import { Bench } from "../../parts/bench.js";
import { menuEntries } from "../../parts/controls.js";
import { SheetToFill } from "../../parts/grid/sheet-view.js";
import { entriesFrom } from "../../parts/grid/sheets.js";
import { ask } from "../../server.js";
import { startGrid } from "../../store/grids.js";
import { lookHolder } from "../../store/look.js";
import {
  chooseRound,
  chosenRound,
  driversRequest,
  hasNextRound,
  isCorrection,
  openLeague,
} from "../../store/round.js";
import { state, watch } from "../../store/store.js";
import { say } from "../../words.js";
import { Drivers } from "./drivers.js";

/** @import { Options, PackReply, ResultsReply } from "../../api.js" */

const FORM = {
  command: "round",
  first: ["leaders", "paper"],
  without: ["round", "absent", "add", "remove"],
  holder: lookHolder("round"),
};

export class RoundView {
  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    this.drivers = new Drivers(lifetime);
    /** @type {SheetToFill} */
    this.sheet = new SheetToFill(
      this.bench,
      {
        table: "round",
        option: "results",
        askGrid: (file, signal) => ask("results", this.request(file), signal),
        make: () => this.make(),
      },
      [this.drivers.element],
    );
    this.sheet.making.nextStep = (reply) => this.carryOnButton(reply);
    this.sheet.followSet(() => state.set.round.number);
  }

  /** @param {File} file */
  drop(file) {
    return this.sheet.drop(file);
  }

  /**
   * Fetch the grid unless it is on show.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    this.takeBackRound();
    if (this.sheet.lacksGrid()) this.showGrid(await ask("results", this.request(), signal));
  }

  /** Take away the downloads and the pages, since the choices are no longer theirs. */
  takeBackRound() {
    this.sheet.making.reset();
    this.bench.tell([]);
    fill(this.bench.pages);
  }

  /** @param {ResultsReply} reply */
  showGrid({ grid, entries, round }) {
    startGrid(grid, entriesFrom(entries));
    const gridLife = this.sheet.showGrid(grid, say("round.results", { n: round }), roundPicker());
    this.sheet.making.relabel(say(`round.${makeKey()}`, { n: round + 1 }));
    watch(
      () => [state.grids[grid.id]],
      () => this.takeBackRound(),
      gridLife,
    );
  }

  /** Have the files made, and show their first pages. Half a heat's ranks would have no preview. */
  async make() {
    const { bench, sheet } = this;
    this.drivers.addTyped();
    if (!sheet.gridView?.check() || !(await bench.untilRefreshed())) return;
    const request = { ...this.request(sheet.asFile()), ...driversRequest(), command: "round" };
    if (!(await sheet.making.run(request))) return;
    const { signal } = sheet.making.work;
    await bench.attempt(async () => {
      await bench.layPages(await ask("round", request, signal), signal);
      bench.pages.scrollIntoView({ behavior: "smooth" });
    }, signal);
  }

  /**
   * Make the button that opens the new teacher's file, if it has results to come.
   * @param {PackReply} reply
   */
  carryOnButton({ files, round }) {
    if (!round) return null;
    const open = () => this.bench.takeSet(unpackFile(files.key));
    return button(say("round.enter_of", { n: round }), "marks", open);
  }

  /**
   * Return the request about the chosen round.
   * @param {File} [results]
   * @returns {Options}
   */
  request(results) {
    return { ...this.sheet.request(results), round: String(chosenRound() || "") };
  }
}

/** Return the key of the main button's words. */
function makeKey() {
  if (isCorrection()) return "make_again";
  return hasNextRound() ? "make_next" : "make_end";
}

/** Make the choice among the rounds that have been printed, if there are several. */
function roundPicker() {
  const league = openLeague();
  const latest = league?.round ?? league?.rounds ?? 0;
  if (latest < 2) return null;
  const choices = Array.from({ length: latest }, (_, index) => {
    const n = index + 1;
    return [String(n), say(n === league?.round ? "round.results" : "round.put_right", { n })];
  });
  const label = state.setup.fields.round.label;
  const menu = html("select", { "aria-label": label }, menuEntries(choices));
  menu.value = String(chosenRound());
  menu.onchange = () => chooseRound(Number(menu.value));
  return menu;
}
