// A position of a race, as marks on the board and in words.

import { arrow, badge, cross, line, marker, numbers, ring } from "./board.js";
import { h } from "./dom.js";
import { pair, t, told } from "./words.js";

/** @param {any} position @param {Record<string, boolean>} shown @param {import("./keypad.js").Keypad} pad */
export function marks({ classification, turn }, shown, pad) {
  /** @type {any[]} */
  const field = classification;
  const trails = field.map(({ points }, n) => [
    line(points, `trail car-${n}`),
    points.slice(0, -1).map((/** @type {number[]} */ point) => marker(n, point, 0.18, false)),
  ]);
  const wrecks = field.map((car, n) =>
    car.every_crash.map((/** @type {any} */ { position, point, rescue }) => [
      line([position, point], `trail car-${n}`),
      cross(point, `wreck car-${n}`),
      !turn && rescue && arrow(rescue.position, rescue.move, "rescue", 0),
    ]),
  );
  const cars = field.map((car, n) => car.status !== "out" && marker(n, car.position));
  if (!turn) return [trails, wrecks, cars];
  const { car, momentum } = turn;
  const here = field[car].position;
  const before = [here[0] - momentum[0], here[1] - momentum[1]];
  const choices = pad.choices.map(({ fate, change, point }) => {
    const kind = `${shown[fate] ? fate : ""} car-${car} ${pad.isCursor(change) ? "cursor" : ""}`;
    return shown[fate] && fate === "mishap" ? cross(point, kind, 0.25) : ring(point, kind);
  });
  const arrows = [
    arrow(before, momentum, `car-${car}`, 0.42),
    arrow(here, momentum, `again car-${car}`, 0.3),
  ];
  return [
    trails,
    wrecks,
    arrows,
    choices,
    cars,
    shown.numbers && String(momentum) !== "0,0" && numbers(before, momentum),
  ];
}

/** Whose turn it is, and what has just happened. @param {any} position @param {Record<string, boolean>} shown */
export function commentary({ classification, turn, latest }, shown) {
  /** @type {any[]} */
  const field = classification;
  if (!turn) {
    const rescued = field.some((car) => car.crash?.rescue);
    return [h("h2", {}, t("play.over")), rescued && h("p", { class: "event" }, t("play.rescue"))];
  }
  const { player, position } = field[turn.car];
  const details = [
    t("play.round", { n: turn.round }),
    turn.laps > 1 && t("play.lap_of", turn),
    shown.numbers && t("play.last", { move: pair(turn.momentum) }),
  ];
  const waiting = field
    .filter((car) => car.waiting)
    .map((car) => t("play.waiting", { ...car, n: car.waiting }));
  const events = [...(latest ?? []).map(told), ...waiting, turn.surface === "oil" && t("play.oil")];
  const where = h("span", { class: "unseen" }, t("play.moved", { player, point: pair(position) }));
  return [
    h("h2", {}, badge(turn.car), t("play.turn", { player })),
    h("p", {}, details.filter(Boolean).join(" · "), where),
    h("p", { class: "event" }, events.filter(Boolean).join(" ")),
  ];
}
