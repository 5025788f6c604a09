// What a mouse or a finger does to a sketch, from going down to being lifted.

import { distance, minus, nearestIndex, plus } from "../../points.js";
import { Sketch } from "./sketch.js";
import { SMALLEST_GAP, handlesFor } from "./spline.js";

/** @import { Point } from "../../api.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Part } from "./sketch.js" */

/** @typedef {{move: (point: Point) => void, end: () => void}} Gesture */

const TREMBLE = 0.4; // squares that a tap may move

/**
 * Begin to drag the grip or the road at a point, or to draw a stroke from the grass.
 * @param {Editor} editor
 * @param {Point} from
 * @returns {Gesture}
 */
export function beginGesture(editor, from) {
  const { sketch, part } = takeHold(editor.sketch, editor.easel.partAt(from), from);
  editor.picked = part;
  editor.easel.showSketch(sketch, part);
  editor.easel.focus();
  return part ? drag(editor, sketch, part, from) : stroke(editor, from);
}

/**
 * Return the part that a pointer takes hold of, and the sketch that has it.
 * On the road, that is a new handle if there is room for one.
 * @param {Sketch} sketch
 * @param {Part | null} gripped The part whose grip is under the pointer.
 * @param {Point} point
 * @returns {{sketch: Sketch, part: Part | null}}
 */
function takeHold(sketch, gripped, point) {
  if (gripped || !sketch.isOnRoad(point)) return { sketch, part: gripped };
  const index = nearestIndex(sketch.loop, point);
  const onLoop = sketch.loop[index];
  const n = nearestIndex(sketch.handles, onLoop);
  const hasRoom = distance(sketch.handles[n], onLoop) > SMALLEST_GAP;
  if (hasRoom && sketch.canAdd("handles")) return sketch.adding("handles", index);
  return { sketch, part: { kind: "handles", n } };
}

/**
 * Return the gesture that drags a part. Oil that is dragged off the road is removed.
 * @param {Editor} editor
 * @param {Sketch} before
 * @param {Part} part
 * @param {Point} from
 * @returns {Gesture}
 */
function drag(editor, before, part, from) {
  // The start goes to the road nearest the pointer. The others keep their offset from it.
  const origin = part.kind === "start" ? from : before[part.kind][part.n];
  const hasNewHandle = before !== editor.sketch;
  let now = before;
  return {
    move(point) {
      if (now === before && distance(point, from) < TREMBLE) return;
      now = before.moved(part, plus(origin, minus(point, from)));
      editor.easel.showAnswer(null);
      editor.easel.showSketch(now, part);
    },
    end() {
      const isSpilt = part.kind === "oil" && !now.isOnRoad(now.oil[part.n]);
      if (isSpilt) editor.commit(now.without(part), null);
      else if (now !== before || hasNewHandle) editor.commit(now, part);
    },
  };
}

/**
 * Return the gesture that draws a new loop.
 * @param {Editor} editor
 * @param {Point} from
 * @returns {Gesture}
 */
function stroke(editor, from) {
  const { sketch } = editor;
  const { paper } = sketch;
  const points = [sketch.clamp(from, paper.edge)];
  return {
    move(point) {
      if (points.length === 1 && distance(point, from) < TREMBLE) return;
      points.push(sketch.clamp(point, paper.edge));
      editor.easel.showAnswer(null);
      editor.easel.showStroke(points, sketch);
    },
    end() {
      const handles = handlesFor(points);
      if (handles.length > 0) editor.commit(new Sketch(paper, { handles }), null);
    },
  };
}
