// The gallery of built-in tracks, and the way to print an old sheet again.

import { fill, html, icon } from "../dom.js";
import { picture } from "../packed.js";
import { Bench, budgetOf, heading } from "../parts/bench.js";
import { dropZone } from "../parts/controls.js";
import { ask } from "../server.js";
import { linkTo, optionsFor, pathOf, toGivenTrack } from "../store/options.js";
import { say, sayFacts } from "../words.js";

/** @import { BuiltInTrack, Packed } from "../api.js" */

const FORM = { command: "tracks", first: ["rules"] };

export class TracksView {
  /** @param {AbortSignal} lifetime */
  constructor(lifetime) {
    const bench = new Bench(lifetime, FORM, (signal) => this.load(signal));
    this.bench = bench;
    const catalogue = bench.downloadAction(say("tracks.catalogue"), () =>
      ask("tracks", optionsFor("tracks")),
    );
    const actions = html("div", { class: "actions one" }, catalogue);
    fill(bench.head, heading("tracks"), actions, bench.budget);
    bench.rest.append(
      html("h2", {}, say("tracks.again")),
      dropZone(say("tracks.drop"), (file) => bench.takeOldSheet(file)),
    );
    bench.followOptions();
  }

  /**
   * Fetch and show the gallery.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const options = optionsFor("tracks");
    const reply = await ask("tracks", { ...options, style: "colour", format: "svg" }, signal);
    const cards = reply.tracks.map((track) => trackCard(track, reply.files[track.name]));
    fill(this.bench.budget, budgetOf(reply));
    fill(this.bench.desk, html("ul", { class: "cards gallery" }, cards));
  }
}

/**
 * Make a track's card, with links to its sheet and to a race on it.
 * @param {BuiltInTrack} track
 * @param {Packed} thumbnail
 */
function trackCard(track, thumbnail) {
  const changes = toGivenTrack({ track: track.name });
  const toSheet = html(
    "a",
    { href: linkTo(pathOf("sheet"), changes) },
    picture(thumbnail, ""),
    html("h2", {}, track.title),
    html("p", {}, sayFacts(track)),
  );
  const playLink = {
    class: "play-link",
    href: linkTo(pathOf("play"), changes),
    title: say("sheet.play"),
    "aria-label": `${say("sheet.play")}: ${track.title}`,
  };
  return html("li", { class: "card" }, toSheet, html("a", playLink, icon("play")));
}
