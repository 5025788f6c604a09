// A board on screen, to race or to draw on. One unit is one square, and y runs up.

import { setAttributes, svg } from "../dom.js";
import { unpackFile } from "../packed.js";

/** @import { Packed, Point } from "../api.js" */

/** @type {Record<string, Point | undefined>} The way across the board for each arrow key. */
export const ARROW_KEYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export class Board {
  /** The server's picture of the track. */
  image = svg("image");
  /** What is drawn over it. */
  layer = svg("g");

  /** @param {import("../dom.js").Attributes} attributes */
  constructor(attributes) {
    this.element = svg("svg", attributes, this.image, this.layer);
  }

  /**
   * Make the view fit a board and its margin, and return the box that they take.
   * @param {{size: number[], margin: number}} board
   */
  frame({ size: [columns, rows], margin }) {
    const width = columns + 2 * margin;
    const height = rows + 2 * margin;
    const box = { x: -margin, y: -rows - margin, width, height };
    this.element.setAttribute("viewBox", `${box.x} ${box.y} ${width} ${height}`);
    return box;
  }

  /**
   * Show the server's picture of a board.
   * @param {Packed} picture
   * @param {{size: number[], margin: number}} board
   */
  showPicture(picture, board) {
    URL.revokeObjectURL(this.image.getAttribute("href") ?? "");
    const href = URL.createObjectURL(unpackFile(picture));
    setAttributes(this.image, { ...this.frame(board), href });
  }

  /**
   * Return where a pointer is, in squares.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf(event) {
    const toBoard = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    return [x, -y];
  }
}

/**
 * Return the transform that puts a mark on a point.
 * @param {Point} point
 */
export function moveTo([x, y]) {
  return `translate(${x} ${-y})`;
}

/**
 * Return the angle in degrees that turns a mark from pointing right to pointing a given way.
 * @param {Point} way
 */
export function angleOf([across, up]) {
  return (Math.atan2(-up, across) * 180) / Math.PI;
}

/**
 * Draw a line through some points.
 * @param {Point[]} points
 * @param {string} className
 */
export function line(points, className) {
  const corners = points.map(([x, y]) => `${x} ${-y}`);
  return svg("polyline", { class: className, points: corners.join(" ") });
}
