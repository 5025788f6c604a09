// A pack for a class: names in, groups shown, and two downloads out.

import { Bench, heading } from "./bench.js";
import { afterPause, button, fill, h } from "./dom.js";
import { Form, dropZone } from "./form.js";
import { Pupils } from "./pupils.js";
import { Refusal, ask, lines, save } from "./server.js";
import {
  address,
  change,
  freshSeed,
  keep,
  optionsFor,
  otherTrack,
  recall,
  unpacked,
} from "./settings.js";
import { t } from "./words.js";

const USUAL_COUNT = "8";
/** @type {{key: string, made: any} | null} The last pack, which outlasts a visit to another screen. */
let finished = null;

/** @returns {import("./bench.js").Screen} */
export function classScreen() {
  const first = [
    "count",
    "first_game",
    "players",
    "difficulty",
    "width",
    "rules",
    "paper",
    "shuffle",
    "duplex",
  ];
  const form = new Form("pack", { first, without: ["class_list", "name_column"] });
  const bench = new Bench(form);
  const pupils = new Pupils(() => update());
  const paste = h("textarea", { rows: 5, dir: "auto", spellcheck: "false", autocomplete: "off" });
  const columns = h("fieldset", { class: "columns", hidden: true });
  const groups = h("section", { class: "groups" });
  const outcome = h("div", { class: "outcome", role: "status" });
  const given = h("div");
  /** @type {File | null} */
  let source = null;
  let encoding = address().encoding;
  let making = new AbortController();
  let reading = new AbortController();
  let lastRead = Promise.resolve(true);

  /** @param {File | null} file @param {string[]} picked */
  function read(file, picked = []) {
    source = file;
    reading.abort();
    const { signal } = (reading = new AbortController());
    return (lastRead = bench.attempt(async () => {
      if (!picked.length) columns.hidden = true;
      try {
        const values = file && {
          class_list: file,
          name_column: picked,
          encoding: address().encoding ?? "",
        };
        pupils.take(
          values ? await ask("names", values, signal) : { names: [], passed: [], notices: [] },
        );
      } catch (error) {
        if (error instanceof Refusal && error.columns.length && !picked.length)
          offer(error.columns);
        throw error;
      }
    }, signal));
  }

  /** @param {string[]} heads */
  function offer(heads) {
    /** @type {string[]} */
    let picked = [];
    const ticks = heads.map((head) => {
      const [number] = head.split(" ");
      const tick = h("input", { type: "checkbox" });
      tick.onchange = () =>
        read(
          source,
          (picked = tick.checked ? [...picked, number] : picked.filter((n) => n !== number)),
        );
      return h("label", {}, tick, head);
    });
    fill(columns, h("legend", {}, t("class.columns")), ticks);
    columns.hidden = false;
  }

  function values() {
    const { count = USUAL_COUNT, shuffle = "0", ...others } = optionsFor("pack");
    return {
      ...others,
      ...(pupils.list.pupils.length
        ? { names: `${pupils.present.join("\n")}\n`, shuffle }
        : { count }),
    };
  }

  const signature = () =>
    JSON.stringify(values(), (_, own) => (own instanceof File ? [own.name, own.size] : own)) +
    recall("template")?.data;

  async function make() {
    // Names that were pasted a moment ago must be in the pack.
    const pending = readPasted();
    if (!(await lastRead) && pending) return;
    const key = signature();
    const { signal } = (making = new AbortController());
    const bar = h("progress", { "aria-labelledby": "pack-progress" });
    const words = h("span", { id: "pack-progress", "aria-live": "off" }, t("app.working"));
    const cancel = button(t("class.cancel"), "close", () => {
      making.abort();
      settle(h("p", {}, t("class.cancelled")));
      start.focus({ preventScroll: true });
    });
    fill(outcome, h("div", { class: "progress" }, words, bar, cancel));
    start.hidden = true;
    cancel.focus({ preventScroll: true });
    const sound = await bench.attempt(async () => {
      for await (const line of lines("pack", values(), signal)) {
        if (line.files) return deliver((finished = { key, made: line }).made);
        Object.assign(bar, { max: line.total, value: line.done });
        fill(words, t("class.progress", line));
      }
      throw new Error("the pack broke off");
    }, signal);
    if (!sound && !signal.aborted) settle();
  }

  /** @param {any} made */
  function deliver(made) {
    const pages = button(
      t("class.for_pupils"),
      "download",
      () => save(unpacked(made.files.output)),
      "primary",
    );
    const keys = button(t("class.for_teacher"), "download", () => save(unpacked(made.files.key)));
    fill(
      outcome,
      h("p", { class: "done" }, t("class.ready", { n: made.sheets.length })),
      h("div", { class: "actions one" }, pages, keys),
    );
    bench.tell([...made.notices, t("app.true_size")]);
    start.hidden = true;
    pages.focus({ preventScroll: true });
  }

  /** @param {import("./dom.js").Child} [words] */
  function settle(words) {
    fill(outcome, words);
    start.hidden = false;
  }

  const start = button(t("class.make"), "class", make, "primary needs-paper");
  const drop = (/** @type {File} */ file) => {
    keep("pasted", (paste.value = ""));
    return read(file);
  };
  paste.value = recall("pasted") ?? "";
  function readPasted() {
    if (paste.value === (recall("pasted") ?? "")) return false;
    keep("pasted", paste.value);
    read(paste.value.trim() ? new File([paste.value], t("class.pasted")) : null);
    return true;
  }
  paste.oninput = afterPause(readPasted, 500);
  const clear = button(t("class.clear"), "close", () => {
    keep("pasted", (paste.value = ""));
    read(null);
    paste.focus();
  });
  const names = h(
    "section",
    { class: "card sources", "data-about": "class_list name_column" },
    h("label", { class: "field" }, h("span", {}, t("class.paste")), paste),
    dropZone(t("class.drop"), drop),
    h("p", { class: "hint" }, t("class.private")),
    clear,
    columns,
  );
  fill(bench.head, heading("class"), given);
  bench.desk.prepend(h("div", { class: "stack" }, names, pupils.element, groups));
  bench.element.append(
    h(
      "section",
      { class: "foot" },
      h("div", { class: "actions one" }, start),
      outcome,
      bench.notes,
    ),
  );

  function update() {
    if (source && encoding !== (encoding = address().encoding)) return read(source);
    making.abort();
    settle();
    const listed = pupils.list.pupils.length > 0;
    const fixed = "track" in optionsFor("pack");
    const others = button(t("class.new_tracks"), "again", () => change(otherTrack()), "way");
    fill(given, fixed && h("div", { class: "notes" }, h("p", {}, t("class.one_track"), others)));
    clear.hidden = !listed;
    form.hidden = listed ? ["count"] : ["shuffle"];
    return bench.refresh(async (signal) => {
      form.show({ count: USUAL_COUNT });
      bench.tell([]);
      const made = await ask("groups", values(), signal);
      const cards = made.groups.map((/** @type {string[]} */ group, /** @type {number} */ n) =>
        h(
          "li",
          { class: "card" },
          h("h3", {}, t("class.group", { n: n + 1 })),
          h(
            "ol",
            {},
            group.map((name) => h("li", {}, h("bdi", {}, name))),
          ),
        ),
      );
      const mix = button(t("class.mix"), "again", () =>
        change({ shuffle: true, seed: freshSeed() }),
      );
      const shown = [h("h2", {}, t("class.groups"), mix), h("ul", { class: "cards" }, cards)];
      const refocus = groups.contains(document.activeElement);
      fill(groups, listed ? shown : h("p", { class: "hint" }, t("class.no_names")));
      if (refocus) mix.focus();
      bench.tell(made.notices);
      if (finished?.key === signature() && outcome.childElementCount === 0) deliver(finished.made);
      await bench.lay(made.files, signal);
    });
  }
  return { element: bench.element, update, drop, leave: () => making.abort() };
}
