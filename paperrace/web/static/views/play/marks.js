// The marks of a race: cars, arrows, rings and crosses. One unit is one square.

import { svg } from "../../dom.js";
import { angleOf, moveTo } from "../../parts/board.js";
import { pair } from "../../words.js";

/** @import { Car, Point } from "../../api.js" */

// The drivers' marks of the paper, made fat enough to hold a number.
const SHAPES = [
  "M0-1.45L1.3.85h-2.6z",
  "M-.88-.88h1.76v1.76h-1.76z",
  "M0 1.3C-2.3-.3-.8-1.7 0-.75C.8-1.7 2.3-.3 0 1.3z",
  "M0.00 -1.40L0.47 -0.60L1.38 -0.40L0.76 0.30L0.85 1.22L0.00 0.85L-0.85 1.22L-0.76 0.30L-1.38 -0.40L-0.47 -0.60z",
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M0-1.3L1.3 0L0 1.3L-1.3 0z",
  "M-1.3.75a1.3 1.6 0 0 1 2.6 0z",
  "M-1.2-1.1L0-.7L1.2-1.1v2.2L0 .7L-1.2 1.1z",
];
const SOLID_CARS = 4; // The others are hollow.
export const CAR_SIZE = 0.42;
const CIRCLE = "M-.3 0a.3.3 0 1 0 .6 0a.3.3 0 1 0-.6 0";
const TRIANGLE = "M0-.44L.42.3h-.84z";

/**
 * Return the index of a car's shape and colour. As on paper, they are those of its ring.
 * @param {Car} car
 */
export function markOf(car) {
  return car.start - 1;
}

/**
 * Draw a car's shape, with no number.
 * @param {number} car The index of its mark.
 * @param {Point} point
 * @param {number} size
 */
export function carShape(car, point, size) {
  const attributes = {
    class: `car car-${car} ${car < SOLID_CARS ? "solid" : "hollow"}`,
    transform: `${moveTo(point)} scale(${size})`,
  };
  return svg("g", attributes, svg("path", { d: SHAPES[car % SHAPES.length] }));
}

/**
 * Draw a car, with its number.
 * @param {number} car The index of its mark.
 * @param {Point} point
 */
export function numberedCar(car, point, size = CAR_SIZE) {
  const shape = carShape(car, point, size);
  shape.append(svg("text", {}, car + 1));
  return shape;
}

/**
 * Draw a car to stand in a line of text.
 * @param {Car} car
 */
export function badge(car) {
  const attributes = { class: "badge", viewBox: "-1.6 -1.6 3.2 3.2", "aria-hidden": "true" };
  return svg("svg", attributes, numberedCar(markOf(car), [0, 0], 1));
}

/**
 * Draw a move as an arrow, unless it is too short for one.
 * @param {Point} tail
 * @param {Point} move
 * @param {string} className
 * @param {number} [gap] How far short of the move's end it stops.
 */
export function arrow(tail, move, className, gap = 0) {
  const length = Math.hypot(...move) - gap;
  if (length <= 0) return null;
  return svg(
    "g",
    { class: `arrow ${className}`, transform: `${moveTo(tail)} rotate(${angleOf(move)})` },
    svg("path", { class: "shaft", d: `M0 0H${length - 0.3}` }),
    svg("path", { class: "tip", d: `M${length} 0l-.46 .2v-.4z` }),
  );
}

/**
 * Draw a cross.
 * @param {Point} point
 * @param {string} className
 */
export function cross(point, className, size = 0.3) {
  const transform = `${moveTo(point)} scale(${size})`;
  return svg("path", { class: `cross ${className}`, d: "M-1-1L1 1M-1 1L1-1", transform });
}

/**
 * Draw a ring.
 * @param {Point} point
 * @param {string} className
 */
export function ring(point, className) {
  return svg("path", { class: `ring ${className}`, d: CIRCLE, transform: moveTo(point) });
}

/**
 * Draw the sign of a point that is no choice.
 * @param {Point} point
 */
export function barredRing(point) {
  const outline = `${CIRCLE}M-.21-.21L.21.21`;
  return svg("path", { class: "ring barred", d: outline, transform: moveTo(point) });
}

/**
 * Draw a warning triangle, in the style of a ring.
 * @param {Point} point
 * @param {string} className
 */
export function triangle(point, className) {
  return svg("path", { class: `ring ${className}`, d: TRIANGLE, transform: moveTo(point) });
}

/**
 * Write a move as numbers, to the left of the middle of its arrow.
 * @param {Point} tail
 * @param {Point} move
 */
export function moveNumbers([x, y], [across, up]) {
  const length = Math.hypot(across, up);
  const [leftX, leftY] = length > 0 ? [-up / length, across / length] : [0, 1];
  // The text is wider than it is tall, so it keeps farther away sideways.
  const place = [x + across / 2 + 1.5 * leftX, y + up / 2 + leftY];
  return svg("text", { class: "numbers", transform: moveTo(place) }, pair([across, up]));
}
