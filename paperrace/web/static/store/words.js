// The teacher's own words. They are the file of the option `template`, a card in Markdown, which
// each keystroke writes anew: so every request has all that has been typed.

import { say } from "../words.js";
import { withOptions } from "./options.js";
import { state, update } from "./store.js";
import { discard } from "./undo.js";

/** @import { Packed } from "../api.js" */
/** @import { State } from "./store.js" */

/** @typedef {"rules" | "questions" | "answers"} Part */

/**
 * A card as it is typed. A part with no text is as built in.
 * @typedef {Record<Part, {heading: string, text: string}> & {title: string, rest: string}} Draft
 */

/** @type {Part[]} */
export const PARTS = ["rules", "questions", "answers"];
// What begins each line. Answers bring their own numbers, and no question may be taken for one.
const LEADS = { rules: "- ", questions: "- [pupils] ", answers: "\n" };

/** Return the draft from which the teacher's card was written, unless it came as a file. */
export function typedWords() {
  const { data, draft } = state.files.template ?? {};
  // An undo can bring back a file under a draft that was typed later.
  return draft && packedText(markdownOf(draft)) === data ? draft : undefined;
}

/**
 * Make a draft the teacher's card. It is kept even if the server will refuse it.
 * @param {Draft} draft
 */
export function typeWords(draft) {
  const template = { name: say("template.file"), data: packedText(markdownOf(draft)), draft };
  update({ files: { ...state.files, template } });
}

/**
 * Put saved words, or with none the built-in ones, in place of the teacher's card.
 * @param {Packed} [template]
 */
export function replaceWords(template) {
  const parts = { files: { ...state.files, template } };
  if (state.files.template) discardWords(parts);
  else update(parts);
}

/** Go back to the built-in title, rules and questions. */
export function forgetOwnWords() {
  if (!state.files.template && !state.options.title) return;
  discardWords({ files: { ...state.files, template: undefined }, ...withOptions({ title: null }) });
}

/**
 * Make an update that takes the teacher's words away, and offer to undo it.
 * @param {Partial<State>} parts
 */
function discardWords(parts) {
  discard("undo.removed", parts, { name: say("template.title") });
}

/**
 * Return a draft as a card's text.
 * @param {Draft} draft
 */
function markdownOf(draft) {
  const sections = PARTS.map((part) => {
    const items = draft[part].text.split("\n").filter((line) => line.trim());
    if (items.length === 0) return "";
    const body = items.map((item) => `${LEADS[part]}${item.trim()}\n`).join("");
    return `## ${draft[part].heading}\n\n${body}\n`;
  });
  return `# ${draft.title}\n\n${sections.join("")}${draft.rest}`;
}

/**
 * Return a text as UTF-8 in Base64.
 * @param {string} text
 */
function packedText(text) {
  const bytes = new TextEncoder().encode(text);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
