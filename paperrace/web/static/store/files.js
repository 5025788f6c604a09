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
 * @param {string} [path] The screen on which a track is then shown.
 */
export async function chooseFile(option, file, path = state.path) {
  const source = await ask("source", { [option]: file, encoding: state.options.encoding ?? "" });
  const packed = await packFile(file);
  if (option === "template") {
    replaceWords(packed);
    return;
  }
  if (option !== "track") {
    update({ files: { ...state.files, [option]: packed } });
    return;
  }
  const { several, changes = {} } = source;
  const square = typeof changes.square === "number" ? changes.square : undefined;
  const mark = freshSeed();
  update({ trackFiles: { ...state.trackFiles, [mark]: { ...packed, several, square } } });
  openScreen(path, toGivenTrack({ [TRACK_MARK]: mark, ...changes }));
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
