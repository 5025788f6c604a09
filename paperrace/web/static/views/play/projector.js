// A race as the class sees and drives it: the board, the keypad, and the fastest lap.

import { button, fill, html, targetOf } from "../../dom.js";
import { ARROW_KEYS, Board } from "../../parts/board.js";
import { segments } from "../../parts/controls.js";
import { results } from "../../parts/results.js";
import { isSame } from "../../points.js";
import { state, watch } from "../../store/store.js";
import { say } from "../../words.js";
import { Keypad } from "./keypad.js";
import { Lap } from "./lap.js";
import { badge, barredRing } from "./marks.js";
import { commentary, positionMarks } from "./position.js";

/** @import { Point } from "../../api.js" */
/** @import { Bench } from "../../parts/bench.js" */
/** @import { Race } from "./race.js" */

// Elements that have their own use for some keys.
const USES_ALL_KEYS = "select, [type=text]";
const USES_ARROWS = ".scroller, [type=radio], [type=range]";
const USES_ENTER = "a, input, summary, :not(.pad) > button";

export class Projector {
  /** @type {Race | null} */
  race = null;
  /** "race", or the name of the fastest lap that is being stepped through. */
  mode = "race";
  /** @type {Point | null} The point that was last clicked in this turn, though it is no choice. */
  refused = null;
  /** Steps wait for each other, so that none is lost however fast they come. */
  queue = Promise.resolve();

  board = new Board({ class: "board", role: "img" });
  keypad = new Keypad((change) => this.drive((race) => race.choose(change)));
  lap = new Lap(() => this.draw());
  modes = html("fieldset", { "aria-label": say("play.view") });
  turn = html("div", { class: "turn", role: "status", tabindex: -1 });
  keysHint = html("p", { class: "hint", id: "keys" }, say("play.keys"));
  verdict = html("div", { class: "verdict" });
  undoButton = button(say("play.undo"), "undo", () => this.stepRace(-1));
  redoButton = button(say("play.redo"), "redo", () => this.stepRace(1));
  restartButton = button(say("play.restart"), "again", () => this.drive((race) => race.goTo(0)));
  racePanel = html(
    "div",
    {},
    this.turn,
    this.keypad.element,
    this.keysHint,
    html("div", { class: "actions three" }, this.undoButton, this.redoButton, this.restartButton),
  );

  /** @param {Bench} bench */
  constructor(bench) {
    this.bench = bench;
    this.board.element.onclick = (event) => this.clickBoard(event);
    this.board.element.onmousemove = (event) => this.aim(event);
    addEventListener("keydown", (event) => this.press(event), { signal: bench.lifetime });
    watch(
      () => [state.switches],
      () => this.draw(),
      bench.lifetime,
    );
  }

  /**
   * Show a race, in place of the last one.
   * @param {Race} race
   */
  show(race) {
    const { files, name, drives } = race.board;
    this.race = race;
    this.refused = null;
    this.board.showPicture(files.output, race.board);
    this.board.element.setAttribute("aria-label", say("play.board", { name }));
    if (!(this.mode in drives)) this.mode = "race";
    const modes = segments(
      "view",
      ["race", ...Object.keys(drives)].map((mode) => [mode, say(`play.${mode}`)]),
      (mode) => {
        this.mode = mode;
        if (mode !== "race") this.lap.take(drives[mode]);
        this.draw();
      },
    );
    modes.show(this.mode);
    fill(this.modes, modes.element);
    this.lap.take(drives[this.mode] ?? drives.lap);
    this.keypad.offer(race.choices());
    this.draw();
  }

  /**
   * Do something to the race, after all that is waiting, and show what comes of it.
   * @param {(race: Race) => Promise<void>} step
   */
  drive(step) {
    const { race } = this;
    if (!race) return;
    this.queue = this.queue.then(async () => {
      const succeeded = await this.bench.attempt(() => step(race));
      if (!succeeded || race !== this.race) return;
      this.refused = null;
      this.keypad.offer(race.choices());
      this.draw();
    });
  }

  /**
   * Undo (-1) or redo (1) a move.
   * @param {number} by
   */
  stepRace(by) {
    this.drive((race) => race.goTo(race.log.made + by));
  }

