// The moves of a race on screen. The server judges them; there are no rules here.

import { ask } from "./server.js";
import { keep, recall } from "./settings.js";

/** @typedef {{move: number[], change: number[], point: number[], fate: string}} Choice */

export class Race {
  /** @param {import("./server.js").Values} options @param {string[]} cars @param {string} key */
  constructor(options, cars, key) {
    this.values = { ...options, cars: cars.join("\n") };
    this.key = `race ${key}`;
    /** @type {{moves: number[][], made: number}} Those past `made` can be redone. */
    this.log = recall(this.key) ?? { moves: [], made: 0 };
    /** @type {any} */
    this.position = null;
  }

  /** @returns {Choice[]} */
  get choices() {
    return this.position?.turn?.choices ?? [];
  }

  /** The log changes only once the server has answered. @param {number} made */
  async goTo(made, moves = this.log.moves) {
    if (made < 0 || made > moves.length) return;
    this.position = await ask("position", {
      ...this.values,
      moves: moves.slice(0, made).join(" "),
    });
    keep(this.key, (this.log = { moves, made }));
  }

  /** Take the choice that makes this change, if there is one. @param {number[]} change */
  async pick(change) {
    const { moves, made } = this.log;
    const choice = this.choices.find((own) => String(own.change) === String(change));
    if (choice) await this.goTo(made + 1, [...moves.slice(0, made), choice.move]);
  }
}
