// The gallery of built-in tracks, and the way to print an old sheet again.

import { Bench, budget, heading, picture } from "./bench.js";
import { fill, h, icon } from "./dom.js";
import { Form, dropZone } from "./form.js";
import { ask, download } from "./server.js";
import { link, optionsFor, otherTrack } from "./settings.js";
import { choose } from "./upload.js";
import { facts, t } from "./words.js";

/** @returns {import("./bench.js").Screen} */
export function tracksScreen() {
  const bench = new Bench(new Form("tracks", { first: ["rules"] }));
  const catalogue = bench.action(t("tracks.catalogue"), "download", () =>
    download("tracks", optionsFor("tracks")),
  );
  fill(bench.head, heading("tracks"), h("div", { class: "actions one" }, catalogue), bench.budget);
  bench.rest.append(
    h("h2", {}, t("tracks.again")),
    dropZone(t("tracks.drop"), (file) => choose("track", file, "")),
  );

  const update = () =>
    bench.refresh(async (signal) => {
      const made = await ask(
        "tracks",
        { ...optionsFor("tracks"), style: "colour", format: "svg" },
        signal,
      );
      fill(bench.budget, budget(made));
      const cards = made.tracks.map((/** @type {any} */ track) => {
        const chosen = otherTrack({ track: track.name });
        const words = [h("h2", {}, track.title), h("p", {}, facts(track))];
        const play = {
          class: "play-link",
          href: link("play", chosen),
          title: t("sheet.play"),
          "aria-label": `${t("sheet.play")}: ${track.title}`,
        };
        return h(
          "li",
          { class: "card" },
          h("a", { href: link("", chosen) }, picture(made.files[track.name], ""), words),
          h("a", play, icon("play")),
        );
      });
      fill(bench.desk, h("ul", { class: "cards gallery" }, cards));
    });
  return { element: bench.element, update };
}
