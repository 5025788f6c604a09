// Where a class comes from: pasted names or a list, and what each of its columns means.

import { afterPause, button, fill, h } from "./dom.js";
import { dropZone } from "./form.js";
import { Refusal, ask } from "./server.js";
import { address, keep, recall } from "./settings.js";
import { start, t } from "./words.js";

export const COLUMNS = ["group_column", "difficulty_column", "lang_column", "absent_column"];
/** @type {{file: File | null, picked: string[], heads: string[]}} It outlasts another screen. */
let source = { file: null, picked: [], heads: [] };

export class Roster {
  /** @param {string} command @param {import("./bench.js").Bench} bench @param {import("./pupils.js").Pupils} pupils */
  constructor(command, bench, pupils) {
    this.roles = COLUMNS.filter((name) => start.fields[name].commands.includes(command));
    this.command = command;
    this.bench = bench;
    this.pupils = pupils;
    this.encoding = address().encoding;
    this.reading = new AbortController();
    this.lastRead = Promise.resolve(true);
    this.paste = h("textarea", { rows: 5, dir: "auto", spellcheck: "false", autocomplete: "off" });
    this.paste.value = recall("pasted") ?? "";
    this.paste.oninput = afterPause(() => this.readPasted(), 500);
    this.ticks = h("fieldset", { class: "columns", hidden: true });
    this.pickers = h("div", { class: "roles" });
    this.clear = button(t("class.clear"), "close", () => {
      this.drop(null);
      this.paste.focus();
    });
    this.element = h(
      "section",
      { class: "card sources", "data-about": `class_list name_column ${COLUMNS.join(" ")}` },
      h("label", { class: "field" }, h("span", {}, t("class.paste")), this.paste),
      dropZone(t("class.drop"), (file) => this.drop(file)),
      h("p", { class: "hint" }, t("class.private")),
      this.clear,
      this.ticks,
      this.pickers,
    );
    this.offerRoles();
  }

  /** @param {File | null} file */
  drop(file) {
    keep("pasted", (this.paste.value = ""));
    return this.open(file);
  }

  /** @param {File | null} file */
  open(file) {
    source = { file, picked: [], heads: [] };
    this.ticks.hidden = true;
    this.offerRoles();
    return this.read({});
  }

  /** Whether there was anything new to read. */
  readPasted() {
    const text = this.paste.value;
    if (text === (recall("pasted") ?? "")) return false;
    keep("pasted", text);
    this.open(text.trim() ? new File([text], t("class.pasted")) : null);
    return true;
  }

  /** Whether the list must be read again, since the teacher named another encoding. */
  recoded() {
    if (!source.file || this.encoding === (this.encoding = address().encoding)) return false;
    this.read();
    return true;
  }

  read(chosen = this.pupils.list.chosen) {
    this.reading.abort();
    const { signal } = (this.reading = new AbortController());
    const { file, picked } = source;
    const { encoding = "" } = address();
    const values = { command: this.command, name_column: picked, encoding, ...chosen };
    return (this.lastRead = this.bench.attempt(async () => {
      try {
        const none = { pupils: [], passed: [], notices: [], columns: [] };
        const found = file ? await ask("names", { class_list: file, ...values }, signal) : none;
        source.heads = found.columns;
        this.pupils.take({ ...found, chosen });
        if (!this.pickers.contains(document.activeElement)) this.offerRoles();
      } catch (error) {
        if (error instanceof Refusal && error.columns.length && !picked.length)
          this.offerNames(error.columns);
        throw error;
      }
    }, signal));
  }

  /** @param {string[]} heads */
  offerNames(heads) {
    const ticks = heads.map((head) => {
      const [number] = head.split(" ");
      const tick = h("input", { type: "checkbox" });
      tick.onchange = () => {
        source.picked = [
          ...source.picked.filter((n) => n !== number),
          ...(tick.checked ? [number] : []),
        ];
        this.read();
      };
      return h("label", {}, tick, head);
    });
    fill(this.ticks, h("legend", {}, t("class.columns")), ticks);
    this.ticks.hidden = false;
  }

  offerRoles() {
    const choices = [
      ["", t("class.column_none")],
      ...source.heads.map((head) => [head.split(" ")[0], head]),
    ];
    const pickers = this.roles.map((name) => {
      const options = choices.map(([value, head]) =>
        h("option", { value, selected: value === this.pupils.list.chosen[name] }, head),
      );
      const picker = h("select", { id: `option-${name}`, title: start.fields[name].hint }, options);
      picker.onchange = () => {
        const chosen = Object.entries({ ...this.pupils.list.chosen, [name]: picker.value });
        this.read(Object.fromEntries(chosen.filter(([, value]) => value)));
      };
      return h(
        "p",
        { class: "field" },
        h("label", { for: picker.id }, start.fields[name].label),
        picker,
      );
    });
    fill(this.pickers, pickers);
    this.pickers.hidden = source.heads.length < 2;
  }
}
