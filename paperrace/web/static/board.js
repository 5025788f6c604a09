// What is drawn over the board of a race on screen. One unit is one square, and y runs up.

import { fill, s } from "./dom.js";
import { unpacked } from "./settings.js";
import { pair, t } from "./words.js";

/** @typedef {number[]} Point */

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

/** @param {Point} point */
const at = ([x, y]) => `${x} ${-y}`;

/** @param {number} car @param {Point} point */
export function marker(car, point, size = 0.42, label = true) {
  const look = {
    class: `car car-${car} ${car < 4 ? "solid" : "hollow"}`,
    transform: `translate(${at(point)}) scale(${size})`,
  };
  return s(
    "g",
    look,
    s("path", { d: SHAPES[car % SHAPES.length] }),
    label && s("text", {}, car + 1),
  );
}

/** @param {number} car */
export function badge(car) {
  return s(
    "svg",
    { class: "badge", viewBox: "-1.6 -1.6 3.2 3.2", "aria-hidden": "true" },
    marker(car, [0, 0], 1),
  );
}

/** @param {Point[]} points @param {string} kind */
export function line(points, kind) {
  return s("polyline", { class: kind, points: points.map(at).join(" ") });
}

/** It stops `short` of its tip. @param {Point} tail @param {Point} move @param {string} kind */
export function arrow(tail, [across, up], kind, short = 0.25) {
  const length = Math.hypot(across, up) - short;
  const transform = `translate(${at(tail)}) rotate(${(Math.atan2(-up, across) * 180) / Math.PI})`;
  const parts = [
    s("path", { class: "shaft", d: `M0 0H${length - 0.3}` }),
    s("path", { class: "tip", d: `M${length} 0l-.46 .2v-.4z` }),
  ];
  return length > 0 && s("g", { class: `arrow ${kind}`, transform }, parts);
}

/** @param {Point} point @param {string} kind */
export function cross(point, kind, size = 0.3) {
  return s("path", {
    class: `cross ${kind}`,
    d: "M-1-1L1 1M-1 1L1-1",
    transform: `translate(${at(point)}) scale(${size})`,
  });
}

/** @param {Point} point @param {string} kind */
export function ring(point, kind) {
  const d = kind.includes("doomed")
    ? "M0-.44L.42.3h-.84z"
    : "M-.3 0a.3.3 0 1 0 .6 0a.3.3 0 1 0-.6 0";
  return s("path", { class: `ring ${kind}`, d, transform: `translate(${at(point)})` });
}

/** A move as numbers, beside the middle of its arrow. @param {Point} tail @param {Point} move */
export function numbers([x, y], [across, up]) {
  const length = Math.hypot(across, up) || 1;
  const side = [
    x + across / 2 - (1.5 * up) / length,
    y + up / 2 + (across / length || (up ? 0 : 1)),
  ];
  return s("text", { class: "numbers", transform: `translate(${at(side)})` }, pair([across, up]));
}

export class Board {
  constructor() {
    this.image = s("image");
    this.layer = s("g");
    this.element = s("svg", { class: "board", role: "img" }, this.image, this.layer);
  }

  /** @param {any} board */
  show({ size: [columns, rows], margin, name, files }) {
    const box = {
      x: -margin,
      y: -rows - margin,
      width: columns + 2 * margin,
      height: rows + 2 * margin,
    };
    URL.revokeObjectURL(this.image.getAttribute("href") ?? "");
    for (const [key, value] of Object.entries({
      ...box,
      href: URL.createObjectURL(unpacked(files.output)),
    })) {
      this.image.setAttribute(key, String(value));
    }
    this.element.setAttribute("viewBox", Object.values(box).join(" "));
    this.element.setAttribute("aria-label", t("play.board", { name }));
  }

  /** @param {any[]} marks */
  draw(...marks) {
    fill(this.layer, marks.flat(9));
  }

  /** Where a pointer is, in squares. @param {MouseEvent} event */
  pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    return [x, -y];
  }
}
