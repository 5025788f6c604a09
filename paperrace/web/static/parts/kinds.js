// The questions of a paper, picked from a picture of each kind.

import { button, fill, html, onFirstClick } from "../dom.js";
import { picture } from "../packed.js";
import { asRefusal, ask } from "../server.js";
import { optionsFor } from "../store/options.js";
import { say } from "../words.js";
import { seriesList, valuesIn } from "./series.js";

/** @import { Field, KindsReply, Packed } from "../api.js" */
/** @import { Control } from "./controls.js" */

/**
 * Make the list of the kinds that were picked, with the button that opens their pictures.
 * @param {Field} field
 * @param {string} command Its options decide how the questions read.
 * @param {(value: string) => void} change
 * @returns {Control}
 */
export function kindsControl(field, command, change) {
  const list = seriesList(field.choices, change);
  const usual = html("p", { class: "hint" }, say("open.kind"));
  const gallery = new Gallery(field, change);
  const open = button(say("kinds.pick"), "tracks", () => gallery.open(command));
  const foot = html("div", {}, usual, open);
  return {
    element: html("div", { class: "series" }, list.element, foot, gallery.dialog),
    show(value) {
      list.show(value);
      gallery.show(value);
      usual.hidden = valuesIn(value).length > 0;
    },
  };
}

/** The dialog with a card for each kind, beside the paper so far. */
class Gallery {
  dialog = html("dialog", { class: "kind-gallery", "aria-label": say("kinds.title"), title: "" });
  shelves = html("div", { class: "shelves" });
  startButton = button(say("kinds.start"), null, () => this.startFromUsual());
  /** @type {Map<string, {card: HTMLButtonElement, numbers: HTMLElement}>} By the kind's name. */
  cards = new Map();
  /** @type {string[]} */
  picked = [];
  /** @type {string[]} The kinds that the paper has while none is picked. */
  usual = [];
  loading = new AbortController();

  /**
   * @param {Field} field
   * @param {(value: string) => void} change
   */
  constructor(field, change) {
    this.field = field;
    this.change = change;
    this.list = seriesList(field.choices, change);
    this.doneButton = button(say("kinds.done"), null, () => this.dialog.close(), "primary");
    this.dialog.onclose = () => {
      this.loading.abort();
      fill(this.dialog);
    };
  }

  /**
   * Open the dialog, and fetch the pictures for the present options.
   * @param {string} command
   */
  async open(command) {
    const paper = html(
      "section",
      { class: "picked" },
      html("h2", {}, say("kinds.title")),
      html("p", { class: "hint" }, say("kinds.how")),
      this.list.element,
      html("div", { class: "actions one" }, this.startButton, this.doneButton),
    );
    fill(this.shelves, html("p", { role: "status" }, say("app.working")));
    fill(this.dialog, paper, this.shelves);
    this.usual = [];
    this.show(this.picked.join());
    this.dialog.showModal();
    this.loading = new AbortController();
    const { signal } = this.loading;
    try {
      this.stock(await ask("kinds", { ...optionsFor(command), kind: "" }, signal));
    } catch (error) {
      if (signal.aborted) return;
      fill(this.shelves, html("p", { class: "problem", role: "alert" }, asRefusal(error).message));
    }
  }

  /**
   * Lay out the cards by topic. Those for other ages are folded away.
   * @param {KindsReply} reply
   */
  stock({ kinds, files, usual, age }) {
    /** @param {KindsReply["kinds"]} some */
    const byTopic = (some) =>
      [...new Set(some.map((kind) => kind.topic))].map((topic) => {
        const ofTopic = some.filter((kind) => kind.topic === topic);
        const cards = ofTopic.map(({ name }) => this.cardFor(name, files[name]));
        return html("section", {}, html("h3", {}, say(`choice.${topic}`)), html("div", {}, cards));
      });
    const others = html(
      "details",
      {},
      html("summary", {}, say("kinds.other_ages", { age })),
      byTopic(kinds.filter((kind) => !kind.suits_age)),
    );
    fill(this.shelves, byTopic(kinds.filter((kind) => kind.suits_age)), others);
    this.usual = usual;
    this.show(this.picked.join());
  }

  /**
   * Make the button that adds a question of one kind.
   * @param {string} kind
   * @param {Packed} file Its picture.
   */
  cardFor(kind, file) {
    const name = new Map(this.field.choices).get(kind);
    const numbers = html("span", { class: "numbers" });
    const onclick = onFirstClick(() => this.change([...this.picked, kind].join()));
    const card = html(
      "button",
      { type: "button", onclick, "aria-label": say("kinds.add", { name }) },
      html("span", { class: "name" }, name, numbers),
      picture(file, ""),
    );
    this.cards.set(kind, { card, numbers });
    return card;
  }

  /** Pick the kinds that the paper has already, for the teacher to change. */
  startFromUsual() {
    this.change(this.usual.join());
    this.doneButton.focus();
  }

  /**
   * Show what has been picked: in the list, and as the questions' numbers on their cards.
   * @param {string} value
   */
  show(value) {
    const picked = valuesIn(value);
    this.picked = picked;
    this.list.show(value);
    this.startButton.hidden = picked.length > 0 || this.usual.length === 0;
    for (const [kind, { card, numbers }] of this.cards) {
      const badges = picked.map((other, n) => (other === kind ? html("b", {}, n + 1) : null));
      fill(numbers, badges);
      card.disabled = picked.length >= (this.field.longest ?? Infinity);
    }
  }
}
