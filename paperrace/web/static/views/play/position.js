// A position of a race, as marks on the board and in words.

import { html } from "../../dom.js";
import { line } from "../../parts/board.js";
import { isSame, minus } from "../../points.js";
import { state } from "../../store/store.js";
import { pair, say, withPairs } from "../../words.js";
import {
  CAR_SIZE,
  arrow,
  badge,
  carShape,
  cross,
  moveNumbers,
  numberedCar,
  ring,
  triangle,
} from "./marks.js";

/** @import { Choice, Point, Position, RacingCar, Turn } from "../../api.js" */

const FOOTPRINT_SIZE = 0.18;
const RING_RADIUS = 0.3;
const MISHAP_SIZE = 0.25;

/**
 * Return a choice's fate, or "" if the switches keep that from the class.
 * @param {Choice} choice
 */
export function shownFate(choice) {
  return state.switches[choice.fate] ? choice.fate : "";
}

/**
 * Draw a position, from the bottom up: trails, crashes, the mover's arrows and choices, and cars.
 * @param {Position} position
 * @param {Point} cursor The change of the choice that the keys are on.
 */
export function positionMarks({ classification, turn }, cursor) {
  const trails = classification.flatMap(trail);
  const crashes = classification.flatMap((car, n) => crashMarks(car, n, turn === null));
  const cars = classification.map((car, n) =>
    car.status === "out" ? null : numberedCar(n, car.position),
  );
  if (!turn) return [...trails, ...crashes, ...cars];
  const { car, momentum } = turn;
  const here = classification[car].position;
  const before = minus(here, momentum);
  const showsNumbers = state.switches.numbers && !isSame(momentum, [0, 0]);
  return [
    ...trails,
    ...crashes,
    arrow(before, momentum, `car-${car}`, CAR_SIZE),
    arrow(here, momentum, `again car-${car}`, RING_RADIUS),
    ...turn.choices.map((choice) => choiceMark(choice, car, isSame(choice.change, cursor))),
    ...cars,
    showsNumbers ? moveNumbers(before, momentum) : null,
  ];
}

/**
 * Draw the way that a car has come, with a small mark on each point that it has left.
 * @param {RacingCar} car
 * @param {number} n Its index.
 */
function trail({ points }, n) {
  const footprints = points.slice(0, -1).map((point) => carShape(n, point, FOOTPRINT_SIZE));
  return [line(points, `trail car-${n}`), ...footprints];
}

/**
 * Draw a car's crashes. Once the race is over, also draw what would have saved it.
 * @param {RacingCar} car
 * @param {number} n Its index.
 * @param {boolean} isOver
 */
function crashMarks(car, n, isOver) {
  return car.every_crash.flatMap(({ position, point, rescue }) => [
    line([position, point], `trail car-${n}`),
    cross(point, `wreck car-${n}`),
    isOver && rescue ? arrow(rescue.position, rescue.move, "rescue") : null,
  ]);
}

/**
 * Draw a choice as a ring, or as the sign of its fate.
 * @param {Choice} choice
 * @param {number} car
 * @param {boolean} isCursor
 */
function choiceMark(choice, car, isCursor) {
  const fate = shownFate(choice);
  const className = `${fate} car-${car} ${isCursor ? "cursor" : ""}`;
  if (fate === "mishap") return cross(choice.point, className, MISHAP_SIZE);
  if (fate === "doomed") return triangle(choice.point, className);
  return ring(choice.point, className);
}

/**
 * Say whose turn it is and what has just happened, or that the race is over.
 * @param {Position} position
 */
export function commentary({ classification, turn, latest = [] }) {
  if (!turn) {
    const over = html("h2", {}, say("play.over"));
    if (!classification.some((car) => car.crash?.rescue)) return [over];
    return [over, html("p", { class: "event" }, say("play.rescue"))];
  }
  const events = latest.map(withPairs);
  for (const { player, waiting } of classification) {
    if (waiting) events.push(say("play.waiting", { player, n: waiting }));
  }
  if (turn.surface === "oil") events.push(say("play.oil"));
  const { player, position } = classification[turn.car];
  const where = say("play.moved", { player, point: pair(position) });
  return [
    html("h2", {}, badge(turn.car), say("play.turn", { player })),
    html("p", {}, sayRound(turn), html("span", { class: "unseen" }, where)),
    html("p", { class: "event" }, events.join(" ")),
  ];
}

/**
 * Say the round, and the lap and the last move where those are wanted.
 * @param {Turn} turn
 */
function sayRound({ round, lap, laps, momentum }) {
  const parts = [say("play.round", { n: round })];
  if (laps > 1) parts.push(say("play.lap_of", { lap, laps }));
  if (state.switches.numbers) parts.push(say("play.last", { move: pair(momentum) }));
  return parts.join(" · ");
}
