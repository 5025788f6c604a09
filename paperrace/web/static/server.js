// The one way to the server, which does all the work. api.js says what each task takes and gives.

import { state } from "./store/store.js";
import { say } from "./words.js";

/** @import { Failure, PackReply, PackRequest, Progress, ReprintRequest } from "./api.js" */
/** @import { Setup, Tasks } from "./api.js" */

const BYTES_IN_MB = 0.999e6; // A little is left for the rest of the request.
const BAD_REQUEST = 400;

/** A request that was turned down, with the cause and the ways out. */
export class Refusal extends Error {
  /**
   * @param {Failure} failure
   * @param {boolean} [final] Whether the same request would be turned down again.
   */
  constructor(failure, final = false) {
    super(failure.cause);
    this.option = failure.option ?? "";
    this.ways = failure.ways ?? [];
    this.columns = failure.columns ?? [];
    this.final = final;
  }
}

/** The server could not be reached, or its reply broke off. */
class NoAnswer extends Error {}

/**
 * Return any error as a refusal that can be shown. One that is not the server's is the page's own.
 * @param {unknown} error
 */
export function asRefusal(error) {
  if (error instanceof Refusal) return error;
  console.warn(error);
  if (error instanceof NoAnswer) return new Refusal({ cause: say("app.offline") });
  return new Refusal({ cause: say("app.script_failed", { error }) });
}

/**
 * Wait for something from the network. If it fails, the server has not answered.
 * @template Result
 * @param {Promise<Result>} transfer
 */
async function received(transfer) {
  try {
    return await transfer;
  } catch (cause) {
    throw new NoAnswer("no answer from the server", { cause });
  }
}

/**
 * Fetch the words, screens and fields of a language.
 * @param {string} [lang] With none, the browser's is taken.
 * @returns {Promise<Setup>}
 */
export async function fetchSetup(lang) {
  const query = new URLSearchParams(lang ? { lang } : {});
  const response = await received(fetch(`api/start?${query}`));
  return received(response.json());
}

/**
 * Have the server do a task, and return its reply.
 * @template {keyof Tasks} Task
 * @param {Task} task
 * @param {Tasks[Task]["request"]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Tasks[Task]["reply"]>}
 */
export async function ask(task, request, signal) {
  const response = await post(task, request, signal);
  return received(response.json());
}

/**
 * Have the server make a pack, and return it.
 * @param {PackRequest | ReprintRequest} request
 * @param {(progress: Progress) => void} showProgress
 * @param {AbortSignal} [signal] It cancels the pack.
 * @returns {Promise<PackReply>}
 */
export async function makePack(request, showProgress, signal) {
  for await (const text of linesOf(await post("pack", request, signal))) {
    /** @type {Failure | Progress | PackReply} */
    const line = JSON.parse(text);
    if ("cause" in line) throw new Refusal(line);
    if ("files" in line) return line;
    showProgress(line);
  }
  throw new NoAnswer("the pack broke off");
}

/** Stop the server. One that does not answer has stopped already. */
export async function stopServer() {
  await fetch("api/quit", { method: "POST" }).catch(() => null);
}

/**
 * Send a request, and return the response unless it is a refusal.
 * @param {string} task
 * @param {Record<string, string | string[] | File>} request
 * @param {AbortSignal} [signal]
 */
async function post(task, request, signal) {
  refuseLargeFiles(request);
  const body = new FormData();
  for (const [name, value] of Object.entries(request)) {
    for (const part of [value].flat()) body.append(name, part);
  }
  const address = `api/${task}?lang=${state.setup.lang}`;
  const response = await received(fetch(address, { method: "POST", body, signal }));
  if (response.ok) return response;
  throw new Refusal(await received(response.json()), response.status === BAD_REQUEST);
}

/**
 * Refuse the file that takes a request over the server's limit, before anything is sent.
 * @param {Record<string, unknown>} request
 */
function refuseLargeFiles(request) {
  const most = state.setup.upload_mb;
  let bytes = 0;
  for (const [option, value] of Object.entries(request)) {
    if (!(value instanceof File)) continue;
    bytes += value.size;
    if (bytes > most * BYTES_IN_MB) {
      throw new Refusal({ cause: say("app.too_large", { file: value.name, most }), option }, true);
    }
  }
}

/**
 * Yield each line of a response as soon as it has come.
 * @param {Response} response
 */
async function* linesOf(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  const read = () => received(reader.read());
  for (let chunk = await read(); !chunk.done; chunk = await read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
}
