// Judging a race that was played on paper.

import { fill, html } from "../dom.js";
import { Bench, heading } from "../parts/bench.js";
import { dropZone } from "../parts/controls.js";
import { results } from "../parts/results.js";
import { minus } from "../points.js";
import { ask } from "../server.js";
import { isTrackFile } from "../store/files.js";
import { optionsFor } from "../store/options.js";
import { openInPlay } from "../store/races.js";
import { state, update, watch } from "../store/store.js";
import { discard } from "../store/undo.js";
import { BACKWARD_LETTER, pair, say, sayPar } from "../words.js";

/** @import { FastestLap } from "../api.js" */
/** @import { Figure } from "../parts/results.js" */

const FORM = { command: "make", first: ["sheet"], part: "track" };
/** @type {Figure[]} */
const FIGURES = ["distance", "speed", "average_speed", "max_speed"];
const TYPING_PAUSE = 600; // milliseconds
const LEFT_TO_RIGHT_MARK = "\u200e";

export class RefereeView {
  trackName = html("h2");
  laps = html("div", { class: "laps" });
  verdict = html("div");
  movesBox = html("textarea", {
    rows: 7,
    dir: "ltr",
    spellcheck: "false",
    placeholder: say("referee.example"),
    "aria-describedby": "moves-hint",
  });

  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    this.bench = bench;
    const outputs = bench.printAndDownload(() => ask("referee", movesRequest()));
    this.actions = html("div", { class: "actions" }, outputs);
    this.playButton = bench.action(say("sheet.play"), "play", () => this.toPlay());
    const zone = dropZone(say("referee.other"), (file) => bench.takeFile("track", file));
    const track = html("div", { "data-about": "track" }, this.trackName, zone);
    fill(
      bench.head,
      heading("referee"),
      track,
      this.actions,
      this.playButton,
      bench.budget,
      bench.notes,
    );
    bench.desk.prepend(html("div", { class: "editor judging" }, this.movesCard(), this.verdict));
    bench.rest.append(html("details", {}, html("summary", {}, say("referee.laps")), this.laps));

    this.showMoves();
    watch(
      () => [state.referee],
      () => this.takeMoves(),
      lifetime,
    );
    bench.followOptions();
  }

  /** Make the card in which the moves are typed or dropped. */
  movesCard() {
    this.movesBox.oninput = (event) => {
      if (
        event instanceof InputEvent &&
        !event.inputType.startsWith("delete") &&
        !event.isComposing
      ) {
        keepPairsInOrder(this.movesBox);
      }
      update({ referee: { moves: typedIn(this.movesBox) } });
    };
    return html(
      "section",
      { class: "card", "data-about": "moves" },
      html("label", { class: "field" }, html("span", {}, say("referee.moves")), this.movesBox),
      html("p", { class: "hint", id: "moves-hint" }, say("referee.hint")),
      dropZone(say("referee.drop"), (file) => this.drop(file)),
    );
  }

  /** Put the moves into their box, and judge them: at once, or after a pause if they are typed. */
  takeMoves() {
    if (typedIn(this.movesBox) === state.referee.moves) {
      this.bench.refreshSoon(TYPING_PAUSE);
    } else {
      this.showMoves();
      this.bench.refresh();
    }
  }

  /** Put the store's moves into their box. */
  showMoves() {
    this.movesBox.value = state.referee.moves;
    keepPairsInOrder(this.movesBox);
  }

  /** Hand the race to the projector. */
  async toPlay() {
    const typed = state.referee.moves;
    openInPlay(await ask("paper_race", movesRequest()), typed);
  }

  /**
   * Take a track, or a file of moves.
   * @param {File} file
   */
  async drop(file) {
    if (isTrackFile(file)) {
      this.bench.takeFile("track", file);
      return;
    }
    await this.bench.attempt(async () => {
      const { text } = await ask("text", { ...optionsFor("referee"), moves: file });
      const parts = { referee: { moves: text } };
      if (state.referee.moves.trim()) discard("undo.moves", parts);
      else update(parts);
    });
  }

  /**
   * Fetch and show the fastest laps, and then the verdict. With no moves, show the sheet.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const hasMoves = state.referee.moves.trim() !== "";
    this.actions.hidden = !hasMoves;
    this.playButton.hidden = !hasMoves;
    this.bench.budget.hidden = !hasMoves;
    await this.loadLaps(signal);
    let reply;
    if (hasMoves) {
      reply = await ask("referee", { ...movesRequest(), format: "svg" }, signal);
      fill(this.verdict, results(reply, FIGURES));
    } else {
      const sheetAlone = { ...optionsFor("make"), exercises: "0", topic: "" };
      reply = await ask("make", { ...sheetAlone, format: "svg" }, signal);
      fill(this.verdict);
    }
    this.bench.tell(reply.notices);
    await this.bench.layPages(reply, signal);
  }

  /**
   * Fetch and show the track's name, its par and its fastest laps.
   * @param {AbortSignal} signal
   */
  async loadLaps(signal) {
    const { name, laps, settled } = await ask("solve", optionsFor("make"), signal);
    const par = laps.map((lap) => lap.par);
    fill(this.trackName, `${say("referee.track", { name })} · ${sayPar({ par })}`);
    this.bench.form.show({ ...settled, players: par.length });
    fill(this.laps, laps.flatMap(lapInWords));
  }
}

/**
 * Put an invisible mark before the colon of each right-to-left name, or its pairs would run that
 * way too, and (2,-1) would be seen as (1-,2).
 * @param {HTMLTextAreaElement} box
 */
function keepPairsInOrder(box) {
  const heads = [...box.value.matchAll(/^[^:\n]*(?=:)/gm)];
  for (const { 0: head, index } of heads.reverse()) {
    const colon = index + head.length;
    if (BACKWARD_LETTER.test(head) && !head.endsWith(LEFT_TO_RIGHT_MARK)) {
      box.setRangeText(LEFT_TO_RIGHT_MARK, colon, colon);
    }
  }
}

/**
 * Return the text in a box, without the marks that keep its pairs in order.
 * @param {HTMLTextAreaElement} box
 */
function typedIn(box) {
  return box.value.replaceAll(LEFT_TO_RIGHT_MARK, "");
}

/** Return the request to judge the moves on the present track. */
function movesRequest() {
  return { ...optionsFor("make"), moves: new File([state.referee.moves], say("referee.typed")) };
}

/**
 * Make a lap's heading, and the list of its moves.
 * @param {FastestLap} lap
 * @param {number} start The index of its start point.
 */
function lapInWords({ par, points }, start) {
  const moves = points.slice(1).map((point, n) => pair(minus(point, points[n])));
  return [
    html("h3", {}, say("referee.start", { n: start + 1, par })),
    html("p", {}, moves.join(" ")),
  ];
}
