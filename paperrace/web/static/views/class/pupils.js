// The class as it was read, for the teacher to correct before anything is made.

import { button, fill, html, iconButton } from "../../dom.js";
import { LONGEST_NAME, textLine } from "../../parts/controls.js";
import { addPupil, changePupil, namedPupils } from "../../store/class.js";
import { follow, state } from "../../store/store.js";
import { say } from "../../words.js";

/** @import { PassedRow } from "../../api.js" */
/** @import { Pupil } from "../../store/store.js" */

export class Pupils {
  count = html("span", { class: "count", role: "status" });
  hint = html("p", { class: "hint" });
  list = html("ol", { class: "names" });
  passed = html("div");
  /** @type {PupilRow[]} */
  rows = [];

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.element = html(
      "section",
      { class: "card pupils" },
      html("h2", {}, say("class.pupils"), this.count),
      this.hint,
      this.list,
      button(say("class.add"), "add", () => this.add()),
      this.passed,
    );
    follow(
      () => [state.class.pupils, state.class.notices],
      () => this.drawPupils(),
      lifetime,
    );
    follow(
      () => [state.class.passed],
      () => this.drawPassed(),
      lifetime,
    );
  }

  /**
   * Add a pupil, and put the cursor in their name.
   * @param {PassedRow} [row]
   */
  add(row) {
    addPupil(row);
    this.rows.at(-1)?.name.element.focus();
  }

  /** Show the pupils, and how many are present. */
  drawPupils() {
    const { pupils, notices } = state.class;
    // The rows stay while the same pupils do, since one of them may be in use.
    if (idsOf(this.rows) !== idsOf(pupils)) {
      this.rows = pupils.map((pupil, n) => new PupilRow(pupil.id, n + 1));
      const items = this.rows.map((row) => row.element);
      fill(this.list, items);
    }
    this.rows.forEach((row, n) => row.show(pupils[n]));
    const present = namedPupils().filter((pupil) => pupil.present);
    fill(this.count, say("class.present", { n: present.length, total: pupils.length }));
    fill(this.hint, [...notices, say("class.check")].join(" "));
    this.element.hidden = pupils.length === 0;
  }

  /** Show the rows that were passed over, each with a button that makes it a pupil after all. */
  drawPassed() {
    const chips = state.class.passed.map((row) =>
      html(
        "li",
        { class: "chip" },
        html("span", {}, html("bdi", {}, row.text), " ", html("small", {}, row.reason)),
        iconButton(say("class.seat", { name: row.text }), "add", () => this.add(row)),
      ),
    );
    fill(this.passed, html("h3", {}, say("class.passed")), html("ul", { class: "passed" }, chips));
    this.passed.hidden = chips.length === 0;
  }
}

/** A pupil's name, after the box that says whether they are present. */
class PupilRow {
  /**
   * @param {number} id
   * @param {number} n Their number in the list.
   */
  constructor(id, n) {
    this.id = id;
    this.tick = html("input", { type: "checkbox" });
    this.tick.onchange = () => changePupil(id, { present: this.tick.checked });
    const label = say("class.name", { n });
    const attributes = { maxlength: LONGEST_NAME, spellcheck: "false", "aria-label": label };
    this.name = textLine(attributes, (name) => changePupil(id, { name }));
    this.element = html("li", {}, this.tick, this.name.element);
  }

  /**
   * Show what the store holds of the pupil.
   * @param {Pupil} pupil
   */
  show({ name, present }) {
    this.tick.checked = present;
    this.tick.setAttribute("aria-label", say("class.here", { name }));
    this.name.show(name);
  }
}

/**
 * Return the ids of some pupils or rows as one text, to compare them by.
 * @param {{id: number}[]} items
 */
function idsOf(items) {
  return items.map((item) => item.id).join();
}
