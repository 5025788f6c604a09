// The head of the page, and the links between screens, from the server's list of them.

import { fill, html, icon, isIcon } from "./dom.js";
import { quitButton } from "./parts/quit.js";
import { linkTo, screenAt } from "./store/options.js";
import { state } from "./store/store.js";
import { say } from "./words.js";

/** @import { Screen } from "./api.js" */

/**
 * Draw the name, the tabs and the choice of language, and set the page's language and direction.
 * @param {HTMLElement} main Where the skip link leads.
 * @param {(lang: string) => Promise<void>} switchLanguage
 */
export function drawHeader(main, switchLanguage) {
  document.documentElement.lang = state.setup.lang;
  document.documentElement.dir = state.setup.backward ? "rtl" : "ltr";
  const skip = html("a", { class: "skip", href: "#main" }, say("app.skip"));
  skip.onclick = (event) => {
    event.preventDefault();
    main.focus();
  };
  const brand = html(
    "p",
    { class: "brand" },
    html("img", { src: "static/icon.svg", alt: "" }),
    html("span", {}, html("b", {}, "paperrace"), html("small", {}, say("app.tagline"))),
  );
  const header = /** @type {HTMLElement} */ (document.getElementById("top"));
  fill(header, skip, brand, tabs(), languagePicker(switchLanguage));
  if (state.setup.can_quit) header.append(quitButton());
}

/** Make the row of tabs. Each leads to the first of the screens that share it. */
function tabs() {
  const links = new Map();
  for (const { tab, path } of state.setup.screens) {
    if (links.has(tab)) continue;
    const picture = icon(isIcon(tab) ? tab : "lessons");
    links.set(tab, html("a", { "data-path": path }, picture, say(`screens.${tab}`)));
  }
  return html("nav", { "aria-label": say("app.screens") }, [...links.values()]);
}

/**
 * Make the menu of languages.
 * @param {(lang: string) => Promise<void>} switchLanguage
 */
function languagePicker(switchLanguage) {
  const options = Object.entries(state.setup.languages).map(([lang, name]) =>
    html("option", { value: lang, lang, selected: lang === state.setup.lang }, name),
  );
  const picker = html("select", { id: "language", "aria-label": say("app.language") }, options);
  picker.onchange = async () => {
    await switchLanguage(picker.value);
    // After a failure this menu is still there. Otherwise, a new one has taken its place.
    picker.value = state.setup.lang;
    document.getElementById("language")?.focus();
  };
  return picker;
}

/**
 * Make the links to all the screens that share a screen's tab.
 * @param {Screen} screen
 */
export function siblingLinks(screen) {
  const links = [];
  for (const { tab, path, link } of state.setup.screens) {
    if (link && tab === screen.tab) links.push(html("a", { "data-path": path }, say(link)));
  }
  return html("p", { class: "kinds" }, links);
}

/** Put the present options into every link to a screen, and mark the screen that is open. */
export function markLinks() {
  const open = screenAt(state.path);
  document.title = `${say(`screens.${open.tab}`)} · paperrace`;
  for (const anchor of document.querySelectorAll("a")) {
    if (anchor.dataset.path === undefined) continue;
    const target = screenAt(anchor.dataset.path);
    anchor.href = linkTo(target.path, {});
    const isCurrent = anchor.closest("nav") ? target.tab === open.tab : target === open;
    anchor.setAttribute("aria-current", isCurrent ? "page" : "false");
  }
}
