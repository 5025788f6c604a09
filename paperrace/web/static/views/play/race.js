// The moves of a race on screen. The server judges them; there are no rules here.

import { unpackFile } from "../../packed.js";
import { isSame } from "../../points.js";
import { ask } from "../../server.js";
import { raceKey } from "../../store/races.js";
import { state, update } from "../../store/store.js";
import { wordList } from "../../words.js";

/** @import { BoardReply, Options, Point, PositionReply } from "../../api.js" */
/** @import { RaceLog } from "../../store/store.js" */

/** @type {RaceLog} */
const NO_MOVES = { moves: [], made: 0 };

export class Race {
  /**
   * Begin a race, or take it up where the store has it.
   * @param {Options} options
   * @param {BoardReply} board
   * @param {number} carCount
   */
  static async open(options, board, carCount) {
    const key = raceKey(board.key, carCount);
    const log = state.races[key] ?? NO_MOVES;
    const names = wordList("play.names").slice(0, carCount);
    const drivers = log.drivers ?? names.map((player, n) => ({ player, start: n + 1 }));
    const cars = drivers.map(({ player }) => player).join("\n");
    const request = { ...options, cars, rings: drivers.map(({ start }) => start).join(" ") };
    return new Race(board, request, key, log, await fetchPosition(request, log));
  }

  /**
   * @param {BoardReply} board
   * @param {Options & {cars: string, rings: string}} request What every request for a position holds.
   * @param {string} key That of its log in the store.
   * @param {RaceLog} log
   * @param {PositionReply} position What the log leads to.
   */
  constructor(board, request, key, log, position) {
    this.board = board;
    this.request = request;
    this.key = key;
    this.log = log;
    this.position = position;
  }

  /** Tell whether the store now has another log for this race, as it has after an undo. */
  isReplaced() {
    return (state.races[this.key] ?? NO_MOVES) !== this.log;
  }

  /** Return the race so far as a moves file's text: as it was typed, if it is still the same. */
  async text() {
    const { moves, made, typed } = this.log;
    if (typed && made === moves.length) return typed;
    return unpackFile(this.position.files.output).text();
  }

  /** Return the choices of the car whose turn it is. */
  choices() {
    return this.position.turn?.choices ?? [];
  }

  /**
   * Take the choice that makes a change, if there is one.
   * @param {Point} change
   */
  async choose(change) {
    const { moves, made, drivers } = this.log;
    const choice = this.choices().find((other) => isSame(other.change, change));
    if (!choice) return;
    const step = choice.move.join();
    await this.play({ moves: [...moves.slice(0, made), step], made: made + 1, drivers });
  }

  /**
   * Undo or redo moves until so many are made, if there are that many.
   * @param {number} made
   */
  async goTo(made) {
    const { moves } = this.log;
    if (made >= 0 && made <= moves.length) await this.play({ ...this.log, made });
  }

  /**
   * Play a log through, and keep it once the server has accepted it.
   * @param {RaceLog} log
   */
  async play(log) {
    this.position = await fetchPosition(this.request, log);
    this.log = log;
    update({ races: { ...state.races, [this.key]: log } });
  }
}

/**
 * Ask what position the moves of a log lead to.
 * @param {Options & {cars: string, rings: string}} request
 * @param {RaceLog} log
 */
function fetchPosition(request, { moves, made }) {
  return ask("position", { ...request, moves: moves.slice(0, made).join(" ") });
}
