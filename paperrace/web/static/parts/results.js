// The classification of a race, with what became of each car.

import { html } from "../dom.js";
import { decimal, say, withPairs } from "../words.js";

/** @import { Car, Verdict } from "../api.js" */

/** @typedef {"distance" | "speed" | "average_speed" | "max_speed"} Figure */

/**
 * Make the card with a race's table, and each car's story under it.
 * @param {Verdict} verdict
 * @param {Figure[]} figures The columns after rank, player and turns.
 * @param {(car: Car) => Node} [badge] Draws the mark that stands before a car's name.
 */
export function results({ classification, order, outcome, restart }, figures, badge) {
  const headings = ["rank", "player", restart ? "rounds" : "turns", ...figures].map((key) =>
    html("th", { scope: "col" }, say(`result.${key}`)),
  );
  const cars = order.map((n) => classification[n]);
  const rows = cars.map((car) =>
    html(
      "tr",
      {},
      html("td", {}, car.rank ?? say(`result.${car.status}`)),
      html("th", { scope: "row" }, badge?.(car), html("bdi", {}, car.player)),
      html("td", {}, car.turns),
      figures.map((figure) => html("td", {}, decimal(car[figure], 2))),
    ),
  );
  const stories = cars.map((car) =>
    html("li", {}, badge?.(car), html("span", {}, withPairs(car.story.join(" ")))),
  );
  const title = say("result.title");
  const scroller = html(
    "div",
    { class: "scroller", tabindex: 0, role: "region", "aria-label": title },
    html("table", {}, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, rows)),
  );
  return html(
    "section",
    { class: "card results" },
    html("h2", {}, title),
    scroller,
    outcome.length > 0 ? html("p", { class: "outcome" }, outcome.join(" ")) : null,
    html("ul", {}, stories),
  );
}
