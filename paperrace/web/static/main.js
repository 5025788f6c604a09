// The head of the page, and the way from an address to its screen.

import { blankScreen } from "./blank.js";
import { classScreen } from "./class.js";
import { fill, h, icon } from "./dom.js";
import { drawScreen } from "./draw.js";
import { takeDrops } from "./form.js";
import { importScreen } from "./import.js";
import { playScreen } from "./play.js";
import { refereeScreen } from "./referee.js";
import {
  OWN,
  address,
  change,
  fileOf,
  freshSeed,
  go,
  keep,
  link,
  path,
  recall,
} from "./settings.js";
import { choose, isTrack } from "./upload.js";
import { refuse } from "./server.js";
import { sheetScreen } from "./sheet.js";
import { templateScreen } from "./template.js";
import { tracksScreen } from "./tracks.js";
import { speak, start, t } from "./words.js";

/**
 * Screens that share a picture share a tab, and each then has the words for its own link.
 * @type {Record<string, [import("./dom.js").Icon, () => import("./bench.js").Screen, string?]>}
 */
const SCREENS = {
  "": ["sheet", sheetScreen],
  class: ["class", classScreen],
  exercises: ["lessons", () => classScreen("exercises"), "screens.exercises"],
  puzzles: ["lessons", () => classScreen("puzzles"), "screens.puzzles"],
  unit: ["lessons", () => classScreen("unit"), "screens.unit"],
  play: ["play", playScreen],
  tracks: ["tracks", tracksScreen],
  import: ["import", importScreen, "draw.from_file"],
  draw: ["import", drawScreen, "draw.on_screen"],
  words: ["template", templateScreen],
  blank: ["blank", blankScreen],
  referee: ["referee", refereeScreen],
};

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const nav = h("nav");
/** @type {{path: string, screen: import("./bench.js").Screen} | null} */
let shown = null;

function drawHead() {
  const options = Object.entries(start.languages).map(([value, name]) =>
    h("option", { value, lang: value, selected: value === start.lang }, name),
  );
  const language = h("select", { id: "language", "aria-label": t("app.language") }, options);
  language.onchange = async () => {
    try {
      await speak(language.value);
    } catch (error) {
      language.value = start.lang;
      return refuse(error);
    }
    keep("lang", start.lang);
    shown?.screen.leave?.();
    shown = null;
    drawHead();
    change({ lang: start.lang });
    document.getElementById("language")?.focus();
  };
  const skip = h("a", { class: "skip", href: "#main" }, t("app.skip"));
  skip.onclick = (event) => {
    event.preventDefault();
    main.focus();
  };
  const name = h("span", {}, h("b", {}, "paperrace"), h("small", {}, t("app.tagline")));
  nav.setAttribute("aria-label", t("app.screens"));
  const tabs = Object.entries(SCREENS)
    .filter(([, [picture]], n, all) => picture !== all[n - 1]?.[1][0])
    .map(([own, [picture]]) =>
      h("a", { "data-path": own }, icon(picture), t(`screens.${picture}`)),
    );
  fill(nav, tabs);
  const brand = h("p", { class: "brand" }, h("img", { src: "static/icon.svg", alt: "" }), name);
  fill(/** @type {HTMLElement} */ (document.getElementById("top")), skip, brand, nav, language);
}

/** Whatever a colleague's browser might choose otherwise goes into the address. */
function settleAddress() {
  const values = address();
  const given = values.track || fileOf("track");
  const settled = {
    [OWN]: fileOf("track") ? values[OWN] : null,
    seed: values.seed || (given ? null : freshSeed()),
    paper: values.paper || start.paper,
    lang: values.lang || start.lang,
    ...(values.difficulty === "rising" &&
      !["class", "puzzles"].includes(path()) && { difficulty: null }),
  };
  history.replaceState(null, "", link(path(), settled));
  if (values[OWN] && !given) keep("lost", location.search);
}

function show() {
  settleAddress();
  const [picture, build] = SCREENS[path()];
  if (shown?.path !== path()) {
    const first = !shown;
    shown?.screen.leave?.();
    shown = { path: path(), screen: build() };
    fill(main, shown.screen.element);
    const kinds = Object.entries(SCREENS).flatMap(([own, [tab, , words]]) =>
      words && tab === picture ? [h("a", { "data-path": own }, t(words))] : [],
    );
    if (kinds.length) main.querySelector(".head")?.prepend(h("p", { class: "kinds" }, kinds));
    if (!first) main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  document.title = `${t(`screens.${picture}`)} · paperrace`;
  for (const anchor of document.querySelectorAll("a")) {
    const own = anchor.dataset.path;
    if (own === undefined) continue;
    const current = nav.contains(anchor) ? SCREENS[own][0] === picture : own === path();
    anchor.href = link(own, own === path() ? {} : { count: null });
    anchor.setAttribute("aria-current", current ? "page" : "false");
  }
  shown.screen.update();
}

document.addEventListener("click", (event) => {
  const anchor = /** @type {Element} */ (event.target).closest("a");
  const plain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  if (plain && anchor && !anchor.download && anchor.origin === location.origin) {
    event.preventDefault();
    go(anchor.href);
  }
});
// A file that misses its place goes to the screen that can use it.
takeDrops(document.documentElement, (file, ...others) => {
  const drawn = /\.(jpe?g|png|gif|bmp|tiff?|webp|hei[cf]|avif|geojson|gpx|km[lz]|svg)$/i;
  const home = drawn.test(file.name) ? "import" : /\.md$/i.test(file.name) ? "words" : "class";
  if (isTrack(file) && path() !== "import") {
    return choose("track", file, ["play", "referee"].includes(path()) ? path() : "");
  }
  if (!shown?.screen.drop || home !== "class") go(link(home));
  return shown?.screen.drop?.(file, ...others);
});

await speak(recall("lang") ?? address().lang);
keep("lang", start.lang);
drawHead();
addEventListener("popstate", show);
show();
