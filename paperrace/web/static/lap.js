// The fastest lap, move by move, with its speeds.

import { arrow, line, numbers, ring } from "./board.js";
import { button, fill, h, s } from "./dom.js";
import { decimal, pair, t } from "./words.js";

export class Lap {
  /** @param {() => void} changed */
  constructor(changed) {
    /** @type {{points: number[][], turns: {move: number[], change: number[], speed: number}[]}} */
    this.lap = { points: [], turns: [] };
    this.changed = changed;
    this.slider = h("input", {
      type: "range",
      min: 0,
      value: 0,
      "aria-label": t("play.lap"),
      oninput: changed,
    });
    this.words = h("div", { role: "status" });
    this.plot = s("svg", {
      class: "plot",
      viewBox: "-22 -8 330 150",
      role: "img",
      "aria-label": t("play.plot"),
    });
    const back = button(t("play.back"), "back", () => this.step(-1), "bare");
    const on = button(t("play.on"), "on", () => this.step(1), "bare");
    const stepper = h("div", { class: "stepper", dir: "ltr" }, back, this.slider, on);
    this.element = h(
      "div",
      { class: "lap" },
      this.words,
      stepper,
      h("h3", {}, t("play.plot")),
      this.plot,
    );
  }

  /** @param {Lap["lap"]} lap */
  take(lap) {
    this.lap = lap;
    this.slider.max = String(lap.turns.length);
    this.slider.value = "0";
  }

  /** @param {number} moves */
  step(moves) {
    this.slider.valueAsNumber += moves;
    this.changed();
  }

  /** The lap as far as a move, for the board. @param {number} moves */
  trail(moves, kind = "model") {
    const points = this.lap.points.slice(0, moves + 1);
    return [line(points, `trail ${kind}`), ring(points[points.length - 1], kind)];
  }

  /** Show the present move here, and return its marks for the board. @param {boolean} withNumbers */
  draw(withNumbers) {
    const { points, turns } = this.lap;
    const n = this.slider.valueAsNumber;
    const turn = turns[n - 1];
    const figures = [
      [t("play.change"), turn ? pair(turn.change) : "–"],
      [t("play.move"), turn ? pair(turn.move) : "–"],
      [t("result.speed"), decimal(turn?.speed ?? 0)],
    ];
    const list = figures.map(([name, value]) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, value)),
    );
    fill(this.words, h("h2", {}, t("play.step", { n, par: turns.length })), h("dl", {}, list));
    this.drawPlot([0, ...turns.map((own) => own.speed)], n);
    const arrows = turns.slice(0, n).map((own, k) => arrow(points[k], own.move, "model", 0));
    return [
      line(points, "trail ghost"),
      arrows,
      ring(points[n], "model"),
      turn && withNumbers && numbers(points[n - 1], turn.move),
    ];
  }

  /** @param {number[]} speeds @param {number} n */
  drawPlot(speeds, n) {
    const top = Math.ceil(Math.max(...speeds));
    const x = (/** @type {number} */ turn) => (300 * turn) / (speeds.length - 1);
    const y = (/** @type {number} */ speed) => 120 - (120 * speed) / top;
    const every = (/** @type {number} */ last, /** @type {number} */ step) =>
      Array.from({ length: Math.floor(last / step) + 1 }, (_, k) => k * step);
    const points = speeds.map((speed, turn) => `${x(turn)} ${y(speed)}`);
    fill(
      this.plot,
      every(top, Math.ceil(top / 7)).flatMap((v) => [
        s("path", { class: "rule", d: `M0 ${y(v)}h300` }),
        s("text", { x: -12, y: y(v) }, v),
      ]),
      every(speeds.length - 1, 5 * Math.ceil(speeds.length / 50)).map((turn) =>
        s("text", { x: x(turn), y: 133 }, turn),
      ),
      s("polyline", { class: "whole", points: points.join(" ") }),
      s("polyline", { points: points.slice(0, n + 1).join(" ") }),
      s("circle", { cx: x(n), cy: y(speeds[n]), r: 5 }),
    );
  }
}
