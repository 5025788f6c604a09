// Drawings and outlines, each beside its track, and the pack of them all.

import { fill, html } from "../../dom.js";
import { unpackFile } from "../../packed.js";
import { Bench, heading } from "../../parts/bench.js";
import { dropZone } from "../../parts/controls.js";
import { Making } from "../../parts/making.js";
import { Refusal, ask } from "../../server.js";
import { addDrawings, keptDrawings, takeTracing, trackOf } from "../../store/drawings.js";
import { optionsFor } from "../../store/options.js";
import { follow, state } from "../../store/store.js";
import { say } from "../../words.js";
import { DrawingCard } from "./card.js";

/** @import { ImportRequest, PackRequest } from "../../api.js" */
/** @import { Drawing, Tracing } from "../../store/store.js" */

const FORM = {
  command: "import",
  first: ["players", "width", "rules", "paper"],
  without: ["name", "reverse"],
};

export class ImportView {
  /** @type {Map<number, DrawingCard>} By the drawing's id. */
  cards = new Map();
  cardList = html("div", { class: "traced" });
  zone = dropZone(say("import.drop"), (...files) => this.drop(...files), { multiple: true });

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    this.bench = bench;
    this.making = new Making(bench, "class", () => this.make());
    const advice = html("p", { class: "hint" }, say("import.advice"));
    fill(bench.head, heading("import"));
    fill(bench.desk, this.cardList, html("div", { class: "invitation" }, this.zone, advice));
    bench.element.append(this.making.element);
    follow(
      () => [state.drawings, state.leftOut, state.options],
      () => this.drawCards(),
      lifetime,
    );
    follow(
      () => [state.options, state.files, teachersChoices()],
      () => this.refresh(),
      lifetime,
    );
  }

  /**
   * Take photos, scans and outlines.
   * @param {File[]} files
   */
  drop(...files) {
    addDrawings(files);
    this.bench.takeSetToo(files[0]);
  }

  /** Have a pack made of all that can be raced, once all has been traced. */
  async make() {
    const isReady = await this.bench.untilRefreshed();
    if (isReady && raceableTracks().length > 0) this.making.run(packRequest());
  }

  /** Trace what needs it. A pack can be made only if something can then be raced. */
  async refresh() {
    this.making.reset();
    await this.bench.refresh();
    if (raceableTracks().length === 0) this.making.makeButton.disabled = true;
  }

  /**
   * Trace the drawings, one after another.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    for (const drawing of keptDrawings()) {
      if (signal.aborted) return;
      await trace(drawing, signal);
    }
  }

  /** Show a card for each drawing, and how many can be raced. */
  drawCards() {
    const drawings = keptDrawings();
    // Cards stay in place while their drawings do, since one of them may be in use.
    for (const [id, card] of this.cards) {
      if (drawings.some((drawing) => drawing.id === id)) continue;
      card.element.remove();
      this.cards.delete(id);
    }
    drawings.forEach((drawing, n) => {
      let card = this.cards.get(drawing.id);
      if (!card) {
        card = new DrawingCard(drawing, this.bench);
        this.cards.set(drawing.id, card);
        this.cardList.insertBefore(card.element, this.cardList.children[n] ?? null);
      }
      card.show(drawing);
    });
    this.making.element.hidden = drawings.length < 2;
    this.bench.tell([say("import.count", { n: raceableTracks().length, total: drawings.length })]);
  }
}

/** Return a text that changes when a drawing comes or goes, or gets another name or direction. */
function teachersChoices() {
  return JSON.stringify(keptDrawings().map(({ id, name, reverse }) => [id, name, reverse]));
}

/** Return the track files of the drawings that can be raced. */
function raceableTracks() {
  return keptDrawings().flatMap((drawing) => trackOf(drawing) ?? []);
}

/** Return the request for a pack of all that can be raced. */
function packRequest() {
  /** @type {PackRequest} */
  const request = { ...optionsFor("import"), command: "import" };
  raceableTracks().forEach((track, n) => {
    request[`file ${n + 1}`] = unpackFile(track);
  });
  return request;
}

/**
 * Have a drawing traced and keep the answer, unless the same has been asked already.
 * @param {Drawing} drawing
 * @param {AbortSignal} signal
 */
async function trace({ id, file, page, name, reverse, tracing }, signal) {
  const shaping = Object.entries(optionsFor("import")).filter(
    ([option]) => state.setup.fields[option].part === "track" || option === "encoding",
  );
  const values = { ...Object.fromEntries(shaping), name, reverse: reverse ? "1" : "0" };
  const signature = JSON.stringify([values, state.setup.lang]);
  if (tracing?.signature === signature) return;
  const request = { ...values, file, page: String(page) };
  const answer = await answerTo(request, signature, signal);
  if (answer.signature && !answer.reply?.files.preview) {
    answer.thumbnail = await thumbnailOf(request, signal);
  }
  takeTracing(id, answer);
}

/**
 * Return the server's reply to a drawing, or its refusal.
 * @param {ImportRequest} request
 * @param {string} signature
 * @param {AbortSignal} signal
 * @returns {Promise<Tracing>}
 */
async function answerTo(request, signature, signal) {
  try {
    return { signature, reply: await ask("import", request, signal) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const refusal = { cause: error.message, ways: error.ways };
    // A busy server is worth another try.
    return { signature: error.final ? signature : null, refusal };
  }
}

/**
 * Return a small copy of a picture, or nothing for an outline or a damaged file.
 * @param {ImportRequest} request
 * @param {AbortSignal} signal
 */
async function thumbnailOf(request, signal) {
  try {
    return (await ask("thumbnail", request, signal)).files.preview;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}
