// A pack or a lesson for a class: names in, groups shown, and two downloads out.

import { Bench, heading } from "./bench.js";
import { button, fill, h } from "./dom.js";
import { Form } from "./form.js";
import { Groups } from "./groups.js";
import { Making } from "./making.js";
import { Pupils } from "./pupils.js";
import { COLUMNS, Roster } from "./roster.js";
import { ask } from "./server.js";
import { change, freshSeed, optionsFor, otherTrack, recall } from "./settings.js";
import { start, t } from "./words.js";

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
/** @type {{key: string, made: any} | null} The last pack, which outlasts a visit to another screen. */
let finished = null;

/** @returns {import("./bench.js").Screen} */
export function classScreen(command = "pack") {
  const kind = KINDS[command];
  const words = command === "pack" ? "class" : command;
  const form = new Form(command, {
    first: `count ${kind.first} duplex`.split(" "),
    without: ["class_list", "name_column", "absent", ...COLUMNS],
    labels: { count: t(`${words}.count`) },
  });
  const bench = new Bench(form);
  const pupils = new Pupils(() => update());
  const roster = new Roster(command, bench, pupils);
  const groups = new Groups(pupils, () => {
    pupils.unseat();
    change({ shuffle: true, seed: freshSeed() });
  });
  const seats = ["pack", "unit"].includes(command);
  const hint = h("p", { class: "hint" }, t("class.no_names"));
  const other = button(t("class.others"), "again", () => change({ seed: freshSeed() }));
  const spare = h("section", { class: "aside" }, hint, command !== "pack" && other);
  const given = h("div");
  const making = new Making(bench, words, make);

  const allSeated = () => seats && pupils.named().every((pupil) => pupil.group);

  /** @returns {import("./server.js").Values} */
  function values() {
    const { count = kind.count, shuffle = "0", ...rest } = optionsFor(command);
    if (!pupils.list.pupils.length) return { ...rest, command, count };
    const levels = start.fields.difficulty_column.commands.includes(command);
    const names = pupils
      .named(seats)
      .map((own) =>
        [own.name, seats && own.group, levels && own.difficulty, own.lang, !own.present && "x"]
          .map((cell) => (cell || "").replaceAll("\t", " "))
          .join("\t"),
      );
    // The teacher's own groups have the size that they were given.
    if (allSeated()) delete rest.players;
    return { ...rest, command, names: `${names.join("\n")}\n`, shuffle };
  }

  const signature = () =>
    JSON.stringify(values(), (_, own) => (own instanceof File ? [own.name, own.size] : own)) +
    recall("template")?.data;

  async function make() {
    // Names that were pasted a moment ago must be in the pack.
    const pending = roster.readPasted();
    if (!(await roster.lastRead) && pending) return;
    const key = signature();
    const made = await making.run(values());
    if (made) finished = { key, made };
  }

  fill(bench.head, heading(words), given);
  bench.desk.prepend(
    h("div", { class: "stack" }, roster.element, pupils.element, groups.element, spare),
  );
  bench.element.append(making.element);

  function update() {
    if (roster.recoded()) return;
    making.stop();
    const listed = pupils.list.pupils.length > 0;
    const fixed = command === "pack" && "track" in optionsFor(command);
    const fresh = button(t("class.new_tracks"), "again", () => change(otherTrack()), "way");
    fill(given, fixed && h("div", { class: "notes" }, h("p", {}, t("class.one_track"), fresh)));
    roster.clear.hidden = !listed;
    form.hidden = listed ? ["count", ...(allSeated() ? ["players", "shuffle"] : [])] : ["shuffle"];
    return bench.refresh(async (signal) => {
      const usual = { count: kind.count, ...(command === "puzzles" && { difficulty: "rising" }) };
      form.show(usual);
      // The old notes stay until the new ones come, or the button would move under a click.
      const sent = pupils.named(seats);
      const made = await ask("groups", values(), signal);
      /** @type {{label: string, difficulty: string | null, places: number[]}[]} */
      const tables = listed ? (made.groups ?? []) : [];
      groups.show(
        tables.map((table) => ({ ...table, pupils: table.places.map((n) => sent[n]) })),
        command === "pack" && !fixed,
      );
      form.show({ ...usual, ...made.settled });
      hint.hidden = listed;
      bench.tell(made.notices);
      if (finished?.key === signature() && making.outcome.childElementCount === 0)
        making.deliver(finished.made);
      await bench.lay(made, signal);
    });
  }
  return {
    element: bench.element,
    update,
    drop: (file) => roster.drop(file),
    leave: () => making.stop(),
  };
}
