// A command's options as a form, built from the server's table of them.

import { fill, html, iconButton } from "../dom.js";
import { chooseFile, removeFile } from "../store/files.js";
import {
  SEED_MARK,
  changeOptions,
  fileOf,
  hasGivenTrack,
  hasLevels,
  idleForExercises,
  isForClass,
  isOn,
  takes,
  trackFile,
  valuesInForce,
  withoutTrack,
} from "../store/options.js";
import { state } from "../store/store.js";
import { hasWords, say } from "../words.js";
import { dropZone, menuEntries, segments, textLine, ticks } from "./controls.js";
import { kindsControl } from "./kinds.js";

/** @import { Changes, Field, Packed } from "../api.js" */
/** @import { Refusal } from "../server.js" */
/** @import { Control } from "./controls.js" */

/**
 * Which options a form has, and how it lays them out.
 * @typedef {object} FormPlan
 * @property {string} command
 * @property {string[]} first Those in view at first. The others are folded away.
 * @property {string[]} [without] Those that it leaves out.
 * @property {string} [part] If given, it has only the options of this part.
 * @property {Record<string, Partial<Field>>} [words] In place of the usual labels and hints.
 * @property {Holder} [holder] With none, it shows the options that the screens share.
 */

/**
 * Where a form's values and files are kept.
 * @typedef {object} Holder
 * @property {(command: string) => Record<string, string>} values
 * @property {(changes: Changes, how?: {amend?: boolean}) => void} change
 * @property {(option: string) => Packed | undefined} fileOf
 * @property {(option: string, file: File) => Promise<void>} chooseFile
 * @property {(option: string) => void} removeFile
 */

/** @type {Holder} */
const SHARED = { values: valuesInForce, change: changeOptions, fileOf, chooseFile, removeFile };
const MOST_SEGMENT_LETTERS = 29; // Choices with more letters than this do not fit in a row.
/** @type {Record<string, string>} */
const INPUT_MODES = { whole: "numeric", positive: "decimal" };

export class Form {
  /** @type {Map<string, {box: HTMLFieldSetElement, control: Control}>} */
  fields = new Map();
  /** @type {string[]} The options that its screen has no use for just now. */
  hidden = [];
  lastChanged = "";
  beingTyped = "";
  houseRulesOpened = false;

  /**
   * @param {FormPlan} plan
   * @param {(option: string, file: File) => void} takeFile
   */
  constructor({ command, first, without = [], part, words = {}, holder = SHARED }, takeFile) {
    this.command = command;
    this.holder = holder;
    this.takeFile = takeFile;
    for (const [name, field] of Object.entries(state.setup.fields)) {
      if (!takes(command, name) || without.includes(name) || field.part === "files") continue;
      if (part && field.part !== part) continue;
      const choices = field.choices.filter(([value]) => value !== "rising" || hasLevels(command));
      this.addField(name, { ...field, choices, ...words[name] }, first.includes(name));
    }
    const others = [...this.fields.keys()].filter((name) => !first.includes(name));
    const houseRules = others.filter((name) => state.setup.house.includes(name));
    const rest = others.filter((name) => !houseRules.includes(name));
    this.element = html(
      "div",
      { class: "form" },
      this.boxesOf(first),
      this.folded(say("app.house"), houseRules),
      this.folded(say("app.more"), rest),
    );
  }

  /**
   * Return the boxes of those among some options that the form has.
   * @param {string[]} names
   */
  boxesOf(names) {
    return names.flatMap((name) => this.fields.get(name)?.box ?? []);
  }

  /**
   * Fold some options away under a heading, if there are any.
   * @param {string} heading
   * @param {string[]} names
   */
  folded(heading, names) {
    if (names.length === 0) return null;
    return html("details", {}, html("summary", {}, heading), this.boxesOf(names));
  }

  /**
   * Make an option's box, with its label, its control and its hint.
   * @param {string} name
   * @param {Field} field
   * @param {boolean} inView Then the hint is for screen readers alone.
   */
  addField(name, field, inView) {
    const control = this.controlFor(name, field);
    const hint = html("p", { class: inView ? "unseen" : "hint", id: `hint-${name}` }, field.hint);
    const attributes = { class: `field ${field.kind}`, "data-option": name };
    let box;
    if (control.element.matches(".segments, .ticks, .series")) {
      const described = { ...attributes, "aria-describedby": hint.id, title: field.hint };
      box = html("fieldset", described, html("legend", {}, field.label), control.element, hint);
    } else {
      const label = html("label", { for: `option-${name}` }, field.label);
      const parts = field.kind === "flag" ? [control.element, label] : [label, control.element];
      box = html("fieldset", { ...attributes, role: "none" }, parts, hint);
    }
    box.addEventListener("focusout", () => {
      this.beingTyped = "";
    });
    this.fields.set(name, { box, control });
  }

  /**
   * Make an option's control.
   * @param {string} name
   * @param {Field} field
   */
  controlFor(name, field) {
    const change = (/** @type {string} */ value) => this.change(name, value);
    if (name === "kind") return kindsControl(field, this.command, change);
    if (field.kind !== "input") return valueControl(name, field, change);
    return fileControl(name, this.holder, (file) => this.takeFile(name, file));
  }

