// Many pictures that are read in turn and marked together.
//
// A pile is nothing but its scans. Each has `pile: {id, place, clues, bytes, removed, sheets}` in its record, and the
// `headings` of its pages. `sheets` holds, by page, what the teacher has said of each: {name, removed, whole}.

import { call } from "../common/api.js";
import { tr, wordsOf } from "../common/words.js";
import { headingOf } from "./cuttings.js";
import { Draft } from "./draft.js";
import { Scan, isNewer } from "./scan.js";
import { hasUpload } from "./storage.js";

const MARKING_SECONDS = 120;

/** The records as the start page lists them: a pile's first stands for all its `members`. */
export function withPilesAsOne(records) {
  const membersOf = (id) => records.filter(({ pile }) => pile?.id === id);
  return records.flatMap((record) => {
    if (!record.pile) return [record];
    const members = membersOf(record.pile.id);
    return members[0] === record ? [{ ...record, members }] : [];
  });
}

/** Storing and changing never stop for a change of screen, so they are one queue for every pile. */
export const storing = { total: 0, finished: Promise.resolve() };

function inTurn(work) {
  const mine = storing.finished.then(work);
  storing.finished = mine.catch(() => null);
  return mine;
}

const failures = new Map(); // By id: why a file could not be read this time. It waits until the user tries again.
let lastMarked = null; // {sent, marks}, so that going to and fro between the list and its grids marks nothing twice.

export const hasPages = ({ report, puzzles }) => report?.page_count > 1 || puzzles.some(({ scanned }) => scanned.page > 1);

export class Pile {
  /** Those that count, and those that were removed and can be put back. */
  records = [];
  removed = [];

  constructor(id) {
    this.id = id;
  }

  get #all() {
    return [...this.records, ...this.removed];
  }

  get waiting() {
    return this.records.filter(({ id, report }) => !report && !failures.has(id));
  }

  get failed() {
    return this.records.filter(({ id, report }) => !report && failures.has(id));
  }

  get clues() {
    return this.#all.find(({ pile }) => pile.clues)?.pile.clues ?? null;
  }

  /** The scans as the API takes them, with the user's corrections. */
  get request() {
    const worded = (list = []) => list.map(({ words, ...each }) => ({ ...each, reason: wordsOf({ words, ...each }) }));
    const scans = this.records.map((record) => {
      const { id, puzzles, report, pile } = record;
      return {
        name: this.nameOf(record),
        trouble: report ? report.error && wordsOf(report.error) : failures.get(id) ?? tr("Not read yet"),
        code: report?.error?.code,
        unread: worded(report?.unread),
        skipped: worded(report?.skipped),
        sheets: Object.entries(pile.sheets ?? {}).map(([page, said]) => ({ ...said, page })),
        puzzles: puzzles.map((each) => new Draft(each)).map(({ request, confirmed, scanned }) => ({ ...request, ...confirmed, page: scanned.page })),
      };
    });
    return { scans, clues: this.clues };
  }

  /** A camera gives all its files one name, so those that repeat are numbered. */
  nameOf({ name, pile }) {
    return this.#all.filter((record) => record.name === name).length > 1 ? `${name} (${pile.place})` : name;
  }

  async load() {
    const all = (await Scan.records()).filter((record) => record.pile?.id === this.id && !isNewer(record));
    all.sort((one, other) => one.pile.place - other.pile.place);
    [this.records, this.removed] = [all.filter(({ pile }) => !pile.removed), all.filter(({ pile }) => pile.removed)];
  }

  /** The server's word on the pile as it was loaded. Each of its sheets has its `record`. */
  async marks() {
    const { records, request } = this;
    const sent = JSON.stringify(request);
    const marks = lastMarked?.sent === sent ? lastMarked.marks
      : records.length ? await call("api/pile/marks", request, { seconds: MARKING_SECONDS }) : { sheets: [], puzzles: [] };
    lastMarked = { sent, marks };
    return { ...marks, sheets: marks.sheets.map((sheet) => ({ ...sheet, record: records[sheet.place] })) };
  }

  /** The grids of one scan as they were checked, by their place in it. */
  async readingsOf({ id }) {
    await this.load();
    const results = (await this.marks()).sheets.filter(({ record }) => record.id === id).flatMap((sheet) => sheet.results);
    return new Map(results.map(({ grid, reading }) => [grid - 1, reading]));
  }

  /** Put the files on the device, in natural order, before any is sent. One that was lost gives way to its like. */
  add(files) {
    const sorted = [...files].sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
    storing.total += files.length;
    return inTurn(async () => {
      await this.load();
      const last = Math.max(0, ...this.#all.map(({ pile }) => pile.place));
      const again = this.records.filter(({ name, pile, report }) => !report && files.some((file) => file.name === name && file.size === pile.bytes));
      await Scan.storeAll(sorted, (file, index) => ({ pile: { id: this.id, place: last + 1 + index, clues: this.clues, bytes: file.size } }));
      for (const record of again) if (!(await hasUpload(record.id).catch(() => true))) await Scan.remove(record);
    }).finally(() => (storing.total -= files.length));
  }

  /** A file that fails is set aside, and holds up no other. */
  async read({ id }, signal, onPages) {
    try {
      const scan = await Scan.open(id);
      await scan.read({ signal, onPages });
      const pictured = scan.drafts.filter(({ photo }) => photo);
      scan.record.headings = {};
      for (const page of new Set(pictured.map(({ scanned }) => scanned.page))) {
        scan.record.headings[page] = await headingOf(pictured.filter(({ scanned }) => scanned.page === page)).catch(() => null);
      }
      scan.keep();
      await scan.written;
    } catch (problem) {
      if (!signal.aborted) failures.set(id, problem.message);
      if (!problem.code) reportError(problem);
    }
  }

  tryAgain() {
    for (const { id } of this.records) failures.delete(id);
  }

  /** Store what `change(pile)` does to a scan's part in the pile. */
  change({ id }, change) {
    return inTurn(async () => {
      const scan = await Scan.open(id);
      change(scan.record.pile);
      scan.keep();
      await scan.written;
    });
  }

  changeSheet(record, page, said) {
    return this.change(record, (pile) => (pile.sheets = { ...pile.sheets, [page]: { ...pile.sheets?.[page], ...said } }));
  }

  async setClues(clues) {
    for (const record of this.#all) await this.change(record, (pile) => (pile.clues = clues));
  }
}
