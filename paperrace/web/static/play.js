// A race on the projector.

import { Bench } from "./bench.js";
import { Board, badge } from "./board.js";
import { button, fill, h } from "./dom.js";
import { Form, segments } from "./form.js";
import { Keypad } from "./keypad.js";
import { Lap } from "./lap.js";
import { commentary, marks } from "./position.js";
import { Race } from "./race.js";
import { results } from "./results.js";
import { ask, download, save } from "./server.js";
import { address, change, keep, optionsFor, otherTrack, recall, unpacked } from "./settings.js";
import { pars, start, t } from "./words.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SWITCHES = ["numbers", "mishap", "doomed", "ghost"];
const NEAR = 1.2; // squares from a choice within which a click picks it

/** @returns {import("./bench.js").Screen} */
export function playScreen() {
  const form = new Form("make", { first: ["sheet"], only: "track" });
  const bench = new Bench(form);
  const board = new Board();
  const lap = new Lap(draw);
  const pad = new Keypad((own) => act((race) => race.pick(own)));
  /** @type {Record<string, boolean>} */
  const shown = recall("switches") ?? {};
  /** @type {any} */
  let track = null;
  /** @type {Race | null} */
  let race = null;
  let view = "race";
  let queue = Promise.resolve();

  /** Steps wait for each other, so that none is lost however fast they come. @param {(race: Race) => Promise<void>} step */
  function act(step) {
    const own = race;
    queue = queue.then(async () => {
      if (own && (await bench.attempt(() => step(own))) && own === race) {
        pad.offer(own.choices);
        draw();
      }
    });
  }
  const undo = button(t("play.undo"), "undo", () => act((own) => own.goTo(own.log.made - 1)));
  const redo = button(t("play.redo"), "redo", () => act((own) => own.goTo(own.log.made + 1)));
  const restart = button(t("play.restart"), "again", () => act((own) => own.goTo(0)));
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : bench.element.requestFullscreen();
  const full = button(t("play.full"), "full", fullScreen, "bare");
  full.hidden = !document.fullscreenEnabled;

  const name = h("h1", {}, t("screens.play"));
  const turn = h("div", { class: "turn", role: "status", tabindex: -1 });
  const keys = h("p", { class: "hint", id: "keys" }, t("play.keys"));
  const racing = h(
    "div",
    {},
    turn,
    pad.element,
    keys,
    h("div", { class: "actions three" }, undo, redo, restart),
  );
  const views = h("fieldset", { "aria-label": t("play.view") });
  const switches = h("fieldset", { class: "switches" });
  const verdict = h("div", { class: "verdict" });
  const cars = segments("cars", start.fields.players.choices, (count) =>
    change(Number(count) > track.par.length ? { players: count, cars: null } : { cars: count }),
  );
  const wider = h("p", { class: "hint" }, t("play.wider"));
  const moves = () => unpacked(race?.position.files.output);
  const saving = [
    bench.action(t("play.save_moves"), "download", () => save(moves())),
    bench.action(t("referee.page"), "download", () =>
      download("referee", { ...optionsFor("make"), moves: moves() }),
    ),
  ];
  const another = button(t("sheet.another"), "again", () =>
    change({ ...otherTrack(), cars: address().cars ?? null }),
  );
  /** @param {import("./dom.js").Child[]} parts */
  const whenReady = (...parts) => h("div", { class: "when-ready" }, parts);
  bench.element.classList.add("playing");
  fill(bench.desk, board.element, verdict);
  fill(bench.head, h("div", { class: "title" }, name, full), whenReady(views, racing, lap.element));
  fill(
    bench.rest,
    bench.notes,
    whenReady(
      switches,
      h("fieldset", { class: "field" }, h("legend", {}, t("play.cars")), cars.control, wider),
    ),
    another,
    whenReady(h("h3", {}, t("play.save")), h("div", { class: "actions" }, saving)),
    form.element,
  );

  function drawBoard() {
    const { position } = /** @type {Race} */ (race);
    if (view !== "race") return board.draw(lap.draw(shown.numbers));
    const rounds = position.turn ? position.turn.round - 1 : Infinity;
    board.draw(shown.ghost && lap.trail(rounds, "ghost"), marks(position, shown, pad));
  }

  function draw() {
    if (!race) return;
    const { position, log } = race;
    const focused = pad.element.contains(document.activeElement);
    racing.hidden = view !== "race";
    lap.element.hidden = view === "race";
    keys.hidden = !position.turn;
    drawBoard();
    pad.draw(track, shown);
    fill(turn, commentary(position, shown));
    fill(verdict, !position.turn && view === "race" && results(position, badge, ["average_speed"]));
    for (const own of [undo, restart]) own.setAttribute("aria-disabled", String(!log.made));
    redo.setAttribute("aria-disabled", String(log.made === log.moves.length));
    bench.element.dataset.moves = String(log.made);
    if (focused) takeKeys();
  }

  function takeKeys() {
    if (view !== "race") lap.slider.focus({ preventScroll: true });
    else if (!pad.focus()) turn.focus({ preventScroll: true });
  }

  /** The controls that depend on the track. */
  function drawControls() {
    const names = ["race", ...Object.keys(track.drives)];
    view = names.includes(view) ? view : "race";
    const { control, show } = segments(
      "view",
      names.map((own) => [own, t(`play.${own}`)]),
      (own) => {
        if ((view = own) !== "race") lap.take(track.drives[own]);
        draw();
      },
    );
    show(view);
    fill(views, control);
    lap.take(track.drives[view] ?? track.drives.lap);
    const labels = SWITCHES.map((own) => {
      const tick = h("input", { type: "checkbox", name: own, checked: Boolean(shown[own]) });
      tick.onchange = () => {
        keep("switches", Object.assign(shown, { [own]: tick.checked }));
        draw();
      };
      const key = `play.${own}` in start.words ? `play.${own}` : `play.${own}_${track.mishap}`;
      return h("label", {}, tick, h("span", {}, t(key)), h("i", { class: own }));
    });
    fill(switches, h("legend", {}, t("play.show")), labels);
    cars.control
      .querySelectorAll("input")
      .forEach((own, n) => (own.disabled = n >= track.most_cars));
    wider.hidden = track.most_cars < start.fields.players.choices.length;
  }

  /** @param {MouseEvent} event */
  function nearest(event) {
    const [x, y] = board.pointOf(event);
    const away = (/** @type {import("./race.js").Choice} */ { point }) =>
      Math.hypot(point[0] - x, point[1] - y);
    const near = view === "race" ? pad.choices.filter((choice) => away(choice) < NEAR) : [];
    return near.sort((one, other) => away(one) - away(other))[0]?.change;
  }
  board.element.onclick = (event) => nearest(event) && pad.pick(nearest(event));
  board.element.onmousemove = (event) => {
    const own = nearest(event);
    board.element.classList.toggle("aimed", Boolean(own));
    if (own && !pad.isCursor(own)) {
      pad.cursor = own;
      drawBoard();
    }
  };
  // After a click, the keys belong to the race again, and not to what was clicked.
  bench.element.onpointerup = (event) => {
    if (/** @type {Element} */ (event.target).closest(".head, .when-ready")) setTimeout(takeKeys);
  };

  /** @param {KeyboardEvent} event */
  function press(event) {
    const target = /** @type {Element} */ (event.target);
    const [step, letter] = [ARROWS[event.key], event.key.toLowerCase()];
    if (
      event.altKey ||
      target.matches("select, [type=text]") ||
      (step && target.matches(".scroller, [type=radio], [type=range]"))
    )
      return;
    if (view !== "race") {
      if (!step) return;
      lap.step(step[0] + step[1]);
    } else if (step) {
      // This waits its turn too, so that it starts from the next car's principal point.
      queue = queue.then(() => {
        pad.steer(step);
        draw();
        takeKeys();
      });
    } else if (
      ["enter", " "].includes(letter) &&
      !target.matches("a, input, summary, :not(.pad) > button")
    ) {
      act((own) => own.pick(pad.cursor));
    } else if (letter === "z" || letter === "y") {
      (letter === "y" || event.shiftKey ? redo : undo).click();
    } else {
      return;
    }
    event.preventDefault();
  }

  const update = () =>
    bench.refresh(async (signal) => {
      const options = optionsFor("make");
      const found = await ask("board", options, signal);
      const count = Math.min(Math.max(parseInt(address().cars) || Infinity, 1), found.par.length);
      const own = new Race(
        options,
        start.words["play.names"].slice(0, count),
        `${found.key} ${count}`,
      );
      await own.goTo(own.log.made);
      if (signal.aborted) return;
      [track, race] = [found, own];
      fill(name, track.name || t("screens.play"), h("small", {}, pars(track)));
      board.show(track);
      cars.show(String(count));
      form.show(track.settled);
      bench.tell(track.notices);
      drawControls();
      pad.offer(own.choices);
      draw();
    });
  addEventListener("keydown", press);
  return { element: bench.element, update, leave: () => removeEventListener("keydown", press) };
}
