// The open set: one PDF that paperrace wrote, for every screen that works on a printed set.

import { packFile, unpackFile } from "../packed.js";
import { ask, makePack } from "../server.js";
import { freshSeed, pathOf } from "./options.js";
import { noSet, state, update } from "./store.js";
import { discard } from "./undo.js";

/** @import { Paper } from "../api.js" */

/**
 * Tell whether a file's name is that of a PDF.
 * @param {{name: string}} file
 */
export function isPdf(file) {
  return /\.pdf$/i.test(file.name);
}

/**
 * Open the set in a PDF, unless the server refuses it. All that was chosen for the last one goes.
 * @param {File} pdf
 */
export async function openSet(pdf) {
  const contents = await ask("set", { file: pdf });
  const file = await packFile(pdf);
  const last = state.set.file;
  if (file.data === last?.data) return;
  const parts = { set: { ...noSet(), id: freshSeed(), file, contents } };
  if (last) discard("undo.opened", parts, { file: file.name });
  else update(parts);
}

/**
 * Choose which of the set's papers is being marked.
 * @param {string} part
 */
export function choosePart(part) {
  update({ set: { ...state.set, marks: { ...state.set.marks, part } } });
}

/** Return the path of the screen on which the open set's marks or results are entered. */
export function fillingInPath() {
  return pathOf(state.set.contents?.product === "league" ? "round" : "marks");
}

/** Return the open PDF and what it holds, if there is one. */
export function openedSet() {
  const { file, contents } = state.set;
  // A file that was too large for the tab's storage has gone with a reload.
  return file && contents ? { file, contents } : null;
}

/**
 * Add a pupil to the set. The new teacher's file takes the place of the open one, so that all
 * later work builds on the papers that this pupil was given.
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<{paper?: Paper, notices: string[]}>} No paper means that they were here.
 */
export async function addToSet(name, signal) {
  const opened = openedSet();
  if (!opened) return { notices: [] };
  const request = { command: "reprint", file: unpackFile(opened.file), add: [name] };
  const { files, notices } = await makePack(request, () => {}, signal);
  const file = { ...files.key, name: opened.file.name };
  const contents = await ask("set", { file: unpackFile(file) }, signal);
  const before = opened.contents.papers;
  const paper = contents.papers.find(
    ({ label, absent }) => !before.some((old) => old.label === label && old.absent === absent),
  );
  if (!paper || state.set.file !== opened.file) return { notices };
  const { added, reprint } = state.set;
  const isNew = contents.papers.length > before.length;
  const set = {
    ...state.set,
    file,
    contents,
    added: isNew ? [...added, paper.label] : added,
    reprint: {
      ...reprint,
      only: paper.label,
      present: { ...reprint.present, [paper.label]: true },
    },
  };
  discard("undo.added", { set }, { name: paper.label });
  return { paper, notices };
}
