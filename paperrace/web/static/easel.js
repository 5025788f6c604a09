// The picture of a sketch: a plain road at once, and the proven track over it when that has come.

import { Board, line } from "./board.js";
import { fill, s } from "./dom.js";
import { distance, least, nearest, plus, round, towards } from "./spline.js";
import { pair, t } from "./words.js";

/** @typedef {import("./spline.js").Point} Point */
/** @typedef {import("./sketch.js").Sketch} Sketch */
/** @typedef {import("./sketch.js").Part} Part */

const FINGER = 22; // pixels round a grip that still take hold of it
const GRIP = 1.2; // and squares

/** @param {Point} point */
const at = ([x, y]) => `translate(${x} ${-y})`;

/** Across the loop at the start; its grip stands beside the road. @param {Sketch} sketch @param {Point} point */
function startAt({ loop, paper }, point) {
  const n = nearest(loop, point);
  const [x, y] = towards(round(loop, n - 2), round(loop, n + 2));
  const sides = (/** @type {number} */ reach) =>
    [1, -1].map((k) => plus(point, [-y, x], k * reach));
  const beside = sides(paper.width / 2 + 1.7);
  const middle = paper.size.map((side) => side / 2);
  const angle = (Math.atan2(-y, x) * 180) / Math.PI;
  return { ends: sides(paper.width / 2), grip: beside[nearest(beside, middle)], angle };
}

export class Easel extends Board {
  constructor() {
    super();
    this.plain = s("g", { class: "plain" });
    this.marks = s("g", { class: "marks" });
    this.image.before(this.plain);
    this.image.after(this.marks);
    this.element.setAttribute("class", "easel");
    this.element.setAttribute("role", "group");
    this.element.setAttribute("tabindex", "-1");
    /** @type {(Part & {place: Point})[]} */
    this.grips = [];
  }

  /** The server's answer for what is shown, or null while there is none. @param {any} made */
  prove(made) {
    const picture = made?.files.preview;
    if (picture) this.show({ ...made, files: { output: picture } });
    this.element.classList.toggle("proven", Boolean(picture));
    this.element.setAttribute("aria-label", t("draw.paper"));
    const flaws = (made?.flaws ?? []).map((/** @type {any} */ flaw, /** @type {number} */ n) =>
      s(
        "g",
        { class: "flaw", transform: at(flaw.place), "aria-hidden": "true" },
        s("circle", { r: 2.6 }),
        s(
          "g",
          { transform: `rotate(${n * 60}) translate(1.85 -1.85) rotate(${-n * 60})` },
          s("circle", { r: 0.75 }),
          s("text", {}, n + 1),
        ),
      ),
    );
    fill(this.marks, flaws);
  }

  /** @param {Sketch} sketch @param {Part | null} picked @param {Point[]} stroke */
  paint(sketch, picked, stroke = []) {
    const { size, margin, width } = sketch.paper;
    const [columns, rows] = size;
    const box = [-margin, -rows - margin, columns + 2 * margin, rows + 2 * margin];
    this.element.setAttribute("viewBox", box.join(" "));
    this.element.style.setProperty("--shape", String(box[2] / box[3]));
    const rules = [
      ...Array.from({ length: columns + 1 }, (_, x) => `M${x} 0V${-rows}`),
      ...Array.from({ length: rows + 1 }, (_, y) => `M0 ${-y}H${columns}`),
    ];
    const path = stroke.length ? stroke : [...sketch.loop, ...sketch.loop.slice(0, 1)];
    const road = Object.entries({ wall: width + 0.14, road: width - 0.14 }).map(([kind, wide]) => {
      const own = line(path, kind);
      own.setAttribute("stroke-width", String(wide));
      return own;
    });
    const shown = stroke.length ? sketch.with({ handles: [], start: [], oil: [] }) : sketch;
    const starts = shown.start.map((own) => startAt(shown, own));
    fill(
      this.plain,
      s("rect", { class: "grass", y: -rows, width: columns, height: rows }),
      road,
      shown.oil.map((own) => s("circle", { class: "slick", r: 1.5, transform: at(own) })),
      s("path", { class: "squares", d: rules.join("") }),
      starts.map(({ ends }) => line(ends, "start-line")),
      line(path, "middle"),
    );
    const places = {
      handles: shown.handles,
      start: starts.map(({ grip }) => grip),
      oil: shown.oil,
    };
    this.grips = /** @type {const} */ (["handles", "start", "oil"]).flatMap((kind) =>
      places[kind].map((place, n) => ({ kind, n, place })),
    );
    const focused = this.layer.contains(document.activeElement);
    this.grips.forEach(({ kind, n, place }, k) => {
      const point = pair(shown[kind][n].map(Math.round));
      const look = {
        class: `grip ${kind}${picked?.kind === kind && picked.n === n ? " picked" : ""}`,
        transform: at(place),
        role: "button",
        tabindex: 0,
        "aria-label": t(`draw.at_${kind}`, { n: n + 1, point }),
        "aria-describedby": "draw-keys",
      };
      const sign = {
        handles: s("circle", { class: "sign", r: 0.22 }),
        start: s("path", {
          class: "sign",
          d: "M-.5 0H.5M.08-.42L.5 0L.08.42",
          transform: `rotate(${starts[0]?.angle ?? 0})`,
        }),
        oil: s("path", { class: "sign", d: "M0-.48Q.3-.1.3.12a.3.3 0 0 1-.6 0Q-.3-.1 0-.48" }),
      }[kind];
      const r = kind === "start" ? 0.95 : 0.7;
      const halo = s("circle", { class: "halo", r: r + 0.35 });
      // The elements stay, so that the focus does.
      const grip = this.layer.children[k] ?? this.layer.appendChild(s("g"));
      for (const [name, value] of Object.entries(look)) grip.setAttribute(name, String(value));
      fill(grip, s("g", {}, halo, s("circle", { class: "disc", r }), sign));
    });
    for (const spare of [...this.layer.children].slice(this.grips.length)) spare.remove();
    if (focused) this.focus();
  }

  /** On the picked grip; with none, the keys still reach the paper. */
  focus() {
    const picked = /** @type {SVGElement | null} */ (this.layer.querySelector(".picked"));
    (picked ?? this.element).focus({ preventScroll: true });
  }

  /** @param {Point} point @returns {Part | undefined} */
  gripAt(point) {
    const reach = Math.max(GRIP, FINGER / (this.element.getScreenCTM()?.a ?? 1));
    const away = this.grips.map(({ place }) => distance(place, point));
    return Math.min(...away) <= reach ? this.grips[least(away)] : undefined;
  }
}
