// The start of the page, and the way from an address to its screen.

import { fill, html, targetOf } from "./dom.js";
import { drawHeader, markLinks, siblingLinks } from "./header.js";
import { takeDrops } from "./parts/controls.js";
import { addUndoNotice } from "./parts/undo.js";
import { asRefusal, fetchSetup } from "./server.js";
import { keepDrawings } from "./store/album.js";
import { isTrackFile } from "./store/files.js";
import { openLink, openScreen, pathOf, screenAt, withOptions } from "./store/options.js";
import { follow, state, update, watch } from "./store/store.js";

/** @import { Screen, ViewName } from "./api.js" */
/** @import { Bench } from "./parts/bench.js" */

/**
 * What draws a screen. It follows the store by itself, until its lifetime ends.
 * @typedef {object} View
 * @property {Bench} bench
 * @property {(...files: File[]) => unknown} [drop] Takes files that were dropped on the page.
 */

/** @typedef {new (lifetime: AbortSignal, screen: Screen) => View} ViewClass */

/**
 * How to load each view. The first screen waits for no code but its own.
 * @type {Record<ViewName, () => Promise<ViewClass>>}
 */
const VIEWS = {
  sheet: async () => (await import("./views/sheet.js")).SheetView,
  class: async () => (await import("./views/class/view.js")).ClassView,
  play: async () => (await import("./views/play/view.js")).PlayView,
  tracks: async () => (await import("./views/tracks.js")).TracksView,
  import: async () => (await import("./views/import/view.js")).ImportView,
  draw: async () => (await import("./views/draw/view.js")).DrawView,
  template: async () => (await import("./views/template.js")).TemplateView,
  blank: async () => (await import("./views/blank.js")).BlankView,
  referee: async () => (await import("./views/referee.js")).RefereeView,
  reprint: async () => (await import("./views/reprint/view.js")).ReprintView,
  marks: async () => (await import("./views/marks.js")).MarksView,
  round: async () => (await import("./views/round/view.js")).RoundView,
};
const DRAWING_NAME = /\.(jpe?g|png|gif|bmp|tiff?|webp|hei[cf]|avif|geojson|gpx|km[lz]|svg)$/i;
const CARD_NAME = /\.md$/i;

/** The part of the page under the header, which shows one screen at a time. */
class Stage {
  element = /** @type {HTMLElement} */ (document.getElementById("main"));
  lifetime = new AbortController();
  /** @type {View | null} */
  view = null;
  /** @type {Map<string, ViewClass>} Those that have been loaded, by name. */
  viewClasses = new Map();
  /** It is fulfilled once the open screen has been drawn. */
  shown = Promise.resolve();
  path = state.path;

  /** Show the screen that the store says is open, in place of the last one. */
  show() {
    this.lifetime.abort();
    this.lifetime = new AbortController();
    this.view = null;
    fill(this.element);
    const { signal } = this.lifetime;
    this.shown = this.draw(screenAt(state.path), signal).catch((error) => {
      if (signal.aborted) return;
      fill(this.element, html("p", { class: "problem", role: "alert" }, asRefusal(error).message));
    });
  }

  /**
   * Draw a screen: at once, unless its view has yet to be loaded.
   * @param {Screen} screen
   * @param {AbortSignal} lifetime
   */
  async draw(screen, lifetime) {
    const ViewClass = this.viewClasses.get(screen.view) ?? (await this.loadView(screen.view));
    if (lifetime.aborted) return;
    this.view = new ViewClass(lifetime, screen);
    if (screen.link) this.view.bench.head.prepend(siblingLinks(screen));
    fill(this.element, this.view.bench.element);
    markLinks();
    if (this.path !== state.path) this.element.focus({ preventScroll: true });
    this.path = state.path;
    scrollTo(0, 0);
  }

  /**
   * Load a view's code, and return its class.
   * @param {ViewName} name
   */
  async loadView(name) {
    try {
      const ViewClass = await VIEWS[name]();
      this.viewClasses.set(name, ViewClass);
      return ViewClass;
    } catch (error) {
      // An import fails alike for a fault in the code and for a silent server. This tells which.
      await fetchSetup();
      throw error;
    }
  }

  /** Load all views once the first screen is ready, so that the others open at once. */
  async loadOtherViews() {
    await this.shown;
    await this.view?.bench.untilRefreshed();
    for (const { view } of state.setup.screens) this.loadView(view).catch(console.warn);
  }

  /**
   * Hand files that missed their place to the screen that can use them.
   * @param {File[]} files
   */
  async drop(files) {
    const [file] = files;
    const { view } = screenAt(state.path);
    if (isTrackFile(file) && view !== "import") {
      if (["play", "referee"].includes(view)) this.view?.bench.takeFile("track", file);
      else this.view?.bench.takeOldSheet(file);
      return;
    }
    if (DRAWING_NAME.test(file.name)) openScreen(pathOf("import"));
    else if (CARD_NAME.test(file.name)) openScreen(pathOf("template"));
    else if (!this.view?.drop) openScreen(pathOf("class"));
    await this.shown;
    this.view?.drop?.(...files);
  }

  /**
   * Switch the screen to another language. The papers follow, unless they have one of their own.
   * @param {string} lang
   */
  async switchLanguage(lang) {
    try {
      const setup = await fetchSetup(lang);
      const papersFollow = state.options.lang === state.setup.lang;
      const parts = withOptions(papersFollow ? { lang: setup.lang } : {});
      update({ ...parts, setup, visit: { ...parts.visit, lang: setup.lang } });
    } catch (error) {
      this.view?.bench.refuse(error);
    }
  }
}

/**
 * Open a link to another screen without loading the page again.
 * @param {MouseEvent} event
 */
function followClick(event) {
  const anchor = targetOf(event).closest("a");
  if (!anchor || anchor.download || anchor.origin !== location.origin) return;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openLink(anchor);
}

/** Fetch the words, read the address, and draw its screen. */
async function start() {
  const [setup] = await Promise.all([fetchSetup(state.visit.lang), keepDrawings()]);
  update({ setup, visit: { ...state.visit, lang: setup.lang } });
  openLink(location, { amend: true });

  const stage = new Stage();
  follow(
    () => [state.setup],
    () => drawHeader(stage.element, (lang) => stage.switchLanguage(lang)),
  );
  follow(
    () => [state.setup, state.path],
    () => stage.show(),
  );
  watch(() => [state.options], markLinks);
  addUndoNotice(stage.element);
  addEventListener("popstate", () => openLink(location, { amend: true }));
  document.addEventListener("click", followClick);
  takeDrops(document.documentElement, (...files) => stage.drop(files));
  stage.loadOtherViews();
}

await start();
