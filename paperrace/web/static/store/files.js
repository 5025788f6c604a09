// Giving an option a file: a track, a font, or the teacher's own words.

import { packFile } from "../packed.js";
import { ask } from "../server.js";
import {
  TRACK_MARK,
  changeOptions,
  freshSeed,
  openScreen,
  toGivenTrack,
  withoutTrack,
} from "./options.js";
import { state, update } from "./store.js";
import { discard } from "./undo.js";
import { replaceWords } from "./words.js";

/**
 * Tell whether a file's name is that of a track file or a printed sheet.
 * @param {File} file
 */
export function isTrackFile(file) {
  return /\.(pdf|json)$/i.test(file.name);
}

/**
 * Give an option a file, unless the server refuses it. A wrong one would spoil every screen.
 * @param {string} option
 * @param {File} file
 */
export async function chooseFile(option, file) {
  if (option === "track") {
    await chooseTrack(file, state.path);
    return;
  }
  await ask("source", { [option]: file, encoding: state.options.encoding ?? "" });
  const packed = await packFile(file);
  if (option === "template") replaceWords(packed);
  else update({ files: { ...state.files, [option]: packed } });
}

/**
 * Open a screen with the track in a file, unless the server refuses it.
 * @param {File} file
 * @param {string} path
 * @param {string} [sheet] The number of its sheet, if the file has several.
 */
export async function chooseTrack(file, path, sheet = "") {
  const request = { track: file, encoding: state.options.encoding ?? "" };
  const { several, changes = {} } = await ask("source", request);
  const packed = await packFile(file);
  const square = typeof changes.square === "number" ? changes.square : undefined;
  const mark = freshSeed();
  update({ trackFiles: { ...state.trackFiles, [mark]: { ...packed, several, square } } });
  openScreen(path, toGivenTrack({ [TRACK_MARK]: mark, sheet: several ? sheet : null, ...changes }));
}

/**
 * Take an option's file away.
 * @param {string} option
 */
export function removeFile(option) {
  if (option === "track") changeOptions(withoutTrack());
  else if (option === "template") replaceWords();
  else
    discard(
      "undo.removed",
      { files: { ...state.files, [option]: undefined } },
      { name: state.files[option]?.name },
    );
}
