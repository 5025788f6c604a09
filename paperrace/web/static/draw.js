// A track that is drawn on screen. The server makes its walls, and proves it.

import { Bench, heading } from "./bench.js";
import { afterPause, button, fill, h, s } from "./dom.js";
import { Editor } from "./editor.js";
import { Form } from "./form.js";
import { ask, save } from "./server.js";
import { OWN, address, keep, link, optionsFor, recall, unpacked } from "./settings.js";
import { Sketch } from "./sketch.js";
import { choose } from "./upload.js";
import { pars, start, t } from "./words.js";

/** @returns {import("./bench.js").Screen} */
export function drawScreen() {
  const first = ["name", "players", "width", "rules", "paper"];
  const ofPages = Object.keys(start.fields).filter((name) => start.fields[name].part === "page");
  const bench = new Bench(new Form("import", { first, without: ["oil", "reverse", ...ofPages] }));
  /** @type {Editor | undefined} */
  let editor;
  // The sheet of a finished track drops these from the address, and the sketch needs them back.
  if (address()[OWN]) {
    const { players, width } = { ...recall("sketch options"), ...address() };
    history.replaceState(
      null,
      "",
      link("draw", { players: players ?? null, width: width ?? null }),
    );
  }

  const track = () => unpacked(editor?.made.files.output);
  const actions = [
    button(t("import.use"), "sheet", () => choose("track", track(), ""), "primary"),
    button(t("sheet.play"), "play", () => choose("track", track(), "play")),
    button(t("sheet.track_file"), "download", () => save(track())),
  ];
  const score = h("p", { class: "score", role: "status" });
  const advice = h("div", { class: "advice", role: "status" });
  const oval = button(t("draw.oval"), null, () => {
    editor?.take(Sketch.oval(editor.sketch.paper), { kind: "handles", n: 0 });
  });
  const d =
    "M50 88C20 88 8 70 10 48S28 10 50 12S72 36 92 34S116 10 134 16S154 50 148 68S120 88 68 88";
  const loop = s(
    "svg",
    { viewBox: "0 0 160 100", "aria-hidden": "true" },
    s("path", { d, pathLength: 1 }),
  );
  const invitation = h("div", { class: "begin" }, loop, h("p", {}, t("draw.begin")), oval);
  const keys = h("p", { class: "hint", id: "draw-keys" }, t("draw.keys"));
  bench.element.classList.add("drawing");
  fill(bench.head, heading("draw"));
  bench.rest.append(keys);
  bench.element.append(h("section", { class: "foot" }, h("div", { class: "actions" }, actions)));

  /** Only the answer for the sketch as it is can be printed. @param {any} made */
  function tell(made) {
    for (const action of actions) action.disabled = !made?.track;
    if (!made) return;
    const drawn = Boolean(editor?.sketch.loop.length);
    const more = () => [t(`choice.${made.difficulty}`), t("app.minutes", { n: made.minutes })];
    fill(
      score,
      made.track
        ? [h("b", {}, pars(made)), " ", h("span", {}, more().join(" · "))]
        : drawn && h("span", {}, t("draw.not_yet")),
    );
    // Flaws with the same words share a line.
    const words = made.flaws.map((/** @type {any} */ flaw) => flaw.advice);
    const flaws = [...new Set(words)].map((own) => {
      const numbers = words.map(
        (/** @type {string} */ other, /** @type {number} */ n) =>
          other === own && h("b", {}, n + 1),
      );
      return h("p", {}, numbers, own);
    });
    const notes = [...flaws, ...made.notices.map((/** @type {string} */ own) => h("p", {}, own))];
    fill(advice, notes.length ? notes : drawn && h("p", { class: "hint" }, t("draw.how")));
  }

  const update = () =>
    bench.refresh(async (signal) => {
      tell(null);
      const options = optionsFor("import");
      keep("sketch options", { players: options.players, width: options.width });
      // The loop is drawn for its board, so that comes first.
      const paper = await board(options, signal);
      if (!editor) {
        editor = new Editor(paper, changed);
        const sheet = h("div", { class: "squared" }, editor.easel.element, invitation);
        fill(bench.desk, h("div", { class: "bar" }, editor.tools, score), sheet, advice);
      }
      editor.show(paper, null);
      const { sketch } = editor;
      const places = { loop: sketch.loop, start: sketch.start, patches: sketch.oil };
      const sent = Object.entries(places).map(([key, own]) => [key, sketch.shares(own).join(" ")]);
      const values = { name: t("draw.name"), ...options, ...Object.fromEntries(sent) };
      const made = sketch.loop.length ? await ask("sketch", values, signal) : paper;
      editor.show(paper, made);
      tell(made);
    });

  let known = { key: "", paper: /** @type {any} */ (null) };
  /** @param {import("./server.js").Values} options @param {AbortSignal} signal */
  async function board(options, signal) {
    const key = JSON.stringify(options);
    if (known.key !== key) known = { key, paper: await ask("sketch", options, signal) };
    return known.paper;
  }

  const soon = afterPause(() => bench.element.isConnected && update(), 150);
  function changed() {
    bench.latest.abort();
    bench.element.dataset.state = "busy";
    tell(null);
    soon();
  }

  /** @param {KeyboardEvent} event */
  function undo(event) {
    const by = { KeyZ: event.shiftKey ? 1 : -1, KeyY: 1 }[
      /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code
    ];
    const typing = /** @type {Element} */ (event.target).matches("input[type=text]");
    if (!by || typing || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    editor?.go(by);
  }
  addEventListener("keydown", undo);
  const leave = () => {
    removeEventListener("keydown", undo);
    bench.latest.abort();
  };
  return { element: bench.element, update, leave };
}
