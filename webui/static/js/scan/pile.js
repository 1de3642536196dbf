// Many pictures that are read in turn and marked together.
//
// A pile is nothing but its scans: each has `pile: {id, place, clues}` in its record, and perhaps a `heading`.

import { Draft } from "./draft.js";
import { headingOf } from "./heading.js";
import { Scan, isNewer } from "./scan.js";

/** The records as the start page lists them: a pile's first stands for all its `members`. */
export function withPilesAsOne(records) {
  const membersOf = (id) => records.filter(({ pile }) => pile?.id === id);
  return records.flatMap((record) => {
    if (!record.pile) return [record];
    const members = membersOf(record.pile.id);
    return members[0] === record ? [{ ...record, members }] : [];
  });
}

/** Storing never stops for a change of screen, so it is one queue for every pile. */
export const storing = { done: 0, total: 0, finished: Promise.resolve() };

export class Pile {
  records = [];

  constructor(id) {
    this.id = id;
  }

  get unread() {
    return this.records.filter(({ report }) => !report);
  }

  get clues() {
    return this.records.find(({ pile }) => pile.clues)?.pile.clues ?? null;
  }

  /** The scans as the API takes them, with the user's corrections. */
  get request() {
    const names = this.names;
    const scans = this.records.map(({ puzzles, report }, place) => ({
      name: names[place],
      trouble: report?.error?.message ?? report?.skipped.map(({ reason }) => reason).join(" "),
      puzzles: puzzles.map((record) => new Draft(record)).map(({ request, confirmed, scanned }) => ({ ...request, ...confirmed, page: scanned.page })),
    }));
    return { scans, clues: this.clues };
  }

  /** A camera gives all its files one name, so those that repeat are numbered. */
  get names() {
    const isRepeated = (name) => this.records.filter((record) => record.name === name).length > 1;
    return this.records.map(({ name, pile }) => (isRepeated(name) ? `${name} (${pile.place})` : name));
  }

  async load() {
    const records = (await Scan.records()).filter((record) => record.pile?.id === this.id && !isNewer(record));
    this.records = records.sort((one, other) => one.pile.place - other.pile.place);
  }

  /** Put the files on the device, in natural order, before any is sent. */
  add(files, onProgress) {
    const sorted = [...files].sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
    storing.total += files.length;
    storing.finished = storing.finished.then(async () => {
      await this.load();
      let place = this.records.at(-1)?.pile.place ?? 0;
      for (const file of sorted) {
        const scan = Scan.ofFile(file);
        scan.record.pile = { id: this.id, place: (place += 1), clues: this.clues };
        await scan.upload.prepare().catch(() => null); // Reading it will say what is wrong with it.
        scan.keep();
        await scan.written;
        storing.done += 1;
        onProgress();
      }
      if (storing.done === storing.total) storing.done = storing.total = 0;
    });
  }

  async read({ id }, signal) {
    const scan = await Scan.open(id);
    await scan.read({ signal, onProgress() {} });
    const isOneSheet = scan.drafts.length && scan.drafts.every(({ photo, scanned }) => photo && scanned.page === 1);
    scan.record.heading = isOneSheet ? await headingOf(scan.drafts).catch(() => null) : null;
    scan.keep();
    await scan.written;
  }

  async setClues(clues) {
    for (const { id } of this.records) {
      const scan = await Scan.open(id);
      scan.record.pile.clues = clues;
      scan.keep();
      await scan.written;
    }
  }
}
