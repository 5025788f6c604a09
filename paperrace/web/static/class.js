// A pack or a lesson for a class: names in, groups shown, and two downloads out.

import { Bench, budget, heading } from "./bench.js";
import { afterPause, button, fill, h } from "./dom.js";
import { Form, dropZone } from "./form.js";
import { Pupils } from "./pupils.js";
import { Refusal, ask, lines, save } from "./server.js";
import {
  address,
  change,
  freshSeed,
  keep,
  link,
  optionsFor,
  otherTrack,
  recall,
  unpacked,
} from "./settings.js";
import { t } from "./words.js";

/** @type {Record<string, {count: string, first: string}>} For each command, what is in view. */
const KINDS = {
  pack: {
    count: "8",
    first: "first_game players difficulty width rules paper log exercises shuffle",
  },
  exercises: { count: "30", first: "age topic notation paper" },
  puzzles: { count: "1", first: "age difficulty paper" },
  unit: { count: "30", first: "age players notation paper shuffle" },
};
const LESSONS = ["exercises", "puzzles", "unit"];
/** @type {{key: string, made: any} | null} The last pack, which outlasts a visit to another screen. */
let finished = null;

/** @returns {import("./bench.js").Screen} */
export function classScreen(command = "pack") {
  const kind = KINDS[command];
  const words = command === "pack" ? "class" : command;
  const form = new Form(command, {
    first: `count ${kind.first} duplex`.split(" "),
    without: ["class_list", "name_column"],
    labels: { count: t(`${words}.count`) },
  });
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
    const { count = kind.count, shuffle = "0", ...rest } = optionsFor(command);
    return {
      ...rest,
      command,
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
    const said = h("span", { id: "pack-progress", "aria-live": "off" }, t("app.working"));
    const cancel = button(t("class.cancel"), "close", () => {
      making.abort();
      settle(h("p", {}, t("class.cancelled")));
      start.focus({ preventScroll: true });
    });
    fill(outcome, h("div", { class: "progress" }, said, bar, cancel));
    start.hidden = true;
    cancel.focus({ preventScroll: true });
    const sound = await bench.attempt(async () => {
      for await (const line of lines("pack", values(), signal)) {
        if (line.files) return deliver((finished = { key, made: line }).made);
        Object.assign(bar, { max: line.total, value: line.done });
        fill(said, t("class.progress", line));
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
    const keys = button(
      t(command === "unit" ? "unit.for_teacher" : "class.for_teacher"),
      "download",
      () => save(unpacked(made.files.key)),
    );
    fill(
      outcome,
      h("p", { class: "done" }, t(`${words}.ready`, { n: made.sheets.length })),
      budget(made),
      h("div", { class: "actions one" }, pages, keys),
    );
    bench.tell([...made.notices, t("app.true_size")]);
    start.hidden = true;
    pages.focus({ preventScroll: true });
  }

  /** @param {import("./dom.js").Child} [told] */
  function settle(told) {
    fill(outcome, told);
    start.hidden = false;
  }

  const start = button(t(`${words}.make`), "class", make, "primary needs-paper");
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
  const others = LESSONS.map((own) =>
    h(
      "a",
      { "data-path": own, "aria-current": own === command ? "page" : "false" },
      t(`screens.${own}`),
    ),
  );
  fill(bench.head, command !== "pack" && h("p", { class: "kinds" }, others), heading(words), given);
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
    const fixed = command === "pack" && "track" in optionsFor(command);
    for (const own of others) own.href = link(own.dataset.path ?? "", { count: null });
    const fresh = button(t("class.new_tracks"), "again", () => change(otherTrack()), "way");
    fill(given, fixed && h("div", { class: "notes" }, h("p", {}, t("class.one_track"), fresh)));
    clear.hidden = !listed;
    form.hidden = listed ? ["count"] : ["shuffle"];
    return bench.refresh(async (signal) => {
      form.show({ count: kind.count, ...(command === "puzzles" && { difficulty: "rising" }) });
      bench.tell([]);
      const made = await ask("groups", values(), signal);
      const cards = (made.groups ?? []).map(
        (/** @type {string[]} */ group, /** @type {number} */ n) =>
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
      const other = button(t("class.others"), "again", () => change({ seed: freshSeed() }));
      fill(
        groups,
        listed && cards.length > 0
          ? shown
          : [
              !listed && h("p", { class: "hint" }, t("class.no_names")),
              command !== "pack" && other,
            ],
      );
      if (refocus) groups.querySelector("button")?.focus();
      bench.tell(made.notices);
      if (finished?.key === signature() && outcome.childElementCount === 0) deliver(finished.made);
      await bench.lay(made, signal);
    });
  }
  return { element: bench.element, update, drop, leave: () => making.abort() };
}
