// The fastest lap, move by move, with its speeds.

import { fill, html, iconButton, svg } from "../../dom.js";
import { line } from "../../parts/board.js";
import { state } from "../../store/store.js";
import { decimal, pair, say } from "../../words.js";
import { arrow, moveNumbers, ring } from "./marks.js";

/** @import { Drive } from "../../api.js" */

const PLOT = { width: 300, height: 120, labelsLeft: -12, labelsBelow: 133 };
const MOST_SPEED_LABELS = 7;

export class Lap {
  /** @type {Drive} */
  drive = { points: [], turns: [] };
  figures = html("div", { role: "status" });
  plot = svg("svg", {
    class: "plot",
    viewBox: "-22 -8 330 150",
    role: "img",
    "aria-label": say("play.plot"),
  });

  /** @param {() => void} stepped It is called when another move is to be shown. */
  constructor(stepped) {
    this.stepped = stepped;
    const range = { type: "range", min: 0, value: 0 };
    this.slider = html("input", { ...range, "aria-label": say("play.lap"), oninput: stepped });
    const stepper = html(
      "div",
      { class: "stepper", dir: "ltr" },
      iconButton(say("play.back"), "back", () => this.step(-1)),
      this.slider,
      iconButton(say("play.on"), "on", () => this.step(1)),
    );
    const plotTitle = html("h3", {}, say("play.plot"));
    this.element = html("div", { class: "lap" }, this.figures, stepper, plotTitle, this.plot);
  }

  /**
   * Take a lap, and go to its start.
   * @param {Drive} drive
   */
  take(drive) {
    this.drive = drive;
    this.slider.max = String(drive.turns.length);
    this.slider.value = "0";
  }

  /**
   * Go on by some moves, or back.
   * @param {number} moves
   */
  step(moves) {
    this.slider.valueAsNumber += moves;
    this.stepped();
  }

  /**
   * Draw the lap as a ghost to race against.
   * @param {number} moves How many it has made.
   */
  ghostMarks(moves) {
    const points = this.drive.points.slice(0, moves + 1);
    return [line(points, "trail ghost"), ring(points[points.length - 1], "ghost")];
  }

  /** Draw the whole lap faintly, and its moves so far as arrows. */
  marks() {
    const { points, turns } = this.drive;
    const made = this.slider.valueAsNumber;
    const arrows = turns.slice(0, made).map(({ move }, n) => arrow(points[n], move, "model"));
    const marks = [line(points, "trail ghost"), ...arrows, ring(points[made], "model")];
    if (made > 0 && state.switches.numbers) {
      marks.push(moveNumbers(points[made - 1], turns[made - 1].move));
    }
    return marks;
  }

  /** Show the figures of the last move made, and its place on the plot. */
  draw() {
    const { turns } = this.drive;
    const made = this.slider.valueAsNumber;
    const turn = made > 0 ? turns[made - 1] : null;
    const figures = [
      [say("play.change"), turn ? pair(turn.change) : "–"],
      [say("play.move"), turn ? pair(turn.move) : "–"],
      [say("result.speed"), decimal(turn?.speed ?? 0, 1)],
    ].map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)));
    const title = html("h2", {}, say("play.step", { n: made, par: turns.length }));
    fill(this.figures, title, html("dl", {}, figures));
    fill(this.plot, speedPlot([0, ...turns.map(({ speed }) => speed)], made));
  }
}

/**
 * Draw the speed at each turn, in bold as far as one of them.
 * @param {number[]} speeds
 * @param {number} made
 */
function speedPlot(speeds, made) {
  const topSpeed = Math.ceil(Math.max(...speeds));
  const lastTurn = speeds.length - 1;
  const x = (/** @type {number} */ turn) => (PLOT.width * turn) / lastTurn;
  const y = (/** @type {number} */ speed) => PLOT.height - (PLOT.height * speed) / topSpeed;
  const speedScale = multiples(Math.ceil(topSpeed / MOST_SPEED_LABELS), topSpeed).flatMap(
    (speed) => [
      svg("path", { class: "rule", d: `M0 ${y(speed)}h${PLOT.width}` }),
      svg("text", { x: PLOT.labelsLeft, y: y(speed) }, speed),
    ],
  );
  // Every fifth turn has a label, or every tenth past 50 turns, and so on.
  const turnScale = multiples(5 * Math.ceil(speeds.length / 50), lastTurn).map((turn) =>
    svg("text", { x: x(turn), y: PLOT.labelsBelow }, turn),
  );
  const points = speeds.map((speed, turn) => `${x(turn)} ${y(speed)}`);
  return [
    ...speedScale,
    ...turnScale,
    svg("polyline", { class: "whole", points: points.join(" ") }),
    svg("polyline", { points: points.slice(0, made + 1).join(" ") }),
    svg("circle", { cx: x(made), cy: y(speeds[made]), r: 5 }),
  ];
}

/**
 * Return the multiples of a step, from 0 up to a limit.
 * @param {number} step
 * @param {number} limit
 */
function multiples(step, limit) {
  return Array.from({ length: Math.floor(limit / step) + 1 }, (_, n) => n * step);
}
