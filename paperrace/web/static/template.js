// A teacher's own title, rules, questions and answers.

import { Bench, heading } from "./bench.js";
import { afterPause, button, fill, h } from "./dom.js";
import { Form, dropZone } from "./form.js";
import { ask, download } from "./server.js";
import { change, keep, optionsFor } from "./settings.js";
import { choose } from "./upload.js";
import { t } from "./words.js";

const PARTS = /** @type {const} */ (["rules", "questions", "answers"]);

/** @returns {import("./bench.js").Screen} */
export function templateScreen() {
  const bench = new Bench(
    new Form("make", { first: ["title", "rules", "lang"], without: ["template"] }),
  );
  const boxes = {
    rules: h("textarea", { rows: 11, dir: "auto" }),
    questions: h("textarea", { rows: 6, dir: "auto" }),
    answers: h("textarea", { rows: 4, dir: "auto" }),
  };
  /** @type {any} */
  let card;
  /** @type {any} */
  let builtIn;
  let typing = false;

  // A part that is as built in is left out, so that it follows the rules and the language.
  const write = afterPause(() => {
    const parts = PARTS.filter(
      (part) =>
        boxes[part].value.trim() !== builtIn[part].items.join("\n\n") ||
        card[part].heading !== builtIn[part].heading,
    ).map((part) => {
      const items = boxes[part].value.split("\n").filter((line) => line.trim());
      const mark = part === "answers" ? "\n" : "- "; // Answers bring their own numbers.
      return items.length
        ? `## ${card[part].heading}\n\n${items.map((item) => `${mark}${item.trim()}\n`).join("")}\n`
        : "";
    });
    const text =
      (card.title === builtIn.title ? "" : `# ${card.title}\n\n`) + parts.join("") + card.rest;
    typing = true;
    choose("template", text ? new File([text], t("template.file")) : null);
  }, 500);
  const fields = PARTS.map((part) => {
    boxes[part].oninput = write;
    return h("label", { class: "field" }, h("span", {}, t(`template.${part}`)), boxes[part]);
  });
  const drop = (/** @type {File} */ file) => choose("template", file);
  const reset = () => {
    keep("template", null);
    change({ title: null });
  };
  const keyButton = bench.action(t("sheet.print_key"), "print", () => bench.print("key"));
  keyButton.hidden = true;
  const actions = [...bench.outputs(() => download("make", optionsFor("make"))), keyButton];
  const files = [
    bench.action(t("template.save"), "download", () => download("template", optionsFor("make"))),
    button(t("template.reset"), "undo", reset),
  ];
  const editor = h(
    "section",
    { class: "card editor", "data-about": "template" },
    fields,
    h("p", { class: "hint" }, `${t("template.bold")} ${t("template.empty")}`),
  );
  bench.desk.prepend(editor);
  fill(bench.head, heading("template"), h("div", { class: "actions" }, actions), bench.notes);
  bench.rest.append(h("div", { class: "actions one" }, files), dropZone(t("template.open"), drop));

  const update = () =>
    bench.refresh(async (signal) => {
      const { template, ...plain } = optionsFor("make");
      const typed = typing;
      typing = false;
      delete plain.title;
      builtIn = await ask("template", plain, signal);
      card = builtIn;
      if (template) card = await ask("template", { ...plain, template }, signal);
      if (!typed) for (const part of PARTS) boxes[part].value = card[part].items.join("\n\n");
      const options = optionsFor("make");
      if (card.answers.items.length) options.key = "1";
      keyButton.hidden = !card.answers.items.length;
      const made = await ask("make", { ...options, format: "svg" }, signal);
      bench.form?.show(made.settled);
      bench.tell(made.notices);
      await bench.lay(made, signal);
    });
  return { element: bench.element, update, drop };
}
