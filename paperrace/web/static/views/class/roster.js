// Where a class comes from: pasted names or a list, and what each of its columns means.

import { afterPause, button, fill, html } from "../../dom.js";
import { packFile, unpackFile } from "../../packed.js";
import { dropZone, menuEntries } from "../../parts/controls.js";
import { Refusal, ask } from "../../server.js";
import { forgetClass, forgetList, hasOwnSeating, seatAsListed } from "../../store/class.js";
import { keepDraft, takeReading } from "../../store/list.js";
import { takes } from "../../store/options.js";
import { isPdf } from "../../store/set.js";
import { follow, noClass, state, watch } from "../../store/store.js";
import { say } from "../../words.js";

/** @import { Columns } from "../../api.js" */
/** @import { Bench } from "../../parts/bench.js" */
/** @import { ListSource } from "../../store/store.js" */

/**
 * A list to be read. With no file, it is the class's own.
 * @typedef {{file?: File, source: ListSource}} Offer
 */

/** @type {(keyof Columns)[]} */
export const COLUMN_OPTIONS = [
  "group_column",
  "difficulty_column",
  "lang_column",
  "large_print_column",
  "absent_column",
];
const TYPING_PAUSE = 500; // milliseconds

export class Roster {
  pasteBox = html("textarea", { rows: 5, dir: "auto", spellcheck: "false", autocomplete: "off" });
  forgetButton = button(say("class.forget"), "bin", () => this.forget());
  nameTicks = html("fieldset", { class: "columns" });
  pickerRow = html("div", { class: "roles" });
  /** @type {Map<keyof Columns, HTMLSelectElement>} */
  pickers = new Map();
  /** @type {Offer | null} What is being read, or was refused. The class knows nothing of it. */
  offer = null;
  /** It stops the reading that is under way. */
  reading = new AbortController();
  /** Whether the last reading succeeded. */
  lastRead = Promise.resolve(true);