  /** Draw the board and the panel. */
  draw() {
    if (!this.race) return;
    const { board, position, log } = this.race;
    const isRacing = this.mode === "race";
    const keypadHadFocus = this.keypad.element.contains(document.activeElement);
    this.racePanel.hidden = !isRacing;
    this.lap.element.hidden = isRacing;
    this.keysHint.hidden = !position.turn;
    this.drawBoard();
    if (!isRacing) this.lap.draw();
    this.keypad.draw(board);
    fill(this.turn, commentary(position, this.refused));
    const showsVerdict = isRacing && !position.turn;
    fill(this.verdict, showsVerdict ? results(position, ["average_speed"], badge) : null);
    this.undoButton.setAttribute("aria-disabled", String(log.made === 0));
    this.restartButton.setAttribute("aria-disabled", String(log.made === 0));
    this.redoButton.setAttribute("aria-disabled", String(log.made === log.moves.length));
    this.bench.element.dataset.moves = String(log.made);
    if (keypadHadFocus) this.takeKeys();
  }

  /** Draw the race or the fastest lap over the track. */
  drawBoard() {
    if (!this.race) return;
    if (this.mode !== "race") {
      fill(this.board.layer, this.lap.marks());
      return;
    }
    const { position } = this.race;
    const roundsPlayed = position.turn ? position.turn.round - 1 : Infinity;
    const ghost = state.switches.ghost ? this.lap.ghostMarks(roundsPlayed) : [];
    const refused = this.refused && barredRing(this.refused);
    fill(this.board.layer, ghost, positionMarks(position, this.keypad.cursor), refused);
  }

  /** Put the focus where the keys drive the race, or step through the lap. */
  takeKeys() {
    const inRace = this.keypad.cursorButton() ?? this.turn;
    const target = this.mode === "race" ? inRace : this.lap.slider;
    target.focus({ preventScroll: true });
  }

  /**
   * Return the grid point that is nearest to a pointer.
   * @param {MouseEvent} event
   */
  pointAt(event) {
    return this.board.pointOf(event).map(Math.round);
  }

  /**
   * Return the choice that ends on a point, if there is one.
   * @param {Point} point
   */
  choiceAt(point) {
    if (this.mode !== "race") return null;
    return this.keypad.choices.find((choice) => isSame(choice.point, point)) ?? null;
  }

  /**
   * Take the choice that was clicked, or say that the point is none.
   * @param {MouseEvent} event
   */
  clickBoard(event) {
    const shown = this.race?.position;
    if (this.mode !== "race" || !shown?.turn || event.detail > 1) return;
    const point = this.pointAt(event);
    const choice = this.choiceAt(point);
    if (choice) {
      // The click was meant for the car on screen, and never for the one after it.
      this.drive(async (race) => {
        if (race.position === shown) await race.choose(choice.change);
      });
    } else {
      this.refused = point;
      this.draw();
    }
  }

  /**
   * Put the cursor on the choice that the mouse is over.
   * @param {MouseEvent} event
   */
  aim(event) {
    const choice = this.choiceAt(this.pointAt(event));
    this.board.element.classList.toggle("aimed", choice !== null);
    if (!choice || isSame(choice.change, this.keypad.cursor)) return;
    this.keypad.cursor = choice.change;
    this.drawBoard();
  }

  /**
   * Do what a key stands for, unless the element with the focus has its own use for it.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const target = targetOf(event);
    if (event.altKey || target.matches(USES_ALL_KEYS)) return;
    const way = ARROW_KEYS[event.key];
    const key = event.key.toLowerCase();
    if (way && !target.matches(USES_ARROWS)) {
      this.steer(way);
    } else if (this.mode !== "race") {
      return;
    } else if (["enter", " "].includes(key) && !target.matches(USES_ENTER)) {
      if (!event.repeat) this.drive((race) => race.choose(this.keypad.cursor));
    } else if (key === "z") {
      this.stepRace(event.shiftKey ? 1 : -1);
    } else if (key === "y") {
      this.stepRace(1);
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * Move the cursor as an arrow key says, or step through the lap.
   * @param {Point} way
   */
  steer(way) {
    if (this.mode !== "race") {
      const [across, up] = way;
      this.lap.step(across + up);
      return;
    }
    // This waits its turn too, so that it starts from the next car's principal point.
    this.queue = this.queue.then(() => {
      this.keypad.steer(way);
      this.draw();
      this.takeKeys();
    });
  }
}
