// Squared paper to draw a track on.

import { Bench, heading } from "./bench.js";
import { fill, h } from "./dom.js";
import { Form } from "./form.js";
import { ask, download } from "./server.js";
import { optionsFor } from "./settings.js";

/** @returns {import("./bench.js").Screen} */
export function blankScreen() {
  const bench = new Bench(new Form("blank", { first: ["players", "rules", "paper", "square"] }));
  const actions = bench.outputs(() => download("blank", optionsFor("blank")));
  fill(
    bench.head,
    heading("blank"),
    h("div", { class: "actions" }, actions),
    bench.budget,
    bench.notes,
  );
  const update = () =>
    bench.refresh(async (signal) => {
      const made = await ask("blank", { ...optionsFor("blank"), format: "svg" }, signal);
      bench.tell(made.notices);
      await bench.lay(made, signal);
    });
  return { element: bench.element, update };
}
