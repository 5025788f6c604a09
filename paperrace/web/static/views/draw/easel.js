// The picture of a sketch: a plain road at once, and the proven track over it when that has come.

import { fill, setAttributes, svg } from "../../dom.js";
import { Board, angleOf, line, moveTo } from "../../parts/board.js";
import { distance, nearestIndex, plus, pointRound, towards } from "../../points.js";
import { pair, say } from "../../words.js";

/** @import { Flaw, Point, SketchPaper, SketchReply } from "../../api.js" */
/** @import { Part, Sketch } from "./sketch.js" */

/**
 * Where a part can be taken hold of. That of the start points the way of the race.
 * @typedef {Part & {place: Point, angle?: number}} Grip
 */

const REACH_PIXELS = 22; // round a grip, within which a finger still takes hold of it
const REACH_SQUARES = 1.2; // the same, where that is more
const WALL = 0.14; // its thickness
const START_GRIP_GAP = 1.7; // from the road

export class Easel extends Board {
  /** The road as the page draws it, under the server's picture. */
  plain = svg("g", { class: "plain" });
  flaws = svg("g", { class: "marks" });
  /** @type {Grip[]} In the order of their elements in the top layer. */
  grips = [];

  constructor() {
    super({ class: "easel", role: "group", tabindex: -1, "aria-label": say("draw.paper") });
    this.image.before(this.plain);
    this.image.after(this.flaws);
  }

  /**
   * Show the proven track or the flaws, or neither while there is no answer for the sketch.
   * @param {SketchReply | null} reply
   */
  showAnswer(reply) {
    const picture = reply?.files.preview;
    if (picture) this.showPicture(picture, reply);
    this.element.classList.toggle("proven", Boolean(picture));
    fill(this.flaws, reply?.flaws.map(flawMark));
  }

  /**
   * Draw a sketch, with its grips.
   * @param {Sketch} sketch
   * @param {Part | null} picked
   */
  showSketch(sketch, picked) {
    const { handles, loop, oil, paper } = sketch;
    const starts = sketch.start.map((point) => startAt(sketch, point));
    const closedLoop = [...loop, ...loop.slice(0, 1)];
    const startLines = starts.map(({ ends }) => ends);
    this.drawRoad(paper, closedLoop, oil, startLines);
    /** @type {Grip[]} */
    const grips = [];
    handles.forEach((place, n) => grips.push({ kind: "handles", n, place }));
    starts.forEach(({ place, angle }, n) => grips.push({ kind: "start", n, place, angle }));
    oil.forEach((place, n) => grips.push({ kind: "oil", n, place }));
    this.drawGrips(grips, sketch, picked);
  }

  /**
   * Draw a stroke that is still being made, in place of a sketch.
   * @param {Point[]} stroke
   * @param {Sketch} sketch
   */
  showStroke(stroke, sketch) {
    this.drawRoad(sketch.paper, stroke, [], []);
    this.drawGrips([], sketch, null);
  }

  /**
   * Draw the squared paper, and a plain road on it.
   * @param {SketchPaper} paper
   * @param {Point[]} middle The road's middle line.
   * @param {Point[]} oil
   * @param {Point[][]} startLines
   */
  drawRoad(paper, middle, oil, startLines) {
    const [columns, rows] = paper.size;
    const { width, height } = this.frame(paper);
    this.element.style.setProperty("--shape", String(width / height));
    fill(
      this.plain,
      svg("rect", { class: "grass", y: -rows, width: columns, height: rows }),
      band(middle, "wall", paper.width + WALL),
      band(middle, "road", paper.width - WALL),
      oil.map((point) => svg("circle", { class: "slick", r: 1.5, transform: moveTo(point) })),
      squares(columns, rows),
      startLines.map((ends) => line(ends, "start-line")),
      line(middle, "middle"),
    );
  }

  /**
   * Draw the grips. Their elements are used again, so that the focus stays among them.
   * @param {Grip[]} grips
   * @param {Sketch} sketch
   * @param {Part | null} picked
   */
  drawGrips(grips, sketch, picked) {
    const hadFocus = this.layer.contains(document.activeElement);
    this.grips = grips;
    grips.forEach((grip, index) => {
      const { kind, n, place } = grip;
      const element = this.layer.children[index] ?? this.layer.appendChild(svg("g"));
      const point = pair(sketch[kind][n].map(Math.round));
      setAttributes(element, {
        class: `grip ${kind}`,
        transform: moveTo(place),
        role: "button",
        tabindex: 0,
        "aria-label": say(`draw.at_${kind}`, { n: n + 1, point }),
        "aria-describedby": "draw-keys",
      });
      element.classList.toggle("picked", picked?.kind === kind && picked.n === n);
      fill(element, gripFace(grip));
    });
    for (const spare of [...this.layer.children].slice(grips.length)) spare.remove();
    if (hadFocus) this.focus();
  }

