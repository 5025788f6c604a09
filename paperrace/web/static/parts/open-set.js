// The card that says which set is open, and takes another.

import { button, fill, html } from "../dom.js";
import { forgetClass } from "../store/class.js";
import { openedSet } from "../store/set.js";
import { follow, state } from "../store/store.js";
import { say } from "../words.js";
import { dropZone } from "./controls.js";

/** @import { Packed, SetContents } from "../api.js" */
/** @import { Bench } from "./bench.js" */

/**
 * Make the card, and keep it in step with the store.
 * @param {Bench} bench
 */
export function openSetCard(bench) {
  const card = html("section", { class: "card open-set", "data-about": "file" });
  const draw = () => {
    const opened = openedSet();
    const zone = dropZone(say(opened ? "set.other" : "set.drop"), (file) => bench.takeSet(file));
    if (opened) {
      const forget = button(say("class.forget"), "bin", forgetClass);
      fill(card, description(opened.file, opened.contents), html("div", {}, zone, forget));
    } else {
      fill(card, zone, html("p", { class: "hint" }, say("set.either")));
    }
  };
  follow(() => [state.set.file], draw, bench.lifetime);
  return card;
}

/**
 * Say a set's kind and title, and whose file it is.
 * @param {Packed} file
 * @param {SetContents} contents
 */
function description(file, { product, title, is_key: isKey }) {
  return html(
    "div",
    {},
    html("h2", {}, say(`set.${product}`), title ? [" · ", html("bdi", {}, title)] : null),
    html("p", { class: "hint" }, html("bdi", {}, file.name)),
    html("p", {}, say(isKey ? "set.teachers" : "set.pupils")),
  );
}
