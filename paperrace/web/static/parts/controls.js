// Controls that know nothing of options. Each reports a change, and can be told what to show.

import { afterPause, html, icon } from "../dom.js";

/** @typedef {{element: HTMLElement, show: (value: string) => void}} Control */
/** @typedef {[value: string, label: string][]} Choices */

export const LONGEST_NAME = 120; // characters, for a pupil or a track

/**
 * Make a box for a pupil's name, which the browser neither remembers nor corrects.
 * @param {Record<string, unknown>} attributes Any further ones.
 */
export function nameInput(attributes) {
  const plain = { type: "text", dir: "auto", autocomplete: "off", spellcheck: "false" };
  return html("input", { ...plain, maxlength: LONGEST_NAME, ...attributes });
}
const TYPING_PAUSE = 350; // milliseconds

/**
 * Make a row of buttons, of which one is chosen.
 * @param {string} name
 * @param {Choices} choices
 * @param {(value: string) => void} choose
 * @returns {Control}
 */
export function segments(name, choices, choose) {
  const labels = choices.map(([value, label]) => {
    const input = html("input", { type: "radio", name, value, onchange: () => choose(value) });
    return html("label", {}, input, html("span", {}, label));
  });
  const element = html("div", { class: "segments" }, labels);
  return {
    element,
    show(value) {
      for (const input of element.querySelectorAll("input")) {
        input.checked = input.value === value.toLowerCase();
      }
    },
  };
}

/**
 * Make a box to tick for each choice. Its value lists the ticked ones, with commas between.
 * @param {string} name
 * @param {Choices} choices
 * @param {(value: string) => void} choose
 * @returns {Control}
 */
export function ticks(name, choices, choose) {
  const labels = choices.map(([value, label]) =>
    html("label", {}, html("input", { type: "checkbox", name, value }), label),
  );
  const element = html("div", { class: "ticks" }, labels);
  const inputs = [...element.querySelectorAll("input")];
  element.onchange = () => {
    const ticked = inputs.filter((input) => input.checked);
    choose(ticked.map((input) => input.value).join());
  };
  return {
    element,
    show(value) {
      for (const input of inputs) input.checked = value.split(",").includes(input.value);
    },
  };
}

/**
 * Make the entries of a menu.
 * @param {string[][]} choices Each is a value and its label.
 * @param {string | null} [chosen]
 */
export function menuEntries(choices, chosen) {
  return choices.map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
}

/**
 * Make a line to type in, which reports its text when the typing pauses or ends.
 * @param {import("../dom.js").Attributes} attributes
 * @param {(text: string) => void} report
 * @returns {Control}
 */
export function textLine(attributes, report) {
  const input = html("input", { type: "text", dir: "auto", autocomplete: "off", ...attributes });
  let agreed = ""; // the text that was last reported or shown
  const commit = () => {
    if (!input.isConnected || input.value === agreed) return;
    agreed = input.value;
    report(agreed);
  };
  input.oninput = afterPause(TYPING_PAUSE, commit);
  input.onchange = commit;
  return {
    element: input,
    show(text) {
      if (text === agreed) return; // What has been typed since then stays.
      agreed = text;
      input.value = text;
    },
  };
}

/**
 * Make a place to drop files on, which also opens the file chooser.
 * @param {string} label
 * @param {(...files: File[]) => unknown} take
 * @param {{id?: string, multiple?: boolean}} [attributes]
 */
export function dropZone(label, take, attributes = {}) {
  const input = html("input", { type: "file", ...attributes });
  input.onchange = () => {
    if (input.files?.length) take(...input.files);
    input.value = "";
  };
  const zone = html("label", { class: "drop" }, input, icon("upload"), html("span", {}, label));
  takeDrops(zone, take);
  return zone;
}

/**
 * Let an element take files that are dropped on it, and light up while they are over it.
 * @param {HTMLElement} element
 * @param {(...files: File[]) => unknown} take
 */
export function takeDrops(element, take) {
  /** @param {DragEvent} event */
  const handle = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    element.classList.toggle("over", event.type === "dragover");
    const { files } = event.dataTransfer;
    if (event.type === "drop" && files.length > 0) take(...files);
  };
  element.addEventListener("dragover", handle);
  element.addEventListener("dragleave", handle);
  element.addEventListener("drop", handle);
}
