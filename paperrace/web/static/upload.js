// Giving an option a file.

import { ask, refuse } from "./server.js";
import { OWN, address, change, freshSeed, go, keep, link, otherTrack, path } from "./settings.js";

/** @param {File} file @returns {Promise<import("./settings.js").Packed>} */
function packed(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, data: String(reader.result).replace(/^.*?base64,|^data:$/, "") });
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** @param {File} file */
export function isTrack(file) {
  return /\.(pdf|json)$/i.test(file.name);
}

/**
 * With null, the option loses its file. A track is then shown on `screen`.
 * @param {string} name @param {File | null} file
 */
export async function choose(name, file, screen = path()) {
  let own, found;
  try {
    // A wrong file is not kept, or it would spoil every screen.
    found = file && (await ask("source", { [name]: file, encoding: address().encoding ?? "" }));
    own = file && {
      ...(await packed(file)),
      several: found.several,
      square: found.changes?.square,
    };
  } catch (error) {
    return refuse(error);
  }
  if (name !== "track") {
    keep(name, own);
    change({}, true);
  } else if (file) {
    const mark = freshSeed();
    keep(`track ${mark}`, own);
    go(link(screen, otherTrack({ [OWN]: mark, ...found.changes })));
  } else {
    change(otherTrack());
  }
}
