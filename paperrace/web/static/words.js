// Words, numbers and moves, in the language of the screen.

import { state } from "./store/store.js";

/** @import { Proof } from "./api.js" */

/** Hebrew, Arabic, and the other scripts that run from right to left. */
export const BACKWARD_LETTER = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/**
 * Return the words for a key, with each {name} in them filled in.
 * @param {string} key Such as "app.page".
 * @param {Record<string, unknown>} [values] `n` picks the plural form.
 */
export function say(key, values = {}) {
  const { lang, words } = state.setup;
  let text = words[key];
  if (typeof text === "object" && !Array.isArray(text)) {
    const form = new Intl.PluralRules(lang).select(Number(values.n));
    text = text[form] ?? text.other;
  }
  return String(text).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Return the list of words for a key.
 * @param {string} key
 */
export function wordList(key) {
  return /** @type {string[]} */ (state.setup.words[key]);
}

/**
 * Tell whether there are words for a key.
 * @param {string} key
 */
export function hasWords(key) {
  return key in state.setup.words;
}

/**
 * Write a number with so many decimal places.
 * @param {number} value
 * @param {number} places
 */
export function decimal(value, places) {
  return value.toLocaleString(state.setup.lang, {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });
}

/**
 * Write a move or a point as the sheets do.
 * @param {(number | string)[]} parts
 */
export function pair([x, y]) {
  const text = say("app.pair", { x, y }).replaceAll("-", "−").replaceAll(" ", "\u00a0");
  // It reads (across, up) in every script.
  return state.setup.backward ? `\u2066${text}\u2069` : text;
}

/**
 * Return a name that cannot turn the words round it to its own direction.
 * @param {string} name
 */
export function isolated(name) {
  return state.setup.backward || BACKWARD_LETTER.test(name) ? `\u2068${name}\u2069` : name;
}

/**
 * Return a sentence of the referee's, with its moves and points written as on the sheets.
 * @param {string} sentence
 */
export function withPairs(sentence) {
  return sentence.replace(/\((-?[\d.]+),(-?[\d.]+)\)/g, (_, x, y) =>
    pair([x, y].map((part) => Number(part).toLocaleString(state.setup.lang))),
  );
}

/**
 * Say a track's par, and its clean par if it has one.
 * @param {Pick<Proof, "par" | "clean_par">} proof
 */
export function sayPar({ par, clean_par: cleanPar }) {
  const parts = [say("app.par", { par: oneOrAll(par) })];
  if (cleanPar?.every(Boolean)) parts.push(say("app.clean", { par: oneOrAll(cleanPar) }));
  return parts.join(", ");
}

/**
 * Write the one par of all start points, or each of them if they differ.
 * @param {(number | null)[]} pars
 */
function oneOrAll(pars) {
  return new Set(pars).size > 1 ? pars.join("/") : pars[0];
}

/**
 * Say a track's difficulty, par and time.
 * @param {Proof} proof
 */
export function sayFacts(proof) {
  const minutes = say("app.minutes", { n: proof.minutes });
  return [say(`choice.${proof.difficulty}`), sayPar(proof), minutes].join(" · ");
}
