// The card that says which set is open, and takes another.

import { button, fill, html } from "../dom.js";
import { forgetClass } from "../store/class.js";
import { openScreen } from "../store/options.js";
import { fillingInPath, openedSet } from "../store/set.js";
import { follow, state } from "../store/store.js";
import { say } from "../words.js";
import { dropZone } from "./controls.js";

/** @import { Packed, SetContents } from "../api.js" */
/** @import { Bench } from "./bench.js" */

/**
 * Make the card, and keep it in step with the store.
 * @param {Bench} bench
 * @param {"reprint" | "marks" | "round"} view The screen that it stands on.
 */
export function openSetCard(bench, view) {
  const [invitation, hint] =
    view === "reprint" ? ["set.drop", "set.either"] : ["marks.drop", `${view}.which`];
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
 * @param {"reprint" | "marks" | "round"} view
 */
function description(file, contents, view) {
  const { product, title, league, is_key: isKey, has_exercises: hasExercises } = contents;
  const isReprint = view === "reprint";
  const enterMarks = button(say(league ? "round.enter" : "marks.enter"), "marks", () =>
    openScreen(fillingInPath()),
  );
  return html(
    "div",
    {},
    html("h2", {}, say(`set.${product}`), title ? [" · ", html("bdi", {}, title)] : null),
    html("p", { class: "hint" }, html("bdi", {}, file.name)),
    isReprint ? html("p", {}, say(isKey ? "set.teachers" : "set.pupils")) : null,
    isReprint && isKey && (hasExercises || league) ? html("p", {}, enterMarks) : null,
  );
}