  /**
   * @param {string} command
   * @param {Bench} bench
   */
  constructor(command, bench) {
    this.bench = bench;
    const readSoon = afterPause(TYPING_PAUSE, () => {
      if (!bench.lifetime.aborted) this.readDraft();
    });
    this.pasteBox.oninput = () => {
      if (this.offer?.source.pasted) this.withdraw();
      keepDraft(this.pasteBox.value);
      readSoon();
    };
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
      this.forgetButton,
      this.nameTicks,
      this.pickerRow,
    );
    this.followStore(bench.lifetime);
    readSoon(); // The screen may have been left, or loaded again, in the middle of typing.
  }

  /**
   * Keep each part in step with what it shows of the store.
   * @param {AbortSignal} lifetime
   */
  followStore(lifetime) {
    follow(
      () => [state.class, state.set.id],
      () => {
        const { id, draft, list } = state.class;
        const text = draft ?? list.source.pasted;
        if (this.pasteBox.value !== text) this.pasteBox.value = text;
        this.forgetButton.hidden = !id && !draft && !state.set.id;
      },
      lifetime,
    );
    follow(
      () => [state.class.list],
      () => this.withdraw(),
      lifetime,
    );
    watch(
      () => [state.options.encoding],
      () => this.readAgain({}),
      lifetime,
    );
  }

  /**
   * Have a file read, as a new class. A PDF is no list, but may hold a set.
   * @param {File} file
   */
  open(file) {
    if (isPdf(file)) this.bench.takeSet(file);
    else this.read({ file, source: noClass().class.list.source });
  }

  /** Forget the class, and be ready for another. */
  forget() {
    forgetClass();
    this.pasteBox.focus();
  }

  /** Have the text in the paste box read, if it is new. An empty box means no class. */
  readDraft() {
    const { draft, list } = state.class;
    if (draft === null || draft === this.offer?.source.pasted) return;
    if (draft.trim()) {
      // Where a line is as it was, the columns are too.
      const lines = list.source.pasted.split("\n").filter((line) => line.trim());
      const isEdited = draft.split("\n").some((line) => lines.includes(line));
      const { source } = isEdited ? list : noClass().class.list;
      const file = new File([draft], say("class.pasted"));
      this.read({ file, source: { ...source, pasted: draft } });
      return;
    }
    keepDraft(list.source.pasted);
    if (list.source.pasted) forgetList();
  }

  /** Wait until all that was given has been read, and tell whether the class is as the box says. */
  async untilRead() {
    if (state.class.draft !== null) {
      this.withdraw(); // If it was refused, that is said once more.
      this.readDraft();
    }
    await this.lastRead;
    return state.class.draft === null;
  }

  /**
   * Have the last list read in another way.
   * @param {Partial<ListSource>} changes
   */
  readAgain(changes) {
    const offer = this.offer ?? { source: state.class.list.source };
    this.read({ ...offer, source: { ...offer.source, ...changes } });
  }

  /**
   * Have a list read, in place of a reading that is still under way.
   * @param {Offer} offer
   */
  read(offer) {
    this.reading.abort();
    this.reading = new AbortController();
    this.offer = offer;
    const { signal } = this.reading;
    this.lastRead = this.bench.attempt(() => this.fetchPupils(offer, signal), signal);
  }

  /** Give up the list that is being read or was refused, and show the class's own columns. */
  withdraw() {
    this.reading.abort();
    this.offer = null;
    this.drawNameTicks();
    this.drawPickers();
  }

  /**
   * Send a list to the server, and keep its pupils. A refusal leaves the class as it is.
   * @param {Offer} offer
   * @param {AbortSignal} signal
   */
  async fetchPupils({ file, source }, signal) {
    const classList = file ?? (state.class.file && unpackFile(state.class.file));
    if (!classList) return;
    const { nameColumns, columns } = source;
    const encoding = source.pasted ? "" : (state.options.encoding ?? "");
    const request = { class_list: classList, name_column: nameColumns, encoding, ...columns };
    try {
      const reply = await ask("names", request, signal);
      const packed = file ? await packFile(file) : state.class.file;
      if (signal.aborted || !packed) return;
      const groupColumn = state.class.list.source.columns.group_column;
      takeReading(packed, source, reply);
      const hasNewGroups = ![undefined, groupColumn].includes(columns.group_column);
      if (hasNewGroups && hasOwnSeating()) seatAsListed();
    } catch (error) {
      if (!signal.aborted) this.showRefused({ file, source }, error);
      throw error;
    }
  }

  /**
   * Put the menus back after a refusal, and ask for the columns of names if those are in doubt.
   * @param {Offer} offer
   * @param {unknown} error
   */
  showRefused({ file, source }, error) {
    const asksForNames = error instanceof Refusal && error.columns.length > 0;
    const nameHeadings = asksForNames ? error.columns : source.nameHeadings;
    const columns = file ? source.columns : state.class.list.source.columns;
    this.offer = { file, source: { ...source, nameHeadings, columns } };
    this.drawNameTicks();
    this.drawPickers();
  }

  /** Draw a box to tick for each column, if the teacher must say which hold the names. */
  drawNameTicks() {
    const { nameHeadings, nameColumns } = (this.offer ?? state.class.list).source;
    const ticks = () => [...this.nameTicks.querySelectorAll("input")];
    const focused = ticks().findIndex((tick) => tick === document.activeElement);
    const labels = nameHeadings.map((heading) => {
      const column = numberOf(heading);
      const tick = html("input", { type: "checkbox", checked: nameColumns.includes(column) });
      tick.onchange = () => this.tickNameColumn(column, tick.checked);
      return html("label", {}, tick, heading);
    });
    fill(this.nameTicks, html("legend", {}, say("class.columns")), labels);
    this.nameTicks.hidden = labels.length === 0;
    ticks()[focused]?.focus();
  }

  /**
   * Read the list with one more column of names, or one less. They count in the order of ticking.
   * @param {string} column
   * @param {boolean} isTicked
   */
  tickNameColumn(column, isTicked) {
    const { source } = this.offer ?? state.class.list;
    const nameColumns = source.nameColumns.filter((other) => other !== column);
    if (isTicked) nameColumns.push(column);
    this.readAgain({ nameColumns });
  }

  /**
   * Add the menu that picks an option's column.
   * @param {keyof Columns} option
   */
  addPicker(option) {
    const { label, hint } = state.setup.fields[option];
    const picker = html("select", { id: `option-${option}`, title: hint });
    picker.onchange = () => this.readWithPickedColumns();
    this.pickers.set(option, picker);
    const field = html("p", { class: "field" }, html("label", { for: picker.id }, label), picker);
    this.pickerRow.append(field);
  }

  /** Read the class's list as the menus say. Columns that only other screens offer stay picked. */
  readWithPickedColumns() {
    const { source } = state.class.list;
    const columns = { ...source.columns };
    for (const [option, picker] of this.pickers) {
      if (picker.value) columns[option] = picker.value;
      else delete columns[option];
    }
    this.read({ source: { ...source, columns } });
  }

  /** Offer the list's columns in each menu, if it has more than one. */
  drawPickers() {
    const { headings, source } = state.class.list;
    const columns = headings.map((heading) => [numberOf(heading), heading]);
    const choices = [["", say("class.column_none")], ...columns];
    for (const [option, picker] of this.pickers) {
      fill(picker, menuEntries(choices, source.columns[option]));
    }
    // A file that was too large for the tab's storage has gone with a reload.
    this.pickerRow.hidden = headings.length < 2 || !state.class.file;
  }
}

/**
 * Return a column's number.
 * @param {string} heading Such as "2 (Table)".
 */
function numberOf(heading) {
  return heading.split(" ")[0];
}
