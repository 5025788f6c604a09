// Files in Base64, as the server sends them and the store keeps them.

import { html } from "./dom.js";

/** @import { Packed } from "./api.js" */

/** @type {Record<string, string>} */
const MEDIA_TYPES = { svg: "image/svg+xml", png: "image/png", pdf: "application/pdf" };
const URL_LIFE = 60_000; // milliseconds for which the browser may still need a file's address

/**
 * Read a file into Base64.
 * @param {File} file
 * @returns {Promise<Packed>}
 */
export function packFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const data = String(reader.result).replace(/^.*?base64,|^data:$/, "");
      resolve({ name: file.name, data });
    };
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/**
 * Turn Base64 back into a file.
 * @param {Packed} packed
 */
export function unpackFile({ name, data }) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  const suffix = name.slice(name.lastIndexOf(".") + 1);
  return new File([bytes], name, { type: MEDIA_TYPES[suffix] });
}

/**
 * Save a file among the browser's downloads.
 * @param {Packed} packed
 */
export function download(packed) {
  const href = URL.createObjectURL(unpackFile(packed));
  html("a", { href, download: packed.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), URL_LIFE);
}

/**
 * Make an image of a file.
 * @param {Packed} packed
 * @param {string} alt
 */
export function picture(packed, alt) {
  const src = URL.createObjectURL(unpackFile(packed));
  const onload = () => setTimeout(() => URL.revokeObjectURL(src), URL_LIFE);
  return html("img", { src, alt, onload });
}
