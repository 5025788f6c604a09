// A sketch and its history. Each change gives a new sketch; the race goes the way the handles do.

import { keep, recall } from "./settings.js";
import { STEPS, distance, least, nearest, plus, round, spline } from "./spline.js";

/** @typedef {import("./spline.js").Point} Point */
/** @typedef {{size: number[], edge: number, width: number, margin: number, most_oil: number}} Paper */
/** @typedef {{kind: "handles" | "oil" | "start", n: number}} Part */

const FEWEST_HANDLES = 3;
const MOST_HANDLES = 40;
const REMEMBERED = 100;

export class Sketch {
  /**
   * With no start, the server chooses one.
   * @param {Paper} paper @param {Point[]} handles @param {Point[]} start @param {Point[]} oil
   */
  constructor(paper, handles = [], start = [], oil = []) {
    this.paper = paper;
    this.handles = handles.map((own) => this.within(own, paper.edge));
    this.loop = spline(this.handles).map((own) => this.within(own, paper.edge));
    this.start = start.map((own) => this.onLoop(own));
    this.oil = oil.map((own) => this.within(own, 0));
  }

  /** @param {Paper} paper */
  static oval(paper) {
    const [across, up] = paper.size.map((side) => side / 2 - paper.edge - 1);
    const half = [
      [-0.45, -0.8],
      [0.45, -0.8],
      [1, 0],
    ];
    const handles = [1, -1].flatMap((sign) =>
      half.map(([x, y]) => plus([sign * x * across, sign * y * up], paper.size, 0.5)),
    );
    return new Sketch(paper, handles);
  }

  /** @param {Point} point @param {number} edge */
  within(point, edge) {
    return point.map((own, k) => Math.min(Math.max(own, edge), this.paper.size[k] - edge));
  }

  /** @param {Point} point */
  onLoop(point) {
    return this.loop[nearest(this.loop, point)];
  }

  /** @param {Point} point */
  paves(point) {
    return this.loop.length > 0 && distance(this.onLoop(point), point) <= this.paper.width / 2;
  }

  /** @param {{handles?: Point[], start?: Point[], oil?: Point[]}} changes */
  with({ handles = this.handles, start = this.start, oil = this.oil }) {
    return new Sketch(this.paper, handles, start, oil);
  }

  /** The start and the oil go along with the road. @param {Point[]} handles */
  reshaped(handles) {
    const next = this.with({ handles });
    const carried = (/** @type {Point} */ point) => {
      const n = nearest(this.loop, point);
      const now = handles.length === this.handles.length ? next.loop[n] : next.onLoop(point);
      return plus(now, plus(point, this.loop[n], -1));
    };
    return next.with({ start: this.start.map(carried), oil: this.oil.map(carried) });
  }

  /** @param {Part} part @param {Point} place */
  moved({ kind, n }, place) {
    const points = this[kind].map((own, k) => (k === n ? place : own));
    return kind === "handles" ? this.reshaped(points) : this.with({ [kind]: points });
  }

  /** @param {Part | null} part */
  canLose(part) {
    return (
      part?.kind === "oil" || (part?.kind === "handles" && this.handles.length > FEWEST_HANDLES)
    );
  }

  /** @param {Part} part */
  without({ kind, n }) {
    const points = this[kind].filter((_, k) => k !== n);
    return kind === "handles" ? this.reshaped(points) : this.with({ [kind]: points });
  }

  /** @param {Part["kind"]} kind */
  canGain(kind) {
    const most = kind === "oil" ? this.paper.most_oil : MOST_HANDLES;
    return this.loop.length > 0 && this[kind].length < most;
  }

  /** The point of the loop that is farthest from all that is on it. */
  freePlace() {
    const taken = [...this.handles, ...this.oil];
    const room = (/** @type {Point} */ own) =>
      Math.min(
        ...taken.map((other) => distance(own, other)),
        ...this.start.map((other) => distance(own, other) / 3),
      );
    return least(this.loop.map((own) => -room(own)));
  }

  /** @param {Part["kind"]} kind @param {number} step of the loop @returns {[Sketch, Part]} */
  gaining(kind, step = this.freePlace()) {
    const n = kind === "oil" ? this.oil.length : Math.floor(step / STEPS) + 1;
    const points = [...this[kind].slice(0, n), round(this.loop, step), ...this[kind].slice(n)];
    return [this.with({ [kind]: points }), { kind, n }];
  }

  turned() {
    return this.with({ handles: [...this.handles].reverse() });
  }

  /** As shares of the board, so that the sketch suits any paper. @param {Point[]} points */
  shares(points) {
    return points.map((own) => own.map((part, k) => +(part / this.paper.size[k]).toFixed(5)));
  }
}

/** It is kept until the tab is closed. */
export class History {
  constructor() {
    /** @type {{steps: Point[][][], at: number}} */
    this.kept = recall("sketch") ?? { steps: [[[], [], []]], at: 0 };
  }

  /** @param {Paper} paper */
  on(paper) {
    const [handles, start, oil] = this.kept.steps[this.kept.at].map((points) =>
      points.map((own) => own.map((part, k) => part * paper.size[k])),
    );
    return new Sketch(paper, handles, start, oil);
  }

  /** @param {Sketch} sketch */
  add(sketch) {
    const step = [sketch.handles, sketch.start, sketch.oil].map((own) => sketch.shares(own));
    const steps = [...this.kept.steps.slice(0, this.kept.at + 1), step].slice(-REMEMBERED);
    keep("sketch", (this.kept = { steps, at: steps.length - 1 }));
  }

  /** @param {number} by */
  can(by) {
    return this.kept.at + by in this.kept.steps;
  }

  /** @param {number} by */
  go(by) {
    keep("sketch", (this.kept = { ...this.kept, at: this.kept.at + by }));
  }
}
