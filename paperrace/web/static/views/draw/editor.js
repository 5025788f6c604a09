// The sketch on its easel, and what the tools, the keys and the pointer do to it.

import { button, html, iconButton, targetOf } from "../../dom.js";
import { ARROW_KEYS } from "../../parts/board.js";
import { minus, nearestIndex, plus, pointRound } from "../../points.js";
import { addStep, canStep, shownStep, step } from "../../store/sketch.js";
import { say } from "../../words.js";
import { Easel } from "./easel.js";
import { beginGesture } from "./gestures.js";
import { Sketch } from "./sketch.js";
import { STEPS } from "./spline.js";

/** @import { Point, SketchPaper, SketchReply } from "../../api.js" */
/** @import { Icon } from "../../dom.js" */
/** @import { Gesture } from "./gestures.js" */
/** @import { Part } from "./sketch.js" */

const LONG_STRIDE = 3; // squares that an arrow key moves a part with Shift
const START_STRIDE = 3; // points of the loop that an arrow key moves the start

export class Editor {
  easel = new Easel();
  /** @type {SketchReply | null} The server's answer for the sketch as it is. */
  answer = null;
  /** @type {Part | null} The part that the keys and the Remove tool act on. */
  picked = null;
  /** @type {(Gesture & {pointerId: number}) | null} */
  gesture = null;
  /** @type {Map<HTMLButtonElement, () => boolean>} Each tool, and whether it can be used. */
  tools = new Map();

  /** @param {SketchPaper} paper */
  constructor(paper) {
    this.sketch = Sketch.fromStep(shownStep(), paper);
    this.toolbar = this.makeToolbar();
    const { element } = this.easel;
    element.onpointerdown = (event) => this.pointerDown(event);
    element.onmousedown = (event) => event.preventDefault(); // The gesture has placed the focus.
    element.onpointermove = (event) => this.pointerMove(event);
    element.onpointerup = (event) => this.pointerUp(event);
    element.onpointercancel = (event) => this.pointerUp(event);
    element.onkeydown = (event) => this.press(event);
    element.addEventListener("focusin", (event) => {
      this.picked = this.easel.pickElement(targetOf(event));
      this.markTools();
    });
  }

  /** Make the row of tools. */
  makeToolbar() {
    const hasLoop = () => this.sketch.hasLoop();
    const turn = () => this.commit(this.sketch.turned(), null);
    const clear = () => this.commit(new Sketch(this.sketch.paper), null);
    return html(
      "div",
      { class: "tools" },
      this.historyTool("undo", -1),
      this.historyTool("redo", 1),
      this.addingTool("oil"),
      this.addingTool("handles"),
      this.tool(
        "draw.remove",
        "close",
        () => this.canRemove(),
        () => this.removePicked(),
      ),
      this.tool("draw.turn", "again", hasLoop, turn),
      this.tool("draw.clear", "blank", hasLoop, clear),
    );
  }

  /**
   * Make a tool's button, which does nothing while the tool cannot be used.
   * @param {string} key That of its words.
   * @param {Icon} iconName
   * @param {() => boolean} canUse
   * @param {() => void} use
   */
  tool(key, iconName, canUse, use) {
    const element = button(say(key), iconName, () => {
      if (canUse()) use();
    });
    this.tools.set(element, canUse);
    return element;
  }

  /**
   * Make the tool that adds a handle or oil where there is most room.
   * @param {"handles" | "oil"} kind
   */
  addingTool(kind) {
    const canAdd = () => this.sketch.canAdd(kind);
    return this.tool(`draw.add_${kind}`, "add", canAdd, () => {
      const { sketch, part } = this.sketch.adding(kind);
      this.commit(sketch, part);
      this.easel.focus();
    });
  }

  /**
   * Make the tool that undoes or redoes a step.
   * @param {"undo" | "redo"} name
   * @param {number} by
   */
  historyTool(name, by) {
    const element = iconButton(say(`play.${name}`), name, () => this.stepHistory(by));
    this.tools.set(element, () => canStep(by));
    return element;
  }

  /** Grey out the tools that cannot be used. */
  markTools() {
    for (const [element, canUse] of this.tools) {
      element.setAttribute("aria-disabled", String(!canUse()));
    }
  }

  /**
   * Begin a gesture, unless another finger is making one.
   * @param {PointerEvent} event
   */
  pointerDown(event) {
    if (this.gesture || event.button !== 0) return;
    const { pointerId } = event;
    this.easel.element.setPointerCapture(pointerId);
    this.gesture = { pointerId, ...beginGesture(this, this.easel.pointOf(event)) };
  }

