// What the screens share: a panel of controls beside a desk with the paper on it.

import { button, fill, h } from "./dom.js";
import { Refusal } from "./server.js";
import { change, recall, unpacked } from "./settings.js";
import { t } from "./words.js";

/** @typedef {import("./settings.js").Packed} Packed */
/** @typedef {{element: HTMLElement, update: () => unknown, leave?: () => void, drop?: (...files: File[]) => unknown}} Screen */

/** @param {string} screen */
export function heading(screen) {
  return [h("h1", {}, t(`${screen}.title`)), h("p", { class: "lead" }, t(`${screen}.lead`))];
}

/** The pages and the paper that a job takes. @param {{budget?: string[]}} made */
export function budget(made) {
  return h("p", { class: "budget" }, made.budget?.join(" "));
}

/** @param {Packed} file @param {string} alt */
export function picture(file, alt) {
  const src = URL.createObjectURL(unpacked(file));
  return h("img", { src, alt, onload: () => setTimeout(() => URL.revokeObjectURL(src), 60_000) });
}

/** @param {import("./server.js").Way} way */
export function wayOut({ label, values }) {
  return button(label, null, () => change(values), "way");
}

export class Bench {
  /** @param {import("./form.js").Form | null} form */
  constructor(form) {
    this.form = form;
    this.head = h("section", { class: "head" });
    this.notes = h("div", { class: "notes", role: "status" });
    this.budget = h("div");
    this.pages = h("div", { class: "pages" });
    this.desk = h("section", { class: "desk" }, this.pages);
    this.rest = h("section", { class: "rest" }, form?.element);
    this.element = h(
      "div",
      { class: "bench" },
      h("div", { class: "panel" }, this.head, this.rest),
      this.desk,
    );
    this.element.addEventListener("refusal", (event) =>
      this.refuse(/** @type {CustomEvent} */ (event).detail),
    );
    this.problem = h("div", { class: "problem", role: "alert" });
    this.latest = new AbortController();
  }

  /** Run `work` in place of any that is still under way. @param {(signal: AbortSignal) => Promise<unknown>} work */
  async refresh(work) {
    this.latest.abort();
    const { signal } = (this.latest = new AbortController());
    this.form?.show();
    this.element.dataset.state = "busy";
    const sound = await this.attempt(() => work(signal), signal);
    if (signal.aborted) return;
    this.element.dataset.state = sound ? "ready" : "refused";
    for (const own of this.element.querySelectorAll("button.needs-paper"))
      own.toggleAttribute("disabled", !sound);
    if (!sound) this.tell([]);
  }

  /** Show a failure beside its field, with the ways out. @param {() => Promise<unknown>} work @param {AbortSignal} [signal] */
  async attempt(work, signal) {
    try {
      await work();
      if (!signal?.aborted) this.problem.remove();
      return true;
    } catch (error) {
      if (!signal?.aborted) this.refuse(error);
      return false;
    }
  }

  /** @param {unknown} error */
  refuse(error) {
    if (!(error instanceof Refusal)) console.warn(error);
    const refusal = error instanceof Refusal ? error : new Refusal({ cause: t("app.offline") });
    const ways = refusal.ways.map(wayOut);
    const retry = !refusal.option && button(t("app.retry"), "again", () => change({}, true), "way");
    fill(
      this.problem,
      h("p", {}, refusal.message),
      ways.length > 0 && h("p", {}, t("app.nearest")),
      ways,
      retry,
    );
    const field =
      this.form?.place(refusal) ??
      this.element.querySelector(`[data-about~="${CSS.escape(refusal.option)}"]`);
    (field ?? this.head).append(this.problem);
    this.problem.scrollIntoView({ block: "nearest" });
  }

  /** A button for work that may be refused. @param {string} label @param {import("./dom.js").Icon | null} icon @param {() => unknown} work */
  action(label, icon, work, kind = "") {
    return button(label, icon, () => this.attempt(async () => work()), `needs-paper ${kind}`);
  }

  /** The buttons that print and download the pages on the desk. @param {() => unknown} download */
  outputs(download) {
    return [
      this.action(t("app.print"), "print", () => this.print("output"), "primary"),
      this.action(t("app.download"), "download", download),
    ];
  }

  /** @param {string[]} notices */
  tell(notices) {
    if (recall("lost") === location.search) notices = [t("app.lost"), ...notices];
    fill(
      this.notes,
      notices.map((notice) => h("p", {}, notice)),
    );
  }

  /** Lay out the pages that a job gave as SVG. @param {{files: Record<string, Packed>, budget?: string[]}} made @param {AbortSignal} signal */
  async lay(made, signal) {
    const pages = Object.entries(made.files).filter(([, file]) => file.name.endsWith(".svg"));
    const figures = pages.map(([role, file]) => {
      const [kind, n = 1] = role.split(" ");
      const caption = `${kind === "key" ? `${t("app.key")} · ` : ""}${t("app.page", { n })}`;
      return h(
        "figure",
        { class: `page ${kind}` },
        picture(file, caption),
        h("figcaption", { "aria-hidden": "true" }, caption),
      );
    });
    // The old pages stay until the new ones can be drawn, so that nothing flickers.
    await Promise.all(figures.map((figure) => figure.querySelector("img")?.decode()));
    if (signal.aborted) return;
    fill(this.pages, figures);
    fill(this.budget, budget(made));
    if (pages.length) sizePaper(pages[0][1]);
  }

  /** @param {"output" | "key"} kind */
  print(kind) {
    document.body.dataset.print = kind;
    addEventListener("afterprint", () => delete document.body.dataset.print, { once: true });
    print();
  }
}

/** The printer's page is the SVG's own, with no margin, so that squares come out true. @param {Packed} page */
function sizePaper(page) {
  const [, width, height] =
    atob(page.data.slice(0, 200)).match(/width="([\d.]+)mm" height="([\d.]+)mm"/) ?? [];
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    `@page { size: ${width}mm ${height}mm; margin: 0 } :root { --width: ${width}; --height: ${height} }`,
  );
  document.adoptedStyleSheets = [sheet];
}
