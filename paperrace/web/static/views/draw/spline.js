// A smooth loop through a few handles, and the handles for a stroke. One unit is one square.

import { distance, largestIndex, nearestIndex, plus, pointRound, towards } from "../../points.js";

/** @import { Point } from "../../api.js" */

export const STEPS = 24; // points of the loop from one handle to the next
export const FEWEST_HANDLES = 3;
export const SMALLEST_GAP = 2.5; // between two handles, or they make a kink
const PULL = 0.36; // how far a handle's heading reaches, as a share of the way to the next

const SPACING = 0.5; // between the points of a stroke
const MOST_POINTS = 1200; // of a stroke
const CUT_COST = 0.08; // the gap that is as bad as losing one point of the stroke
const SMOOTHING = [-2, -1, 0, 1, 2]; // the neighbours that a point is averaged with
const FAITHFUL = 0.6; // how far a stroke may stray from its loop
const FITTED_GAP = 3.5; // between the handles that are found for a stroke
const FEWEST_FITTED = 4; // if there is room for them
const MOST_FITTED = 18;

/**
 * Return the points of a smooth loop through some handles: a Bézier curve from each to the next.
 * @param {Point[]} handles
 * @returns {Point[]}
 */
export function spline(handles) {
  const headings = handles.map((handle, n) => {
    const backward = towards(handle, pointRound(handles, n - 1));
    const forward = towards(handle, pointRound(handles, n + 1));
    return towards(backward, forward);
  });
  return handles.flatMap((from, n) => {
    const to = pointRound(handles, n + 1);
    const pull = PULL * distance(from, to);
    const leaving = plus(from, headings[n], pull);
    const arriving = plus(to, pointRound(headings, n + 1), -pull);
    const controls = [from, leaving, arriving, to];
    return Array.from({ length: STEPS }, (_, step) => bezier(controls, step / STEPS));
  });
}

/**
 * Return a point of a cubic Bézier curve.
 * @param {Point[]} controls Its four control points.
 * @param {number} along From 0 to 1.
 */
function bezier(controls, along) {
  const rest = 1 - along;
  const weights = [rest ** 3, 3 * rest ** 2 * along, 3 * rest * along ** 2, along ** 3];
  return controls.reduce((sum, control, n) => plus(sum, control, weights[n]), [0, 0]);
}

/**
 * Return as few handles as follow a stroke, or none if it is a tap or a dash.
 * @param {Point[]} stroke
 * @returns {Point[]}
 */
export function handlesFor(stroke) {
  const points = smoothed(closed(evenlySpaced(stroke).slice(0, MOST_POINTS)));
  const oneEnd = largestIndex(distancesFrom([points[0]], points));
  const otherEnd = largestIndex(distancesFrom([points[oneEnd]], points));
  const axis = evenlySpaced([points[oneEnd], points[otherEnd]]);
  if (Math.max(...distancesFrom(axis, points)) < SMALLEST_GAP) return [];
  const chosen = new Set([oneEnd, otherEnd]);
  addHandles(points, chosen);
  dropNeedlessHandles(points, chosen);
  return chosen.size < FEWEST_HANDLES ? [] : pointsAt(points, chosen);
}

/**
 * Choose the point that the loop misses most as a handle, until the loop follows the stroke.
 * @param {Point[]} points
 * @param {Set<number>} chosen The indices of the handles. It is added to.
 */
function addHandles(points, chosen) {
  while (chosen.size < MOST_FITTED) {
    const handles = pointsAt(points, chosen);
    const room = distancesFrom(handles, points);
    const misses = distancesFrom(spline(handles), points).map((miss, n) =>
      room[n] < FITTED_GAP ? 0 : miss,
    );
    const worst = largestIndex(misses);
    const tolerance = chosen.size < FEWEST_FITTED ? 1e-6 : FAITHFUL;
    if (misses[worst] < tolerance) return;
    chosen.add(worst);
  }
}

/**
 * Take out the handles that later ones have made needless.
 * @param {Point[]} points
 * @param {Set<number>} chosen The indices of the handles. It is taken from.
 */
function dropNeedlessHandles(points, chosen) {
  for (const n of [...chosen]) {
    if (chosen.size <= FEWEST_FITTED) return;
    chosen.delete(n);
    const misses = distancesFrom(spline(pointsAt(points, chosen)), points);
    if (Math.max(...misses) > 1.5 * FAITHFUL) chosen.add(n);
  }
}

/**
 * Return the points at some indices, in the order of the stroke.
 * @param {Point[]} points
 * @param {Set<number>} indices
 */
function pointsAt(points, indices) {
  return points.filter((_, n) => indices.has(n));
}

/**
 * Return how far each of some points is from the nearest point of a line.
 * @param {Point[]} line
 * @param {Point[]} points
 */
function distancesFrom(line, points) {
  return points.map((point) => distance(point, line[nearestIndex(line, point)]));
}

/**
 * Return points along a stroke, at even distances.
 * @param {Point[]} stroke
 */
function evenlySpaced(stroke) {
  let [last] = stroke;
  const points = [last];
  for (const next of stroke) {
    while (distance(last, next) >= SPACING) {
      last = plus(last, towards(last, next), SPACING);
      points.push(last);
    }
  }
  return points;
}

/**
 * Return a stroke as a loop. Ends that overshoot are cut off, and ends that fall short are joined.
 * @param {Point[]} points
 */
function closed(points) {
  const mostCut = Math.ceil(points.length / 5); // from either end
  let best = { cost: Infinity, first: 0, last: 0 };
  for (let first = 0; first < mostCut; first++) {
    for (let cut = 0; cut < mostCut; cut++) {
      const last = points.length - 1 - cut;
      const cost = distance(points[first], points[last]) + CUT_COST * (first + cut);
      if (cost < best.cost) best = { cost, first, last };
    }
  }
  const kept = points.slice(best.first, best.last + 1);
  return evenlySpaced([...kept, kept[0]]);
}

/**
 * Return a loop with the hand's tremble averaged out.
 * @param {Point[]} loop
 */
function smoothed(loop) {
  const weight = 1 / SMOOTHING.length;
  return loop.map((_, n) =>
    SMOOTHING.reduce((sum, offset) => plus(sum, pointRound(loop, n + offset), weight), [0, 0]),
  );
}
