// The open screen and its options: how to change them, and what a command takes of them.

import { unpackFile } from "../packed.js";
import { linkOf, queryOf, readAddress } from "./homes.js";
import { state, update } from "./store.js";

/** @import { Changes, Options, ViewName } from "../api.js" */
/** @import { Address } from "./homes.js" */
/** @import { State } from "./store.js" */

/** The option that stands for a track file. Each file has its mark, so that Back finds it. */
export const TRACK_MARK = "own";
const SEED_LENGTH = 5;

/**
 * Change some options, on the screen that is open.
 * @param {Changes} changes
 * @param {{amend?: boolean}} [how]
 */
export function changeOptions(changes, how) {
  update(withOptions(changes), how);
}

/**
 * Open a screen, with the present options and perhaps some changes to them.
 * @param {string} path
 * @param {Changes} [changes]
 */
export function openScreen(path, changes = {}) {
  update(withOptions(changes, path));
}

/**
 * Open the screen of a link or of the browser's location, with just the options that it holds.
 * @param {{pathname: string, search: string}} url
 * @param {{amend?: boolean}} [how]
 */
export function openLink(url, how) {
  update(settle(readAddress(url, state.setup.fields)), how);
}

/**
 * Return the parts of the state for some changed options, for an update that changes more too.
 * @param {Changes} changes
 * @param {string} [path]
 */
export function withOptions(changes, path = state.path) {
  return settle({ path, options: changed(state.options, changes) });
}

/**
 * Return the link to a screen, with the present options and some changes to them.
 * @param {string} path
 * @param {Changes} changes
 */
export function linkTo(path, changes) {
  return linkOf({ path, options: changed(state.options, changes) });
}

/**
 * Return some options with changes made to them. Null, false and "" clear an option.
 * @param {State["options"]} options
 * @param {Changes} changes
 */
function changed(options, changes) {
  const result = { ...options };
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === false || value === "") delete result[name];
    else if (value === true) result[name] = "1";
    else result[name] = String(value);
  }
  return result;
}

/**
 * Return the parts of the state for an address, with all filled in that a colleague's browser
 * might choose otherwise. What the screen cannot use is taken out.
 * @param {Address} address
 * @returns {Pick<State, "path" | "options" | "visit">}
 */
function settle({ path, options: asked }) {
  const hasFile = Boolean(state.trackFiles[asked[TRACK_MARK]]);
  const hasTrack = hasFile || Boolean(asked.track);
  /** @type {Changes} */
  const changes = {};
  if (!hasFile) changes[TRACK_MARK] = null;
  if (!asked.seed) changes.seed = hasTrack ? null : freshSeed();
  if (!asked.paper) changes.paper = state.setup.paper;
  if (!asked.lang) changes.lang = state.setup.lang;
  if (asked.difficulty === "rising" && !hasLevels(screenAt(path).command)) {
    changes.difficulty = null;
  }
  const options = changed(asked, changes);
  const visit = { ...state.visit };
  if (asked[TRACK_MARK] && !hasTrack) visit.lostLink = queryOf(options);
  return { path, options, visit };
}

/** Tell whether the options come from a link to a track file that this tab does not have. */
export function isTrackLost() {
  return state.visit.lostLink === queryOf(state.options);
}

/**
 * Return the screen at a path.
 * @param {string} path
 */
export function screenAt(path) {
  const { screens } = state.setup;
  return screens.find((screen) => screen.path === path) ?? screens[0];
}

/**
 * Return the path of the first screen that a view draws.
 * @param {ViewName} view
 */
export function pathOf(view) {
  return state.setup.screens.find((screen) => screen.view === view)?.path ?? "";
}

/** Return a random seed. */
export function freshSeed() {
  const { letters } = state.setup;
  const numbers = crypto.getRandomValues(new Uint16Array(SEED_LENGTH));
  return Array.from(numbers, (n) => letters[n % letters.length]).join("");
}

/**
 * Return the changes that leave the present track for a newly generated one.
 * @returns {Changes}
 */
export function toNewTrack() {
  return { ...leavingTrack(), seed: freshSeed() };
}

/**
 * Return the changes that leave the present track for a built-in one or a file.
 * @param {Changes} track The options that name it.
 * @returns {Changes}
 */
export function toGivenTrack(track) {
  const changes = leavingTrack();
  for (const name of ["players", ...state.setup.idle]) changes[name] = null;
  return { ...changes, ...track };
}

/**
 * Return the changes that clear all which belongs to the present track.
 * @returns {Changes}
 */
function leavingTrack() {
  const changes = { seed: null, track: null, sheet: null, cars: null, [TRACK_MARK]: null };
  // The squares that an old PDF brought leave with it.
  if (trackFile()?.square === Number(state.options.square)) return { ...changes, square: null };
  return changes;
}

/** Return the track file that the options stand for, if there is one. */
export function trackFile() {
  return state.trackFiles[state.options[TRACK_MARK]];
}

/**
 * Return the file that an option has been given, if there is one.
 * @param {string} option
 */
export function fileOf(option) {
  return option === "track" ? trackFile() : state.files[option];
}

/**
 * Tell whether a switch is on.
 * @param {string} [value] As an address has it.
 */
export function isOn(value = "") {
  return /^(1|true|yes|on)$/i.test(value);
}

/**
 * Tell whether a command takes an option.
 * @param {string} command
 * @param {string} option
 */
export function takes(command, option) {
  return state.setup.fields[option].commands.includes(command);
}

/**
 * Tell whether a command's papers can differ in difficulty, by pupil or by rising.
 * @param {string} command
 */
export function hasLevels(command) {
  return takes(command, "difficulty_column");
}

/**
 * Tell whether topics matter to a command. They do not while its exercises are switched off.
 * @param {string} command
 */
export function hasTopics(command) {
  return !takes(command, "exercises") || isOn(state.options.exercises);
}

/**
 * Return the options that a command takes, with their files.
 * @param {string} command
 */
export function optionsFor(command) {
  /** @type {Options} */
  const options = {};
  for (const name of Object.keys(state.setup.fields)) {
    if (!takes(command, name)) continue;
    const file = fileOf(name);
    if (file) options[name] = unpackFile(file);
    else if (name in state.options) options[name] = state.options[name];
  }
  if (!hasTopics(command)) delete options.topic;
  return options;
}
