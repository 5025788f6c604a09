// Who sits with whom. The server seats the class; a move makes those seats the teacher's own.

import { button, fill, html } from "../../dom.js";
import { menuEntries } from "../../parts/controls.js";
import { hasOwnSeating, mixGroups, seatAsListed, seatPupils } from "../../store/class.js";
import { allPupils, fullName } from "../../store/pupils.js";
import { state } from "../../store/store.js";
import { say } from "../../words.js";

/** @import { Table } from "../../store/class.js" */
/** @import { Pupil } from "../../store/store.js" */

export class Groups {
  /** @type {Table[]} */
  tables = [];
  offersLevels = false;
  /** @type {number | null} The id of the pupil who is about to be moved. */
  picked = null;
  /** @type {Map<number, HTMLElement>} Each pupil's name on its card, by id. */
  seats = new Map();
  cards = html("ul", { class: "cards" });
  status = html("p", { class: "hint", role: "status" }, say("class.moving"));
  asListedButton = button(say("class.as_listed"), "undo", seatAsListed);

  constructor() {
    const projectButton = button(say("class.project"), "full", () => this.project());
    projectButton.hidden = !document.fullscreenEnabled;
    const title = html(
      "h2",
      {},
      html("span", {}, say("class.groups")),
      projectButton,
      button(say("class.mix"), "again", mixGroups),
    );
    // It comes and goes, and so stands where it moves no other button.
    const advice = html("div", { class: "moving" }, this.status, this.asListedButton);
    const attributes = { class: "groups", hidden: true };
    this.element = html("section", attributes, title, advice, this.cards);
    this.element.onkeydown = (event) => {
      if (event.key === "Escape") this.pick(null);
    };
  }

  /** Fill the screen with the groups. */
  project() {
    this.pick(null);
    this.cards.requestFullscreen();
  }

  /**
   * Draw a card for each table. The focus and the picked pupil stay as they were.
   * @param {Table[]} tables
   * @param {boolean} offersLevels Whether each table may have its own difficulty.
   */
  show(tables, offersLevels) {
    const focused = document.activeElement;
    const focusedId = [...this.seats.keys()].find((id) => this.seats.get(id) === focused);
    const focusedMenu = this.levelMenus().findIndex((menu) => menu === focused);
    this.tables = tables;
    this.offersLevels = offersLevels;
    this.seats.clear();
    this.element.hidden = tables.length === 0;
    this.asListedButton.hidden = !hasOwnSeating();
    const pupils = allPupils();
    const cards = tables.map((table, n) => this.tableCard(table, n, pupils));
    fill(this.cards, cards, this.spareCard());
    const isStillSeated = this.picked !== null && this.seats.has(this.picked);
    this.pick(isStillSeated ? this.picked : null);
    if (focusedId !== undefined) this.seats.get(focusedId)?.focus();
    else if (focusedMenu >= 0) this.levelMenus()[focusedMenu]?.focus();
  }

  /** Return the menus of difficulty, in the order of the tables. */
  levelMenus() {
    return [...this.cards.querySelectorAll("select")];
  }

  /**
   * Make a table's card.
   * @param {Table} table
   * @param {number} n Its index.
   * @param {Pupil[]} pupils The whole class.
   */
  tableCard(table, n, pupils) {
    const title = html("h3", {}, say("class.group", { n: n + 1 }));
    if (table.label && table.label !== String(n + 1)) {
      title.append(html("bdi", { class: "label" }, table.label));
    }
    const seats = table.ids
      .flatMap((id) => pupils.find((pupil) => pupil.id === id) ?? [])
      .map((pupil) => html("li", { hidden: !pupil.present }, this.seat(pupil)));
    const card = html("li", { class: "card" }, title, html("ol", {}, seats));
    if (this.offersLevels) card.append(this.levelMenu(table, n));
    this.takePupils(card, n, say("class.move_here"));
    return card;
  }

  /** Make the empty card that begins a new table. */
  spareCard() {
    const card = html("li", { class: "card spare" });
    this.takePupils(card, this.tables.length, say("class.new_group"));
    return card;
  }

  /**
   * Let a card take the picked pupil, by a drop or by a button at its foot.
   * @param {HTMLElement} card
   * @param {number} n The index of its table.
   * @param {string} label The button's.
   */
  takePupils(card, n, label) {
    /** @param {Event} [drop] */
    const take = (drop) => {
      if (this.picked === null) return;
      drop?.preventDefault();
      this.move(this.picked, n);
    };
    card.append(button(label, "add", () => take(), "here"));
    card.ondrop = take;
    card.ondragover = (event) => {
      if (this.picked !== null) event.preventDefault();
    };
  }

