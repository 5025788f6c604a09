// A sketch of a track, in squares. Each change gives a new sketch; the race goes the way that the
// handles do.

import { distance, largestIndex, minus, nearestIndex, plus, pointRound } from "../../points.js";
import { FEWEST_HANDLES, STEPS, spline } from "./spline.js";

/** @import { Point, SketchPaper } from "../../api.js" */
/** @import { SketchStep } from "../../store/store.js" */

/** @typedef {{kind: "handles" | "start" | "oil", n: number}} Part One point of a sketch. */
/** @typedef {{handles?: Point[], start?: Point[], oil?: Point[]}} Parts */

const MOST_HANDLES = 40;
const START_ROOM = 3; // times the room that a handle or oil needs
// The oval's handles, from the middle of the paper, as shares of the room to its edge.
const OVAL = [
  [-0.45, -0.8],
  [0.45, -0.8],
  [1, 0],
  [0.45, 0.8],
  [-0.45, 0.8],
  [-1, 0],
];

export class Sketch {
  /**
   * @param {SketchPaper} paper
   * @param {Parts} [parts] `start` has one point, or none for the server to choose it.
   */
  constructor(paper, { handles = [], start = [], oil = [] } = {}) {
    this.paper = paper;
    this.handles = handles.map((point) => this.clamp(point, paper.edge));
    this.loop = spline(this.handles).map((point) => this.clamp(point, paper.edge));
    this.start = start.map((point) => this.nearestOnLoop(point));
    this.oil = oil.map((point) => this.clamp(point, 0));
  }

  /**
   * Return an oval that fills the paper.
   * @param {SketchPaper} paper
   */
  static oval(paper) {
    const [across, up] = paper.size.map((side) => side / 2 - paper.edge - 1);
    const handles = OVAL.map(([x, y]) => plus([x * across, y * up], paper.size, 0.5));
    return new Sketch(paper, { handles });
  }

  /**
   * Return a step of the store's history as a sketch on some paper.
   * @param {SketchStep} step
   * @param {SketchPaper} paper
   */
  static fromStep(step, paper) {
    const [columns, rows] = paper.size;
    const inSquares = (/** @type {Point} */ [x, y]) => [x * columns, y * rows];
    return new Sketch(paper, {
      handles: step.handles.map(inSquares),
      start: step.start.map(inSquares),
      oil: step.oil.map(inSquares),
    });
  }

  /**
   * Return the sketch as a step for the store's history.
   * @returns {SketchStep}
   */
  toStep() {
    return {
      handles: this.inShares(this.handles),
      start: this.inShares(this.start),
      oil: this.inShares(this.oil),
    };
  }

  /**
   * Return points as shares of the board, in which they suit any paper.
   * @param {Point[]} points
   */
  inShares(points) {
    const [columns, rows] = this.paper.size;
    return points.map(([x, y]) => [x / columns, y / rows].map((share) => Number(share.toFixed(5))));
  }

  /** Tell whether a loop has been drawn. */
  hasLoop() {
    return this.loop.length > 0;
  }

  /**
   * Return the nearest point that keeps some way from the board's edges.
   * @param {Point} point
   * @param {number} gap
   */
  clamp(point, gap) {
    return point.map((part, axis) => Math.min(Math.max(part, gap), this.paper.size[axis] - gap));
  }

  /**
   * Return the point of the loop that is nearest to a place.
   * @param {Point} place
   */
  nearestOnLoop(place) {
    return this.loop[nearestIndex(this.loop, place)];
  }

  /**
   * Tell whether a point is on the road.
   * @param {Point} point
   */
  isOnRoad(point) {
    return this.hasLoop() && distance(this.nearestOnLoop(point), point) <= this.paper.width / 2;
  }

  /**
   * Return the sketch with some parts replaced.
   * @param {Parts} parts
   */
  with({ handles = this.handles, start = this.start, oil = this.oil }) {
    return new Sketch(this.paper, { handles, start, oil });
  }

  /**
   * Return the sketch with other handles. The start and the oil go along with the road.
   * @param {Point[]} handles
   */
  reshaped(handles) {
    const next = this.with({ handles });
    const hasSameHandles = handles.length === this.handles.length;
    /** @param {Point} point */
    const carried = (point) => {
      const n = nearestIndex(this.loop, point);
      const anchor = hasSameHandles ? next.loop[n] : next.nearestOnLoop(point);
      return plus(anchor, minus(point, this.loop[n]));
    };
    return next.with({ start: this.start.map(carried), oil: this.oil.map(carried) });
  }

  /**
   * Return the sketch with other points of one kind.
   * @param {Part["kind"]} kind
   * @param {Point[]} points
   */
  withPoints(kind, points) {
    return kind === "handles" ? this.reshaped(points) : this.with({ [kind]: points });
  }

  /**
   * Return the sketch with a part in another place.
   * @param {Part} part
   * @param {Point} place
   */
  moved(part, place) {
    const points = this[part.kind].map((point, n) => (n === part.n ? place : point));
    return this.withPoints(part.kind, points);
  }

  /** Return the sketch with the race going the other way. */
  turned() {
    return this.with({ handles: [...this.handles].reverse() });
  }

  /**
   * Tell whether a part can be removed.
   * @param {Part} part
   */
  canRemove({ kind }) {
    if (kind === "handles") return this.handles.length > FEWEST_HANDLES;
    return kind === "oil";
  }

  /**
   * Return the sketch without a part.
   * @param {Part} part
   */
  without(part) {
    const points = this[part.kind].filter((_, n) => n !== part.n);
    return this.withPoints(part.kind, points);
  }

  /**
   * Tell whether there is room for another handle, or for more oil.
   * @param {"handles" | "oil"} kind
   */
  canAdd(kind) {
    const most = kind === "oil" ? this.paper.most_oil : MOST_HANDLES;
    return this.hasLoop() && this[kind].length < most;
  }

  /**
   * Return the sketch with another handle or more oil on its loop, and that new part.
   * @param {"handles" | "oil"} kind
   * @param {number} [index] Of the loop's point on which it goes.
   * @returns {{sketch: Sketch, part: Part}}
   */
  adding(kind, index = this.emptiestIndex()) {
    const n = kind === "oil" ? this.oil.length : Math.floor(index / STEPS) + 1;
    const points = [...this[kind]];
    points.splice(n, 0, pointRound(this.loop, index));
    return { sketch: this.with({ [kind]: points }), part: { kind, n } };
  }

  /** Return the index of the loop's point that is farthest from all that is on the loop. */
  emptiestIndex() {
    const taken = [...this.handles, ...this.oil];
    const rooms = this.loop.map((point) =>
      Math.min(
        ...taken.map((other) => distance(point, other)),
        ...this.start.map((start) => distance(point, start) / START_ROOM),
      ),
    );
    return largestIndex(rooms);
  }
}
