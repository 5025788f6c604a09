// The class as it was read, for the teacher to correct before anything is made.

import { afterPause, button, fill, h } from "./dom.js";
import { keep, recall } from "./settings.js";
import { t } from "./words.js";

/**
 * @typedef {object} Pupil
 * @property {string} name
 * @property {boolean} present
 * @property {string} [group]
 * @property {string | null} [difficulty]
 * @property {string | null} [lang]
 * @property {number} [seat] The place in the teacher's own seating.
 * @property {Record<string, any>} [read] As the list had it.
 */
/** @typedef {{text: string, reason: string}} Passed */
/** @typedef {{passed: Passed[], notices: string[], chosen: Record<string, string>}} Reading */

export class Pupils {
  /** @param {() => void} changed */
  constructor(changed) {
    /** @type {Reading & {pupils: Pupil[]}} */
    this.list = { pupils: [], passed: [], notices: [], chosen: {}, ...recall("class") };
    this.element = h("section", { class: "card pupils" });
    this.count = h("span", { class: "count", role: "status" });
    this.changed = changed;
    this.saved = "";
    this.draw();
  }

  /** Absent pupils are among them, so that they keep their seats. */
  named(bySeat = true) {
    const named = this.list.pupils.filter((pupil) => pupil.name.trim());
    return bySeat ? named.sort((a, b) => (a.seat ?? 1e9) - (b.seat ?? 1e9)) : named;
  }

  get present() {
    return this.named().filter((pupil) => pupil.present);
  }

  /** @param {Reading & {pupils: Record<string, any>[]}} reading */
  take({ passed, notices, chosen, ...reading }) {
    // The teacher's changes outlast a second reading, unless the list now says something else.
    const old = [...this.list.pupils];
    const regrouped = chosen.group_column !== this.list.chosen.group_column;
    const pupils = reading.pupils.map(({ absent, ...own }) => {
      const read = /** @type {Pupil} */ ({ ...own, present: !absent });
      const n = old.findIndex((pupil) => pupil.read?.name === read.name);
      const known = n < 0 ? null : old.splice(n, 1)[0];
      const news = Object.entries(read).filter(([key, value]) => known?.read?.[key] !== value);
      const seat = regrouped && { group: read.group, seat: undefined };
      return /** @type {Pupil} */ ({ ...known, ...Object.fromEntries(news), ...seat, read });
    });
    const names = pupils.map((pupil) => pupil.name);
    const added = old.filter(
      (pupil) => !pupil.read && old.length < this.list.pupils.length && !names.includes(pupil.name),
    );
    this.list = { pupils: [...pupils, ...added], passed, notices, chosen };
    this.saved = "";
    this.draw();
    this.save();
  }

  /** @param {{label: string, pupils: Pupil[]}[]} tables */
  seat(tables) {
    let seat = 0;
    for (const { label, pupils } of tables)
      for (const pupil of pupils) Object.assign(pupil, { group: label, seat: seat++ });
    this.save();
  }

  /** Back to the groups that the server picks. */
  unseat() {
    for (const pupil of this.list.pupils)
      Object.assign(pupil, { group: "", seat: undefined, difficulty: pupil.read?.difficulty });
    keep("class", this.list);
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
    const others = passed.map(({ text, reason }, n) => {
      const seat = () => this.add(passed.splice(n, 1)[0].text);
      return h(
        "li",
        { class: "chip" },
        h("span", {}, h("bdi", {}, text), " ", h("small", {}, reason)),
        button(t("class.seat", { name: text }), "add", seat, "bare"),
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
