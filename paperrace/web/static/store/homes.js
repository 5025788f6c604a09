// Where the state lives outside memory: the options in the address, and the rest in the tab's
// storage. Files and names never enter the address.

/** @import { Field } from "../api.js" */
/** @import { State } from "./store.js" */

/** @typedef {Pick<State, "path" | "options">} Address */

// Each entry of these parts is stored by itself, as "part/entry", so that one file that is too
// large for the storage does not take the others with it.
const IN_TAB = /** @type {const} */ ([
  "visit",
  "counts",
  "twinSeeds",
  "files",
  "trackFiles",
  "class",
  "set",
  "grids",
  "races",
  "switches",
  "referee",
  "sketch",
]);

/**
 * Return the screen and the options that a link or the browser's location stands for.
 * @param {{pathname: string, search: string}} url
 * @param {Record<string, Field>} fields
 * @returns {Address}
 */
export function readAddress({ pathname, search }, fields) {
  const query = new URLSearchParams(search);
  const options = [...query].map(([name, value]) => {
    const repeatable = ["several", "series"].includes(fields[name]?.kind);
    return [name, repeatable ? query.getAll(name).join() : value];
  });
  const path = pathname.slice(pathname.lastIndexOf("/") + 1);
  return { path, options: Object.fromEntries(options) };
}

/**
 * Return the query that holds some options.
 * @param {Address["options"]} options
 */
export function queryOf(options) {
  return new URLSearchParams(options).toString();
}

/**
 * Return the link to an address.
 * @param {Address} address
 */
export function linkOf({ path, options }) {
  return `${path || "./"}?${queryOf(options)}`;
}

/**
 * Show an address in the browser's bar.
 * @param {Address} address
 * @param {boolean} amend Whether it replaces the last step of the history.
 */
export function writeAddress(address, amend) {
  if (amend) history.replaceState(null, "", linkOf(address));
  else history.pushState(null, "", linkOf(address));
}

/**
 * Return a fresh state with all that the tab has stored put back into it.
 * @param {State} fresh
 * @returns {State}
 */
export function readTab(fresh) {
  try {
    const parts = IN_TAB.map((part) => [part, { ...fresh[part], ...storedEntries(part) }]);
    return { ...fresh, ...Object.fromEntries(parts) };
  } catch {
    return fresh; // The storage is switched off.
  }
}

/**
 * Return the entries that the tab has stored for one part of the state.
 * @param {string} part
 * @returns {Record<string, unknown>}
 */
function storedEntries(part) {
  const prefix = `${part}/`;
  const entries = Object.keys(sessionStorage)
    .filter((key) => key.startsWith(prefix))
    .map((key) => [key.slice(prefix.length), JSON.parse(sessionStorage[key])]);
  return Object.fromEntries(entries);
}

/**
 * Store the entries that differ between two states.
 * @param {State} before
 * @param {State} after
 */
export function writeTab(before, after) {
  for (const part of IN_TAB) {
    const oldEntries = new Map(Object.entries(before[part]));
    const newEntries = new Map(Object.entries(after[part]));
    for (const name of new Set([...oldEntries.keys(), ...newEntries.keys()])) {
      const value = newEntries.get(name);
      if (value !== oldEntries.get(name)) storeEntry(`${part}/${name}`, value);
    }
  }
}

/**
 * Store one entry, or remove it if it is undefined.
 * @param {string} key
 * @param {unknown} value
 */
function storeEntry(key, value) {
  try {
    sessionStorage.removeItem(key); // An old value must not come back in place of a large one.
    if (value !== undefined) sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It is too large for the storage, or that is switched off: it lasts until a reload.
  }
}
