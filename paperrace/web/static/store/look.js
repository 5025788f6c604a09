// How the open set is to look on one screen's pages. No other screen's options play a part.

import { packFile } from "../packed.js";
import { ask } from "../server.js";
import { state, update } from "./store.js";

/** @import { Holder } from "../parts/form.js" */

/**
 * Return a screen's look, for its form. It starts as the file's own.
 * @param {"reprint" | "marks" | "round"} screen
 * @returns {Holder}
 */
export function lookHolder(screen) {
  return {
    values() {
      const { contents } = state.set;
      const stored = { ...contents?.look, leaders: contents?.league?.leaders || "" };
      const entries = Object.entries({ ...stored, ...state.set[screen].look });
      return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
    },
    change(changes) {
      const look = { ...state.set[screen].look };
      for (const [name, value] of Object.entries(changes)) {
        const isCleared = value === null || value === "";
        look[name] = isCleared ? usualValue(name) : String(value);
      }
      update({ set: { ...state.set, [screen]: { ...state.set[screen], look } } });
    },
    fileOf: () => state.set.font ?? undefined,
    async chooseFile(_, font) {
      await ask("source", { font });
      const packed = await packFile(font);
      update({ set: { ...state.set, font: packed } });
    },
    removeFile: () => update({ set: { ...state.set, font: null } }),
  };
}

/**
 * Return an option's usual value. To leave it open would mean the file's value.
 * @param {string} name
 */
function usualValue(name) {
  const { kind, usual } = state.setup.fields[name];
  return ["flag", "whole"].includes(kind) ? usual || "0" : usual;
}