  /**
   * Mark an element as the picked grip, and return its part. If it is no grip, none is picked.
   * @param {Element} target
   * @returns {Part | null}
   */
  pickElement(target) {
    const elements = [...this.layer.children];
    for (const element of elements) element.classList.toggle("picked", element === target);
    return this.grips[elements.indexOf(target)] ?? null;
  }

  /** Put the focus on the picked grip, or else on the paper, so that the keys still reach it. */
  focus() {
    const picked = /** @type {SVGElement | null} */ (this.layer.querySelector(".picked"));
    (picked ?? this.element).focus({ preventScroll: true });
  }

  /**
   * Return the part whose grip is within reach of a point, if there is one.
   * @param {Point} point
   * @returns {Part | null}
   */
  partAt(point) {
    if (this.grips.length === 0) return null;
    const pixelsInSquare = this.element.getScreenCTM()?.a ?? 1;
    const reach = Math.max(REACH_SQUARES, REACH_PIXELS / pixelsInSquare);
    const places = this.grips.map((grip) => grip.place);
    const nearest = this.grips[nearestIndex(places, point)];
    return distance(nearest.place, point) <= reach ? nearest : null;
  }
}

/**
 * Return the ends of the start line through a point, and the place and angle of its grip.
 * @param {Sketch} sketch
 * @param {Point} point
 */
function startAt({ loop, paper }, point) {
  const n = nearestIndex(loop, point);
  const forward = towards(pointRound(loop, n - 2), pointRound(loop, n + 2));
  const leftward = [-forward[1], forward[0]];
  /** @param {number} reach */
  const bothSides = (reach) => [plus(point, leftward, reach), plus(point, leftward, -reach)];
  // The grip stands beside the road, on the side that is nearer to the middle of the paper.
  const beside = bothSides(paper.width / 2 + START_GRIP_GAP);
  const middle = paper.size.map((side) => side / 2);
  const place = beside[nearestIndex(beside, middle)];
  return { ends: bothSides(paper.width / 2), place, angle: angleOf(forward) };
}

/**
 * Draw a wide line.
 * @param {Point[]} points
 * @param {string} className
 * @param {number} width
 */
function band(points, className, width) {
  const element = line(points, className);
  element.setAttribute("stroke-width", String(width));
  return element;
}

/**
 * Draw the lines of squared paper.
 * @param {number} columns
 * @param {number} rows
 */
function squares(columns, rows) {
  const upright = Array.from({ length: columns + 1 }, (_, x) => `M${x} 0V${-rows}`);
  const level = Array.from({ length: rows + 1 }, (_, y) => `M0 ${-y}H${columns}`);
  return svg("path", { class: "squares", d: [...upright, ...level].join("") });
}

/**
 * Draw a grip's disc, with a halo round it and a sign on it.
 * @param {Grip} grip
 */
function gripFace(grip) {
  const radius = grip.kind === "start" ? 0.95 : 0.7;
  const halo = svg("circle", { class: "halo", r: radius + 0.35 });
  return svg("g", {}, halo, svg("circle", { class: "disc", r: radius }), gripSign(grip));
}

/**
 * Draw the sign on a grip: a dot for a handle, a drop for oil, and an arrow for the start.
 * @param {Grip} grip
 */
function gripSign({ kind, angle = 0 }) {
  if (kind === "handles") return svg("circle", { class: "sign", r: 0.22 });
  if (kind === "oil") {
    return svg("path", { class: "sign", d: "M0-.48Q.3-.1.3.12a.3.3 0 0 1-.6 0Q-.3-.1 0-.48" });
  }
  const transform = `rotate(${angle})`;
  return svg("path", { class: "sign", d: "M-.5 0H.5M.08-.42L.5 0L.08.42", transform });
}

/**
 * Draw a ring round a flaw, with its number on the rim.
 * @param {Flaw} flaw
 * @param {number} n Its index.
 */
function flawMark({ place }, n) {
  // Each number is a little farther round, so that those of one place do not hide each other.
  const angle = n * 60;
  const number = svg(
    "g",
    { transform: `rotate(${angle}) translate(1.85 -1.85) rotate(${-angle})` },
    svg("circle", { r: 0.75 }),
    svg("text", {}, n + 1),
  );
  const attributes = { class: "flaw", transform: moveTo(place), "aria-hidden": "true" };
  return svg("g", attributes, svg("circle", { r: 2.6 }), number);
}