  /**
   * Go on with the gesture, or else show whether there is something to take hold of.
   * @param {PointerEvent} event
   */
  pointerMove(event) {
    const point = this.easel.pointOf(event);
    if (this.gesture?.pointerId === event.pointerId) {
      this.gesture.move(point);
    } else {
      const canHold = this.easel.partAt(point) !== null || this.sketch.isOnRoad(point);
      this.easel.element.classList.toggle("holds", canHold);
    }
  }

  /**
   * End the gesture. One that the browser has cancelled changes nothing.
   * @param {PointerEvent} event
   */
  pointerUp(event) {
    const { gesture } = this;
    if (gesture?.pointerId !== event.pointerId) return;
    this.gesture = null;
    if (event.type === "pointerup") gesture.end();
    this.draw();
  }

  /**
   * Do what a key stands for to the picked part.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const { picked } = this;
    if (!picked || this.gesture || event.altKey || event.ctrlKey || event.metaKey) return;
    const way = ARROW_KEYS[event.key];
    if (way) this.nudge(picked, way, event.shiftKey ? LONG_STRIDE : 1);
    else if (["Delete", "Backspace"].includes(event.key)) this.removePicked();
    else if (["Enter", " "].includes(event.key)) this.activate(picked);
    else return;
    event.preventDefault();
  }

  /**
   * Move a part as an arrow key says. The start and the oil keep to the road.
   * @param {Part} part
   * @param {Point} way
   * @param {number} squares
   */
  nudge(part, way, squares) {
    const { sketch } = this;
    const here = sketch[part.kind][part.n];
    let place = plus(here, way, squares);
    if (part.kind === "start") {
      // It goes whichever way along the road is more like the arrow.
      const n = nearestIndex(sketch.loop, here);
      const places = [START_STRIDE, -START_STRIDE].map((by) => pointRound(sketch.loop, n + by));
      place = places[nearestIndex(places, place)];
    }
    if (part.kind === "oil" && !sketch.isOnRoad(place)) return;
    this.commit(sketch.moved(part, place), part);
  }

  /**
   * Turn the race round if a part is the start, or add a handle after it if it is a handle.
   * @param {Part} picked
   */
  activate(picked) {
    if (picked.kind === "start") {
      this.commit(this.sketch.turned(), picked);
    } else if (picked.kind === "handles" && this.sketch.canAdd("handles")) {
      const halfwayToNext = (picked.n + 0.5) * STEPS;
      const { sketch, part } = this.sketch.adding("handles", halfwayToNext);
      this.commit(sketch, part);
    }
  }

  /** Tell whether a part is picked that can be removed. */
  canRemove() {
    return this.picked !== null && this.sketch.canRemove(this.picked);
  }

  /** Remove the picked part, if it can be removed. */
  removePicked() {
    if (this.picked && this.canRemove()) this.commit(this.sketch.without(this.picked), null);
  }

  /** Begin from an oval, with its first handle ready for the keys. */
  startOval() {
    this.commit(Sketch.oval(this.sketch.paper), { kind: "handles", n: 0 });
    this.easel.focus();
  }

  /**
   * Hand a changed sketch to the store, from which it comes back to `show`.
   * @param {Sketch} sketch
   * @param {Part | null} picked
   */
  commit(sketch, picked) {
    if (this.gesture) return;
    this.picked = picked;
    addStep(sketch.toStep());
  }

  /**
   * Undo (-1) or redo (1) a step, if there is one.
   * @param {number} by
   */
  stepHistory(by) {
    if (this.gesture || !canStep(by)) return;
    this.picked = null;
    step(by);
  }

  /**
   * Show the store's sketch. A start that the server chose is part of it from the next change on.
   * @param {SketchPaper} paper
   * @param {SketchReply | null} answer
   */
  show(paper, answer) {
    this.answer = answer;
    this.sketch = Sketch.fromStep(shownStep(), paper);
    if (answer?.track && this.sketch.start.length === 0) {
      const [left, right] = answer.track.start;
      this.sketch = this.sketch.with({ start: [plus(left, minus(right, left), 0.5)] });
    }
    if (!this.gesture) this.draw();
  }

  /** Draw the sketch, the answer for it, and the tools. */
  draw() {
    this.easel.showAnswer(this.answer);
    this.easel.showSketch(this.sketch, this.picked);
    this.easel.element.classList.toggle("empty", !this.sketch.hasLoop());
    this.markTools();
  }
}
