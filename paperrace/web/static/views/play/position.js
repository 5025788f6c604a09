// A position of a race, as marks on the board and in words.

import { html } from "../../dom.js";
import { line } from "../../parts/board.js";
import { isSame, minus } from "../../points.js";
import { state } from "../../store/store.js";
import { isolated, pair, say, withPairs } from "../../words.js";
import {
  CAR_SIZE,
  arrow,
  badge,
  carShape,
  cross,
  markOf,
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
  const crashes = classification.flatMap((car) => crashMarks(car, turn === null));
  const cars = classification.map((car) =>
    ["out", "illegal"].includes(car.status) ? null : numberedCar(markOf(car), car.position),
  );
  if (!turn) return [...trails, ...crashes, ...cars];
  const { momentum } = turn;
  const mover = classification[turn.car];
  const car = markOf(mover);
  const here = mover.position;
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
 */
function trail(car) {
  const { points } = car;
  const n = markOf(car);
  const footprints = points.slice(0, -1).map((point) => carShape(n, point, FOOTPRINT_SIZE));
  return [line(points, `trail car-${n}`), ...footprints];
}

/**
 * Draw a car's crashes. Once the race is over, also draw what would have saved it.
 * @param {RacingCar} car
 * @param {boolean} isOver
 */
function crashMarks(car, isOver) {
  const n = markOf(car);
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
 * @param {Point | null} refused A point that was clicked, and is no choice.
 */
export function commentary({ classification, turn, latest }, refused) {
  if (!turn) {
    const over = html("h2", {}, say("play.over"));
    if (!classification.some((car) => car.crash?.rescue)) return [over];
    return [over, html("p", { class: "event" }, say("play.rescue"))];
  }
  const mover = classification[turn.car];
  const player = isolated(mover.player);
  const events = [...latest.map(withPairs), ...classification.flatMap(whyItStands)];
  if (turn.surface !== "road") events.push(say(`play.on_${turn.surface}`, { player }));
  const where = say("play.moved", { player, point: pair(mover.position) });
  return [
    html("h2", {}, badge(mover), say("play.turn", { player })),
    html("p", {}, sayRound(turn), html("span", { class: "unseen" }, where)),
    html("p", { class: "event" }, events.join(" ")),
    refused && html("p", { class: "event refused" }, sayRefused(refused, mover, classification)),
  ];
}

/**
 * Say why a car that is still racing lets rounds go by, if it does.
 * @param {RacingCar} car
 */
function whyItStands(car) {
  const player = isolated(car.player);
  if (car.parked) return [say("play.parked", { player })];
  if (car.misses.length === 0) return [];
  const [first, last] = [Math.min(...car.misses), Math.max(...car.misses)];
  return [say("play.waiting", { player, first, last, n: last + 1 })];
}

/**
 * Say that a point is no choice, with the move that it would take, and who stands on it.
 * @param {Point} point
 * @param {RacingCar} mover
 * @param {RacingCar[]} cars
 */
function sayRefused(point, mover, cars) {
  const move = pair(minus(point, mover.position));
  const refusal = say("play.refused", { point: pair(point), move, player: isolated(mover.player) });
  const holder = cars.find(
    (car) => car !== mover && car.status === "running" && isSame(car.position, point),
  );
  return holder ? `${refusal} ${say("play.held", { player: isolated(holder.player) })}` : refusal;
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
