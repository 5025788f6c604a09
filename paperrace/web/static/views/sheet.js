// One sheet, with its key.

import { button, fill, html, icon, onFirstClick } from "../dom.js";
import { download, unpackFile } from "../packed.js";
import { answersNote } from "../parts/answers.js";
import { Bench } from "../parts/bench.js";
import { ask, makePack } from "../server.js";
import {
  TRACK_MARK,
  changeOptions,
  isOn,
  openScreen,
  optionsFor,
  pathOf,
  toNewTrack,
} from "../store/options.js";
import { state } from "../store/store.js";
import { say, sayFacts } from "../words.js";

/** @import { PagesRequest } from "../api.js" */

const FORM = {
  command: "make",
  first: ["players", "difficulty", "width", "rules", "paper"],
  without: ["first_game"],
};
// A first game sets these, unless the teacher has chosen them.
const SET_BY_FIRST_GAME = ["track", TRACK_MARK, "width", "difficulty", "crash"];

export class SheetView {
  title = html("h1", {}, say("screens.sheet"));
  facts = html("p", { class: "lead", role: "status" }, say("app.tagline"));
  firstGame = html("button", {
    type: "button",
    class: "first-game",
    "data-option": "first_game",
    onclick: onFirstClick(() => changeOptions({ first_game: !isOn(state.options.first_game) })),
  });

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    this.bench = bench;
    const actions = html(
      "div",
      { class: "actions" },
      bench.printAndDownload(() => makeSheet()),
      button(say("sheet.another"), "again", () => changeOptions(toNewTrack())),
      bench.action(say("sheet.play"), "play", () => openScreen(pathOf("play"))),
    );
    fill(bench.head, this.title, this.facts, actions, bench.budget);
    bench.head.append(answersNote(bench), this.firstGame, bench.notes);
    bench.rest.append(this.otherFiles(), html("p", { class: "hint" }, say("app.true_size")));
    bench.followOptions();
  }

  /** Make the buttons for the key and the other files, folded away. */
  otherFiles() {
    const { bench } = this;
    const actions = html(
      "div",
      { class: "actions one" },
      bench.printKeyAction(() => makeSheet({ key: "1" })),
      bench.downloadAction(say("sheet.download_key"), () => makeSheet({ key: "1" }), "key"),
      bench.downloadAction(say("sheet.picture"), () => makeSheet({ format: "png" })),
      bench.downloadAction(say("sheet.track_file"), () => makeSheet(), "save_track"),
      bench.action(say("sheet.enlarge"), "full", downloadEnlarged),
    );
    return html("details", {}, html("summary", {}, say("sheet.save")), actions);
  }

  /**
   * Fetch and show the sheet and its key.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const isFirstGame = isOn(state.options.first_game);
    this.firstGame.setAttribute("aria-pressed", String(isFirstGame));
    fill(this.firstGame, icon("referee"), isFirstGame ? sayFirstGame() : say("sheet.first"));
    const reply = await makeSheet({ key: "1", format: "svg" }, signal);
    await this.bench.layPages(reply, signal);
    if (signal.aborted) return;
    const [sheet] = reply.sheets;
    fill(this.title, sheet.track.name || say("screens.sheet"));
    fill(this.facts, sayFacts(sheet));
    const { difficulty, par } = sheet;
    this.bench.form.show({ ...reply.settled, difficulty, players: par.length });
    const isGiven = sheet.seed === null;
    this.bench.tell(isGiven ? [say("sheet.given"), ...reply.notices] : reply.notices);
  }
}

/**
 * Have the sheet made for the present options.
 * @param {PagesRequest} [more] What else to ask for.
 * @param {AbortSignal} [signal]
 */
function makeSheet(more = {}, signal) {
  return ask("make", { ...optionsFor("make"), ...more }, signal);
}

/** Download the sheet on A3. It is a reprint, so that the board and the questions stay the same. */
async function downloadEnlarged() {
  const original = await makeSheet({ key: "1" });
  const { font = [] } = optionsFor("make");
  const request = { command: "reprint", file: unpackFile(original.files.key), paper: "a3", font };
  const enlarged = await makePack(request, () => {});
  download(enlarged.files.output);
}

/** Say what the first game is like. */
function sayFirstGame() {
  const isAltered = SET_BY_FIRST_GAME.some((name) => name in state.options);
  return say(isAltered ? "sheet.first_altered" : "sheet.first_on");
}
