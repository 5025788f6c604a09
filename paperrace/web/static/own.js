// The switch between the two ways to a track of one's own.

import { h } from "./dom.js";
import { link, path } from "./settings.js";
import { t } from "./words.js";

export function ownTrackSwitch() {
  const ways = Object.entries({ import: "draw.from_file", draw: "draw.on_screen" });
  const links = ways.map(([own, words]) => {
    const current = own === path() ? "page" : "false";
    const way = h("a", { href: link(own), "data-path": own, "aria-current": current }, t(words));
    // The options may have changed since the screen was built.
    way.onfocus = way.onpointerenter = way.onclick = () => void (way.href = link(own));
    return way;
  });
  return h("p", { class: "kinds own" }, links);
}
