// One drawing beside its track, with its flaws, or with what can be done with it.

import { button, fill, html, iconButton } from "../../dom.js";
import { download, picture, unpackFile } from "../../packed.js";
import { wayOut } from "../../parts/bench.js";
import { LONGEST_NAME } from "../../parts/controls.js";
import { changeDrawing, removeDrawing, trackOf } from "../../store/drawings.js";
import { pathOf } from "../../store/options.js";
import { state } from "../../store/store.js";
import { say, sayFacts } from "../../words.js";

/** @import { Packed, ViewName, Way } from "../../api.js" */
/** @import { Bench } from "../../parts/bench.js" */
/** @import { Drawing } from "../../store/store.js" */

export class DrawingCard {
  element = html("figure", { class: "card" });

  /**
   * @param {Drawing} drawing
   * @param {Bench} bench
   * @param {() => void} afterRemoval
   */
  constructor(drawing, bench, afterRemoval) {
    this.drawing = drawing;
    this.bench = bench;
    this.afterRemoval = afterRemoval;
    this.draw();
  }

  /**
   * Draw the card again if there is a new answer for its drawing. The focus keeps its place.
   * @param {Drawing} drawing
   */
  show(drawing) {
    const isNew = drawing.tracing !== this.drawing.tracing;
    this.drawing = drawing;
    if (!isNew) return;
    const focused = this.controls().findIndex((control) => control === document.activeElement);
    this.draw();
    if (focused >= 0) this.controls()[focused]?.focus();
  }

  /** Return the card's fields and buttons. */
  controls() {
    return /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("input, button")]);
  }

  /** Draw the whole card. */
  draw() {
    const { reply, refusal } = this.drawing.tracing ?? {};
    const { files = {}, flaws = [], notices = [] } = reply ?? {};
    const cause = refusal?.cause ?? reply?.error;
    const advice = flaws.map((flaw) => html("li", {}, flaw.advice));
    this.element.setAttribute("aria-busy", String(!this.drawing.tracing));
    fill(
      this.element,
      this.caption(),
      files.preview ? picture(files.preview, say("import.shown")) : null,
      // Flaws say it better than the cause does.
      cause && flaws.length === 0 ? problem(cause, refusal?.ways ?? []) : null,
      html("ol", { class: "flaws" }, advice),
      notices.map((notice) => html("p", { class: "hint" }, notice)),
      reply?.track ? this.trackControls(reply.track.name) : null,
    );
  }

  /** Make the line with the file's name, the track's facts, and the button that leaves it out. */
  caption() {
    const { id, file, page, pages = 1, tracing } = this.drawing;
    const label = pages > 1 ? `${file.name} · ${say("app.page", { n: page })}` : file.name;
    let status = "";
    if (!tracing) status = say("app.working");
    else if (tracing.reply?.track) status = sayFacts(tracing.reply);
    const remove = iconButton(say("import.remove", { name: label }), "close", () => {
      removeDrawing(id);
      this.afterRemoval();
    });
    return html("figcaption", {}, html("bdi", {}, label), html("span", {}, status), remove);
  }

  /**
   * Make the fields for the track's name and direction, and the buttons that use it.
   * @param {string} [placeholder] The name that the track has if none is typed.
   */
  trackControls(placeholder) {
    const { id, name, reverse } = this.drawing;
    const { fields } = state.setup;
    const nameBox = html("input", {
      type: "text",
      value: name,
      placeholder,
      maxlength: LONGEST_NAME,
      dir: "auto",
    });
    const reverseBox = html("input", { type: "checkbox", checked: reverse });
    const keep = () => changeDrawing(id, { name: nameBox.value, reverse: reverseBox.checked });
    nameBox.onchange = keep;
    reverseBox.onchange = keep;
    const emphasis = state.drawings.length === 1 ? "primary" : "";
    return html(
      "div",
      { class: "controls" },
      html("label", {}, fields.name.label, nameBox),
      html("label", {}, reverseBox, fields.reverse.label),
      button(say("import.use"), "sheet", () => this.openTrack("sheet"), emphasis),
      button(say("sheet.play"), "play", () => this.openTrack("play")),
      button(say("sheet.track_file"), "download", () => this.withTrack(download)),
    );
  }

  /**
   * Open the track on another screen.
   * @param {ViewName} view
   */
  openTrack(view) {
    this.withTrack((track) => this.bench.takeFile("track", unpackFile(track), pathOf(view)));
  }

  /**
   * Use the track file, once a name that was typed a moment ago has got into it.
   * @param {(track: Packed) => void} use
   */
  async withTrack(use) {
    const shown = trackOf(this.drawing);
    await this.bench.untilRefreshed();
    const track = trackOf(this.drawing) ?? shown;
    if (track) use(track);
  }
}

/**
 * Make the box that says why there is no track.
 * @param {string} cause
 * @param {Way[]} ways
 */
function problem(cause, ways) {
  return html("div", { class: "problem", role: "alert" }, html("p", {}, cause), ways.map(wayOut));
}
