// A teacher's own title, rules, questions and answers. They are kept as a card in Markdown, which
// is the file of the option `template`.

import { afterPause, button, fill, html } from "../dom.js";
import { Bench, heading } from "../parts/bench.js";
import { dropZone } from "../parts/controls.js";
import { ask } from "../server.js";
import { forgetOwnWords, removeFile } from "../store/files.js";
import { optionsFor } from "../store/options.js";
import { say } from "../words.js";

/** @import { Card } from "../api.js" */

/** @typedef {"rules" | "questions" | "answers"} Part */

/** @type {Part[]} */
const PARTS = ["rules", "questions", "answers"];
const FORM = { command: "make", first: ["title", "rules", "lang"], without: ["template"] };
const TYPING_PAUSE = 500; // milliseconds

export class TemplateView {
  boxes = {
    rules: html("textarea", { rows: 11, dir: "auto" }),
    questions: html("textarea", { rows: 6, dir: "auto" }),
    answers: html("textarea", { rows: 4, dir: "auto" }),
  };
  /** @type {{card: Card, builtIn: Card} | null} The words in force, and the built-in ones. */
  cards = null;
  /** Whether the next load is for what was just typed. It must leave the boxes as they are. */
  justTyped = false;

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    this.bench = bench;
    this.printKey = bench.printKeyAction();
    this.printKey.hidden = true;
    const outputs = bench.printAndDownload(() => ask("make", optionsFor("make")));
    const actions = html("div", { class: "actions" }, outputs, this.printKey);
    fill(bench.head, heading("template"), actions, bench.notes);
    const cardActions = html(
      "div",
      { class: "actions one" },
      bench.downloadAction(say("template.save"), () => ask("template", optionsFor("make"))),
      button(say("template.reset"), "undo", forgetOwnWords),
    );
    const zone = dropZone(say("template.open"), (file) => this.drop(file));
    bench.rest.append(cardActions, zone);
    bench.desk.prepend(this.editor());
    bench.followOptions();
  }

  /** Make the card that holds the three boxes. */
  editor() {
    const saveSoon = afterPause(TYPING_PAUSE, () => this.saveTyped());
    const fields = PARTS.map((part) => {
      this.boxes[part].oninput = saveSoon;
      const label = html("span", {}, say(`template.${part}`));
      return html("label", { class: "field" }, label, this.boxes[part]);
    });
    const hint = html("p", { class: "hint" }, `${say("template.bold")} ${say("template.empty")}`);
    return html("section", { class: "card editor", "data-about": "template" }, fields, hint);
  }

  /**
   * Take a file of saved words.
   * @param {File} file
   */
  drop(file) {
    this.bench.takeFile("template", file);
  }

  /** Make a card of what is in the boxes, and keep it as the teacher's words. */
  saveTyped() {
    if (!this.cards) return;
    const { card, builtIn } = this.cards;
    // What is as built in is left out, so that it follows the rules and the language.
    const title = card.title === builtIn.title ? "" : `# ${card.title}\n\n`;
    const sections = PARTS.map((part) => {
      const typed = this.boxes[part].value;
      const hasBuiltInHeading = card[part].heading === builtIn[part].heading;
      if (hasBuiltInHeading && typed.trim() === boxText(builtIn, part)) return "";
      return sectionMarkdown(part, card[part].heading, typed);
    });
    const markdown = title + sections.join("") + card.rest;
    this.justTyped = true;
    if (markdown) this.bench.takeFile("template", new File([markdown], say("template.file")));
    else removeFile("template");
  }

  /**
   * Fetch the words in force, and show them in the boxes and on the sheet.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const keepBoxes = this.justTyped;
    this.justTyped = false;
    this.cards = await fetchCards(signal);
    const { card } = this.cards;
    if (!keepBoxes) {
      for (const part of PARTS) this.boxes[part].value = boxText(card, part);
    }
    const hasAnswers = card.answers.items.length > 0;
    this.printKey.hidden = !hasAnswers;
    const options = optionsFor("make");
    if (hasAnswers) options.key = "1";
    const reply = await ask("make", { ...options, format: "svg" }, signal);
    this.bench.form.show(reply.settled);
    this.bench.tell(reply.notices);
    await this.bench.layPages(reply, signal);
  }
}

/**
 * Fetch the card that is in force, and the built-in one for the same options.
 * @param {AbortSignal} signal
 */
async function fetchCards(signal) {
  const { template, ...options } = optionsFor("make");
  delete options.title; // It stays an option, and must not get into the card.
  const builtIn = await ask("template", options, signal);
  if (!template) return { card: builtIn, builtIn };
  return { card: await ask("template", { ...options, template }, signal), builtIn };
}

/**
 * Return a part of a card as its box shows it.
 * @param {Card} card
 * @param {Part} part
 */
function boxText(card, part) {
  return card[part].items.join("\n\n");
}

/**
 * Return what was typed in a box as a section of a card, or "" if the box is empty.
 * @param {Part} part
 * @param {string} title
 * @param {string} typed
 */
function sectionMarkdown(part, title, typed) {
  const items = typed.split("\n").filter((line) => line.trim());
  if (items.length === 0) return "";
  const lead = part === "answers" ? "\n" : "- "; // Answers bring their own numbers.
  const body = items.map((item) => `${lead}${item.trim()}\n`).join("");
  return `## ${title}\n\n${body}\n`;
}
