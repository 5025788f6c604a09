// A printed set again: all of it or a part, for today's pupils or in another look.

import { fill, html } from "../../dom.js";
import { Bench, heading } from "../../parts/bench.js";
import { Making } from "../../parts/making.js";
import { openSetCard } from "../../parts/open-set.js";
import { ask } from "../../server.js";
import { lookHolder } from "../../store/look.js";
import { reprintRequest } from "../../store/reprint.js";
import { openedSet } from "../../store/set.js";
import { follow, state } from "../../store/store.js";
import { Papers } from "./papers.js";
import { trackOffer } from "./track.js";

const FORM = {
  command: "reprint",
  first: ["paper", "style", "lang", "large_print", "duplex"],
  without: ["only", "absent", "add"],
  holder: lookHolder("reprint"),
};

export class ReprintView {
  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    this.bench = bench;
    this.making = new Making(bench, "reprint", () => this.make());
    fill(bench.head, heading("reprint"));
    const cards = [openSetCard(bench, "reprint"), new Papers(bench).element, trackOffer(bench)];
    bench.desk.prepend(html("div", { class: "stack" }, cards));
    bench.element.append(this.making.element);
    follow(
      () => [state.set],
      () => bench.refresh(),
      lifetime,
    );
  }

  /**
   * Fetch and show the first pupil's pages.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const { bench, making } = this;
    const opened = openedSet();
    making.reset();
    making.element.hidden = !opened;
    bench.rest.hidden = !opened;
    if (!opened) {
      fill(bench.pages);
      return;
    }
    making.hasRaceSheets = opened.contents.tracks.length > 0;
    const reply = await ask("reprint", reprintRequest(opened.file, opened.contents.papers), signal);
    bench.tell(reply.notices);
    await bench.layPages(reply, signal);
  }

  /** Have the files made. */
  async make() {
    const opened = openedSet();
    if (opened) await this.making.run(reprintRequest(opened.file, opened.contents.papers));
  }
}
