// The choices as buttons, laid out as they lie on the board.

import { fill, h } from "./dom.js";
import { pair, t } from "./words.js";

/** @typedef {import("./race.js").Choice} Choice */

export class Keypad {
  /** @param {(change: number[]) => void} pick */
  constructor(pick) {
    this.pick = pick;
    this.cursor = [0, 0];
    /** @type {Choice[]} */
    this.choices = [];
    this.element = h("div", {
      class: "pad",
      dir: "ltr",
      role: "group",
      "aria-label": t("play.choices"),
      "aria-describedby": "keys",
    });
  }

  /** @param {number[]} change */
  isCursor(change) {
    return String(change) === String(this.cursor);
  }

  /** A new turn begins on the principal point. @param {Choice[]} choices */
  offer(choices) {
    this.choices = choices;
    this.cursor = (choices.find(({ change }) => String(change) === "0,0") ?? choices[0])
      ?.change ?? [0, 0];
  }

  /** The cursor goes to the nearest choice that lies that way. @param {number[]} way */
  steer([across, up]) {
    const [x, y] = this.cursor;
    const ahead = (/** @type {number[]} */ own) => (own[0] - x) * across + (own[1] - y) * up;
    const aside = (/** @type {number[]} */ own) =>
      Math.abs((own[0] - x) * up - (own[1] - y) * across);
    const others = this.choices.map(({ change }) => change).filter((own) => ahead(own) > 0);
    others.sort((one, other) => aside(one) - aside(other) || ahead(one) - ahead(other));
    this.cursor = others[0] ?? this.cursor;
  }

  /** @returns {boolean} whether there was a button to take the focus */
  focus() {
    const own = this.element.querySelector(/** @type {"button"} */ ('[tabindex="0"]'));
    own?.focus({ preventScroll: true });
    return Boolean(own);
  }

  /** @param {{most_change: number, mishap: string}} track @param {Record<string, boolean>} shown */
  draw({ most_change: most, mishap }, shown) {
    const side = 2 * most + 1;
    const buttons = Array.from({ length: side * side }, (_, n) => {
      const [across, up] = [(n % side) - most, most - Math.floor(n / side)];
      const choice = this.choices.find(({ change }) => change[0] === across && change[1] === up);
      if (!choice) return h("span");
      const fate = shown[choice.fate] ? choice.fate : "";
      const words = t("play.choice", { move: pair(choice.move), point: pair(choice.point) });
      const face = h("span", { class: across || up ? "pointer" : "principal" });
      face.style.setProperty("--turn", `${Math.atan2(-up, across)}rad`);
      const own = {
        type: "button",
        class: fate,
        "aria-label": fate ? `${words}, ${t(`play.is_${fate}_${mishap}`)}` : words,
        "data-change": choice.change,
        tabindex: this.isCursor(choice.change) ? 0 : -1,
        onclick: () => this.pick(choice.change),
      };
      return h("button", own, face, shown.numbers && pair(choice.move));
    });
    this.element.dataset.side = String(side);
    this.element.hidden = this.choices.length === 0;
    fill(this.element, buttons);
  }
}
