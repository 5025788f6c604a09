// One drawing beside its track, with its flaws, or with what can be done with it.

import { button, fill, html, iconButton, onFirstClick } from "../../dom.js";
import { download, picture, unpackFile } from "../../packed.js";
import { wayOut } from "../../parts/bench.js";
import { LONGEST_NAME } from "../../parts/controls.js";
import { changeDrawing, keptDrawings, removeDrawing, trackOf } from "../../store/drawings.js";
import { state } from "../../store/store.js";
import { say, sayFacts } from "../../words.js";

/** @import { Packed, ViewName, Way } from "../../api.js" */
/** @import { Bench } from "../../parts/bench.js" */
/** @import { Drawing } from "../../store/store.js" */

export class DrawingCard {
  /** What the server made of the drawing. */
  answer = html("div", { class: "answer" });
  nameBox = html("input", { type: "text", maxlength: LONGEST_NAME, dir: "auto" });
  sheetButton = button(say("import.use"), "sheet", () => this.openTrack("sheet"));
  label = html("bdi");
  status = html("span");
  removeButton = iconButton(
    "",
    "close",
    onFirstClick(() => removeDrawing(this.drawing.id, this.name())),
  );

  /**
   * @param {Drawing} drawing
   * @param {Bench} bench
   */
  constructor(drawing, bench) {
    this.drawing = drawing;
    this.bench = bench;
    // The controls are made once, since an answer may come in the middle of typing or of a click.
    this.controls = this.trackControls();
    const caption = html("figcaption", {}, this.label, this.status, this.removeButton);
    this.element = html("figure", { class: "card" }, caption, this.answer);
    this.draw();
  }

  /**
   * Draw the card again if there is a new answer for its drawing.
   * @param {Drawing} drawing
   */
  show(drawing) {
    const isNew = drawing.tracing !== this.drawing.tracing;
    this.drawing = drawing;
    this.sheetButton.classList.toggle("primary", keptDrawings().length === 1);
    if (isNew) this.draw();
  }

  /** Return what the drawing is called: its file's name, and its page if there are several. */
  name() {
    const { file, page, pages = 1 } = this.drawing;
    return pages > 1 ? `${file.name} · ${say("app.page", { n: page })}` : file.name;
  }

  /** Draw the caption, and what the server made of the drawing. */
  draw() {
    const { reply, refusal, thumbnail } = this.drawing.tracing ?? {};
    const { files = {}, flaws = [], notices = [] } = reply ?? {};
    const cause = refusal?.cause ?? reply?.error;
    const advice = flaws.map((flaw) => html("li", {}, flaw.advice));
    this.element.setAttribute("aria-busy", String(!this.drawing.tracing));
    fill(
      this.answer,
      files.preview ? picture(files.preview, say("import.shown")) : null,
      thumbnail ? picture(thumbnail, say("import.thumbnail")) : null,
      // Flaws say it better than the cause does.
      cause && flaws.length === 0 ? problem(cause, refusal?.ways ?? []) : null,
      html("ol", { class: "flaws" }, advice),
      notices.map((notice) => html("p", { class: "hint" }, notice)),
    );
    this.drawCaption();
    if (!reply?.track) this.controls.remove();
    else if (!this.controls.parentNode) this.element.append(this.controls);
    this.nameBox.placeholder = reply?.track?.name ?? "";
  }

  /** Draw the line with the file's name, the track's facts, and the button that leaves it out. */
  drawCaption() {
    const { tracing } = this.drawing;
    let status = "";
    if (!tracing) status = say("app.working");
    else if (tracing.reply?.track) status = sayFacts(tracing.reply);
    fill(this.label, this.name());
    fill(this.status, status);
    this.removeButton.title = say("import.remove", { name: this.name() });
    this.removeButton.ariaLabel = this.removeButton.title;
  }

  /** Make the fields for the track's name and direction, and the buttons that use it. */
  trackControls() {
    const { id, name, reverse } = this.drawing;
    const { fields } = state.setup;
    const { nameBox } = this;
    nameBox.value = name;
    const reverseBox = html("input", { type: "checkbox", checked: reverse });
    const keep = () => changeDrawing(id, { name: nameBox.value, reverse: reverseBox.checked });
    nameBox.onchange = keep;
    reverseBox.onchange = keep;
    return html(
      "div",
      { class: "controls" },
      html("label", {}, fields.name.label, nameBox),
      html("label", {}, reverseBox, fields.reverse.label),
      this.sheetButton,
      button(say("sheet.play"), "play", () => this.openTrack("play")),
      button(say("sheet.track_file"), "download", () => this.withTrack(download)),
    );
  }

  /**
   * Open the track on another screen.
   * @param {ViewName} view
   */
  openTrack(view) {
    this.withTrack((track) => this.bench.openTrack(unpackFile(track), view));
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
  const buttons = ways.map((way) => wayOut(way));
  return html("div", { class: "problem", role: "alert" }, html("p", {}, cause), buttons);
}
