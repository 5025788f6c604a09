// The reminder that a sheet's exercises have their answers in its key alone.

import { html } from "../dom.js";
import { ask } from "../server.js";
import { isOn, optionsFor } from "../store/options.js";
import { follow, state } from "../store/store.js";
import { say } from "../words.js";

/** @import { Bench } from "./bench.js" */

/**
 * Make the note, with the key's download. It shows while the sheet has exercises.
 * @param {Bench} bench
 */
export function answersNote(bench) {
  const makeKey = () => ask("make", { ...optionsFor("make"), key: "1" });
  const download = bench.downloadAction(say("class.for_teacher"), makeKey, "key");
  download.classList.add("way");
  const note = html("div", { class: "notes" }, html("p", {}, say("sheet.answers"), download));
  const show = () => note.toggleAttribute("hidden", !isOn(state.options.exercises));
  follow(() => [state.options.exercises], show, bench.lifetime);
  return note;
}
