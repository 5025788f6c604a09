// What the teacher chooses for a reprint of the open set.

import { unpackFile } from "../packed.js";
import { state, update } from "./store.js";

/** @import { Paper, ReprintRequest } from "../api.js" */
/** @import { Reprint } from "./store.js" */

/**
 * Tell whether a paper is ticked.
 * @param {Paper} paper
 */
export function isPresent({ label, absent }) {
  const { present } = state.set.reprint;
  return Object.hasOwn(present, label) ? present[label] : !absent;
}

/**
 * Tick or untick some papers. All that are ticked are then printed.
 * @param {Paper[]} papers
 * @param {boolean} isTicked
 */
export function markPresent(papers, isTicked) {
  const marks = Object.fromEntries(papers.map(({ label }) => [label, isTicked]));
  choose({ present: { ...state.set.reprint.present, ...marks }, only: "" });
}

/**
 * Print just one paper, or again all that are ticked. A pupil who is asked for is present.
 * @param {Paper | null} paper
 */
export function printOnly(paper) {
  if (paper) markPresent([paper], true);
  choose({ only: paper?.label ?? "" });
}

/**
 * Return the request for a reprint of a file as it has been chosen.
 * @param {import("../api.js").Packed} file
 * @param {Paper[]} papers All that it holds.
 * @returns {ReprintRequest}
 */
export function reprintRequest(file, papers) {
  const { font, reprint } = state.set;
  const ticked = papers.filter(isPresent);
  const leftOut = papers.filter((paper) => !paper.absent && !isPresent(paper));
  const back = ticked.filter((paper) => paper.absent);
  /** @type {ReprintRequest} */
  const request = { ...reprint.look, command: "reprint", file: unpackFile(file) };
  request.absent = labelsOf(leftOut);
  request.add = labelsOf(back.filter((paper) => paper.is_named));
  // A paper with a number comes back by being asked for.
  if (reprint.only) request.only = [reprint.only];
  else if (back.some((paper) => !paper.is_named)) request.only = labelsOf(ticked);
  if (font) request.font = unpackFile(font);
  return request;
}

/**
 * Return what the server calls some papers.
 * @param {Paper[]} papers
 */
function labelsOf(papers) {
  return papers.map((paper) => paper.label);
}

/**
 * Change some of the choices.
 * @param {Partial<Reprint>} changes
 */
function choose(changes) {
  update({ set: { ...state.set, reprint: { ...state.set.reprint, ...changes } } });
}
