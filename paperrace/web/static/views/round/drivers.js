// Who races in a league's next round: some are away, some leave, and some join.

import { fill, html, icon, iconButton } from "../../dom.js";
import { nameInput, menuEntries } from "../../parts/controls.js";
import {
  addNewcomer,
  attendanceOf,
  chooseAttendance,
  chosenRound,
  hasNextRound,
  openLeague,
  removeNewcomer,
} from "../../store/round.js";
import { follow, state } from "../../store/store.js";
import { say } from "../../words.js";

/** @import { Attendance, Newcomer } from "../../store/store.js" */

const ATTENDANCES = ["races", "away", "leaves"];

export class Drivers {
  title = html("h2");
  list = html("ol", { class: "papers" });
  newcomers = html("ol", { class: "papers" });
  /** @type {Map<string, HTMLSelectElement>} By the driver's name. */
  menus = new Map();
  nameBox = nameInput({ id: "newcomer" });
  language = html(
    "select",
    { "aria-label": say("app.language") },
    menuEntries([["", say("round.same_language")], ...Object.entries(state.setup.languages)]),
  );
  largePrint = html("input", { type: "checkbox" });

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const form = html(
      "form",
      { class: "newcomer field" },
      html("label", { for: this.nameBox.id }, say("reprint.newcomer")),
      this.nameBox,
      this.language,
      html("span", {}, html("label", {}, this.largePrint, state.setup.fields.large_print.label)),
      html("button", { type: "submit" }, icon("add"), say("class.add")),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.addTyped();
    };
    const hint = html("p", { class: "hint" }, say("round.how"));
    this.element = html(
      "section",
      { class: "card whose drivers", "data-about": "absent add remove class_list" },
      html("div", {}, this.title, hint, this.list),
      html("div", {}, this.newcomers, form),
    );
    follow(
      () => [state.set.contents],
      () => this.drawRows(),
      lifetime,
    );
    follow(
      () => [state.set],
      () => this.showChoices(),
      lifetime,
    );
  }

  /** Make a row for each driver. They stay while the set does, since one may be in use. */
  drawRows() {
    const names = state.set.contents?.papers.map((paper) => paper.label) ?? [];
    this.menus = new Map(names.map((name) => [name, attendanceMenu(name)]));
    const rows = [...this.menus].map(([name, menu]) =>
      html("li", {}, html("label", {}, html("bdi", {}, name), menu)),
    );
    fill(this.list, rows);
  }

  showChoices() {
    this.element.hidden = !openLeague() || !hasNextRound();
    fill(this.title, say("round.who", { n: chosenRound() + 1 }));
    for (const [name, menu] of this.menus) {
      menu.value = attendanceOf(name);
      menu.dataset.value = menu.value;
    }
    fill(this.newcomers, state.set.round.newcomers.map(newcomerRow));
  }

  /** Bring in the driver whose name stands in the box, if one does. */
  addTyped() {
    const name = this.nameBox.value.replace(/\s+/g, " ").trim();
    if (!name) return;
    addNewcomer({ name, lang: this.language.value, largePrint: this.largePrint.checked });
    this.nameBox.form?.reset();
  }
}

/**
 * Make the menu that says whether a driver races.
 * @param {string} name
 */
function attendanceMenu(name) {
  const menu = html(
    "select",
    {},
    menuEntries(ATTENDANCES.map((key) => [key, say(`round.${key}`)])),
  );
  menu.onchange = () => chooseAttendance(name, /** @type {Attendance} */ (menu.value));
  return menu;
}

/**
 * Make a newcomer's row, with their needs and the button that takes them out again.
 * @param {Newcomer} newcomer
 */
function newcomerRow(newcomer) {
  const { name, lang, largePrint } = newcomer;
  const needs = [state.setup.languages[lang], largePrint && state.setup.fields.large_print.label];
  const shown = html(
    "span",
    {},
    html("bdi", {}, name),
    " ",
    html("small", {}, needs.filter(Boolean).join(" · ")),
  );
  const remove = iconButton(say("app.remove", { file: name }), "close", () =>
    removeNewcomer(newcomer),
  );
  return html("li", {}, shown, remove);
}
