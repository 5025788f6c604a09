// Calls to the server, which does all the work.

import { h } from "./dom.js";
import { unpacked } from "./settings.js";
import { start, t } from "./words.js";

/** @typedef {Record<string, string | File | string[]>} Values */
/** @typedef {{label: string, values: Record<string, string | number>}} Way */

export class Refusal extends Error {
  /** @param {{cause: string, option?: string, ways?: Way[], columns?: string[]}} told */
  constructor({ cause, option = "", ways = [], columns = [] }) {
    super(cause);
    this.option = option;
    this.ways = ways;
    this.columns = columns ?? [];
  }
}

/** @param {string} task @param {Values} values @param {AbortSignal} [signal] */
async function post(task, values, signal) {
  const body = new FormData();
  let bytes = 0;
  for (const [name, value] of Object.entries(values)) {
    if (value instanceof File && (bytes += value.size) > start.upload_mb * 0.999e6) {
      throw new Refusal({
        cause: t("app.too_large", { file: value.name, most: start.upload_mb }),
        option: name,
      });
    }
    for (const part of [value].flat()) body.append(name, part);
  }
  const response = await fetch(`api/${task}?lang=${start.lang}`, { method: "POST", body, signal });
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/** @param {string} task @param {Values} values @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function ask(task, values, signal) {
  return (await post(task, values, signal)).json();
}

/** An answer that comes line by line. @param {string} task @param {Values} values @param {AbortSignal} signal */
export async function* lines(task, values, signal) {
  const body = /** @type {ReadableStream} */ ((await post(task, values, signal)).body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const whole = (rest + part.value).split("\n");
    rest = whole.pop() ?? "";
    for (const line of whole.map((text) => JSON.parse(text))) {
      if (line.error) throw new Refusal(line);
      yield line;
    }
  }
}

/** @param {File} file */
export function save(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Have a file made, and save it. @param {string} task @param {Values} values */
export async function download(task, values, role = "output") {
  save(unpacked((await ask(task, values)).files[role]));
}

/** Hand a failure to whichever screen is open. @param {unknown} error */
export function refuse(error) {
  document.querySelector(".bench")?.dispatchEvent(new CustomEvent("refusal", { detail: error }));
}
