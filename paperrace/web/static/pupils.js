// The class as it was read, for the teacher to correct before anything is made.

import { afterPause, button, fill, h } from "./dom.js";
import { keep, recall } from "./settings.js";
import { t } from "./words.js";

/** @typedef {{name: string, present: boolean, read?: string}} Pupil */

export class Pupils {
  /** @param {() => void} changed */
  constructor(changed) {
    /** @type {{pupils: Pupil[], passed: string[], notices: string[]}} */
    this.list = recall("class") ?? { pupils: [], passed: [], notices: [] };
    this.element = h("section", { class: "card pupils" });
    this.count = h("span", { class: "count", role: "status" });
    this.changed = changed;
    this.saved = "";
    this.draw();
  }

  get present() {
    return this.list.pupils
      .filter((pupil) => pupil.present && pupil.name.trim())
      .map((pupil) => pupil.name.trim());
  }

  /** @param {{names: string[], passed: string[], notices: string[]}} read */
  take({ names, passed, notices }) {
    // Corrections and absences outlast a second reading of the same names.
    const old = [...this.list.pupils];
    const pupils = names.map((read) => {
      const n = old.findIndex((pupil) => pupil.read === read);
      return n < 0 ? { name: read, present: true, read } : old.splice(n, 1)[0];
    });
    const added = old.filter(
      (pupil) => !pupil.read && old.length < this.list.pupils.length && !names.includes(pupil.name),
    );
    this.list = { pupils: [...pupils, ...added], passed, notices };
    this.saved = "";
    this.draw();
    this.save();
  }

  save() {
    if (this.saved === (this.saved = JSON.stringify(this.list))) return;
    keep("class", this.list);
    this.showCount();
    this.changed();
  }

  showCount() {
    fill(
      this.count,
      t("class.present", { n: this.present.length, total: this.list.pupils.length }),
    );
  }

  /** @param {string} name */
  add(name) {
    this.list.pupils.push({ name, present: true });
    this.draw();
    this.save();
    [...this.element.querySelectorAll("input")].at(-1)?.focus();
  }

  draw() {
    const { pupils, passed, notices } = this.list;
    const later = afterPause(() => this.save());
    const rows = pupils.map((pupil, n) => {
      const tick = h("input", {
        type: "checkbox",
        checked: pupil.present,
        "aria-label": t("class.here", pupil),
      });
      const name = h("input", {
        type: "text",
        value: pupil.name,
        maxlength: 120,
        dir: "auto",
        autocomplete: "off",
        spellcheck: "false",
        "aria-label": t("class.name", { n: n + 1 }),
      });
      tick.onchange = () => {
        pupil.present = tick.checked;
        this.save();
      };
      name.onchange = () => this.save();
      name.oninput = () => {
        pupil.name = name.value;
        tick.setAttribute("aria-label", t("class.here", pupil));
        later();
      };
      return h("li", {}, tick, name);
    });
    const others = passed.map((name, n) => {
      const seat = () => this.add(passed.splice(n, 1)[0]);
      return h(
        "li",
        { class: "chip" },
        h("span", {}, name),
        button(t("class.seat", { name }), "add", seat, "bare"),
      );
    });
    this.element.hidden = pupils.length === 0;
    this.showCount();
    fill(
      this.element,
      h("h2", {}, t("class.pupils"), this.count),
      h("p", { class: "hint" }, [...notices, t("class.check")].join(" ")),
      h("ol", { class: "names" }, rows),
      button(t("class.add"), "add", () => this.add("")),
      others.length > 0 && [h("h3", {}, t("class.passed")), h("ul", { class: "passed" }, others)],
    );
  }
}
