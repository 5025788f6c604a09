// What a mouse, a finger, the keys and the tools do to a sketch.

import { button, h } from "./dom.js";
import { Easel } from "./easel.js";
import { History, Sketch } from "./sketch.js";
import { APART, STEPS, distance, handlesFor, nearest, plus, round } from "./spline.js";
import { t } from "./words.js";

/** @typedef {import("./spline.js").Point} Point */
/** @typedef {import("./sketch.js").Part} Part */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const TREMBLE = 0.4; // squares that a tap may move

export class Editor {
  /** @param {import("./sketch.js").Paper} paper @param {() => void} changed */
  constructor(paper, changed) {
    this.changed = changed;
    this.easel = new Easel();
    this.history = new History();
    this.sketch = this.history.on(paper);
    /** @type {any} The server's answer for this sketch. */
    this.made = null;
    /** @type {Part | null} */
    this.picked = null;
    /** @type {{pointer: number, move: (point: Point) => void, end: () => void} | null} */
    this.gesture = null;
    /** @type {[HTMLButtonElement, () => boolean][]} */
    this.buttons = [];
    this.tools = this.toolbar();
    this.listen();
  }

  toolbar() {
    /** @param {string} words @param {import("./dom.js").Icon} picture @param {() => boolean} can @param {() => void} act */
    const tool = (words, picture, can, act, kind = "") => {
      const own = button(t(words), picture, () => can() && act(), kind);
      this.buttons.push([own, can]);
      return own;
    };
    const drawn = () => this.sketch.loop.length > 0;
    const adding = (/** @type {"oil" | "handles"} */ kind) =>
      tool(
        `draw.add_${kind}`,
        "add",
        () => this.sketch.canGain(kind),
        () => this.take(...this.sketch.gaining(kind)),
      );
    const going = (/** @type {"undo" | "redo"} */ way, /** @type {number} */ by) =>
      tool(
        `play.${way}`,
        way,
        () => this.history.can(by),
        () => this.go(by),
        "bare",
      );
    return h(
      "div",
      { class: "tools" },
      going("undo", -1),
      going("redo", 1),
      adding("oil"),
      adding("handles"),
      tool(
        "draw.remove",
        "close",
        () => this.sketch.canLose(this.picked),
        () => this.remove(),
      ),
      tool("draw.turn", "again", drawn, () => this.commit(this.sketch.turned(), null)),
      tool("draw.clear", "blank", drawn, () => this.commit(new Sketch(this.sketch.paper), null)),
    );
  }

  listen() {
    const { easel } = this;
    const { element } = easel;
    element.onpointerdown = (event) => {
      if (this.gesture || event.button) return;
      element.setPointerCapture(event.pointerId);
      this.gesture = { pointer: event.pointerId, ...this.begin(easel.pointOf(event)) };
    };
    element.onmousedown = (event) => event.preventDefault(); // `begin` has placed the focus.
    element.onpointermove = (event) => {
      const point = easel.pointOf(event);
      if (this.gesture?.pointer === event.pointerId) this.gesture.move(point);
      else element.classList.toggle("holds", !!easel.gripAt(point) || this.sketch.paves(point));
    };
    element.onpointerup = element.onpointercancel = (event) => {
      if (this.gesture?.pointer !== event.pointerId) return;
      const { end } = this.gesture;
      this.gesture = null;
      if (event.type === "pointerup") end();
      this.paint();
    };
    element.onkeydown = (event) => this.press(event);
    element.addEventListener("focusin", ({ target }) => {
      const grips = [...easel.layer.children];
      this.picked = easel.grips[grips.indexOf(/** @type {Element} */ (target))] ?? null;
      for (const grip of grips) grip.classList.toggle("picked", grip === target);
      this.offer();
    });
  }

  /** A grip is dragged, the road gains a handle to drag, and the grass takes a stroke. @param {Point} from */
  begin(from) {
    let { sketch } = this;
    let part = this.easel.gripAt(from) ?? null;
    if (!part && sketch.paves(from)) {
      const [step, n] = [nearest(sketch.loop, from), nearest(sketch.handles, sketch.onLoop(from))];
      // A new handle so near an old one would make a kink.
      const room = distance(sketch.handles[n], sketch.loop[step]) > APART - 1;
      if (room && sketch.canGain("handles")) [sketch, part] = sketch.gaining("handles", step);
      else part = { kind: "handles", n };
    }
    this.picked = part;
    this.easel.paint(sketch, part);
    this.easel.focus();
    return part ? this.drag(sketch, part, from) : this.stroke(from);
  }

