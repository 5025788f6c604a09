// A drawing or an outline, shown with its track over it.

import { Bench, heading, picture } from "./bench.js";
import { fill, h } from "./dom.js";
import { Form, dropZone } from "./form.js";
import { ask, save } from "./server.js";
import { fileOf, optionsFor, unpacked } from "./settings.js";
import { choose } from "./upload.js";
import { facts, t } from "./words.js";

/** @returns {import("./bench.js").Screen} */
export function importScreen() {
  const bench = new Bench(
    new Form("import", { first: ["name", "players", "width", "rules", "paper", "reverse"] }),
  );
  /** @type {File} */
  let track;
  const drop = (/** @type {File} */ file) => choose("file", file);
  const use = (/** @type {string} */ screen) => () => choose("track", track, screen);
  const actions = h(
    "div",
    { class: "actions one", hidden: true },
    bench.action(t("import.use"), "sheet", use(""), "primary"),
    bench.action(t("sheet.play"), "play", use("play")),
    bench.action(t("sheet.track_file"), "download", () => save(track)),
  );
  fill(bench.head, heading("import"), actions, bench.notes);
  const shown = h("div", { class: "traced" });
  const zone = h(
    "div",
    { class: "invitation", "data-about": "file" },
    dropZone(t("import.drop"), drop),
    h("p", { class: "hint" }, t("import.advice")),
  );
  fill(bench.desk, shown, zone);

  const update = () =>
    bench.refresh(async (signal) => {
      const file = fileOf("file");
      if (!file) return;
      const made = await ask("import", { ...optionsFor("import"), file: unpacked(file) }, signal);
      track = unpacked(made.files.output);
      actions.hidden = false;
      bench.tell(made.notices);
      const caption = h(
        "figcaption",
        {},
        h("b", {}, made.track.name),
        ` · ${facts(made)}`,
        h("br"),
        t("import.shown"),
      );
      fill(
        shown,
        h("figure", { class: "card" }, picture(made.files.preview, t("import.shown")), caption),
      );
    });
  return { element: bench.element, update, drop };
}