  /**
   * Give an option the value that was picked or typed.
   * @param {string} name
   * @param {string} value
   */
  change(name, value) {
    // A word that is being typed makes one step in the history, and not one for each letter.
    const amend = isTyped(state.setup.fields[name]) && this.beingTyped === name;
    this.beingTyped = name;
    this.lastChanged = name;
    /** @type {Changes} */
    const changes = { [name]: value };
    if (name === "seed") changes[SEED_MARK] = null; // It is the teacher's own now.
    // For one sheet, a seed names a track. For a class, it also deals the papers on a given one.
    if (name === "seed" && !isForClass(this.command)) Object.assign(changes, withoutTrack());
    this.holder.change(changes, { amend });
  }

  /**
   * Show the options.
   * @param {Record<string, unknown>} [settled] What those that were left open have come to.
   */
  show(settled = {}) {
    const { setup } = state;
    const options = this.holder.values(this.command);
    for (const [name, { box, control }] of this.fields) {
      const field = setup.fields[name];
      const value = String(options[name] ?? settled[name] ?? "") || field.usual;
      // Where one types, the placeholder shows the usual value.
      const isLeftEmpty = isTyped(field) && !options[name] && value === field.usual;
      control.show(isLeftEmpty ? "" : value);
      box.disabled = hasGivenTrack(this.command) && setup.idle.includes(name);
      box.hidden = !this.isOfUse(name);
      // House rules that are in force must not be overlooked.
      const isUnusual = !["", "0", "false", field.usual].includes(value);
      if (isUnusual && setup.house.includes(name) && !this.houseRulesOpened) {
        this.houseRulesOpened = true;
        unfold(box);
      }
    }
  }

  /**
   * Tell whether an option would do anything just now.
   * @param {string} name
   */
  isOfUse(name) {
    if (this.hidden.includes(name)) return false;
    if (name === "sheet") return Boolean(trackFile()?.several);
    return !idleForExercises(this.command).includes(name);
  }

  /**
   * Unfold and return the box that a refusal belongs in, if the form has one.
   * @param {Refusal} refusal
   */
  boxFor(refusal) {
    // What does not fit is said beside the option that was changed last.
    const names = refusal.ways.length > 0 ? [this.lastChanged, refusal.option] : [refusal.option];
    const box = this.boxesOf(names).find(({ hidden, disabled }) => !hidden && !disabled);
    if (box) unfold(box);
    return box;
  }
}

/**
 * Bring a box that is folded away into view.
 * @param {HTMLElement} box
 */
function unfold(box) {
  box.closest("details")?.setAttribute("open", "");
}

/**
 * Tell whether an option's value is typed, and not picked.
 * @param {Field} field
 */
function isTyped(field) {
  return field.choices.length === 0 && field.kind !== "flag";
}

/**
 * Make the control for an option that takes a file.
 * @param {string} name
 * @param {Holder} holder
 * @param {(file: File) => void} take
 * @returns {Control}
 */
function fileControl(name, holder, take) {
  const element = html("div");
  const zone = dropZone(say("app.choose"), take, { id: `option-${name}` });
  return {
    element,
    show(value) {
      const file = holder.fileOf(name)?.name ?? value; // A built-in track has a name and no file.
      const remove = iconButton(say("app.remove", { file }), "close", () =>
        holder.removeFile(name),
      );
      const chip = html("p", { class: "chip" }, html("span", {}, file), remove);
      fill(element, file ? chip : null, zone);
    },
  };
}

/**
 * Make the control that suits an option's kind and its choices.
 * @param {string} name
 * @param {Field} field
 * @param {(value: string) => void} change
 * @returns {Control}
 */
function valueControl(name, field, change) {
  const { kind, choices, usual } = field;
  const attributes = { id: `option-${name}`, name, "aria-describedby": `hint-${name}` };
  if (kind === "flag") return switchControl(attributes, Boolean(usual), change);
  if (kind === "several") return ticks(name, choices, change);
  if (choices.length === 0) {
    let placeholder = kind === "length" ? `${usual} mm` : usual;
    if (hasWords(`open.${name}`)) placeholder = say(`open.${name}`);
    return textLine({ ...attributes, inputmode: INPUT_MODES[kind], placeholder }, change);
  }
  const letters = choices.map(([, label]) => label).join("").length;
  if (letters <= MOST_SEGMENT_LETTERS || choices.length === 2) {
    return segments(name, choices, change);
  }
  const menu = html("select", attributes, menuEntries(choices));
  menu.onchange = () => change(menu.value);
  return {
    element: menu,
    show(value) {
      menu.value = value;
    },
  };
}

/**
 * Make the box to tick for a switch. The options hold it only while it is not as usual.
 * @param {Record<string, string>} attributes
 * @param {boolean} usuallyOn
 * @param {(value: string) => void} change
 * @returns {Control}
 */
function switchControl(attributes, usuallyOn, change) {
  const input = html("input", { ...attributes, type: "checkbox" });
  input.onchange = () => {
    if (input.checked === usuallyOn) change("");
    else change(input.checked ? "1" : "0");
  };
  return {
    element: input,
    show(value) {
      input.checked = isOn(value);
    },
  };
}
