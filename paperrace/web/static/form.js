// Fields, built from the table of options.

import { afterPause, button, fill, h, icon } from "./dom.js";
import { OWN, address, change, fileOf, hasTopics, isOn } from "./settings.js";
import { choose } from "./upload.js";
import { start, t } from "./words.js";

/** @typedef {import("./words.js").Field} Field */
/** @typedef {{control: HTMLElement, show: (value: string) => void}} Control */

const RISING = ["pack", "puzzles"];
const IN_VIEW = ["players", "difficulty", "width", "rules", "paper"];

/**
 * One of a few values, as a row of buttons.
 * @param {string} name @param {string[][]} choices @param {(value: string) => void} set
 * @returns {Control}
 */
export function segments(name, choices, set) {
  const inputs = choices.map(([value]) =>
    h("input", { type: "radio", name, value, onchange: () => set(value) }),
  );
  const labels = inputs.map((input, n) => h("label", {}, input, h("span", {}, choices[n][1])));
  return {
    control: h("div", { class: "segments" }, labels),
    show: (value) =>
      inputs.forEach((input) => (input.checked = input.value === value.toLowerCase())),
  };
}

/** A place to drop a file on, which also opens the file chooser. @param {string} label @param {(...files: File[]) => unknown} take */
export function dropZone(label, take, { id = "", many = false } = {}) {
  const input = h("input", { type: "file", id: id || null, multiple: many });
  input.onchange = () => {
    if (input.files?.length) take(...input.files);
    input.value = "";
  };
  const zone = h("label", { class: "drop" }, input, icon("upload"), h("span", {}, label));
  takeDrops(zone, take);
  return zone;
}

/** @param {HTMLElement} element @param {(...files: File[]) => unknown} take */
export function takeDrops(element, take) {
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    element.addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      element.classList.toggle("over", kind === "dragover");
      if (kind === "drop") take(...event.dataTransfer.files);
    });
  }
}

/** @param {string} name @param {Field} field @param {(value: string | boolean) => void} set @returns {Control} */
function controlFor(name, field, set) {
  const own = { id: `option-${name}`, name, "aria-describedby": `hint-${name}` };
  if (field.kind === "input") {
    const control = h("div");
    const zone = dropZone(t("app.choose"), (file) => choose(name, file), { id: own.id });
    /** @param {string} value */
    const show = (value) => {
      const file = fileOf(name)?.name ?? value;
      const remove = button(t("app.remove", { file }), "close", () => choose(name, null), "bare");
      fill(control, file && h("p", { class: "chip" }, h("span", {}, file), remove), zone);
    };
    return { control, show };
  }
  if (field.kind === "flag") {
    // A switch that is usually on is in the address only when it is off.
    const onchange = () => set(field.usual ? !control.checked && "0" : control.checked);
    const control = h("input", { ...own, type: "checkbox", onchange });
    return { control, show: (value) => (control.checked = isOn(value)) };
  }
  if (field.kind === "several") {
    const inputs = field.choices.map(([value]) => h("input", { type: "checkbox", name, value }));
    const labels = inputs.map((input, n) => h("label", {}, input, field.choices[n][1]));
    const onchange = () =>
      set(
        inputs
          .filter((input) => input.checked)
          .map((input) => input.value)
          .join(),
      );
    /** @param {string} value */
    const show = (value) =>
      inputs.forEach((input) => (input.checked = value.split(",").includes(input.value)));
    return { control: h("div", { class: "ticks", onchange }, labels), show };
  }
  const letters = field.choices.map(([, label]) => label).join("").length;
  if (letters && (letters < 30 || field.choices.length === 2)) {
    return segments(name, field.choices, set);
  }
  if (field.choices.length) {
    const options = field.choices.map(([value, label]) => h("option", { value }, label));
    const control = h("select", { ...own, onchange: () => set(control.value) }, options);
    return { control, show: (value) => (control.value = value) };
  }
  const inputmode = { whole: "numeric", positive: "decimal" }[field.kind];
  const control = h("input", {
    ...own,
    type: "text",
    inputmode,
    dir: "auto",
    autocomplete: "off",
    placeholder: field.kind === "length" ? `${field.usual} mm` : field.usual,
  });
  let shown = "";
  const commit = () =>
    control.isConnected && control.value !== shown && set((shown = control.value));
  control.oninput = afterPause(commit);
  control.onchange = commit;
  /** @param {string} value */
  const show = (value) => {
    if (value !== shown) control.value = shown = value;
  };
  return { control, show };
}

