// The way from a set's race sheets to the screens that take a track.

import { button, fill, html } from "../../dom.js";
import { unpackFile } from "../../packed.js";
import { menuEntries } from "../../parts/controls.js";
import { chooseTrack } from "../../store/files.js";
import { pathOf } from "../../store/options.js";
import { openedSet } from "../../store/set.js";
import { follow, state } from "../../store/store.js";
import { say } from "../../words.js";

/** @import { Bench } from "../../parts/bench.js" */

const VIEWS = /** @type {const} */ (["sheet", "play", "referee"]);

/**
 * Make the card that offers the open set's tracks, and keep it in step with the store.
 * @param {Bench} bench
 */
export function trackOffer(bench) {
  const menu = html("select", { id: "set-track" });
  const buttons = VIEWS.map((view) =>
    button(say(`screens.${view}`), view, () => bench.attempt(() => useTrack(menu.value, view))),
  );
  const card = html(
    "section",
    { class: "card track-offer field", "data-about": "track" },
    html("label", { for: menu.id }, say("reprint.track")),
    menu,
    buttons,
  );
  const draw = () => {
    const tracks = openedSet()?.contents.tracks ?? [];
    const choices = tracks.map(({ sheet, name }) =>
      sheet ? [String(sheet), `${say("class.group", { n: sheet })} · ${name}`] : ["", name],
    );
    fill(menu, menuEntries(choices));
    card.hidden = tracks.length === 0;
  };
  follow(() => [state.set.file], draw, bench.lifetime);
  return card;
}

/**
 * Open a screen with one of the set's tracks.
 * @param {string} sheet Its number, if it has one.
 * @param {(typeof VIEWS)[number]} view
 */
async function useTrack(sheet, view) {
  const opened = openedSet();
  if (opened) await chooseTrack(unpackFile(opened.file), pathOf(view), sheet);
}
