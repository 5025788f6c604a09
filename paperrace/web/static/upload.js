// Giving an option a file.

import { ask } from "./server.js";
import { OWN, change, freshSeed, go, keep, link, otherTrack, path } from "./settings.js";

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

/**
 * With null, the option loses its file. A track is then shown on `screen`.
 * @param {string} name @param {File | null} file
 */
export async function choose(name, file, screen = path()) {
  const own = file && (await packed(file));
  if (name !== "track") {
    keep(name, own);
    change({}, true);
  } else if (file) {
    const mark = freshSeed();
    keep(`track ${mark}`, own);
    // A PDF comes out again as it was. If it cannot be read, the screen will say why.
    const { remembered } = await ask("source", { track: file }).catch(() => ({}));
    go(link(screen, otherTrack({ [OWN]: mark, ...remembered })));
  } else {
    change(otherTrack());
  }
}
