// Judging a race that was played on paper.

import { Bench, heading } from "./bench.js";
import { afterPause, fill, h } from "./dom.js";
import { Form, dropZone } from "./form.js";
import { results } from "./results.js";
import { ask, download } from "./server.js";
import { keep, optionsFor, recall } from "./settings.js";
import { choose, isTrack } from "./upload.js";
import { pair, pars, t } from "./words.js";

/** @returns {import("./bench.js").Screen} */
export function refereeScreen() {
  const form = new Form("make", { first: ["sheet"], only: "track" });
  const bench = new Bench(form);
  const track = h("h2");
  const laps = h("div", { class: "laps" });
  const moves = h("textarea", {
    rows: 7,
    spellcheck: "false",
    placeholder: t("referee.example"),
    "aria-describedby": "moves-hint",
  });
  moves.value = recall("moves") ?? "";
  const values = () => ({
    ...optionsFor("make"),
    moves: new File([moves.value], t("referee.typed")),
  });
  const judge = afterPause(() => update(), 600);
  moves.oninput = () => {
    keep("moves", moves.value);
    judge();
  };

  /** @param {File} file */
  const drop = (file) =>
    isTrack(file)
      ? choose("track", file)
      : bench.attempt(async () => {
          moves.value = (await ask("text", { ...optionsFor("referee"), moves: file })).text;
          keep("moves", moves.value);
          setTimeout(update);
        });
  const actions = h(
    "div",
    { class: "actions" },
    bench.outputs(() => download("referee", values())),
  );
  const box = h("label", { class: "field" }, h("span", {}, t("referee.moves")), moves);
  fill(
    bench.head,
    heading("referee"),
    h(
      "div",
      { "data-about": "track" },
      track,
      dropZone(t("referee.other"), (file) => choose("track", file)),
    ),
    actions,
    bench.budget,
    bench.notes,
  );
  const verdict = h("div");
  const hint = h("p", { class: "hint", id: "moves-hint" }, t("referee.hint"));
  const typed = h(
    "section",
    { class: "card", "data-about": "moves" },
    box,
    hint,
    dropZone(t("referee.drop"), drop),
  );
  bench.desk.prepend(h("div", { class: "editor" }, typed, verdict));
  bench.rest.append(h("details", {}, h("summary", {}, t("referee.laps")), laps));

  const update = () =>
    bench.refresh(async (signal) => {
      bench.budget.hidden = actions.hidden = !moves.value.trim();
      const solved = await ask("solve", optionsFor("make"), signal);
      const par = solved.laps.map((/** @type {any} */ own) => own.par);
      fill(track, `${t("referee.track", solved)} · ${pars({ par })}`);
      form.show({ ...solved.settled, players: par.length });
      fill(laps, solved.laps.flatMap(lap));
      const made = actions.hidden
        ? await ask(
            "make",
            { ...optionsFor("make"), exercises: "0", topic: "", format: "svg" },
            signal,
          )
        : await ask("referee", { ...values(), format: "svg" }, signal);
      bench.tell(made.notices);
      fill(verdict, made.classification && results(made));
      await bench.lay(made, signal);
    });
  return { element: bench.element, update, drop };
}

/** @param {{par: number, points: number[][]}} lap @param {number} n */
function lap({ par, points }, n) {
  const moves = points.slice(1).map(([x, y], k) => pair([x - points[k][0], y - points[k][1]]));
  return [h("h3", {}, t("referee.start", { n: n + 1, par })), h("p", {}, moves.join(" "))];
}
