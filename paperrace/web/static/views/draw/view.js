// A track that is drawn on screen. The server makes its walls, and proves it.

import { button, fill, html, svg, targetOf } from "../../dom.js";
import { download, unpackFile } from "../../packed.js";
import { Bench, heading } from "../../parts/bench.js";
import { ask } from "../../server.js";
import { optionsFor } from "../../store/options.js";
import { shownStep } from "../../store/sketch.js";
import { state, watch } from "../../store/store.js";
import { say, sayPar } from "../../words.js";
import { Editor } from "./editor.js";

/** @import { Flaw, Options, Packed, SketchPaper, SketchReply, ViewName } from "../../api.js" */
/** @import { Sketch } from "./sketch.js" */

const EDITING_PAUSE = 150; // milliseconds
const EXAMPLE_LOOP =
  "M50 88C20 88 8 70 10 48S28 10 50 12S72 36 92 34S116 10 134 16S154 50 148 68S120 88 68 88";

export class DrawView {
  /** @type {Editor | null} There is none until the paper is known. */
  editor = null;
  /** @type {{signature: string, reply: SketchReply} | null} The paper for the last options. */
  paper = null;
  /** @type {Packed | null} The track file of the last answer, if that can be raced. */
  track = null;
  score = html("p", { class: "score", role: "status" });
  advice = html("div", { class: "advice", role: "status" });
  actions = [
    button(say("import.use"), "sheet", () => this.openTrack("sheet"), "primary"),
    button(say("sheet.play"), "play", () => this.openTrack("play")),
    button(say("sheet.track_file"), "download", () => this.withTrack(download)),
  ];

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, formPlan(), (signal) => this.load(signal));
    this.bench = bench;
    bench.element.classList.add("drawing");
    fill(bench.head, heading("draw"));
    bench.rest.append(html("p", { class: "hint", id: "draw-keys" }, say("draw.keys")));
    const actions = html("div", { class: "actions" }, this.actions);
    bench.element.append(html("section", { class: "foot" }, actions));
    addEventListener("keydown", (event) => this.undoOrRedo(event), { signal: lifetime });
    watch(
      () => [shownStep()],
      () => this.showChange(),
      lifetime,
    );
    this.offerTrack(null);
    bench.followOptions();
  }

  /**
   * Open the track on another screen.
   * @param {ViewName} view
   */
  openTrack(view) {
    this.withTrack((track) => this.bench.openTrack(unpackFile(track), view));
  }

  /**
   * Use the track file, once the last change has got into it, if it can then be raced.
   * @param {(track: Packed) => void} use
   */
  async withTrack(use) {
    const isReady = await this.bench.untilRefreshed();
    if (isReady && this.track) use(this.track);
  }

  /**
   * Take the track that the buttons use. With none, they are disabled.
   * @param {Packed | null} track
   */
  offerTrack(track) {
    this.track = track;
    for (const action of this.actions) action.disabled = track === null;
  }

  /** Show a changed sketch at once, and have it proven when the changes pause. */
  showChange() {
    this.editor?.show(this.editor.sketch.paper, null);
    this.bench.refreshSoon(EDITING_PAUSE);
  }

  /**
   * Have the sketch proven. The buttons stay usable meanwhile, or a click on one would be lost.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    try {
      await this.prove(signal);
    } catch (error) {
      if (!signal.aborted) this.offerTrack(null);
      throw error;
    }
  }

  /**
   * Ask the server for the sketch's track, and show that or its flaws.
   * @param {AbortSignal} signal
   */
  async prove(signal) {
    const options = optionsFor("import");
    // The loop is drawn for its paper, so that comes first.
    const paper = await this.fetchPaper(options, signal);
    this.editor ??= this.openEditor(paper);
    const { editor } = this;
    editor.show(paper, null);
    const hasLoop = editor.sketch.hasLoop();
    const request = { name: say("draw.name"), ...options, ...placesOf(editor.sketch) };
    const answer = hasLoop ? await ask("sketch", request, signal) : paper;
    editor.show(paper, answer);
    this.offerTrack(answer.track ? answer.files.output : null);
    fill(this.score, hasLoop ? scoreOf(answer) : null);
    fill(this.advice, adviceOn(answer, hasLoop));
  }

  /**
   * Return the paper for some options. The server is asked only if they have changed.
   * @param {Options} options
   * @param {AbortSignal} signal
   */
  async fetchPaper(options, signal) {
    const signature = JSON.stringify(options);
    if (this.paper?.signature !== signature) {
      this.paper = { signature, reply: await ask("sketch", options, signal) };
    }
    return this.paper.reply;
  }

  /**
   * Put an editor on the desk, and return it.
   * @param {SketchPaper} paper
   */
  openEditor(paper) {
    const editor = new Editor(paper);
    const example = svg("path", { d: EXAMPLE_LOOP, pathLength: 1 });
    const invitation = html(
      "div",
      { class: "begin" },
      svg("svg", { viewBox: "0 0 160 100", "aria-hidden": "true" }, example),
      html("p", {}, say("draw.begin")),
      button(say("draw.oval"), null, () => editor.startOval()),
    );
    fill(
      this.bench.desk,
      html("div", { class: "bar" }, editor.toolbar, this.score),
      html("div", { class: "squared" }, editor.easel.element, invitation),
      this.advice,
    );
    return editor;
  }

  /**
   * Undo on Ctrl+Z, and redo on Ctrl+Y or Ctrl+Shift+Z, unless a text is being typed.
   * @param {KeyboardEvent} event
   */
  undoOrRedo(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    if (targetOf(event).matches("input[type=text]")) return;
    // A keyboard with no Latin letters has these shortcuts where an English one has.
    const code = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
    if (code !== "KeyZ" && code !== "KeyY") return;
    event.preventDefault();
    const isUndo = code === "KeyZ" && !event.shiftKey;
    this.editor?.stepHistory(isUndo ? -1 : 1);
  }
}

