// The drawings' home outside memory. Photos are too large for the tab's storage, so they lie in the
// browser's database, in an album whose name only this tab knows.

import { keptDrawings } from "./drawings.js";
import { state, update, watch } from "./store.js";

/** @import { Drawing } from "./store.js" */

const ALBUMS = "albums";
const LIFE = 24 * 60 * 60 * 1000; // milliseconds, since no tab can tell when another was closed

/** Bring back the drawings that this tab had before a reload, and keep them from now on. */
export async function keepDrawings() {
  const { album } = state.visit;
  if (album) {
    /** @type {Drawing[] | undefined} */
    const drawings = await inAlbums((albums) => albums.get(album));
    update({ drawings: drawings ?? [] });
  }
  watch(() => [JSON.stringify(untraced())], writeAlbum);
  // An album's name starts with the time at which it was begun.
  inAlbums((albums) => albums.delete(IDBKeyRange.upperBound([Date.now() - LIFE])));
}

/** Return the drawings without the server's answers, which can be had again. */
function untraced() {
  return keptDrawings().map((drawing) => ({ ...drawing, tracing: undefined }));
}

/** Store the drawings as they are now. */
function writeAlbum() {
  const album = state.visit.album ?? [Date.now(), Math.random()];
  inAlbums((albums) => albums.put(untraced(), album));
  if (!state.visit.album) update({ visit: { ...state.visit, album } });
}

/**
 * Return the result of a request to the database, or nothing if that is full or switched off.
 * @param {(albums: IDBObjectStore) => IDBRequest} request
 */
async function inAlbums(request) {
  try {
    const opening = indexedDB.open("paperrace");
    opening.onupgradeneeded = () => opening.result.createObjectStore(ALBUMS);
    const database = await resultOf(opening);
    const result = resultOf(request(database.transaction(ALBUMS, "readwrite").objectStore(ALBUMS)));
    database.close(); // once its work is done
    return await result;
  } catch {
    return undefined; // The drawings then last until a reload.
  }
}

/**
 * Wait for a request.
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
