// The class as it was read, for the teacher to correct before anything is made.

import { button, fill, html, iconButton, onFirstClick } from "../../dom.js";
import { LONGEST_NAME, textLine } from "../../parts/controls.js";
import { addPupil, changePupil, markAll, removePupil } from "../../store/class.js";
import { allPupils, fullName, idsOf, passedRows } from "../../store/pupils.js";
import { follow, state } from "../../store/store.js";
import { say } from "../../words.js";

/** @import { PassedRow } from "../../api.js" */
/** @import { Pupil } from "../../store/store.js" */

export class Pupils {
  count = html("span", { class: "count", role: "status" });
  hint = html("div", { class: "hint" });
  allTick = html("input", { type: "checkbox" });
  list = html("ol", { class: "names" });
  passed = html("div");
  /** @type {PupilRow[]} */
  rows = [];

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    this.allTick.onchange = () => markAll(this.allTick.checked);
    this.element = html(
      "section",
      { class: "card pupils" },
      html("h2", {}, say("class.pupils"), this.count),
      this.hint,
      html("label", { class: "everyone" }, this.allTick, say("class.everyone")),
      this.list,
      button(
        say("class.add"),
        "add",
        onFirstClick(() => this.add()),
      ),
      this.passed,
    );
    follow(
      () => [state.class.list, state.class.changes],
      () => this.drawPupils(),
      lifetime,
    );
    follow(
      () => [state.class.list, passedRows().length],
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
    const pupils = allPupils();
    // The rows stay while the same pupils do, since one of them may be in use.
    if (idsOf(this.rows.map((row) => row.pupil)) !== idsOf(pupils)) {
      this.rows = pupils.map((pupil, n) => new PupilRow(pupil, n + 1));
      const items = this.rows.map((row) => row.element);
      fill(this.list, items);
    }
    this.rows.forEach((row, n) => row.show(pupils[n]));
    const ticked = pupils.filter((pupil) => pupil.present);
    this.allTick.checked = ticked.length === pupils.length;
    this.allTick.indeterminate = ticked.length > 0 && !this.allTick.checked;
    const present = ticked.filter((pupil) => pupil.name.trim());
    fill(this.count, say("class.present", { n: present.length, total: pupils.length }));
    const notes = [...state.class.list.notices, say("class.check")];
    fill(
      this.hint,
      notes.map((note) => html("p", {}, note)),
    );
    this.element.hidden = !state.class.id;
  }

  /** Show the rows that were passed over, each with a button that makes it a pupil after all. */
  drawPassed() {
    const chips = passedRows().map((row) =>
      html(
        "li",
        { class: "chip" },
        html("span", {}, html("bdi", {}, row.text), " ", html("small", {}, row.reason)),
        iconButton(
          say("class.seat", { name: row.text }),
          "add",
          onFirstClick(() => this.add(row)),
        ),
      ),
    );
    fill(this.passed, html("h3", {}, say("class.passed")), html("ul", { class: "passed" }, chips));
    this.passed.hidden = chips.length === 0;
  }
}

/** A pupil's name, between the box that says whether they are present and a button to remove. */
class PupilRow {
  tick = html("input", { type: "checkbox" });
  number = html("span", { class: "number" });
  removeButton = iconButton(
    "",
    "close",
    onFirstClick(() => removePupil(this.pupil)),
  );

  /**
   * @param {Pupil} pupil
   * @param {number} n Their number in the list.
   */
  constructor(pupil, n) {
    const { id } = pupil;
    this.pupil = pupil;
    const label = say("class.name", { n });
    this.tick.onchange = () => changePupil(id, { present: this.tick.checked });
    const attributes = { maxlength: LONGEST_NAME, spellcheck: "false", "aria-label": label };
    this.name = textLine(attributes, (name) => changePupil(id, { name }));
    this.element = html("li", {}, this.tick, this.name.element, this.number, this.removeButton);
  }

  /**
   * Show what the store holds of the pupil.
   * @param {Pupil} pupil
   */
  show(pupil) {
    const name = fullName(pupil);
    this.pupil = pupil;
    this.tick.checked = pupil.present;
    this.tick.ariaLabel = say("class.here", { name });
    this.name.show(pupil.name);
    fill(this.number, pupil.number ? `(${pupil.number})` : null);
    this.removeButton.title = say("app.remove", { file: name });
    this.removeButton.ariaLabel = this.removeButton.title;
  }
}
