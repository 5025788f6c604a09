// The words of the screen, and the table of options, as the server gives them.

/**
 * @typedef {object} Field
 * @property {string} kind
 * @property {string} label
 * @property {string} hint
 * @property {[string, string][]} choices
 * @property {string} usual
 * @property {string} part
 * @property {string[]} commands
 */

export const start = {
  lang: "en",
  paper: "a4",
  backward: false,
  letters: "",
  upload_mb: 0,
  /** @type {string[]} */ house: [],
  /** @type {string[]} */ idle: [],
  /** @type {Record<string, string>} */ languages: {},
  /** @type {Record<string, any>} */ words: {},
  /** @type {Record<string, Field>} */ fields: {},
};

/** With no language, the browser's is taken. @param {string | null} lang */
export async function speak(lang) {
  const response = await fetch(`api/start?${new URLSearchParams(lang ? { lang } : {})}`);
  Object.assign(start, await response.json());
  document.documentElement.lang = start.lang;
  document.documentElement.dir = start.backward ? "rtl" : "ltr";
}

/** @param {string} key @param {Record<string, unknown>} [values] @returns {string} */
export function t(key, values = {}) {
  let text = start.words[key];
  if (typeof text === "object") {
    text = text[new Intl.PluralRules(start.lang).select(Number(values.n))] ?? text.other;
  }
  return String(text).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {number} value */
export function decimal(value, places = 1) {
  return value.toLocaleString(start.lang, {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  });
}

/** A move or a point, as the sheets write it. @param {(number | string)[]} parts */
export function pair([x, y]) {
  const text = t("app.pair", { x, y }).replaceAll("-", "−").replaceAll(" ", "\u00a0");
  return start.backward ? `\u2066${text}\u2069` : text; // It reads (across, up) in any script.
}

/** A sentence of the referee's, with its moves written as on the sheets. @param {string} story */
export function told(story) {
  const number = (/** @type {string} */ text) => Number(text).toLocaleString(start.lang);
  return story.replace(/\((-?[\d.]+),(-?[\d.]+)\)/g, (_, x, y) => pair([number(x), number(y)]));
}

/** @param {{par: number[], clean_par?: (number | null)[] | null}} sheet */
export function pars({ par, clean_par: clean }) {
  const listed = (/** @type {unknown[]} */ own) => (new Set(own).size > 1 ? own.join("/") : own[0]);
  const more = clean?.every(Boolean) ? `, ${t("app.clean", { par: listed(clean) })}` : "";
  return t("app.par", { par: listed(par) }) + more;
}

/** @param {{difficulty: string, par: number[], minutes: number}} sheet */
export function facts(sheet) {
  return [
    t(`choice.${sheet.difficulty}`),
    pars(sheet),
    t("app.minutes", { n: sheet.minutes }),
  ].join(" · ");
}
