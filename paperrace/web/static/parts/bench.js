// What the screens share: a panel with a form, beside a desk with the paper on it.

import { button, fill, html, onFirstClick } from "../dom.js";
import { download, picture } from "../packed.js";
import { asRefusal } from "../server.js";
import { chooseTrack } from "../store/files.js";
import { changeOptions, isTrackLost, linkTo, openScreen, pathOf } from "../store/options.js";
import { fillingInPath, isPdf, openSet } from "../store/set.js";
import { follow, state, watch } from "../store/store.js";
import { say } from "../words.js";
import { Form } from "./form.js";
import { printPages, printsTrueSize, sizePaper } from "./printer.js";

/** @import { Changes, Packed, PagesReply, Reply, ViewName, Way } from "../api.js" */
/** @import { Icon } from "../dom.js" */
/** @import { FormPlan } from "./form.js" */

export class Bench {
  head = html("section", { class: "head" });
  notes = html("div", { class: "notes", role: "status" });
  printAdvice = html("p", {}, say("app.print_pdf"), " ", say("app.true_size"));
  budget = html("div");
  pages = html("div", { class: "pages" });
  desk = html("section", { class: "desk" }, this.pages);
  problem = html("div", { class: "problem", role: "alert" });
  setLink = html("div", { class: "notes set-link", role: "status" });
  /** It stops the refresh that is under way. */
  refreshing = new AbortController();
  lastRefresh = Promise.resolve();
  /** The timer of a refresh that waits for a pause, or 0. */
  waiting = 0;
  /** How many failures it has shown. */
  refusals = 0;
  /** Whether its screen takes marks or results. */
  fillsInSheets = false;

  /**
   * @param {AbortSignal} lifetime It ends when the screen is left.
   * @param {FormPlan} formPlan
   * @param {(signal: AbortSignal) => Promise<void>} load Asks the server, and draws its reply.
   */
  constructor(lifetime, formPlan, load) {
    this.lifetime = lifetime;
    this.load = load;
    this.form = new Form(formPlan, (option, file) => this.takeFile(option, file));
    this.rest = html("section", { class: "rest" }, this.form.element);
    const panel = html("div", { class: "panel" }, this.head, this.rest);
    this.element = html("div", { class: "bench" }, panel, this.desk);
    lifetime.addEventListener("abort", () => this.refreshing.abort());
    watch(
      () => [state.set.id],
      () => this.setLink.remove(),
      lifetime,
    );
  }

  /** Refresh now, and whenever the options or their files change. */
  followOptions() {
    follow(
      () => [state.options, state.files],
      () => this.refresh(),
      this.lifetime,
    );
  }

  /** Load what the screen shows, in place of a load that is still under way. */
  refresh() {
    this.markOutdated();
    if (this.lifetime.aborted) return this.lastRefresh;
    this.refreshing = new AbortController();
    this.form.show();
    this.lastRefresh = this.loadAndMark(this.refreshing.signal);
    return this.lastRefresh;
  }

  /**
   * Refresh once the calls to this have paused, or as soon as something needs the result.
   * @param {number} milliseconds
   */
  refreshSoon(milliseconds) {
    this.markOutdated();
    this.waiting = setTimeout(() => this.refresh(), milliseconds);
  }

  /** Stop a load that is under way or waiting, and show that the desk is out of date. */
  markOutdated() {
    clearTimeout(this.waiting);
    this.waiting = 0;
    this.refreshing.abort();
    this.element.dataset.state = "busy";
  }

  /**
   * Load what the screen shows, and mark the bench as ready or refused.
   * @param {AbortSignal} signal
   */
  async loadAndMark(signal) {
    const succeeded = await this.attempt(() => this.load(signal), signal);
    if (signal.aborted) return;
    this.element.dataset.state = succeeded ? "ready" : "refused";
    for (const action of this.element.querySelectorAll("button.needs-paper")) {
      action.toggleAttribute("disabled", !succeeded);
    }
    if (!succeeded) this.tell([]);
  }

