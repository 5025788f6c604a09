// Arithmetic on points and moves.

/** @import { Point } from "./api.js" */

/**
 * Return the sum of two moves, or where a move from a point ends.
 * @param {Point} one
 * @param {Point} other
 * @param {number} [times] How often `other` is added.
 */
export function plus(one, other, times = 1) {
  return [one[0] + times * other[0], one[1] + times * other[1]];
}

/**
 * Return the move that leads from `other` to `one`.
 * @param {Point} one
 * @param {Point} other
 */
export function minus(one, other) {
  return plus(one, other, -1);
}

/**
 * Return how far apart two points are.
 * @param {Point} one
 * @param {Point} other
 */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/**
 * Return the move of length 1 from one point towards another, or (0, 0) if they are the same.
 * @param {Point} from
 * @param {Point} to
 */
export function towards(from, to) {
  const length = distance(from, to) || 1;
  return minus(to, from).map((part) => part / length);
}

/**
 * Tell whether two points are the same.
 * @param {Point} one
 * @param {Point} other
 */
export function isSame(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}

/**
 * Return the index of the point that is nearest to a place, or -1 if there are no points.
 * @param {Point[]} points
 * @param {Point} place
 */
export function nearestIndex(points, place) {
  const distances = points.map((point) => distance(point, place));
  return distances.indexOf(Math.min(...distances));
}

/**
 * Return the index of the largest of some numbers.
 * @param {number[]} values
 */
export function largestIndex(values) {
  return values.indexOf(Math.max(...values));
}

/**
 * Return a point of a closed loop. Past either end, the count goes on round it.
 * @param {Point[]} loop
 * @param {number} n
 */
export function pointRound(loop, n) {
  return loop[(n + loop.length) % loop.length];
}