  /** @param {Sketch} before @param {Part} part @param {Point} from */
  drag(before, part, from) {
    let now = before;
    const held = part.kind === "start" ? from : before[part.kind][part.n];
    const move = (/** @type {Point} */ point) => {
      if (now === before && distance(point, from) < TREMBLE) return;
      now = before.moved(part, plus(held, plus(point, from, -1)));
      this.easel.prove(null);
      this.easel.paint(now, part);
    };
    const end = () => {
      if (part.kind === "oil" && !now.paves(now.oil[part.n])) this.commit(now.without(part), null);
      else if (now !== before || before.handles.length > this.sketch.handles.length)
        this.commit(now, part);
    };
    return { move, end };
  }

  /** @param {Point} from */
  stroke(from) {
    const { paper } = this.sketch;
    const points = [this.sketch.within(from, paper.edge)];
    const move = (/** @type {Point} */ point) => {
      if (points.length === 1 && distance(point, from) < TREMBLE) return;
      points.push(this.sketch.within(point, paper.edge));
      this.easel.prove(null);
      this.easel.paint(this.sketch, null, points);
    };
    const end = () => {
      const handles = handlesFor(points);
      if (handles.length) this.commit(new Sketch(paper, handles), null);
    };
    return { move, end };
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { sketch, picked } = this;
    const arrow = ARROWS[event.key];
    if (!picked || this.gesture || event.altKey || event.ctrlKey || event.metaKey) return;
    if (arrow) {
      const here = sketch[picked.kind][picked.n];
      let place = plus(here, arrow, event.shiftKey ? 3 : 1);
      if (picked.kind === "start") {
        // It keeps to the road, so it goes whichever way along it is more like the arrow.
        const ways = [3, -3].map((by) => round(sketch.loop, nearest(sketch.loop, here) + by));
        place = ways[nearest(ways, place)];
      }
      if (picked.kind !== "oil" || sketch.paves(place)) this.commit(sketch.moved(picked, place));
    } else if (["Delete", "Backspace"].includes(event.key)) {
      this.remove();
    } else if (!["Enter", " "].includes(event.key)) {
      return;
    } else if (picked.kind === "start") {
      this.commit(sketch.turned());
    } else if (picked.kind === "handles" && sketch.canGain("handles")) {
      this.commit(...sketch.gaining("handles", (picked.n + 0.5) * STEPS));
    }
    event.preventDefault();
  }

  remove() {
    const { sketch, picked } = this;
    if (picked && sketch.canLose(picked)) this.commit(sketch.without(picked), null);
  }

  /** Commit, and hand the new part to the keys. @param {Sketch} sketch @param {Part} part */
  take(sketch, part) {
    this.commit(sketch, part);
    this.easel.focus();
  }

  /** @param {Sketch} sketch */
  commit(sketch, picked = this.picked) {
    this.history.add(sketch);
    this.go(0, picked);
  }

  /** @param {number} by steps of the history @param {Part | null} picked */
  go(by, picked = null) {
    if (this.gesture || !this.history.can(by)) return;
    this.history.go(by);
    this.picked = picked;
    this.show(this.sketch.paper, null);
    this.changed();
  }

  /** A start that the server chose stays, from the next change on. @param {Sketch["paper"]} paper @param {any} made */
  show(paper, made) {
    this.made = made;
    this.sketch = this.history.on(paper);
    if (made?.track && !this.sketch.start.length) {
      const [a, b] = made.track.start;
      this.sketch = this.sketch.with({ start: [plus(a, plus(b, a, -1), 0.5)] });
    }
    if (!this.gesture) this.paint();
  }

  paint() {
    this.easel.prove(this.made);
    this.easel.paint(this.sketch, this.picked);
    this.easel.element.classList.toggle("empty", !this.sketch.loop.length);
    this.offer();
  }

  offer() {
    for (const [own, can] of this.buttons) own.setAttribute("aria-disabled", String(!can()));
  }
}
