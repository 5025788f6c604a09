// The making of a pack: its button, its progress, and then its downloads.

import { button, fill, html, icon, onFirstClick } from "../dom.js";
import { download } from "../packed.js";
import { makePack } from "../server.js";
import { hasWords, say } from "../words.js";
import { budgetOf } from "./bench.js";

/** @import { PackReply, PackRequest, Progress, ReprintRequest } from "../api.js" */
/** @import { Bench } from "./bench.js" */

// The key of each download's words, by the role of its file.
const DOWNLOADS = { output: "for_pupils", key: "for_teacher", seating: "seating" };

export class Making {
  outcome = html("div", { class: "outcome", role: "status" });
  /** It cancels the pack that is being made. */
  work = new AbortController();
  /** @type {(reply: PackReply) => Node | null} It makes what stands after the downloads. */
  nextStep = () => null;
  /** Only those must be printed at their true size, and have a bar to measure. */
  hasRaceSheets = true;

  /**
   * @param {Bench} bench
   * @param {string} table The table of its words.
   * @param {() => unknown} make What its button does.
   */
  constructor(bench, table, make) {
    this.bench = bench;
    this.table = table;
    this.makeButton = button(this.say("make"), "class", onFirstClick(make), "primary needs-paper");
    const actions = html("div", { class: "actions one" }, this.makeButton);
    this.element = html("section", { class: "foot" }, actions, this.outcome, bench.notes);
    bench.lifetime.addEventListener("abort", () => this.work.abort());
  }

  /**
   * Return the words for a key from this product's table, or else from that of a pack.
   * @param {string} key
   * @param {Record<string, unknown>} [values]
   */
  say(key, values) {
    const table = hasWords(`${this.table}.${key}`) ? this.table : "class";
    return say(`${table}.${key}`, values);
  }

  /**
   * Give the button other words.
   * @param {string} label
   */
  relabel(label) {
    fill(this.makeButton, icon("class"), label);
  }

  /** Tell whether it shows nothing but its button. */
  isIdle() {
    return this.outcome.childElementCount === 0;
  }

  /**
   * Have a pack made, and offer its downloads.
   * @param {PackRequest | ReprintRequest} request
   * @returns {Promise<PackReply | null>} Null if it failed or was cancelled.
   */
  async run(request) {
    this.work.abort();
    this.work = new AbortController();
    const { signal } = this.work;
    const showProgress = this.startProgress();
    let reply = null;
    const succeeded = await this.bench.attempt(async () => {
      reply = await makePack(request, showProgress, signal);
      this.offerDownloads(reply);
    }, signal);
    if (!succeeded && !signal.aborted) this.reset();
    return reply;
  }

  /** Show a bar and a Cancel button in place of the button, and return what moves the bar. */
  startProgress() {
    const bar = html("progress", { "aria-labelledby": "pack-progress" });
    const count = html("span", { id: "pack-progress", "aria-live": "off" }, say("app.working"));
    const cancel = button(
      say("class.cancel"),
      "close",
      onFirstClick(() => this.cancel()),
    );
    const progress = html("div", { class: "progress", tabindex: -1 }, count, bar, cancel);
    fill(this.outcome, progress);
    this.makeButton.hidden = true;
    progress.focus({ preventScroll: true }); // On Cancel, a second Enter would press that.
    return (/** @type {Progress} */ { done, total }) => {
      bar.max = total;
      bar.value = done;
      fill(count, say("class.progress", { done, total }));
    };
  }

  /**
   * Show a finished pack's downloads in place of the button.
   * @param {PackReply} reply
   */
  offerDownloads(reply) {
    const downloads = Object.entries(DOWNLOADS)
      .filter(([role]) => role in reply.files)
      .map(([role, key]) => {
        const save = onFirstClick(() => download(reply.files[role]));
        return button(this.say(key), "download", save);
      });
    fill(
      this.outcome,
      html("p", { class: "done" }, this.say("ready", { n: reply.sheets?.length ?? 0 })),
      budgetOf(reply),
      html("div", { class: "actions one" }, downloads, this.nextStep(reply)),
    );
    this.bench.tell(this.hasRaceSheets ? [...reply.notices, say("app.true_size")] : reply.notices);
    this.makeButton.hidden = true;
    downloads[0]?.classList.add("primary");
    downloads[0]?.focus({ preventScroll: true });
  }

  /** Stop the pack at the teacher's wish, and say so. */
  cancel() {
    this.reset();
    fill(this.outcome, html("p", {}, say("class.cancelled")));
    this.makeButton.focus({ preventScroll: true });
  }

  /** Stop a pack that is being made, and show just the button again. */
  reset() {
    this.work.abort();
    fill(this.outcome);
    this.makeButton.hidden = false;
  }
}
