// One sheet, with its key.

import { Bench } from "./bench.js";
import { button, fill, h, icon } from "./dom.js";
import { Form } from "./form.js";
import { ask, download } from "./server.js";
import { address, change, go, link, optionsFor, otherTrack, unpacked } from "./settings.js";
import { facts, t } from "./words.js";

/** @returns {import("./bench.js").Screen} */
export function sheetScreen() {
  const form = new Form("make", { without: ["first_game"] });
  const bench = new Bench(form);
  const name = h("h1", {}, t("screens.sheet"));
  const lead = h("p", { class: "lead", role: "status" }, t("app.tagline"));
  const saving =
    (/** @type {string} */ role, more = {}) =>
    () =>
      download("make", { ...optionsFor("make"), ...more }, role);
  const actions = [
    ...bench.outputs(saving("output")),
    button(t("sheet.another"), "again", () => change(otherTrack())),
    bench.action(t("sheet.play"), "play", () => go(link("play"))),
  ];
  const first = h("button", { type: "button", class: "first-game", "data-option": "first_game" });
  const fresh = {
    ...otherTrack(),
    width: null,
    difficulty: null,
    crash: null,
    square: null,
    age: null,
  };
  first.onclick = () =>
    change(address().first_game ? { first_game: null } : { ...fresh, first_game: true });
  fill(
    bench.head,
    name,
    lead,
    h("div", { class: "actions" }, actions),
    bench.budget,
    first,
    bench.notes,
  );
  const others = [
    bench.action(t("sheet.print_key"), "print", () => bench.print("key")),
    bench.action(t("sheet.download_key"), "download", saving("key", { key: "1" })),
    bench.action(t("sheet.picture"), "download", saving("output", { format: "png" })),
    bench.action(t("sheet.track_file"), "download", saving("save_track")),
    bench.action(t("sheet.enlarge"), "full", async () => {
      const { files } = await ask("make", optionsFor("make"));
      await download("make", {
        ...optionsFor("make"),
        sheet: "",
        track: unpacked(files.output),
        paper: "a3",
        square: "fit",
      });
    }),
  ];
  bench.rest.append(
    h("details", {}, h("summary", {}, t("sheet.save")), h("div", { class: "actions one" }, others)),
    h("p", { class: "hint" }, t("app.true_size")),
  );

  const update = () =>
    bench.refresh(async (signal) => {
      first.setAttribute("aria-pressed", String(Boolean(address().first_game)));
      fill(first, icon("referee"), t(address().first_game ? "sheet.first_on" : "sheet.first"));
      const made = await ask("make", { ...optionsFor("make"), key: "1", format: "svg" }, signal);
      await bench.lay(made, signal);
      if (signal.aborted) return;
      const [sheet] = made.sheets;
      fill(name, sheet.track.name || t("screens.sheet"));
      fill(lead, facts(sheet));
      form.show({ ...made.settled, difficulty: sheet.difficulty, players: sheet.par.length });
      bench.tell([...(sheet.seed === null ? [t("sheet.given")] : []), ...made.notices]);
    });
  return { element: bench.element, update };
}
