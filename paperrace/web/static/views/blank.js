// Squared paper to draw a track on.

import { fill, html } from "../dom.js";
import { Bench, heading } from "../parts/bench.js";
import { ask } from "../server.js";
import { optionsFor } from "../store/options.js";

const FORM = { command: "blank", first: ["players", "rules", "paper", "square"] };

export class BlankView {
  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    this.bench = bench;
    const buttons = bench.printAndDownload(() => ask("blank", optionsFor("blank")));
    const actions = html("div", { class: "actions" }, buttons);
    fill(bench.head, heading("blank"), actions, bench.budget, bench.notes);
    bench.followOptions();
  }

  /**
   * Fetch and show the page.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const reply = await ask("blank", { ...optionsFor("blank"), format: "svg" }, signal);
    this.bench.tell(reply.notices);
    await this.bench.layPages(reply, signal);
  }
}
