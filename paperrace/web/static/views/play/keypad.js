// The choices as buttons, laid out as they lie on the board.

import { fill, html, onFirstClick } from "../../dom.js";
import { angleOf } from "../../parts/board.js";
import { isSame, minus } from "../../points.js";
import { state } from "../../store/store.js";
import { pair, say } from "../../words.js";
import { shownFate } from "./position.js";

/** @import { Choice, Point, RaceBoard } from "../../api.js" */

const NO_CHANGE = [0, 0]; // It leads to the principal point.

export class Keypad {
  /** @type {Choice[]} */
  choices = [];
  /** The change of the choice that the keys are on. */
  cursor = NO_CHANGE;
  element = html("div", {
    class: "pad",
    dir: "ltr",
    role: "group",
    "aria-label": say("play.choices"),
    "aria-describedby": "keys",
  });

  /** @param {(change: Point) => void} choose */
  constructor(choose) {
    this.choose = choose;
  }

  /**
   * Take the choices of a new turn. The cursor begins on the principal point, if that is one.
   * @param {Choice[]} choices
   */
  offer(choices) {
    this.choices = choices;
    const first = this.choiceFor(NO_CHANGE) ?? choices.at(0);
    this.cursor = first?.change ?? NO_CHANGE;
  }

  /**
   * Return the choice that makes a change, if there is one.
   * @param {Point} change
   */
  choiceFor(change) {
    return this.choices.find((choice) => isSame(choice.change, change));
  }

  /**
   * Move the cursor to the nearest choice that lies a given way, and most in line with it.
   * @param {Point} way
   */
  steer([across, up]) {
    const candidates = this.choices
      .map(({ change }) => {
        const [x, y] = minus(change, this.cursor);
        return { change, ahead: x * across + y * up, aside: Math.abs(x * up - y * across) };
      })
      .filter(({ ahead }) => ahead > 0)
      .sort((one, other) => one.aside - other.aside || one.ahead - other.ahead);
    if (candidates.length > 0) this.cursor = candidates[0].change;
  }

  /** Return the button that the cursor is on, if there are any. */
  cursorButton() {
    return [...this.element.querySelectorAll("button")].find((key) => key.tabIndex === 0);
  }

  /**
   * Draw a button for each choice, and a gap where there is none.
   * @param {RaceBoard} board
   */
  draw({ most_change: most, mishap }) {
    const cells = [];
    for (let up = most; up >= -most; up--) {
      for (let across = -most; across <= most; across++) {
        const choice = this.choiceFor([across, up]);
        cells.push(choice ? this.choiceButton(choice, mishap) : html("span"));
      }
    }
    this.element.dataset.side = String(2 * most + 1);
    this.element.hidden = this.choices.length === 0;
    fill(this.element, cells);
  }

  /**
   * Make a choice's button, with an arrow that points its way.
   * @param {Choice} choice
   * @param {RaceBoard["mishap"]} mishap
   */
  choiceButton(choice, mishap) {
    const { change, move, point } = choice;
    const fate = shownFate(choice);
    let label = say("play.choice", { move: pair(move), point: pair(point) });
    if (fate) label += `, ${say(`play.is_${fate}_${mishap}`)}`;
    const face = html("span", { class: isSame(change, NO_CHANGE) ? "principal" : "pointer" });
    face.style.setProperty("--turn", `${angleOf(change)}deg`);
    const attributes = {
      type: "button",
      class: fate,
      "aria-label": label,
      "data-change": change.join(),
      tabindex: isSame(change, this.cursor) ? 0 : -1,
      onclick: onFirstClick(() => this.choose(change)),
    };
    return html("button", attributes, face, state.switches.numbers ? pair(move) : null);
  }
}
