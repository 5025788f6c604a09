// Drawings and outlines, each beside its track, and the pack of them all.

import { Bench, heading, picture, wayOut } from "./bench.js";
import { button, fill, h } from "./dom.js";
import { Form, dropZone } from "./form.js";
import { Making } from "./making.js";
import { Refusal, ask, save } from "./server.js";
import { optionsFor, unpacked } from "./settings.js";
import { choose } from "./upload.js";
import { facts, start, t } from "./words.js";

/**
 * @typedef {object} Drawing
 * @property {File} file
 * @property {number} page
 * @property {{name: string, reverse: boolean}} own
 * @property {string} [asked] The request that `made` answers.
 * @property {any} [made]
 * @property {number} [pages]
 */

/** @type {Drawing[]} They outlast a visit to another screen, but are too large to be stored. */
let drawings = [];

/** @returns {import("./bench.js").Screen} */
export function importScreen() {
  const first = ["players", "width", "rules", "paper"];
  const bench = new Bench(new Form("import", { first, without: ["name", "reverse"] }));
  /** @type {Making} */
  const making = new Making(bench, "class", () => {
    const tracks = raceable().map(({ made }, n) => [`file ${n + 1}`, unpacked(made.files.output)]);
    return making.run({
      ...optionsFor("import"),
      command: "import",
      ...Object.fromEntries(tracks),
    });
  });
  const raceable = () => drawings.filter(({ made }) => made?.track);
  const shown = h("div", { class: "traced" });
  const zone = h(
    "div",
    { class: "invitation" },
    dropZone(t("import.drop"), drop, { many: true }),
    h("p", { class: "hint" }, t("import.advice")),
  );
  fill(bench.head, heading("import"));
  fill(bench.desk, shown, zone);
  bench.element.append(making.element);
  /** @type {WeakMap<Drawing, HTMLElement>} */
  const cards = new WeakMap();

  /** @param {File[]} files */
  function drop(...files) {
    files.sort((a, b) => a.name.localeCompare(b.name, start.lang, { numeric: true }));
    for (const file of files) drawings.push({ file, page: 1, own: { name: "", reverse: false } });
    return update();
  }

  /** @param {Drawing} drawing */
  function cardOf(drawing) {
    const { file, page, pages = 1, own, made } = drawing;
    const label = file.name + (pages > 1 ? ` · ${t("app.page", { n: page })}` : "");
    const remove = () => {
      drawings = drawings.filter((other) => other !== drawing);
      update();
      zone.querySelector("input")?.focus({ preventScroll: true });
    };
    /** @type {{advice: string}[]} */
    const flaws = made?.flaws ?? [];
    const ways = (made?.ways ?? []).map(wayOut);
    return h(
      "figure",
      { class: "card", "aria-busy": String(!made) },
      h(
        "figcaption",
        {},
        h("bdi", {}, label),
        h("span", {}, made ? made.track && facts(made) : t("app.working")),
        button(t("import.remove", { name: label }), "close", remove, "bare"),
      ),
      made?.files?.preview && picture(made.files.preview, t("import.shown")),
      made?.error &&
        !flaws.length &&
        h("div", { class: "problem", role: "alert" }, h("p", {}, made.error), ways),
      h(
        "ol",
        { class: "flaws" },
        flaws.map(({ advice }) => h("li", {}, advice)),
      ),
      made?.notices?.map((/** @type {string} */ notice) => h("p", { class: "hint" }, notice)),
      made?.track && controls(own, made),
    );
  }

  /** @param {Drawing["own"]} own @param {any} made */
  function controls(own, made) {
    const track = unpacked(made.files.output);
    const { name, reverse } = start.fields;
    const typed = h("input", {
      type: "text",
      value: own.name,
      placeholder: made.track.name,
      maxlength: 120,
      dir: "auto",
    });
    const tick = h("input", { type: "checkbox", checked: own.reverse });
    typed.onchange = tick.onchange = () => {
      Object.assign(own, { name: typed.value, reverse: tick.checked });
      update();
    };
    // A name that was typed a moment ago must be on the sheet.
    const use = (/** @type {(file: File) => unknown} */ take) => async () => {
      await reading;
      const now = drawings.find((drawing) => drawing.own === own)?.made.files?.output;
      take(now ? unpacked(now) : track);
    };
    const open = (/** @type {string} */ screen) => use((file) => choose("track", file, screen));
    return h(
      "div",
      { class: "controls" },
      h("label", {}, name.label, typed),
      h("label", {}, tick, reverse.label),
      button(t("import.use"), "sheet", open(""), drawings.length > 1 ? "" : "primary"),
      button(t("sheet.play"), "play", open("play")),
      button(t("sheet.track_file"), "download", use(save)),
    );
  }

  /** @param {Drawing} [changed] */
  function show(changed) {
    const controlsOf = (/** @type {Element} */ card) => [...card.querySelectorAll("input, button")];
    const old = changed && cards.get(changed);
    const focused =
      old && document.activeElement ? controlsOf(old).indexOf(document.activeElement) : -1;
    if (changed) cards.delete(changed);
    const wanted = drawings.map((drawing) => {
      if (!cards.has(drawing)) cards.set(drawing, cardOf(drawing));
      return /** @type {HTMLElement} */ (cards.get(drawing));
    });
    // The other cards stay in place, since one of them may be in use.
    for (const card of [...shown.querySelectorAll("figure")])
      if (!wanted.includes(card)) card.remove();
    wanted.forEach(
      (card, n) =>
        (card.isConnected && card.parentNode === shown) ||
        shown.insertBefore(card, shown.children[n] ?? null),
    );
    if (changed && focused >= 0)
      /** @type {HTMLElement} */ (controlsOf(wanted[drawings.indexOf(changed)])[focused])?.focus();
    making.element.hidden = drawings.length < 2;
    bench.tell([t("import.count", { n: raceable().length, total: drawings.length })]);
  }

  /** @param {Drawing} drawing @param {AbortSignal} signal */
  async function read(drawing, signal) {
    const shaping = Object.entries(optionsFor("import")).filter(
      ([name]) => start.fields[name].part === "track" || name === "encoding",
    );
    const { file, page, own } = drawing;
    const values = { ...Object.fromEntries(shaping), name: own.name, reverse: `${+own.reverse}` };
    const asked = JSON.stringify([values, start.lang]);
    if (asked === drawing.asked) return;
    try {
      drawing.made = await ask("import", { ...values, file, page: String(page) }, signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      drawing.made = { error: error.message, ways: error.ways };
    }
    // A busy server is worth another try.
    drawing.asked = drawing.made.pages ? asked : "";
    const { pages = 1 } = drawing.made;
    if (!drawing.pages && drawing.made.pages) {
      const others = Array.from({ length: pages - 1 }, (_, n) => n + 2);
      const more = others.map((n) => ({ file, page: n, pages, own: { ...own } }));
      drawings.splice(drawings.indexOf(drawing) + 1, 0, ...more);
      drawing.pages = pages;
    }
    show(drawing);
  }

  let reading = Promise.resolve();

  function update() {
    making.stop();
    show();
    return (reading = bench.refresh(async (signal) => {
      making.begin.disabled = true;
      for (const drawing of drawings) await read(drawing, signal);
    })).then(() => (making.begin.disabled ||= raceable().length === 0));
  }
  return {
    element: bench.element,
    update,
    drop,
    leave: () => {
      making.stop();
      bench.latest.abort();
    },
  };
}
