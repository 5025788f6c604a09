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
  letters: "",
  upload_mb: 0,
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

/** A move or a point, as the sheets write it. @param {number[]} parts */
export function pair([x, y]) {
  return t("app.pair", { x, y }).replaceAll("-", "−").replaceAll(" ", "\u00a0");
}

/** @param {{difficulty: string, par: number[], minutes: number}} sheet */
export function facts({ difficulty, par, minutes }) {
  const pars = new Set(par).size > 1 ? par.join("/") : par[0];
  return [
    t(`choice.${difficulty}`),
    t("app.par", { par: pars }),
    t("app.minutes", { n: minutes }),
  ].join(" · ");
}
