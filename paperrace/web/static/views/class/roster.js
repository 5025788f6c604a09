// Where a class comes from: pasted names or a list, and what each of its columns means.

import { afterPause, button, fill, html } from "../../dom.js";
import { dropZone, menuEntries } from "../../parts/controls.js";
import { Refusal, ask } from "../../server.js";
import { changeClassFile, forgetClass, openList, takeReading } from "../../store/class.js";
import { takes } from "../../store/options.js";
import { follow, state } from "../../store/store.js";
import { say } from "../../words.js";

/** @import { Columns } from "../../api.js" */
/** @import { Bench } from "../../parts/bench.js" */

/** @type {(keyof Columns)[]} */
export const COLUMN_OPTIONS = ["group_column", "difficulty_column", "lang_column", "absent_column"];
const TYPING_PAUSE = 500; // milliseconds

export class Roster {
  pasteBox = html("textarea", { rows: 5, dir: "auto", spellcheck: "false", autocomplete: "off" });
  clearButton = button(say("class.clear"), "close", () => this.clear());
  nameTicks = html("fieldset", { class: "columns" });
  pickerRow = html("div", { class: "roles" });
  /** @type {Map<keyof Columns, HTMLSelectElement>} */
  pickers = new Map();
  /** It stops the reading that is under way. */
  reading = new AbortController();
  /** Whether the last reading succeeded. */
  lastRead = Promise.resolve(true);
  /** The one that the list was last read with. */
  encoding = state.options.encoding;

  /**
   * @param {string} command
   * @param {Bench} bench
   */
  constructor(command, bench) {
    this.command = command;
    this.bench = bench;
    this.pasteBox.oninput = afterPause(TYPING_PAUSE, () => this.readPasted());
    for (const option of COLUMN_OPTIONS) {
      if (takes(command, option)) this.addPicker(option);
    }
    const about = ["class_list", "name_column", ...COLUMN_OPTIONS].join(" ");
    this.element = html(
      "section",
      { class: "card sources", "data-about": about },
      html("label", { class: "field" }, html("span", {}, say("class.paste")), this.pasteBox),
      dropZone(say("class.drop"), (file) => this.open(file)),
      html("p", { class: "hint" }, say("class.private")),
      this.clearButton,
      this.nameTicks,
      this.pickerRow,
    );
    this.followStore(bench.lifetime);
  }

  /**
   * Keep each part in step with what it shows of the store.
   * @param {AbortSignal} lifetime
   */
  followStore(lifetime) {
    follow(
      () => [state.class.pasted, state.classFile.file],
      () => {
        this.pasteBox.value = state.class.pasted;
      },
      lifetime,
    );
    follow(
      () => [state.class.pupils],
      () => {
        this.clearButton.hidden = state.class.pupils.length === 0;
      },
      lifetime,
    );
    follow(
      () => [state.classFile.nameHeadings],
      () => this.drawNameTicks(),
      lifetime,
    );
    follow(
      () => [state.classFile.headings, state.class.columns],
      () => this.drawPickers(),
      lifetime,
    );
  }

  /**
   * Take a new list, and read it.
   * @param {File} file
   * @param {string} [pasted] The text that the file was made of, if it was.
   */
  open(file, pasted = "") {
    openList(file, pasted);
    this.read({});
  }

  /** Forget the class, and be ready for another. */
  clear() {
    forgetClass();
    this.pasteBox.value = "";
    this.pasteBox.focus();
  }

  /** Read what has been pasted or typed, and tell whether any of it was new. */
  readPasted() {
    const text = this.pasteBox.value;
    if (text === state.class.pasted) return false;
    if (text.trim()) {
      this.open(new File([text], say("class.pasted")), text);
    } else {
      forgetClass();
      this.lastRead = Promise.resolve(true);
    }
    return true;
  }

  /** Tell whether the teacher has named another encoding since the list was read. */
  hasNewEncoding() {
    return state.classFile.file !== null && this.encoding !== state.options.encoding;
  }

  /**
   * Have the list read, in place of a reading that is still under way.
   * @param {Columns} [columns]
   */
  read(columns = state.class.columns) {
    this.reading.abort();
    this.reading = new AbortController();
    const { signal } = this.reading;
    this.encoding = state.options.encoding;
    this.lastRead = this.bench.attempt(() => this.fetchPupils(columns, signal), signal);
  }

  /**
   * Send the list to the server, and keep its pupils, or the columns that may hold their names.
   * @param {Columns} columns
   * @param {AbortSignal} signal
   */
  async fetchPupils(columns, signal) {
    const { file, nameColumns } = state.classFile;
    if (!file) return;
    const { command, encoding = "" } = this;
    const request = { command, class_list: file, name_column: nameColumns, encoding, ...columns };
    // The class may be forgotten meanwhile, or another screen may take another list.
    const isOutdated = () => state.classFile.file !== file;
    try {
      const reply = await ask("names", request, signal);
      if (!isOutdated()) takeReading(reply, columns);
    } catch (error) {
      if (isOutdated()) return;
      if (error instanceof Refusal && error.columns.length > 0 && nameColumns.length === 0) {
        changeClassFile({ nameHeadings: error.columns });
      }
      throw error;
    }
  }

  /** Draw a box to tick for each column, if the teacher must say which hold the names. */
  drawNameTicks() {
    const { nameHeadings, nameColumns } = state.classFile;
    const labels = nameHeadings.map((heading) => {
      const column = numberOf(heading);
      const tick = html("input", { type: "checkbox", checked: nameColumns.includes(column) });
      tick.onchange = () => this.tickNameColumn(column, tick.checked);
      return html("label", {}, tick, heading);
    });
    fill(this.nameTicks, html("legend", {}, say("class.columns")), labels);
    this.nameTicks.hidden = labels.length === 0;
  }

  /**
   * Read the list with one more column of names, or one less. They count in the order of ticking.
   * @param {string} column
   * @param {boolean} isTicked
   */
  tickNameColumn(column, isTicked) {
    const nameColumns = state.classFile.nameColumns.filter((other) => other !== column);
    if (isTicked) nameColumns.push(column);
    changeClassFile({ nameColumns });
    this.read();
  }

  /**
   * Add the menu that picks an option's column.
   * @param {keyof Columns} option
   */
  addPicker(option) {
    const { label, hint } = state.setup.fields[option];
    const picker = html("select", { id: `option-${option}`, title: hint });
    picker.onchange = () => {
      const columns = { ...state.class.columns };
      if (picker.value) columns[option] = picker.value;
      else delete columns[option];
      this.read(columns);
    };
    this.pickers.set(option, picker);
    const field = html("p", { class: "field" }, html("label", { for: picker.id }, label), picker);
    this.pickerRow.append(field);
  }

  /** Offer the list's columns in each menu, if it has more than one. */
  drawPickers() {
    const { headings } = state.classFile;
    const columns = headings.map((heading) => [numberOf(heading), heading]);
    const choices = [["", say("class.column_none")], ...columns];
    for (const [option, picker] of this.pickers) {
      fill(picker, menuEntries(choices, state.class.columns[option]));
    }
    this.pickerRow.hidden = headings.length < 2;
  }
}

/**
 * Return a column's number.
 * @param {string} heading Such as "2 (Table)".
 */
function numberOf(heading) {
  return heading.split(" ")[0];
}
