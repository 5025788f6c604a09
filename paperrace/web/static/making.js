// The making of a pack: its button, its progress, and then its downloads.

import { budget } from "./bench.js";
import { button, fill, h } from "./dom.js";
import { lines, save } from "./server.js";
import { unpacked } from "./settings.js";
import { t } from "./words.js";

export class Making {
  /** @param {import("./bench.js").Bench} bench @param {string} words Their table. @param {() => unknown} make */
  constructor(bench, words, make) {
    this.bench = bench;
    this.words = words;
    this.work = new AbortController();
    this.begin = button(t(`${words}.make`), "class", make, "primary needs-paper");
    this.outcome = h("div", { class: "outcome", role: "status" });
    const actions = h("div", { class: "actions one" }, this.begin);
    this.element = h("section", { class: "foot" }, actions, this.outcome, bench.notes);
  }

  /** @param {import("./server.js").Values} values @returns {Promise<any>} The pack, if it was made. */
  async run(values) {
    const { signal } = (this.work = new AbortController());
    const bar = h("progress", { "aria-labelledby": "pack-progress" });
    const said = h("span", { id: "pack-progress", "aria-live": "off" }, t("app.working"));
    const cancel = button(t("class.cancel"), "close", () => {
      this.stop(h("p", {}, t("class.cancelled")));
      this.begin.focus({ preventScroll: true });
    });
    fill(this.outcome, h("div", { class: "progress" }, said, bar, cancel));
    this.begin.hidden = true;
    cancel.focus({ preventScroll: true });
    let made;
    const sound = await this.bench.attempt(async () => {
      for await (const line of lines("pack", values, signal)) {
        if (line.files) return this.deliver((made = line));
        Object.assign(bar, { max: line.total, value: line.done });
        fill(said, t("class.progress", line));
      }
      throw new Error("the pack broke off");
    }, signal);
    if (!sound && !signal.aborted) this.stop();
    return made;
  }

  /** @param {any} made */
  deliver(made) {
    const labels = {
      output: "class.for_pupils",
      key: this.words === "unit" ? "unit.for_teacher" : "class.for_teacher",
      seating: "class.seating",
    };
    const downloads = Object.entries(labels)
      .filter(([role]) => made.files[role])
      .map(([role, label], n) =>
        button(t(label), "download", () => save(unpacked(made.files[role])), n ? "" : "primary"),
      );
    fill(
      this.outcome,
      h("p", { class: "done" }, t(`${this.words}.ready`, { n: made.sheets?.length ?? 0 })),
      budget(made),
      h("div", { class: "actions one" }, downloads),
    );
    this.bench.tell([...made.notices, t("app.true_size")]);
    this.begin.hidden = true;
    downloads[0]?.focus({ preventScroll: true });
  }

  /** @param {import("./dom.js").Child} [told] */
  stop(told) {
    this.work.abort();
    fill(this.outcome, told);
    this.begin.hidden = false;
  }
}
