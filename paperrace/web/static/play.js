// A race on the projector.

import { Bench } from "./bench.js";
import { Board, arrow, badge, cross, line, marker, numbers, ring } from "./board.js";
import { button, fill, h } from "./dom.js";
import { segments } from "./form.js";
import { Lap } from "./lap.js";
import { Race } from "./race.js";
import { results } from "./results.js";
import { ask, download, save } from "./server.js";
import { address, change, keep, optionsFor, otherTrack, recall, unpacked } from "./settings.js";
import { pair, start, t } from "./words.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SWITCHES = ["numbers", "mishap", "doomed", "ghost"];
const NEAR = 1.2; // squares from a choice within which a click picks it

/** @returns {import("./bench.js").Screen} */
export function playScreen() {
  const bench = new Bench(null);
  const board = new Board();
  const lap = new Lap(draw);
  /** @type {Record<string, boolean>} */
  const shown = recall("switches") ?? {};
  /** @type {any} */
  let track = null;
  /** @type {Race | null} */
  let race = null;
  let cursor = [0, 0];
  let view = "race";
  let queue = Promise.resolve();

  /** Steps wait for each other, so that none is lost however fast they come. @param {(race: Race) => Promise<void>} step */
  function act(step) {
    queue = queue.then(async () => {
      const own = race;
      if (own && (await bench.attempt(() => step(own)))) {
        cursor = own.choices.some((choice) => String(choice.change) === "0,0")
          ? [0, 0]
          : (own.choices[0]?.change ?? [0, 0]);
        draw();
      }
    });
  }
  const pick = (/** @type {number[]} */ own) => act((race) => race.pick(own));
  const undo = button(t("play.undo"), "undo", () => act((own) => own.goTo(own.log.made - 1)));
  const redo = button(t("play.redo"), "redo", () => act((own) => own.goTo(own.log.made + 1)));
  const restart = button(t("play.restart"), "again", () => act((own) => own.goTo(0)));

  const name = h("h1");
  const turn = h("div", { class: "turn", role: "status", tabindex: -1 });
  const pad = h("div", {
    class: "pad",
    role: "group",
    "aria-label": t("play.choices"),
    "aria-describedby": "keys",
  });
  const keys = h("p", { class: "hint", id: "keys" }, t("play.keys"));
  const switches = h("fieldset", { class: "switches" });
  const verdict = h("div", { class: "verdict" });
  const views = segments(
    "view",
    [
      ["race", t("play.race")],
      ["lap", t("play.lap")],
    ],
    (own) => {
      view = own;
      draw();
    },
  );
  const cars = segments("cars", start.fields.players.choices, (count) =>
    change(
      Number(count) > (track?.par.length ?? 0) ? { players: count, cars: null } : { cars: count },
    ),
  );
  const moves = () => unpacked(race?.position.files.output);
  const racing = h(
    "div",
    {},
    turn,
    pad,
    keys,
    h("div", { class: "actions three" }, undo, redo, restart),
  );
  const full = button(
    t("play.full"),
    "full",
    () =>
      document.fullscreenElement ? document.exitFullscreen() : bench.element.requestFullscreen(),
    "bare",
  );
  full.hidden = !document.fullscreenEnabled;
  bench.element.classList.add("playing");
  fill(bench.desk, board.element, verdict);
  fill(
    bench.head,
    h("div", { class: "title" }, name, full),
    h("fieldset", { "aria-label": t("play.view") }, views.control),
    racing,
    lap.element,
  );
  fill(
    bench.rest,
    switches,
    h(
      "fieldset",
      { class: "field", title: t("play.wider") },
      h("legend", {}, t("play.cars")),
      cars.control,
      h("p", { class: "hint" }, t("play.wider")),
    ),
    h(
      "div",
      { class: "actions one" },
      button(t("sheet.another"), "again", () =>
        change({ ...otherTrack(), cars: address().cars ?? null }),
      ),
    ),
    h("h3", {}, t("play.save")),
    h(
      "div",
      { class: "actions one" },
      bench.action(t("play.save_moves"), "download", () => save(moves())),
      bench.action(t("referee.page"), "download", () =>
        download("referee", { ...optionsFor("make"), moves: moves() }),
      ),
    ),
    bench.notes,
  );

  /** @param {import("./race.js").Choice} choice */
  const fateOf = (choice) => (shown[choice.fate] ? choice.fate : "");
  const isCursor = (/** @type {number[]} */ own) => String(own) === String(cursor);

  function drawPad() {
    const { choices } = /** @type {Race} */ (race);
    const focused = pad.contains(document.activeElement);
    pad.dataset.side = String(2 * track.most_change + 1);
    const buttons = [];
    for (let up = track.most_change; up >= -track.most_change; up--) {
      for (let across = -track.most_change; across <= track.most_change; across++) {
        const choice = choices.find((own) => String(own.change) === String([across, up]));
        if (!choice) {
          buttons.push(h("span"));
          continue;
        }
        const fate = fateOf(choice);
        const label =
          t("play.choice", { move: pair(choice.move), point: pair(choice.point) }) +
          (fate && `, ${t(`play.is_${fate}_${track.mishap}`)}`);
        const own = {
          type: "button",
          class: fate,
          "aria-label": label,
          "data-change": choice.change,
          tabindex: isCursor(choice.change) ? 0 : -1,
        };
        const face = h("span", { class: across || up ? "" : "principal" });
        buttons.push(
          h(
            "button",
            { ...own, onclick: () => pick(choice.change) },
            face,
            shown.numbers && pair(choice.move),
          ),
        );
      }
    }
    fill(pad, buttons);
    pad.hidden = keys.hidden = choices.length === 0;
    if (focused)
      (pad.querySelector(/** @type {"button"} */ ('[tabindex="0"]')) ?? turn).focus({
        preventScroll: true,
      });
  }

  function raceMarks() {
    const { position, choices } = /** @type {Race} */ (race);
    /** @type {any[]} */
    const field = position.classification;
    const trails = field.map(({ points, every_crash: crashes }, n) => [
      line(points, `trail car-${n}`),
      points.slice(0, -1).map((/** @type {number[]} */ point) => marker(n, point, 0.16, false)),
      crashes.map((/** @type {any} */ crash) => [
        line([crash.position, crash.point], `trail car-${n}`),
        cross(crash.point, `wreck car-${n}`),
        !position.turn &&
          crash.rescue &&
          arrow(crash.rescue.position, crash.rescue.move, "rescue", 0),
      ]),
    ]);
    const round = position.turn?.round ?? Math.max(...field.map((car) => car.turns));
    const marks = [
      shown.ghost && lap.trail(round - Number(Boolean(position.turn)), "ghost"),
      trails,
    ];
    const badges = field.map((car, n) => car.status !== "out" && marker(n, car.position));
    if (!position.turn) return [marks, badges];
    const { car, momentum } = position.turn;
    const here = field[car].position;
    const rings = choices.map((choice) => {
      const kind = `${fateOf(choice)} car-${car} ${isCursor(choice.change) ? "cursor" : ""}`;
      return fateOf(choice) === "mishap"
        ? cross(choice.point, kind, 0.25)
        : ring(choice.point, kind);
    });
    const before = [here[0] - momentum[0], here[1] - momentum[1]];
    const arrows = [
      arrow(before, momentum, `car-${car}`, 0.42),
      arrow(here, momentum, `again car-${car}`, 0.3),
    ];
    return [
      marks,
      arrows,
      rings,
      badges,
      shown.numbers && String(momentum) !== "0,0" && numbers(before, momentum),
    ];
  }

  function draw() {
    if (!race?.position) return;
    const { position, log } = race;
    views.show(view);
    racing.hidden = view !== "race";
    lap.element.hidden = view === "race";
    board.draw(view === "race" ? raceMarks() : lap.draw(shown.numbers));
    for (const [own, idle] of /** @type {const} */ ([
      [undo, !log.made],
      [restart, !log.made],
      [redo, log.made === log.moves.length],
    ])) {
      own.setAttribute("aria-disabled", String(idle));
    }
    bench.element.dataset.moves = String(log.made);
    drawPad();
    const told = position.latest?.join(" ");
    if (position.turn) {
      const { car, round, momentum } = position.turn;
      const { player, position: point } = position.classification[car];
      const details = [
        t("play.round", { n: round }),
        shown.numbers && t("play.last", { move: pair(momentum) }),
      ];
      const where = h("span", { class: "unseen" }, t("play.moved", { player, point: pair(point) }));
      fill(
        turn,
        h("h2", {}, badge(car), t("play.turn", { player })),
        h("p", {}, details.filter(Boolean).join(" · "), where),
        told && h("p", { class: "event" }, told),
      );
    } else {
      const rescued = position.classification.some((/** @type {any} */ car) => car.crash?.rescue);
      fill(turn, h("h2", {}, t("play.over")), rescued && h("p", {}, t("play.rescue")));
    }
    fill(verdict, !position.turn && view === "race" && results(position, badge));
  }

  /** @param {MouseEvent} event */
  function nearest(event) {
    const [x, y] = board.pointOf(event);
    const away = (/** @type {import("./race.js").Choice} */ { point }) =>
      Math.hypot(point[0] - x, point[1] - y);
    const near = (view === "race" ? (race?.choices ?? []) : []).filter(
      (choice) => away(choice) < NEAR,
    );
    return near.sort((one, other) => away(one) - away(other))[0]?.change;
  }
  board.element.onclick = (event) => nearest(event) && pick(nearest(event));
  board.element.onmousemove = (event) => {
    const own = nearest(event);
    board.element.classList.toggle("aimed", Boolean(own));
    if (own && !isCursor(own)) {
      cursor = own;
      board.draw(raceMarks());
    }
  };

  /** @param {KeyboardEvent} event */
  function press(event) {
    const target = /** @type {Element} */ (event.target);
    const [step, letter] = [ARROWS[event.key], event.key.toLowerCase()];
    if (
      event.altKey ||
      target.matches(step ? "select, .scroller, [type=radio], [type=range]" : "select")
    )
      return;
    if (step && view === "lap") {
      lap.step(step[0] + step[1]);
    } else if (step) {
      // This waits its turn too, so that it starts from the next car's principal point.
      queue = queue.then(() => steer(step));
    } else if (
      ["Enter", " "].includes(event.key) &&
      view === "race" &&
      (pad.contains(target) || !target.matches("a, button, input"))
    ) {
      act((own) => own.pick(cursor));
    } else if ((letter === "z" || letter === "y") && view === "race") {
      (letter === "y" || event.shiftKey ? redo : undo).click();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** The cursor goes to the nearest choice that lies that way. @param {number[]} way */
  function steer([across, up]) {
    const ahead = (/** @type {number[]} */ own) =>
      (own[0] - cursor[0]) * across + (own[1] - cursor[1]) * up;
    const aside = (/** @type {number[]} */ own) =>
      Math.abs((own[0] - cursor[0]) * up - (own[1] - cursor[1]) * across);
    const others = (race?.choices ?? [])
      .map((choice) => choice.change)
      .filter((own) => ahead(own) > 0);
    cursor =
      others.sort((one, other) => aside(one) - aside(other) || ahead(one) - ahead(other))[0] ??
      cursor;
    draw();
    pad.querySelector(/** @type {"button"} */ ('[tabindex="0"]'))?.focus({ preventScroll: true });
  }

  function drawSwitches() {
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
  }

  const update = () =>
    bench.refresh(async (signal) => {
      const options = optionsFor("make");
      track = await ask("board", options, signal);
      const count = Math.min(Math.max(parseInt(address().cars) || Infinity, 1), track.par.length);
      const own = new Race(
        options,
        start.words["play.names"].slice(0, count),
        `${track.key} ${count}`,
      );
      await own.goTo(own.log.made);
      if (signal.aborted) return;
      race = own;
      fill(
        name,
        track.name || t("screens.play"),
        h("small", {}, t("app.par", { par: [...new Set(track.par)].join("/") })),
      );
      board.show(track);
      lap.take(track.lap);
      cars.show(String(count));
      bench.tell(track.notices);
      drawSwitches();
      act(async () => {});
    });
  addEventListener("keydown", press);
  return { element: bench.element, update, leave: () => removeEventListener("keydown", press) };
}
