// The card that says which set is open, and takes another.

import { button, fill, html } from "../dom.js";
import { forgetClass } from "../store/class.js";
import { openScreen, pathOf } from "../store/options.js";
import { openedSet } from "../store/set.js";
import { follow, state } from "../store/store.js";
import { say } from "../words.js";
import { dropZone } from "./controls.js";

/** @import { Packed, SetContents } from "../api.js" */
/** @import { Bench } from "./bench.js" */

/**
 * Make the card, and keep it in step with the store.
 * @param {Bench} bench
 * @param {"reprint" | "marks"} view The screen that it stands on.
 */
export function openSetCard(bench, view) {
  const [invitation, hint] =
    view === "marks" ? ["marks.drop", "marks.which"] : ["set.drop", "set.either"];
  const card = html("section", { class: "card open-set", "data-about": "file" });
  const draw = () => {
    const opened = openedSet();
    const zone = dropZone(say(opened ? "set.other" : invitation), (file) => bench.takeSet(file));
    if (opened) {
      const forget = button(say("class.forget"), "bin", forgetClass);
      fill(card, description(opened.file, opened.contents, view), html("div", {}, zone, forget));
    } else {
      fill(card, zone, html("p", { class: "hint" }, say(hint)));
    }
  };
  follow(() => [state.set.file], draw, bench.lifetime);
  return card;
}

/**
 * Say a set's kind and title, and whose file it is.
 * @param {Packed} file
 * @param {SetContents} contents
 * @param {"reprint" | "marks"} view
 */
function description(file, { product, title, is_key: isKey, has_exercises: hasExercises }, view) {
  const isReprint = view === "reprint";
  const enterMarks = button(say("marks.enter"), "marks", () => openScreen(pathOf("marks")));
  return html(
    "div",
    {},
    html("h2", {}, say(`set.${product}`), title ? [" · ", html("bdi", {}, title)] : null),
    html("p", { class: "hint" }, html("bdi", {}, file.name)),
    isReprint ? html("p", {}, say(isKey ? "set.teachers" : "set.pupils")) : null,
    isReprint && isKey && hasExercises ? html("p", {}, enterMarks) : null,
  );
}
