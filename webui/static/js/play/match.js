// An arena or a battle: a stored record of events that only grows, and the referee's latest ruling on it.
// An event is added to what storage holds at that moment, so a stale tab erases nothing, and it is saved before it is
// sent, so neither a slow line nor a reload loses it.

import { call } from "../common/api.js";
import { toast } from "../common/dom.js";
import { puzzleKey } from "../common/signs.js";
import { tr } from "../common/words.js";
import { kindOf } from "./formats.js";
import { confirmed } from "./parts.js";
import { Retry } from "./retry.js";
import { load, remove, save } from "./storage.js";

const WORDS = {
  arena: { replace: tr("Another tab has an arena open. Replace it?"), unjudged: tr("This arena cannot be judged."), closed: tr("That arena was closed in another tab.") },
  battle: { replace: tr("Another tab has a battle open. Replace it?"), unjudged: tr("This battle cannot be judged."), closed: tr("That battle was closed in another tab.") },
};

const isSameMatch = (one, other) => puzzleKey(one) === puzzleKey(other);

export class Match {
  record = null;
  ruling = null;
  #kind;
  #name;
  #draw;
  #retry = new Retry(tr("The referee cannot be reached. What you press is kept, and judged when it is back."));
  #awaited = []; // {index, resolve} for each event whose ruling someone waits for.

  /** `kind` begins the name of the record, which is its screen's address. `draw()` is called at each change while that is open. */
  constructor(kind, draw) {
    this.#kind = this.#name = kind;
    this.#draw = () => this.#isOpen && draw();
    const catchUp = () => this.#isOpen && JSON.stringify(load(this.#name)) !== JSON.stringify(this.record) && this.refresh();
    // A frozen tab hears of no change to storage, so it looks when it is shown again.
    for (const type of ["storage", "visibilitychange"]) addEventListener(type, catchUp);
  }

  get #isOpen() {
    return kindOf(location.hash) === `#${this.#kind}`;
  }

  /** The events that the ruling does not cover yet. */
  get unjudged() {
    return this.record.events.slice(this.ruling?.overruled.length ?? 0);
  }

  async begin(setting) {
    const replaces = load(this.#name);
    if (!replaces || (await confirmed(WORDS[this.#kind].replace))) save(this.#name, { ...setting, events: [] });
    await this.refresh();
  }

  /** Gives, once the referee has ruled, the reason why the event did not count, or null. */
  add(event) {
    if (!this.#read()) return this.#overtaken();
    const { events } = this.record;
    save(this.#name, { ...this.record, events: [...events, event] });
    const ruled = new Promise((resolve) => this.#awaited.push({ index: events.length, resolve }));
    this.refresh();
    return ruled;
  }

  /** Delete the record. `objection()` gives the question to ask first about what is stored now. */
  async discard(objection) {
    if (!this.#read()) return this.#overtaken();
    if ((await confirmed(objection())) && this.#read()) remove(this.#name);
    return this.refresh();
  }

  async refresh() {
    this.#read();
    this.#draw();
    const [name, record] = [this.#name, this.record];
    if (!record || (this.ruling && !this.unjudged.length)) return;
    try {
      const ruling = await call(`api/play/record/${this.#kind}`, record);
      this.#retry.succeeded();
      if (name === this.#name && isSameMatch(record, this.record) && ruling.overruled.length >= (this.ruling?.overruled.length ?? 0)) this.#adopt(ruling);
    } catch (problem) {
      if (!problem.code) throw problem;
      if (!this.#retry.after(problem, () => this.refresh())) toast(`${WORDS[this.#kind].unjudged} ${problem.message}`);
    }
  }

  #adopt(ruling) {
    this.ruling = ruling;
    const isRuled = ({ index }) => index < ruling.overruled.length;
    for (const { index, resolve } of this.#awaited.filter(isRuled)) resolve(ruling.overruled[index]);
    this.#awaited = this.#awaited.filter((each) => !isRuled(each));
    this.#draw();
  }

  /** Take the stored record, and say whether it is still the same match. */
  #read() {
    const name = this.#isOpen ? location.hash.slice(1) : this.#name;
    const stored = load(name);
    const same = name === this.#name && isSameMatch(stored, this.record);
    if (!same) [this.ruling, this.#awaited] = [null, []];
    [this.#name, this.record] = [name, stored];
    return same && Boolean(stored);
  }

  async #overtaken() {
    this.refresh();
    const reason = WORDS[this.#kind].closed;
    toast(reason);
    return reason;
  }
}

/** The arena's record as the table's screens see it: the clock, and what is still open. */
export class Table extends Match {
  constructor(draw) {
    super("arena", draw);
  }

  get startedAt() {
    return this.record?.events.find(({ kind }) => kind === "start")?.at ?? null;
  }

  get isRunning() {
    return this.startedAt !== null && !this.ruling?.over && !this.record.events.some(({ kind }) => kind === "end");
  }

  /** The seconds played, while the match runs. */
  get seconds() {
    if (this.startedAt === null) return 0;
    const passed = Math.max(this.ruling?.clock ?? 0, Math.floor((Date.now() - this.startedAt) / 1000));
    return Math.min(passed, this.record.countdown || Infinity);
  }

  /** The names of those who have stopped their time, and have yet to hand in. */
  get awaited() {
    return (this.ruling?.seats ?? []).filter(({ seconds, verified }) => seconds !== null && !verified).map(({ name }) => name);
  }

  /** Record an event at the table's time. */
  note(kind, details = {}) {
    return this.add({ ...details, kind, at: Date.now() });
  }
}
