// The address holds the options. Files and names stay in this tab, and never enter the address.

import { start } from "./words.js";

/** @typedef {Record<string, string | number | boolean | null>} Changes */

// In the address, this stands for a track from a file.
export const OWN = "own";

export function address() {
  const query = new URLSearchParams(location.search);
  const several = (/** @type {string} */ name) => start.fields[name]?.kind === "several";
  return Object.fromEntries(
    [...query].map(([name, value]) => [name, several(name) ? query.getAll(name).join() : value]),
  );
}

/** @param {string} path @param {Changes} [changes] */
export function link(path, changes = {}) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === false || value === "") query.delete(name);
    else query.set(name, value === true ? "1" : String(value));
  }
  return `${path || "./"}?${query}`;
}

export function path() {
  return location.pathname.slice(location.pathname.lastIndexOf("/") + 1);
}

/** @param {string} target */
export function go(target, replace = false) {
  history[replace ? "replaceState" : "pushState"](null, "", target);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** @param {Changes} changes */
export function change(changes, replace = false) {
  go(link(path(), changes), replace);
}

export function freshSeed() {
  return Array.from(
    crypto.getRandomValues(new Uint16Array(5)),
    (n) => start.letters[n % start.letters.length],
  ).join("");
}

/**
 * The changes that leave the present track for a given one, or else for a new one.
 * @param {Changes} [given] @returns {Changes}
 */
export function otherTrack(given = { seed: freshSeed() }) {
  const fixed = Object.fromEntries(
    given.seed ? [] : ["players", ...start.idle].map((name) => [name, null]),
  );
  // The squares that an old PDF brought leave with it.
  if (fileOf("track")?.square === Number(address().square)) fixed.square = null;
  return { seed: null, track: null, sheet: null, cars: null, [OWN]: null, ...fixed, ...given };
}

/** @type {Map<string, any>} */
const kept = new Map();

/** Keep a value until the tab is closed. @param {string} key @param {unknown} value */
export function keep(key, value) {
  kept.set(key, value);
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It is too large for the storage, or that is switched off: it lasts until a reload.
  }
}

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return kept.has(key) ? kept.get(key) : JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @typedef {{name: string, data: string, several?: boolean, square?: number}} Packed A file in Base64, and what is known of a PDF. */

/** @param {Packed} packed */
export function unpacked({ name, data }) {
  const type = { svg: "image/svg+xml", png: "image/png", pdf: "application/pdf" }[name.slice(-3)];
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  return new File([bytes], name, { type });
}

/** The key under which an option's file is kept. Each track has its own, so that Back finds it. */
function fileKey(/** @type {string} */ name) {
  return name === "track" ? `track ${address()[OWN]}` : name;
}

/** @param {string} name @returns {Packed | null} */
export function fileOf(name) {
  return recall(fileKey(name));
}

/** Topics that were picked for a lesson mean nothing to a sheet with no exercises. @param {string} command */
export function hasTopics(command) {
  return command === "exercises" || isOn(address().exercises);
}

/** @param {string} [value] A switch, as an address has it. */
export function isOn(value = "") {
  return /^(1|true|yes|on)$/i.test(value);
}

/** The options that a command takes, with their files. @param {string} command */
export function optionsFor(command) {
  /** @type {Record<string, string | File>} */
  const values = {};
  const typed = address();
  for (const [name, field] of Object.entries(start.fields)) {
    const file = field.kind === "input" && fileOf(name);
    if (field.commands.includes(command) && (file || name in typed)) {
      values[name] = file ? unpacked(file) : typed[name];
    }
  }
  if (!hasTopics(command)) delete values.topic;
  return values;
}
