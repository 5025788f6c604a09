// Each pupil's level, language and size of print. It is folded away, since a class may be looking.

import { button, fill, html } from "../../dom.js";
import { menuEntries } from "../../parts/controls.js";
import { changePupil, hasOwnNeeds, takeListedNeeds } from "../../store/class.js";
import { fullName, idsOf, namedPupils } from "../../store/pupils.js";
import { follow, state } from "../../store/store.js";
import { say } from "../../words.js";

/** @import { Pupil } from "../../store/store.js" */

const LEVELS = ["easy", "medium", "hard"];

export class Needs {
  count = html("span", { class: "count" });
  body = html("tbody");
  asListedButton = button(say("class.as_listed"), "undo", takeListedNeeds);
  /** @type {NeedsRow[]} */
  rows = [];

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const titles = [say("class.pupils"), ...Object.values(headings())];
    const head = titles.map((title) => html("th", { scope: "col" }, title));
    this.element = html(
      "details",
      { class: "card needs" },
      html("summary", {}, say("needs.title"), this.count),
      html("p", { class: "hint" }, say("needs.how")),
      html("table", {}, html("thead", {}, html("tr", {}, head)), this.body),
      this.asListedButton,
    );
    follow(
      () => [state.class.list, state.class.changes],
      () => this.draw(),
      lifetime,
    );
  }

  /** Show each pupil's needs, and how many pupils have any. */
  draw() {
    const pupils = namedPupils();
    // The rows stay while the same pupils do, since one of them may be in use.
    if (idsOf(this.rows) !== idsOf(pupils)) {
      this.rows = pupils.map((pupil) => new NeedsRow(pupil.id));
      const elements = this.rows.map((row) => row.element);
      fill(this.body, elements);
    }
    this.rows.forEach((row, n) => row.show(pupils[n]));
    const done = pupils.filter(hasNeeds).length;
    fill(this.count, done > 0 ? say("class.progress", { done, total: pupils.length }) : null);
    this.asListedButton.hidden = !hasOwnNeeds();
    this.element.hidden = pupils.length === 0;
  }
}

/** A pupil's name, with a control for each need. */
class NeedsRow {
  name = html("bdi");
  level = menu(LEVELS.map((level) => [level, say(`needs.${level}`)]));
  language = menu(Object.entries(state.setup.languages));
  largePrint = html("input", { type: "checkbox" });

  /** @param {number} id */
  constructor(id) {
    this.id = id;
    const { level, language, largePrint } = this;
    level.onchange = () => changePupil(id, { difficulty: level.value || null });
    language.onchange = () => changePupil(id, { lang: language.value || null });
    largePrint.onchange = () => changePupil(id, { large_print: largePrint.checked });
    const cells = [level, language, largePrint].map((control) => html("td", {}, control));
    this.element = html("tr", {}, html("th", { scope: "row" }, this.name), cells);
  }

  /**
   * Show what the store holds of the pupil.
   * @param {Pupil} pupil
   */
  show(pupil) {
    const name = fullName(pupil);
    const { level, language, largePrint } = headings();
    fill(this.name, name);
    this.level.value = pupil.difficulty ?? "";
    this.level.ariaLabel = `${name}, ${level}`;
    this.language.value = pupil.lang ?? "";
    this.language.ariaLabel = `${name}, ${language}`;
    this.largePrint.checked = Boolean(pupil.large_print);
    this.largePrint.ariaLabel = `${name}, ${largePrint}`;
  }
}

/** Return what each need is called. */
function headings() {
  const largePrint = state.setup.fields.large_print.label;
  return { level: say("needs.level"), language: say("app.language"), largePrint };
}

/**
 * Make a menu whose first entry leaves the pupil as the rest of the class.
 * @param {string[][]} choices
 */
function menu(choices) {
  return html("select", {}, menuEntries([["", say("class.as_all")], ...choices]));
}

/**
 * Tell whether a pupil has a level, a language or large print of their own.
 * @param {Pupil} pupil
 */
function hasNeeds(pupil) {
  return Boolean(pupil.difficulty || pupil.lang || pupil.large_print);
}