  /**
   * Make the menu that sets a table's difficulty.
   * @param {Table} table
   * @param {number} n Its index.
   */
  levelMenu(table, n) {
    const levels = state.setup.fields.difficulty.choices.filter(([value]) => value !== "rising");
    const entries = menuEntries([["", say("class.as_all")], ...levels], table.difficulty);
    const menu = html("select", { "aria-label": say("class.level", { n: n + 1 }) }, entries);
    menu.onchange = () => {
      const levelled = { ...table, difficulty: menu.value || null };
      const tables = this.tables.map((other) => (other === table ? levelled : other));
      this.keep(tables, levelled);
    };
    return menu;
  }

  /**
   * Make a pupil's name, which can be dragged, picked, or moved with the keys.
   * @param {Pupil} pupil
   */
  seat(pupil) {
    const { id, lang } = pupil;
    const attributes = { role: "button", tabindex: 0, draggable: "true" };
    const seat = html("div", attributes, html("bdi", {}, fullName(pupil)));
    if (lang) seat.append(html("small", {}, state.setup.languages[lang]));
    seat.onclick = () => this.pickOrSwap(id);
    seat.ondragstart = (event) => {
      event.dataTransfer?.setData("text/plain", "");
      this.picked = id;
    };
    seat.ondragend = () => this.pick(null);
    seat.onkeydown = (event) => {
      const step = tableStep(event.key);
      if (step !== 0) this.move(id, this.tableOf(id) + step);
      else if (["Enter", " "].includes(event.key)) this.pickOrSwap(id);
      else return;
      event.preventDefault();
    };
    this.seats.set(id, seat);
    return seat;
  }

  /**
   * Swap a pupil with the one who was picked at another table, or else pick them or let them go.
   * @param {number} id
   */
  pickOrSwap(id) {
    const { picked } = this;
    if (picked === id) this.pick(null);
    else if (picked === null || this.tableOf(picked) === this.tableOf(id)) this.pick(id);
    else this.swap(picked, id);
  }

  /**
   * Mark a pupil as the one to be moved, or nobody.
   * @param {number | null} picked
   */
  pick(picked) {
    this.picked = picked;
    this.cards.classList.toggle("picking", picked !== null);
    for (const [id, seat] of this.seats) seat.setAttribute("aria-pressed", String(id === picked));
  }

  /**
   * Return the index of a pupil's table.
   * @param {number} id
   */
  tableOf(id) {
    return this.tables.findIndex((table) => table.ids.includes(id));
  }

  /**
   * Give two pupils each other's seats.
   * @param {number} one
   * @param {number} other
   */
  swap(one, other) {
    const swapped = { [one]: other, [other]: one };
    const tables = this.tables.map((table) => ({
      ...table,
      ids: table.ids.map((id) => swapped[id] ?? id),
    }));
    this.keep(tables);
    this.announceMove(one);
  }

  /**
   * Move a pupil to another table.
   * @param {number} id
   * @param {number} n The table's index. One past the last begins a new table.
   */
  move(id, n) {
    if (n < 0 || n === this.tableOf(id)) {
      this.pick(null);
      return;
    }
    const tables = this.tables.map((table) => ({
      ...table,
      ids: table.ids.filter((other) => other !== id),
    }));
    tables[n] ??= { label: "", difficulty: null, ids: [] };
    tables[n].ids.push(id);
    this.keep(tables);
    this.announceMove(id);
  }

  /**
   * Make some tables the teacher's own seating, and show them before the server has answered.
   * @param {Table[]} tables
   * @param {Table} [levelled] The one whose difficulty was just set.
   */
  keep(tables, levelled) {
    const kept = withLabels(tables.filter((table) => table.ids.length > 0));
    this.picked = null;
    seatPupils(kept, levelled);
    this.show(kept, this.offersLevels);
  }

  /**
   * Say where a pupil now sits, and put the focus on them.
   * @param {number} id
   */
  announceMove(id) {
    this.seats.get(id)?.focus();
    const [name] = allPupils()
      .filter((pupil) => pupil.id === id)
      .map(fullName);
    fill(this.status, say("class.moved", { name, n: this.tableOf(id) + 1 }));
  }
}

/**
 * Return by how many tables a key moves a pupil: -1, 1, or 0 if it is no arrow.
 * @param {string} key
 */
function tableStep(key) {
  const rightward = state.setup.backward ? -1 : 1;
  return { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -rightward, ArrowRight: rightward }[key] ?? 0;
}

/**
 * Return the tables, each with a label that no other has: the list's own, or else its number.
 * @param {Table[]} tables
 */
function withLabels(tables) {
  const listHasGroups = Boolean(state.class.list.source.columns.group_column);
  const taken = new Set();
  return tables.map((table, n) => {
    let label = listHasGroups && table.label ? table.label : String(n + 1);
    // The halves of a group that was split are two groups from now on.
    if (taken.has(label)) label += ` (${n + 1})`;
    taken.add(label);
    return { ...table, label };
  });
}
