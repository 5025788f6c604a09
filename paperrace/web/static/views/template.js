// The screen on which a teacher edits the title, the rules, the questions and their answers.

import { button, fill, html } from "../dom.js";
import { answersNote } from "../parts/answers.js";
import { Bench, heading } from "../parts/bench.js";
import { dropZone } from "../parts/controls.js";
import { Refusal, ask } from "../server.js";
import { optionsFor } from "../store/options.js";
import { follow, state } from "../store/store.js";
import { PARTS, forgetOwnWords, typeWords, typedWords } from "../store/words.js";
import { say } from "../words.js";

/** @import { Options, Packed } from "../api.js" */
/** @import { Draft, Part } from "../store/words.js" */

const FORM = { command: "make", first: ["title", "rules", "lang"], without: ["template"] };
const PLAIN_OPTIONS = ["template", "encoding", "rules", "lang"]; // No mix of these is refused.
const TYPING_PAUSE = 500; // milliseconds

export class TemplateView {
  boxes = {
    rules: html("textarea", { rows: 11, dir: "auto" }),
    questions: html("textarea", { rows: 6, dir: "auto" }),
    answers: html("textarea", { rows: 4, dir: "auto" }),
  };
  /** @type {{draft: Draft, file?: Packed} | null} What the boxes were filled with, and from. */
  shown = null;
  /** Whether the store is being given a keystroke. */
  isTyping = false;
  /** Whether the last change was typed. Then the next load must leave the boxes as they are. */
  keepBoxes = false;

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    this.bench = bench;
    this.printKey = bench.printKeyAction(() => ask("make", { ...optionsFor("make"), key: "1" }));
    this.printKey.hidden = true;
    const outputs = bench.printAndDownload(() => ask("make", optionsFor("make")));
    const actions = html("div", { class: "actions" }, outputs, this.printKey);
    fill(bench.head, heading("template"), actions, answersNote(bench), bench.notes);
    const cardActions = html(
      "div",
      { class: "actions one" },
      bench.downloadAction(say("template.save"), () => ask("template", optionsFor("make"))),
      button(say("template.reset"), "undo", forgetOwnWords),
    );
    const zone = dropZone(say("template.open"), (file) => this.drop(file));
    bench.rest.append(cardActions, zone);
    bench.desk.prepend(this.editor());
    follow(
      () => [state.options, state.files],
      () => this.followChange(),
      lifetime,
    );
  }

  /** Make the card that holds the three boxes. */
  editor() {
    const fields = PARTS.map((part) => {
      this.boxes[part].oninput = () => this.type(part);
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

  /**
   * Give the store what a box now holds. The other parts stay as they were written.
   * @param {Part} part
   */
  type(part) {
    if (!this.shown) return;
    const draft = { ...(typedWords() ?? this.shown.draft) };
    /** @type {Part[]} An answer's number is its question's place in the box. */
    const touched = part === "rules" ? ["rules"] : ["questions", "answers"];
    for (const name of touched) draft[name] = { ...draft[name], text: this.boxes[name].value };
    this.isTyping = true;
    typeWords(draft);
    this.isTyping = false;
    this.shown.file = state.files.template;
  }

  /** Refresh the screen after a change to the options or their files. */
  followChange() {
    this.keepBoxes = this.isTyping;
    if (this.isTyping) {
      this.bench.refreshSoon(TYPING_PAUSE);
      return;
    }
    // Typing among the words of another card would bring that one back.
    const showsOtherCard = !this.shown || this.shown.file !== state.files.template;
    for (const part of PARTS) this.boxes[part].readOnly = showsOtherCard;
    this.bench.refresh();
  }

  /**
   * Fetch the words in force, and show them in the boxes and on the sheet.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    if (!this.keepBoxes) {
      const draft = await fetchWords(signal);
      signal.throwIfAborted();
      this.fillBoxes(draft);
    }
    const options = optionsFor("make");
    const hasAnswers = (await ask("template", options, signal)).answers.items.length > 0;
    this.printKey.hidden = !hasAnswers;
    if (hasAnswers) options.key = "1";
    const reply = await ask("make", { ...options, format: "svg" }, signal);
    this.bench.form.show(reply.settled);
    this.bench.tell(reply.notices);
    await this.bench.layPages(reply, signal);
  }

  /**
   * Show some words in the boxes, to be edited.
   * @param {Draft} draft
   */
  fillBoxes(draft) {
    this.shown = { draft, file: state.files.template };
    for (const part of PARTS) {
      this.boxes[part].value = draft[part].text;
      this.boxes[part].readOnly = false;
    }
  }
}

/**
 * Fetch the words in force. If the options or the words are refused, there are still some to edit.
 * @param {AbortSignal} signal
 * @returns {Promise<Draft>}
 */
async function fetchWords(signal) {
  const options = optionsFor("make");
  delete options.title; // It stays an option, and must not get into the card.
  const needed = Object.entries(options).filter(([name]) => PLAIN_OPTIONS.includes(name));
  for (const request of [options, Object.fromEntries(needed)]) {
    try {
      return await fetchDraft(request, signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return typedWords() ?? fetchDraft({ lang: state.setup.lang }, signal);
}

/**
 * Fetch the card of a sheet with some options, as the boxes show it.
 * @param {Options} options
 * @param {AbortSignal} signal
 * @returns {Promise<Draft>}
 */
async function fetchDraft(options, signal) {
  const card = await ask("template", options, signal);
  const [rules, questions, answers] = PARTS.map((part) => ({
    heading: card[part].heading,
    text: card[part].items
      .map((item, n) => (card[part].is_numbered ? `${n + 1}. ${item}` : item))
      .join("\n\n"),
  }));
  return { title: card.title, rules, questions, answers, rest: card.rest };
}