/** Return the plan of the form. It has only the options that shape the track, and its name. */
function formPlan() {
  const { fields } = state.setup;
  const ofPages = Object.keys(fields).filter((name) => fields[name].part === "page");
  return {
    command: "import",
    first: ["name", "players", "width", "rules", "paper"],
    without: ["oil", "reverse", ...ofPages],
  };
}

/**
 * Return a sketch's loop, start and oil as the server takes them.
 * @param {Sketch} sketch
 */
function placesOf(sketch) {
  return {
    loop: sketch.inShares(sketch.loop).join(" "),
    start: sketch.inShares(sketch.start).join(" "),
    patches: sketch.inShares(sketch.oil).join(" "),
  };
}

/**
 * Say a track's par, difficulty and time, or that the loop is no track yet.
 * @param {SketchReply} answer
 */
function scoreOf(answer) {
  if (!answer.track) return [html("span", {}, say("draw.not_yet"))];
  const facts = [say(`choice.${answer.difficulty}`), say("app.minutes", { n: answer.minutes })];
  return [html("b", {}, sayPar(answer)), " ", html("span", {}, facts.join(" · "))];
}

/**
 * Say what to do about the flaws, and the notices. With none, say how to go on shaping the loop.
 * @param {SketchReply} answer
 * @param {boolean} hasLoop
 */
function adviceOn({ flaws, notices }, hasLoop) {
  const lines = [...flawLines(flaws), ...notices.map((notice) => html("p", {}, notice))];
  if (lines.length === 0 && hasLoop) return [html("p", { class: "hint" }, say("draw.how"))];
  return lines;
}

/**
 * Make a line for each piece of advice, after the numbers of the flaws that it is for.
 * @param {Flaw[]} flaws
 */
function flawLines(flaws) {
  const texts = new Set(flaws.map((flaw) => flaw.advice));
  return [...texts].map((text) => {
    const numbers = flaws.map((flaw, n) => (flaw.advice === text ? html("b", {}, n + 1) : null));
    return html("p", {}, numbers, text);
  });
}