  /** Wait until no refresh is due, and tell whether the screen is then open and ready. */
  async untilRefreshed() {
    let awaited = null;
    // One refresh may give way to another meanwhile.
    while (this.waiting || awaited !== this.lastRefresh) {
      if (this.waiting) this.refresh();
      awaited = this.lastRefresh;
      await awaited;
    }
    return !this.lifetime.aborted && this.element.dataset.state === "ready";
  }

  /**
   * Do work that may fail, and tell whether it succeeded. A failure is shown.
   * @param {() => unknown} work
   * @param {AbortSignal} [signal] Once it is aborted, nothing is shown.
   */
  async attempt(work, signal) {
    const { refusals } = this;
    try {
      await work();
      // Work that was under way already has not mended a newer failure.
      if (!signal?.aborted && refusals === this.refusals) this.problem.remove();
      return true;
    } catch (error) {
      if (!signal?.aborted) this.refuse(error);
      return false;
    }
  }

  /**
   * Show a failure beside its field, with the ways out.
   * @param {unknown} error
   */
  refuse(error) {
    const refusal = asRefusal(error);
    this.refusals++;
    fill(this.problem, html("p", {}, refusal.message));
    if (refusal.ways.length > 0) {
      const ways = refusal.ways.map((way) => wayOut(way, this.form.holder.change));
      this.problem.append(html("p", {}, say("app.nearest")), ...ways);
    }
    if (!refusal.option) {
      const retry = () => this.form.holder.change({}, { amend: true });
      this.problem.append(button(say("app.retry"), "again", retry, "way"));
    }
    const place =
      this.form.boxFor(refusal) ??
      this.element.querySelector(`[data-about~="${CSS.escape(refusal.option)}"]`) ??
      this.head;
    place.append(this.problem);
    this.problem.scrollIntoView({ block: "nearest" });
  }

  /**
   * Give an option a file, or show why it is refused. A PDF's set is opened in any case.
   * @param {string} option
   * @param {File} file
   */
  takeFile(option, file) {
    if (isPdf(file) && option !== "track") {
      this.takeSet(file);
      return;
    }
    this.form.holder.chooseFile(option, file).catch((error) => this.refuse(error));
    this.takeSetToo(file);
  }

  /**
   * Show the set in a PDF on a screen that works on one, or show why it is refused.
   * @param {File} file
   * @param {boolean} [toFillIn] Whether it is for its marks or results, and not for a reprint.
   */
  async takeSet(file, toFillIn = this.fillsInSheets) {
    const isOpen = await this.attempt(() => openSet(file));
    const path = toFillIn ? fillingInPath() : pathOf("reprint");
    if (isOpen && state.path !== path) openScreen(path);
  }

  /**
   * Open the set in a file that this screen has another use for, if it holds one, and link to it.
   * @param {File} file
   */
  async takeSetToo(file) {
    if (!isPdf(file)) return;
    try {
      await openSet(file);
    } catch {
      return; // It may be a scan. What is wrong with it is for this screen to say.
    }
    const path = pathOf("reprint");
    const link = html("a", { "data-path": path, href: linkTo(path, {}) }, say("set.link"));
    fill(this.setLink, html("p", {}, say("set.opened"), " ", link));
    this.head.append(this.setLink);
  }

  /**
   * Take a sheet that is to be printed again: a PDF as a set, and a track file as a new sheet.
   * @param {File} file
   */
  takeOldSheet(file) {
    if (isPdf(file)) this.takeSet(file);
    else this.openTrack(file, "sheet");
  }

  /**
   * Open a screen with the track in a file, or show why it is refused.
   * @param {File} file
   * @param {ViewName} view
   */
  openTrack(file, view) {
    this.attempt(() => chooseTrack(file, pathOf(view)));
  }

  /**
   * Make a button for work that may fail. The work waits until the desk is up to date, and the
   * button is disabled while the options are refused.
   * @param {string} label
   * @param {Icon} iconName
   * @param {() => unknown} work
   * @param {string} [className]
   */
  action(label, iconName, work, className = "") {
    let isWaiting = false;
    const act = async () => {
      if (isWaiting) return;
      isWaiting = true;
      const isReady = await this.untilRefreshed();
      isWaiting = false;
      if (isReady) await this.attempt(work);
    };
    return button(label, iconName, onFirstClick(act), `needs-paper ${className}`);
  }

