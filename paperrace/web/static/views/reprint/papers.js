// Whose papers are printed again: the set's pupils or numbered papers, and a newcomer.

import { button, fill, html, icon, onFirstClick } from "../../dom.js";
import { nameInput } from "../../parts/controls.js";
import { isPresent, markPresent, printOnly } from "../../store/reprint.js";
import { addToSet, openedSet } from "../../store/set.js";
import { follow, state } from "../../store/store.js";
import { say } from "../../words.js";

/** @import { Paper } from "../../api.js" */
/** @import { Bench } from "../../parts/bench.js" */

export class Papers {
  count = html("span", { class: "count", role: "status" });
  allTick = html("input", { type: "checkbox" });
  list = html("ol", { class: "papers" });
  nameBox = nameInput({ id: "newcomer", required: true });
  addButton = html("button", { type: "submit" }, icon("add"), say("class.add"));
  needsKey = html("p", { class: "hint" }, say("reprint.needs_key"));
  notes = html("div", { class: "notes", role: "status" });
  /** @type {PaperRow[]} */
  rows = [];

  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    this.allTick.onchange = () => markPresent(allPapers(), this.allTick.checked);
    this.choice = html(
      "div",
      { "data-about": "only absent" },
      html("h2", {}, say("reprint.whose"), this.count),
      html("p", { class: "hint" }, say("reprint.how")),
      html("label", { class: "everyone" }, this.allTick, say("class.everyone")),
      this.list,
    );
    this.addForm = html(
      "form",
      { class: "newcomer field", onsubmit: (/** @type {Event} */ event) => this.add(event) },
      html("label", { for: this.nameBox.id }, say("reprint.newcomer")),
      this.nameBox,
      this.addButton,
    );
    const adding = html("div", { "data-about": "add" }, this.addForm, this.needsKey, this.notes);
    this.element = html("section", { class: "card whose" }, this.choice, adding);
    follow(
      () => [state.set.contents],
      () => this.drawRows(),
      bench.lifetime,
    );
    follow(
      () => [state.set],
      () => this.showChoices(),
      bench.lifetime,
    );
  }

  /** Make a row for each paper. They stay while the set does, since one may be in use. */
  drawRows() {
    const contents = openedSet()?.contents;
    this.rows = allPapers().map((paper) => new PaperRow(paper));
    const items = this.rows.map((row) => row.element);
    fill(this.list, items);
    this.choice.hidden = this.rows.length < 2;
    this.addForm.hidden = !contents?.is_key;
    this.needsKey.hidden = !this.addForm.hidden;
  }

  /** Show which papers are printed, and who is new in the set. */
  showChoices() {
    const { added, reprint } = state.set;
    const total = this.rows.length;
    const ticked = allPapers().filter(isPresent).length;
    this.element.hidden = !openedSet();
    for (const row of this.rows) row.show();
    this.allTick.checked = ticked === total;
    this.allTick.indeterminate = ticked > 0 && ticked < total;
    const only = this.rows.find((row) => row.paper.label === reprint.only);
    if (only) fill(this.count, say("reprint.only_of", { name: only.name }));
    else fill(this.count, say("class.progress", { done: ticked, total }));
    const names = new Intl.ListFormat(state.setup.lang).format(added);
    this.tell(added.length > 0 ? [say("reprint.added", { names })] : []);
  }

  /**
   * Add the pupil whose name was typed, or say why they are not new.
   * @param {Event} event
   */
  async add(event) {
    event.preventDefault();
    const { lifetime } = this.bench;
    this.addButton.disabled = true; // Enter does nothing either, while this is so.
    await this.bench.attempt(async () => {
      const { paper, notices } = await addToSet(this.nameBox.value, lifetime);
      if (paper) this.nameBox.value = "";
      else this.tell(notices);
    }, lifetime);
    this.addButton.disabled = false;
  }

  /**
   * Show notices under the newcomer's name, in place of the last ones.
   * @param {string[]} notices
   */
  tell(notices) {
    const paragraphs = notices.map((notice) => html("p", {}, notice));
    fill(this.notes, paragraphs);
  }
}

/** A paper's name, between its tick and the button that prints it alone. */
class PaperRow {
  tick = html("input", { type: "checkbox" });

  /** @param {Paper} paper */
  constructor(paper) {
    this.paper = paper;
    this.name = nameOf(paper);
    this.tick.onchange = () => markPresent([paper], this.tick.checked);
    const toggle = onFirstClick(() => printOnly(this.isAlone() ? null : paper));
    this.onlyButton = button(say("reprint.only"), null, toggle);
    this.onlyButton.ariaLabel = say("reprint.only_of", { name: this.name });
    const label = html("label", {}, this.tick, html("bdi", {}, this.name));
    this.element = html("li", {}, label, this.onlyButton);
  }

  /** Tell whether this paper alone is to be printed. */
  isAlone() {
    return state.set.reprint.only === this.paper.label;
  }

  /** Show what has been chosen for the paper. */
  show() {
    this.tick.checked = isPresent(this.paper);
    this.onlyButton.ariaPressed = String(this.isAlone());
  }
}

/** Return the papers of the open set. */
function allPapers() {
  return openedSet()?.contents.papers ?? [];
}

/**
 * Return a pupil's name, or the words for a paper's number.
 * @param {Paper} paper
 */
function nameOf({ label, is_named: isNamed, sheet }) {
  if (isNamed) return label;
  return say(sheet ? "class.group" : "reprint.version", { n: label });
}
