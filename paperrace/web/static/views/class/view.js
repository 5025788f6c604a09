// Any product for a class: names in, groups and a sample shown, and the downloads out.

import { button, fill, html } from "../../dom.js";
import { unpackFile } from "../../packed.js";
import { Bench, heading } from "../../parts/bench.js";
import { Making } from "../../parts/making.js";
import { ask } from "../../server.js";
import { keepPack } from "../../store/class.js";
import {
  changeOptions,
  hasGivenTrack,
  hasExercises,
  optionsFor,
  takes,
  trackFile,
  withoutTrack,
} from "../../store/options.js";
import { allPupils, namedPupils, pupilsBySeat } from "../../store/pupils.js";
import { follow, state } from "../../store/store.js";
import { say } from "../../words.js";
import { Groups } from "./groups.js";
import { Needs } from "./needs.js";
import { Pupils } from "./pupils.js";
import { COLUMN_OPTIONS, Roster } from "./roster.js";

/** @import { PackReply, PackRequest, Screen } from "../../api.js" */
/** @import { Pupil } from "../../store/store.js" */

const FOR_LATER_ROUNDS = ["add", "remove", "round"];

export class ClassView {
  oneTrackNote = html("div");

  /**
   * @param {AbortSignal} lifetime
   * @param {Screen} screen
   */
  constructor(lifetime, { path, command, first, count, assessed }) {
    this.command = command;
    this.usualCount = String(count);
    this.seatsGroups = takes(command, "group_column");
    const formPlan = {
      command,
      first: ["count", ...first, "duplex"],
      without: ["class_list", "name_column", "absent", ...COLUMN_OPTIONS, ...FOR_LATER_ROUNDS],
      words: {
        count: count ? { label: say(`${path}.count`) } : {},
        seed: assessed ? { label: say("class.seed"), hint: say("class.seed_hint") } : {},
      },
    };
    const bench = new Bench(lifetime, formPlan, (signal) => this.load(signal));
    this.bench = bench;
    this.roster = new Roster(command, bench);
    this.groups = new Groups();
    this.making = new Making(bench, path, () => this.make());
    this.making.hasRaceSheets = takes(command, "players");
    this.making.nextStep = (reply) => this.marksButton(reply);

    this.noNames = html("p", { class: "hint" }, this.making.say("no_names"));
    const aside = html("section", { class: "aside" }, this.noNames);
    // A pack's sample is one track of many, so there is nothing to choose by.
    if (command !== "pack") {
      aside.append(button(say("class.others"), "again", () => changeOptions({ seed: null })));
    }
    const cards = [this.roster, new Pupils(lifetime), new Needs(lifetime), this.groups];
    const stack = [...cards.map((card) => card.element), aside];
    fill(bench.head, heading(path), this.oneTrackNote);
    bench.desk.prepend(html("div", { class: "stack" }, stack));
    bench.element.append(this.making.element);
    follow(
      () => [state.options, state.files, state.class.list, state.class.changes],
      () => bench.refresh(),
      lifetime,
    );
  }

  /**
   * Take a class list.
   * @param {File} file
   */
  drop(file) {
    this.roster.open(file);
  }

  /**
   * Fetch and show the groups and a sample page.
   * @param {AbortSignal} signal
   */
  async load(signal) {
    const { bench, making } = this;
    making.reset();
    bench.form.hidden = this.needlessOptions();
    bench.form.show(this.usualOptions());
    fill(this.oneTrackNote, this.isOnOneTrack() ? oneTrackNote() : null);

    // The old notes stay until the new ones come, or the button would move under a click.
    const sent = this.pupilsInOrder();
    const reply = await ask("groups", this.request(), signal);
    const groups = hasPupils() ? (reply.groups ?? []) : [];
    const tables = groups.map(({ label, difficulty, places }) => ({
      label,
      difficulty,
      ids: places.map((n) => sent[n].id),
    }));
    this.groups.show(tables, !this.isOnOneTrack());
    bench.form.show({ ...this.usualOptions(), ...reply.settled });
    this.noNames.hidden = hasPupils();
    bench.tell(reply.notices);
    if (making.isIdle() && state.pack && state.pack.signature === this.signature()) {
      making.offerDownloads(state.pack.reply);
    }
    await bench.layPages(reply, signal);
  }

  /** Have the pack made, and keep it. */
  async make() {
    // Names that were pasted a moment ago must be in the pack.
    if (!(await this.roster.untilRead())) return;
    const signature = this.signature();
    const reply = await this.making.run(this.request());
    if (reply) keepPack(signature, reply);
  }

  /**
   * Make the button that opens a finished set's marks or results, if it has any to enter.
   * @param {PackReply} reply
   */
  marksButton({ files, round }) {
    if (!files.key || !(round || hasExercises(this.command))) return null;
    const open = () => this.bench.takeSet(unpackFile(files.key), true);
    return button(say(round ? "round.enter" : "marks.enter"), "marks", open);
  }

  /** Return what the form shows for the options that this product sets for itself. */
  usualOptions() {
    if (this.command === "puzzles") return { count: this.usualCount, difficulty: "rising" };
    return { count: this.usualCount };
  }

  /** Return the options that the list, or the lack of one, leaves nothing to do. */
  needlessOptions() {
    if (!hasPupils()) return ["shuffle"];
    return this.isAllSeated() ? ["count", "players", "shuffle"] : ["count"];
  }

  /** Tell whether the teacher or the list has given every pupil a group. */
  isAllSeated() {
    return this.seatsGroups && namedPupils().every((pupil) => pupil.group);
  }

  /** Tell whether all groups race on a track that the teacher chose. */
  isOnOneTrack() {
    return this.seatsGroups && hasGivenTrack(this.command);
  }

  /** Return the pupils in the order in which the server gets them. */
  pupilsInOrder() {
    return this.seatsGroups ? pupilsBySeat() : namedPupils();
  }

  /**
   * Return the request for the present options and pupils.
   * @returns {PackRequest}
   */
  request() {
    const { command } = this;
    const { count = this.usualCount, shuffle = "0", ...options } = optionsFor(command);
    if (!hasPupils()) return { ...options, command, count: String(count) };
    // The teacher's own groups have the size that they were given.
    if (this.isAllSeated()) delete options.players;
    const lines = this.pupilsInOrder().map((pupil) => this.lineFor(pupil));
    return { ...options, command, names: `${lines.join("\n")}\n`, shuffle };
  }

  /**
   * Return a pupil's line of the request.
   * @param {Pupil} pupil
   */
  lineFor(pupil) {
    const cells = [
      pupil.name,
      this.seatsGroups ? pupil.group : "",
      pupil.difficulty,
      pupil.lang,
      pupil.present ? "" : "x",
      pupil.large_print ? "x" : "",
    ];
    return cells.map((cell) => (cell ?? "").replaceAll("\t", " ")).join("\t");
  }

  /** Return a text that is the same whenever the pack would be. */
  signature() {
    // The files of a request do not show in JSON, but those of the store do.
    return JSON.stringify([this.request(), state.files, trackFile()]);
  }
}

/** Tell whether there is a list of pupils. */
function hasPupils() {
  return allPupils().length > 0;
}

/** Make the note that all groups have one track, with the way to give each its own. */
function oneTrackNote() {
  const wayOut = button(
    say("class.new_tracks"),
    "again",
    () => changeOptions(withoutTrack()),
    "way",
  );
  return html("div", { class: "notes" }, html("p", {}, say("class.one_track"), wayOut));
}