  /**
   * Make a button that has a file made, and downloads it.
   * @param {string} label
   * @param {() => Promise<Reply>} make
   * @param {string} [role] Which of the reply's files.
   */
  downloadAction(label, make, role = "output") {
    return this.action(label, "download", async () => {
      const reply = await make();
      download(reply.files[role]);
    });
  }

  /**
   * Make the buttons that print the pages on the desk, and that download them.
   * @param {() => Promise<Reply>} makePdf
   */
  printAndDownload(makePdf) {
    return [
      this.action(say("app.print"), "print", () => this.print("output", makePdf), "primary"),
      this.downloadAction(say("app.download"), makePdf),
    ];
  }

  /**
   * Make the button that prints the key on the desk.
   * @param {() => Promise<Reply>} makeKey
   */
  printKeyAction(makeKey) {
    return this.action(say("sheet.print_key"), "print", () => this.print("key", makeKey));
  }

  /**
   * Print the pupils' pages or the key. A browser that would shrink them gets their PDF instead.
   * @param {"output" | "key"} kind
   * @param {() => Promise<Reply>} makePdf
   */
  async print(kind, makePdf) {
    if (printsTrueSize()) {
      printPages(kind);
      return;
    }
    const reply = await makePdf();
    download(reply.files[kind]);
    this.notes.prepend(this.printAdvice);
    this.printAdvice.scrollIntoView({ block: "nearest" });
  }

  /**
   * Show notices, in place of the last ones.
   * @param {string[]} notices
   */
  tell(notices) {
    const shown = isTrackLost() ? [say("app.lost"), ...notices] : notices;
    const paragraphs = shown.map((notice) => html("p", {}, notice));
    fill(this.notes, paragraphs);
  }

  /**
   * Lay a reply's SVG pages on the desk, and say how much paper they take.
   * @param {PagesReply} reply
   * @param {AbortSignal} signal
   * @param {string} [keyCaption] What the teacher's pages are.
   */
  async layPages(reply, signal, keyCaption = say("app.key")) {
    const pages = Object.entries(reply.files).filter(([, file]) => file.name.endsWith(".svg"));
    const figures = pages.map(([role, file]) => pageFigure(role, file, keyCaption));
    // The old pages stay until the new ones can be drawn, so that nothing flickers.
    await Promise.all(figures.map((figure) => figure.querySelector("img")?.decode()));
    if (signal.aborted) return;
    fill(this.pages, figures);
    fill(this.budget, budgetOf(reply));
    if (pages.length > 0) {
      const [, firstPage] = pages[0];
      sizePaper(firstPage);
    }
  }
}

/**
 * Make a screen's title and the line under it.
 * @param {string} table The table of its words.
 */
export function heading(table) {
  return [
    html("h1", {}, say(`${table}.title`)),
    html("p", { class: "lead" }, say(`${table}.lead`)),
  ];
}

/**
 * Make the paragraph that says how many pages and how much paper a job takes.
 * @param {PagesReply} reply
 */
export function budgetOf(reply) {
  return html("p", { class: "budget" }, reply.budget?.join(" "));
}

/**
 * Make the button that takes a way out of a refusal.
 * @param {Way} way
 * @param {(changes: Changes) => void} [change]
 */
export function wayOut({ label, values }, change = changeOptions) {
  return button(label, null, () => change(values), "way");
}

/**
 * Make the picture of a page, with its caption.
 * @param {string} role Such as "output" or "key 2".
 * @param {Packed} file
 * @param {string} keyCaption
 */
function pageFigure(role, file, keyCaption) {
  const [kind, n = 1] = role.split(" ");
  let caption = say("app.page", { n });
  if (kind === "key") caption = `${keyCaption} · ${caption}`;
  const image = picture(file, caption);
  image.tabIndex = 0; // Safari lets the keys scroll only what holds the focus.
  return html(
    "figure",
    { class: `page ${kind}` },
    image,
    html("figcaption", { "aria-hidden": "true" }, caption),
  );
}