export class Form {
  /**
   * The options of a command. Those in `first` are in view, and the others are one step away.
   * @param {string} command @param {{first?: string[], without?: string[], only?: string, labels?: Record<string, string>}} [which]
   */
  constructor(command, { first = IN_VIEW, without = [], only = "", labels = {} } = {}) {
    /** @type {Map<string, {box: HTMLFieldSetElement, show: Control["show"]}>} */
    this.fields = new Map();
    this.command = command;
    this.touched = this.typing = "";
    this.inForce = false;
    /** @type {string[]} */
    this.hidden = [];
    for (const [name, field] of Object.entries(start.fields)) {
      if (
        field.commands.includes(command) &&
        field.part !== "files" &&
        !without.includes(name) &&
        field.part.startsWith(only)
      ) {
        const choices = field.choices.filter(
          ([value]) => value !== "rising" || RISING.includes(command),
        );
        this.add(
          name,
          { ...field, choices, label: labels[name] ?? field.label },
          first.includes(name),
        );
      }
    }
    const boxes = (/** @type {string[]} */ names) =>
      names.map((name) => this.fields.get(name)?.box);
    const others = [...this.fields.keys()].filter((name) => !first.includes(name));
    const house = others.filter((name) => start.house.includes(name));
    const folded = Object.entries({
      house,
      more: others.filter((name) => !house.includes(name)),
    }).map(
      ([key, names]) =>
        names.length > 0 && h("details", {}, h("summary", {}, t(`app.${key}`)), boxes(names)),
    );
    this.element = h("div", { class: "form" }, boxes(first), folded);
  }

  /** @param {string} name @param {Field} field @param {boolean} inView */
  add(name, field, inView) {
    const typed = !field.choices.length && field.kind !== "flag";
    const { control, show } = controlFor(name, field, (value) => {
      // A word that is being typed makes one step in the history, and not one for each letter.
      const again = typed && this.typing === name;
      this.typing = name;
      this.touched = name;
      change(
        { [name]: value, ...(name === "seed" && { track: null, sheet: null, [OWN]: null }) },
        again,
      );
    });
    const group = ["segments", "ticks"].includes(control.className);
    const label = group
      ? h("legend", {}, field.label)
      : h("label", { for: `option-${name}` }, field.label);
    const hint = h("p", { class: inView ? "unseen" : "hint", id: `hint-${name}` }, field.hint);
    const role = group ? { "aria-describedby": hint.id, title: field.hint } : { role: "none" };
    const parts = field.kind === "flag" ? [control, label] : [label, control];
    const box = h(
      "fieldset",
      { class: `field ${field.kind}`, "data-option": name, ...role },
      parts,
      hint,
    );
    box.addEventListener("focusout", () => (this.typing = ""));
    this.fields.set(name, { box, show: (value) => show(value || (typed ? "" : field.usual)) });
  }

  /** Show the address, and what its open options have come to. @param {Record<string, unknown>} [settled] */
  show(settled = {}) {
    const values = address();
    const given = Boolean(values.track || values[OWN]);
    /** @type {Record<string, boolean>} */
    const idle = { sheet: !fileOf("track")?.several, topic: !hasTopics(this.command) };
    for (const [name, { box, show }] of this.fields) {
      const value = String(values[name] ?? settled[name] ?? "");
      show(value);
      box.disabled = given && this.fields.has("seed") && start.idle.includes(name);
      box.hidden = this.hidden.includes(name) || Boolean(idle[name]);
      // House rules that are in force must not be overlooked.
      const unusual = !["", "0", "false", start.fields[name].usual].includes(value);
      if (unusual && start.house.includes(name) && !this.inForce) {
        this.inForce = true;
        box.closest("details")?.setAttribute("open", "");
      }
    }
  }

  /** The field that a refusal belongs beside, brought into view. @param {import("./server.js").Refusal} refusal */
  place(refusal) {
    const names = refusal.ways.length ? [this.touched, refusal.option] : [refusal.option];
    const box = names
      .map((name) => this.fields.get(name)?.box)
      .find((own) => own && !own.hidden && !own.disabled);
    box?.closest("details")?.setAttribute("open", "");
    return box;
  }
}
