// The arena's record as the table's screens see it: the clock, and what is still open.

import { Match } from "./match.js";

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
