// The screen of a race: its track, its cars and its switches, round the projector.

import { button, fill, html, iconButton, targetOf } from "../../dom.js";
import { download, unpackFile } from "../../packed.js";
import { Bench } from "../../parts/bench.js";
import { segments } from "../../parts/controls.js";
import { ask } from "../../server.js";
import { changeOptions, optionsFor, toNewTrack } from "../../store/options.js";
import { openInReferee } from "../../store/races.js";
import { state, update, watch } from "../../store/store.js";
import { hasWords, say, sayPar } from "../../words.js";
import { Projector } from "./projector.js";
import { Race } from "./race.js";

/** @import { RaceBoard } from "../../api.js" */

const FORM = { command: "make", first: ["sheet"], part: "track" };
const SWITCHES = ["numbers", "mishap", "doomed", "ghost"];

export class PlayView {
  title = html("h1", {}, say("screens.play"));
  switches = html("fieldset", { class: "switches" });
  cars = segments("cars", state.setup.fields.players.choices, (cars) => changeOptions({ cars }));
  widerHint = html("p", { class: "hint" }, say("play.wider"));

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    const projector = new Projector(bench);
    this.bench = bench;
    this.projector = projector;
    bench.element.classList.add("playing");
    fill(bench.desk, projector.board.element, projector.verdict);
    fill(
      bench.head,
      html("div", { class: "title" }, this.title, fullScreenButton(bench.element)),
      whenReady(projector.modes, projector.racePanel, projector.lap.element),
    );
    const carsLegend = html("legend", {}, say("play.cars"));
    const cars = html(
      "fieldset",
      { class: "field" },
      carsLegend,
      this.cars.element,
      this.widerHint,
    );
    fill(
      bench.rest,
      bench.notes,
      whenReady(bench.action(say("play.judge"), "referee", () => this.toReferee())),
      whenReady(this.switches, cars),
      button(say("sheet.another"), "again", () => changeOptions(toNewTrack())),
      whenReady(html("h3", {}, say("play.save")), this.saveButtons()),
      bench.form.element,
    );
    // After a click, the keys belong to the race again, and not to what was clicked.
    bench.element.onpointerup = (event) => {
      if (targetOf(event).closest(".head, .when-ready")) setTimeout(() => projector.takeKeys());
    };
    watch(
      () => [state.races],
      () => projector.race?.isReplaced() && bench.refresh(),
      lifetime,
    );
    bench.followOptions();
  }

  /** Make the buttons that download the race's moves, and the referee's page on them. */
  saveButtons() {
    const judge = () => ask("referee", { ...this.race().request, moves: unpackFile(this.moves()) });
    return html(
      "div",
      { class: "actions" },
      this.bench.action(say("play.save_moves"), "download", () => download(this.moves())),
      this.bench.downloadAction(say("referee.page"), judge),
    );
  }

  /** Hand the race to the referee, on the wider track if its cars needed one. */
  async toReferee() {
    const race = this.race();
    const { players } = race.request;
    openInReferee(await race.text(), typeof players === "string" ? { players } : {});
  }

  /** Return the race so far as a moves file. */
  moves() {
    return this.race().position.files.output;
  }

  /** Return the race that is shown. The controls that need it are hidden until there is one. */
  race() {
    return /** @type {Race} */ (this.projector.race);
  }

  /**
   * Fetch and show the track, and the race on it as far as it has got.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const { options, board } = await fetchBoard(signal);
    const count = carCount(board);
    const race = await Race.open(options, board, count);
    if (signal.aborted) return;
    fill(this.title, board.name || say("screens.play"), html("small", {}, sayPar(board)));
    this.showCars(count, board.most_cars);
    const switches = SWITCHES.map((name) => switchLabel(name, board.mishap));
    fill(this.switches, html("legend", {}, say("play.show")), switches);
    this.bench.form.show(board.settled);
    this.bench.tell(board.notices);
    this.projector.show(race);
  }

  /**
   * Show how many cars race, and how many could.
   * @param {number} count
   * @param {number} most
   */
  showCars(count, most) {
    const inputs = [...this.cars.element.querySelectorAll("input")];
    this.cars.show(String(count));
    for (const input of inputs) input.disabled = Number(input.value) > most;
    this.widerHint.hidden = inputs.some((input) => input.disabled);
  }
}

/**
 * Fetch the sheet's board, or a wider one if the cars need it, with the options that it is for.
 * @param {AbortSignal} signal
 */
async function fetchBoard(signal) {
  const options = optionsFor("make");
  const board = await ask("board", options, signal);
  const cars = Math.min(parseInt(state.options.cars) || 0, board.most_cars);
  if (cars <= board.par.length) return { options, board };
  const wider = { ...options, players: String(cars) };
  return { options: wider, board: await ask("board", wider, signal) };
}

/**
 * Return how many cars race: as many as the options say, or else one on each start point.
 * @param {RaceBoard} board
 */
function carCount(board) {
  const startPoints = board.par.length;
  const asked = parseInt(state.options.cars);
  if (!asked) return startPoints;
  return Math.min(Math.max(asked, 1), startPoints);
}

/**
 * Make a switch, with its words and the sign of what it shows.
 * @param {string} name
 * @param {RaceBoard["mishap"]} mishap Some switches have other words for each.
 */
function switchLabel(name, mishap) {
  const tick = html("input", { type: "checkbox", name, checked: Boolean(state.switches[name]) });
  tick.onchange = () => update({ switches: { ...state.switches, [name]: tick.checked } });
  const key = hasWords(`play.${name}`) ? `play.${name}` : `play.${name}_${mishap}`;
  return html("label", {}, tick, html("span", {}, say(key)), html("i", { class: name }));
}

/**
 * Make the button that fills the screen with an element, and that leaves the full screen again.
 * @param {HTMLElement} element
 */
function fullScreenButton(element) {
  const toggle = iconButton(say("play.full"), "full", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else element.requestFullscreen();
  });
  toggle.hidden = !document.fullscreenEnabled;
  return toggle;
}

/**
 * Wrap parts that are shown only while there is a race.
 * @param {HTMLElement[]} parts
 */
function whenReady(...parts) {
  return html("div", { class: "when-ready" }, parts);
}
