// A smooth loop through a few handles, and the handles for a stroke. One unit is one square.

/** @typedef {number[]} Point */

export const STEPS = 24; // points of the loop from one handle to the next
const FAITHFUL = 0.6; // how far a stroke may stray from its loop
const CUT = 0.08; // the gap that is as bad as losing half a square of the stroke
export const APART = 3.5; // between handles
const LONGEST = 1200; // points of a stroke
const MOST_FITTED = 18;

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {Point} a @param {Point} b */
export const plus = (a, b, times = 1) => [a[0] + times * b[0], a[1] + times * b[1]];
/** @param {Point} a @param {Point} b */
export const towards = (a, b) => plus(b, a, -1).map((part) => part / (distance(a, b) || 1));

/** @param {number[]} values */
export const least = (values) => values.indexOf(Math.min(...values));

/** The index of the point that is nearest to `place`. @param {Point[]} points @param {Point} place */
export const nearest = (points, place) => least(points.map((own) => distance(own, place)));

/** @template T @param {T[]} ring @param {number} n */
export const round = (ring, n) => ring[(n + ring.length) % ring.length];

/** @param {Point[]} handles @returns {Point[]} */
export function spline(handles) {
  const headings = handles.map((own, n) =>
    towards(towards(own, round(handles, n - 1)), towards(own, round(handles, n + 1))),
  );
  return handles.flatMap((a, n) => {
    const d = round(handles, n + 1);
    const pull = 0.36 * distance(a, d);
    const [b, c] = [plus(a, headings[n], pull), plus(d, round(headings, n + 1), -pull)];
    return Array.from({ length: STEPS }, (_, step) => {
      const [t, u] = [step / STEPS, 1 - step / STEPS];
      return [0, 1].map((k) => u ** 3 * a[k] + 3 * u * t * (u * b[k] + t * c[k]) + t ** 3 * d[k]);
    });
  });
}

/** Points half a square apart. @param {Point[]} stroke */
function evenly(stroke) {
  const points = stroke.slice(0, 1);
  for (const next of stroke) {
    for (let last; distance((last = round(points, -1)), next) >= 0.5;) {
      points.push(plus(last, towards(last, next), 0.5));
    }
  }
  return points;
}

/** Ends that overshoot are cut off, and ends that fall short are joined. @param {Point[]} points */
function closed(points) {
  const ends = [...Array(Math.ceil(points.length / 5)).keys()];
  const cuts = ends.flatMap((head) => ends.map((tail) => [head, points.length - 1 - tail]));
  const cost = (/** @type {number[]} */ [a, b]) => distance(points[a], points[b]) + CUT * (a - b);
  const [first, last] = cuts.reduce((best, own) => (cost(own) < cost(best) ? own : best));
  const kept = points.slice(first, last + 1);
  return evenly([...kept, kept[0]]);
}

/** As few handles as follow the stroke; none for a tap or a dash. @param {Point[]} stroke */
export function handlesFor(stroke) {
  const rough = closed(evenly(stroke).slice(0, LONGEST));
  const points = rough.map((_, n) =>
    [-2, -1, 0, 1, 2].reduce((sum, k) => plus(sum, round(rough, n + k) ?? sum, 0.2), [0, 0]),
  );
  const off = (/** @type {Point[]} */ line) =>
    points.map((own) => distance(own, line[nearest(line, own)]));
  const farthest = (/** @type {Point[]} */ line) => least(off(line).map((own) => -own));
  const one = farthest([points[0]]);
  const other = farthest([points[one]]);
  if (Math.max(...off(evenly([points[one], points[other]]))) < APART - 1) return [];
  const chosen = new Set([one, other]);
  const handles = () => points.filter((_, n) => chosen.has(n));
  while (chosen.size < MOST_FITTED) {
    const room = off(handles());
    const errors = off(spline(handles())).map((own, n) => (room[n] < APART ? 0 : own));
    const worst = Math.max(...errors);
    if (worst < (chosen.size < 4 ? 1e-6 : FAITHFUL)) break;
    chosen.add(errors.indexOf(worst));
  }
  // Later handles may have made earlier ones needless.
  for (const n of [...chosen]) {
    chosen.delete(n);
    if (chosen.size < 4 || Math.max(...off(spline(handles()))) > 1.5 * FAITHFUL) chosen.add(n);
  }
  return chosen.size < 3 ? [] : handles();
}
