// The open screen and its options: how to change them, and what a command takes of them.

import { unpackFile } from "../packed.js";
import { linkOf, queryOf, readAddress } from "./homes.js";
import { state, update } from "./store.js";

/** @import { Changes, Options, Screen, ViewName } from "../api.js" */
/** @import { Address } from "./homes.js" */
/** @import { State } from "./store.js" */

/** The option that stands for a track file. Each file has its mark, so that Back finds it. */
export const TRACK_MARK = "own";
/** The option that marks a seed as made up by the page, and says for what: "race" or "test". */
export const SEED_MARK = "seed_for";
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
  return settle({ path, options: optionsAt(path, changes) });
}

/**
 * Return the link to a screen, with the present options and some changes to them.
 * @param {string} path
 * @param {Changes} changes
 */
export function linkTo(path, changes) {
  return linkOf({ path, options: optionsAt(path, changes) });
}

/**
 * Return the options that a screen would open with, and some changes to them.
 * @param {string} path
 * @param {Changes} changes
 */
function optionsAt(path, changes) {
  // Each screen counts something else: sheets, pupils or pages.
  return changed(state.options, { count: state.counts[path] ?? null, ...changes });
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
 * might choose otherwise.
 * @param {Address} address
 * @returns {Pick<State, "path" | "options" | "visit" | "counts" | "twinSeeds">}
 */
function settle({ path, options: asked }) {
  const hasFile = Boolean(state.trackFiles[asked[TRACK_MARK]]);
  const hasTrack = hasFile || Boolean(asked.track);
  const { changes, twinSeeds } = settleSeed(screenAt(path), asked, hasTrack);
  if (!hasFile) changes[TRACK_MARK] = null;
  if (!asked.paper) changes.paper = state.setup.paper;
  if (!asked.lang) changes.lang = state.setup.lang;
  const options = changed(asked, changes);
  const visit = { ...state.visit };
  if (asked[TRACK_MARK] && !hasTrack) visit.lostLink = queryOf(options);
  return { path, options, visit, twinSeeds, counts: { ...state.counts, [path]: options.count } };
}

/**
 * Return the changes that give a screen its seed. A race sheet prints its seed, so a seed that the
 * page made up serves either races or assessed work, and has a twin for the other.
 * @param {Screen} screen
 * @param {Address["options"]} asked
 * @param {boolean} hasTrack
 * @returns {{changes: Changes, twinSeeds: State["twinSeeds"]}}
 */
function settleSeed(screen, asked, hasTrack) {
  const { twinSeeds } = state;
  const isAssessed = screen.assessed || isOn(asked.exercises);
  const use = isAssessed ? "test" : "race";
  if (!asked.seed) {
    const needsSeed = !hasTrack || isAssessed || isForClass(screen.command);
    return { changes: needsSeed ? { seed: freshSeed(), [SEED_MARK]: use } : {}, twinSeeds };
  }
  if (!asked[SEED_MARK] || asked[SEED_MARK] === use) return { changes: {}, twinSeeds };
  const twin = twinSeeds[asked.seed] ?? freshSeed();
  return {
    changes: { seed: twin, [SEED_MARK]: use },
    twinSeeds: { ...twinSeeds, [asked.seed]: twin, [twin]: asked.seed },
  };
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
  return { ...withoutTrack(), seed: null };
}

/**
 * Return the changes that leave the present track for a built-in one or a file.
 * @param {Changes} track The options that name it.
 * @returns {Changes}
 */
export function toGivenTrack(track) {
  return { ...withoutTrack(), ...track };
}

/**
 * Return the changes that take away a given track. All that the teacher chose stays.
 * @returns {Changes}
 */
export function withoutTrack() {
  const changes = { track: null, sheet: null, [TRACK_MARK]: null };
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
 * Tell whether a command sets exercises. Some do only while those are switched on.
 * @param {string} command
 */
export function hasExercises(command) {
  return takes(command, "exercises") ? isOn(state.options.exercises) : takes(command, "versions");
}

/**
 * Return the options about exercises that do nothing for a command just now.
 * @param {string} command
 */
export function idleForExercises(command) {
  if (!hasExercises(command)) return ["topic", "kind", "versions"];
  return takes(command, "kind") && state.options.kind ? ["topic"] : [];
}

/**
 * Tell whether a command makes papers for a class.
 * @param {string} command
 */
export function isForClass(command) {
  return takes(command, "class_list");
}

/**
 * Tell whether a command is to use a built-in track or a file, and so generates none.
 * @param {string} command
 */
export function hasGivenTrack(command) {
  return takes(command, "track") && Boolean(state.options.track || trackFile());
}

/**
 * Return the values that count for a command just now. The others wait in the address, unharmed.
 * @param {string} command
 */
export function valuesInForce(command) {
  const values = { ...state.options };
  for (const name of idleForExercises(command)) delete values[name];
  if (values.difficulty === "rising" && !hasLevels(command)) delete values.difficulty;
  if (!hasGivenTrack(command)) return values;
  for (const name of state.setup.idle) delete values[name];
  if (!isForClass(command) && !isOn(values.exercises)) delete values.seed;
  return values;
}

/**
 * Return the options that a command takes, with their files.
 * @param {string} command
 */
export function optionsFor(command) {
  const values = valuesInForce(command);
  /** @type {Options} */
  const options = {};
  for (const name of Object.keys(state.setup.fields)) {
    // The screens ask for the files that they offer. So an address cannot take away a key.
    if (!takes(command, name) || state.setup.fields[name].part === "files") continue;
    const file = fileOf(name);
    if (file) options[name] = unpackFile(file);
    else if (name in values) options[name] = values[name];
  }
  return options;
}
