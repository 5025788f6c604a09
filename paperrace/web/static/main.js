// The start of the page, and the way from an address to its screen.

import { fill, targetOf } from "./dom.js";
import { drawHeader, markLinks, siblingLinks } from "./header.js";
import { takeDrops } from "./parts/controls.js";
import { fetchSetup } from "./server.js";
import { isTrackFile } from "./store/files.js";
import { openLink, openScreen, pathOf, screenAt, withOptions } from "./store/options.js";
import { follow, state, update, watch } from "./store/store.js";
import { BlankView } from "./views/blank.js";
import { ClassView } from "./views/class/view.js";
import { DrawView } from "./views/draw/view.js";
import { ImportView } from "./views/import/view.js";
import { PlayView } from "./views/play/view.js";
import { RefereeView } from "./views/referee.js";
import { SheetView } from "./views/sheet.js";
import { TemplateView } from "./views/template.js";
import { TracksView } from "./views/tracks.js";

/** @import { Screen, ViewName } from "./api.js" */
/** @import { Bench } from "./parts/bench.js" */

/**
 * What draws a screen. It follows the store by itself, until its lifetime ends.
 * @typedef {object} View
 * @property {Bench} bench
 * @property {(...files: File[]) => unknown} [drop] Takes files that were dropped on the page.
 */

/** @type {Record<ViewName, new (lifetime: AbortSignal, screen: Screen) => View>} */
const VIEWS = {
  sheet: SheetView,
  class: ClassView,
  play: PlayView,
  tracks: TracksView,
  import: ImportView,
  draw: DrawView,
  template: TemplateView,
  blank: BlankView,
  referee: RefereeView,
};
const DRAWING_NAME = /\.(jpe?g|png|gif|bmp|tiff?|webp|hei[cf]|avif|geojson|gpx|km[lz]|svg)$/i;
const CARD_NAME = /\.md$/i;

/** The part of the page under the header, which shows one screen at a time. */
class Stage {
  element = /** @type {HTMLElement} */ (document.getElementById("main"));
  lifetime = new AbortController();
  /** @type {View | null} */
  view = null;
  path = state.path;

  /** Show the screen that the store says is open, in place of the last one. */
  show() {
    const screen = screenAt(state.path);
    this.lifetime.abort();
    this.lifetime = new AbortController();
    this.view = new VIEWS[screen.view](this.lifetime.signal, screen);
    if (screen.link) this.view.bench.head.prepend(siblingLinks(screen));
    fill(this.element, this.view.bench.element);
    markLinks();
    if (this.path !== state.path) this.element.focus({ preventScroll: true });
    this.path = state.path;
    scrollTo(0, 0);
  }

  /**
   * Hand files that missed their place to the screen that can use them.
   * @param {File[]} files
   */
  drop(files) {
    const [file] = files;
    const { view } = screenAt(state.path);
    if (isTrackFile(file) && view !== "import") {
      const path = ["play", "referee"].includes(view) ? state.path : pathOf("sheet");
      this.view?.bench.takeFile("track", file, path);
      return;
    }
    if (DRAWING_NAME.test(file.name)) openScreen(pathOf("import"));
    else if (CARD_NAME.test(file.name)) openScreen(pathOf("template"));
    else if (!this.view?.drop) openScreen(pathOf("class"));
    this.view?.drop?.(...files);
  }

  /**
   * Switch the screen and the papers to another language.
   * @param {string} lang
   */
  async switchLanguage(lang) {
    try {
      const setup = await fetchSetup(lang);
      const parts = withOptions({ lang: setup.lang });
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
  const askedLang = new URLSearchParams(location.search).get("lang") ?? undefined;
  const setup = await fetchSetup(state.visit.lang ?? askedLang);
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
  addEventListener("popstate", () => openLink(location, { amend: true }));
  document.addEventListener("click", followClick);
  takeDrops(document.documentElement, (...files) => stage.drop(files));
}

await start();
