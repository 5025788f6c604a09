// The classification of a race, with what became of each car.

import { h } from "./dom.js";
import { decimal, t, told } from "./words.js";

const FIGURES = ["distance", "speed", "average_speed", "max_speed"];

/** @param {{classification: any[], order: number[]}} verdict @param {(car: number) => Node | null} [badge] */
export function results({ classification, order }, badge = () => null, figures = FIGURES) {
  const heads = ["rank", "player", "turns", ...figures].map((key) =>
    h("th", { scope: "col" }, t(`result.${key}`)),
  );
  const rows = order.map((n) => {
    const car = classification[n];
    const cells = figures.map((key) => h("td", {}, decimal(car[key], 2)));
    const player = h("th", { scope: "row" }, badge(n), h("bdi", {}, car.player));
    return h(
      "tr",
      {},
      h("td", {}, car.rank ?? t(`result.${car.status}`)),
      player,
      h("td", {}, car.turns),
      cells,
    );
  });
  const table = h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
  const stories = order.map((n) =>
    h("li", {}, badge(n), h("span", {}, told(classification[n].story.join(" ")))),
  );
  const scroller = h(
    "div",
    { class: "scroller", tabindex: 0, role: "region", "aria-label": t("result.title") },
    table,
  );
  return h(
    "section",
    { class: "card results" },
    h("h2", {}, t("result.title")),
    scroller,
    h("ul", {}, stories),
  );
}
