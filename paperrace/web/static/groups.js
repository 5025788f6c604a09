// Who sits with whom. The server seats the class; a move makes those seats the teacher's own.

import { button, fill, h } from "./dom.js";
import { start, t } from "./words.js";

/** @typedef {import("./pupils.js").Pupil} Pupil */
/** @typedef {{label: string, difficulty: string | null, pupils: Pupil[]}} Table */

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Groups {
  /** @param {import("./pupils.js").Pupils} pupils @param {() => void} mix */
  constructor(pupils, mix) {
    this.pupils = pupils;
    /** @type {Table[]} */
    this.tables = [];
    /** @type {Pupil | null} */
    this.picked = null;
    /** @type {Map<Pupil, HTMLElement>} */
    this.seats = new Map();
    this.levels = false;
    this.cards = h("ul", { class: "cards" });
    this.said = h("p", { class: "hint", role: "status" }, t("class.moving"));
    const project = button(t("class.project"), "full", () => {
      this.pick(null);
      this.cards.requestFullscreen();
    });
    const title = h("span", {}, t("class.groups"));
    this.element = h(
      "section",
      { class: "groups", hidden: true },
      h("h2", {}, title, project, button(t("class.mix"), "again", mix)),
      this.said,
      this.cards,
    );
    this.element.onkeydown = (event) => event.key === "Escape" && this.pick(null);
  }

  /** @param {Table[]} tables @param {boolean} levels Whether each may have a difficulty. */
  show(tables, levels = this.levels) {
    const focused = [...this.seats].find(([, seat]) => seat === document.activeElement)?.[0];
    const level = [...this.cards.querySelectorAll("select")].findIndex((own) =>
      own.matches(":focus"),
    );
    this.tables = tables;
    this.levels = levels;
    this.seats.clear();
    this.element.hidden = tables.length === 0;
    const spare = this.target(
      h("li", { class: "card spare" }, this.here(tables.length, t("class.new_group"))),
      tables.length,
    );
    fill(
      this.cards,
      tables.map((table, n) => this.card(table, n)),
      spare,
    );
    this.pick(this.picked && this.seats.has(this.picked) ? this.picked : null);
    (focused ? this.seats.get(focused) : this.cards.querySelectorAll("select")[level])?.focus();
  }

  /** @param {Table} table @param {number} n */
  card(table, n) {
    const label = table.label !== String(n + 1) && h("bdi", { class: "label" }, table.label);
    const choices = start.fields.difficulty.choices.filter(([value]) => value !== "rising");
    const level = h(
      "select",
      { "aria-label": t("class.level", { n: n + 1 }) },
      [["", t("class.as_all")], ...choices].map(([value, name]) =>
        h("option", { value, selected: value === table.difficulty }, name),
      ),
    );
    level.onchange = () => {
      table.difficulty = level.value || null;
      for (const pupil of table.pupils) pupil.difficulty = table.difficulty;
      this.settle();
    };
    const card = h(
      "li",
      { class: "card" },
      h("h3", {}, t("class.group", { n: n + 1 }), table.label && label),
      h(
        "ol",
        {},
        table.pupils.map((pupil) => h("li", { hidden: !pupil.present }, this.seat(pupil))),
      ),
      this.levels && level,
      this.here(n, t("class.move_here")),
    );
    return this.target(card, n);
  }

  /** @param {Pupil} pupil */
  seat(pupil) {
    const lang = pupil.lang && h("small", {}, start.languages[pupil.lang]);
    const seat = h("div", { role: "button", tabindex: 0, draggable: "true" });
    fill(seat, h("bdi", {}, pupil.name), lang);
    seat.onclick = () => {
      if (this.picked && this.tableOf(this.picked) !== this.tableOf(pupil)) this.swap(pupil);
      else this.pick(this.picked === pupil ? null : pupil);
    };
    seat.ondragstart = (event) => {
      event.dataTransfer?.setData("text/plain", "");
      this.picked = pupil;
    };
    seat.ondragend = () => this.pick(null);
    seat.onkeydown = (event) => {
      const step = STEPS[/** @type {keyof typeof STEPS} */ (event.key)];
      const mirrored = start.backward && /Left|Right/.test(event.key);
      if (step) this.move(pupil, this.tableOf(pupil) + (mirrored ? -step : step));
      else if (["Enter", " "].includes(event.key)) seat.click();
      else return;
      event.preventDefault();
    };
    this.seats.set(pupil, seat);
    return seat;
  }

  /** @param {number} n @param {string} label */
  here(n, label) {
    return button(label, "add", () => this.picked && this.move(this.picked, n), "here");
  }

  /** @param {HTMLElement} card @param {number} n */
  target(card, n) {
    card.ondragover = (event) => this.picked && event.preventDefault();
    card.ondrop = (event) => {
      if (!this.picked) return;
      event.preventDefault();
      this.move(this.picked, n);
    };
    return card;
  }

  /** @param {Pupil | null} pupil */
  pick(pupil) {
    this.picked = pupil;
    this.cards.classList.toggle("picking", !!pupil);
    for (const [own, seat] of this.seats) seat.setAttribute("aria-pressed", String(own === pupil));
  }

  /** @param {Pupil} pupil */
  tableOf(pupil) {
    return this.tables.findIndex((table) => table.pupils.includes(pupil));
  }

  /** @param {Pupil} other */
  swap(other) {
    const one = /** @type {Pupil} */ (this.picked);
    for (const table of this.tables)
      table.pupils = table.pupils.map((own) => (own === one ? other : own === other ? one : own));
    this.settle(one);
  }

  /** @param {Pupil} pupil @param {number} n One past the last table opens a new one. */
  move(pupil, n) {
    const from = this.tables[this.tableOf(pupil)];
    if (n < 0 || this.tables[n] === from) return this.pick(null);
    from.pupils = from.pupils.filter((own) => own !== pupil);
    (this.tables[n] ??= { label: "", difficulty: null, pupils: [] }).pupils.push(pupil);
    this.settle(pupil);
  }

  /** @param {Pupil} [moved] */
  settle(moved) {
    const tables = this.tables.filter((table) => table.pupils.length > 0);
    const taken = new Set();
    tables.forEach((table, n) => {
      if (!table.label || !this.pupils.list.chosen.group_column) table.label = String(n + 1);
      // The halves of a group that was split are two groups from now on.
      if (taken.has(table.label)) table.label += ` (${n + 1})`;
      taken.add(table.label);
    });
    this.picked = null;
    this.pupils.seat(tables);
    this.show(tables);
    if (!moved) return;
    this.seats.get(moved)?.focus();
    fill(this.said, t("class.moved", { name: moved.name, n: this.tableOf(moved) + 1 }));
  }
}
