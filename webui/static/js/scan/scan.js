// One picture, file or typed grid, with all that was read from it and done to it. It keeps itself on the device.
//
// Its record is {version, id, stamp, name, taken, thumbnail, report, puzzles, current, ground, gradual}. `report` is the
// server's without its puzzles, or null until there is one, and `puzzles` holds the records of the drafts.
// A key that this release does not know is stored again as it was.

import { Problem } from "../common/api.js";
import { Upload } from "../common/photo.js";
import { tr } from "../common/words.js";
import { thumbnailOf } from "./cuttings.js";
import { Draft } from "./draft.js";
import * as storage from "./storage.js";

const VERSION = 1;
const VERSION_WITH_SIGNS = 2; // A release that knows no signs would show another puzzle.
const VERSION_WITH_GIVEN_CLUES = 3; // An earlier release could not replay that edit.

const held = new Map(); // By id: the scan on screen, and any that storage would not take.
export const freshName = () => Math.random().toString(36).slice(2); // crypto.randomUUID is missing on a plain LAN address.

/** Sends "kept" when a scan's `keeping` changes, and "outdated" when another tab has changed or deleted it. */
export const scanEvents = new EventTarget();

export const isNewer = (record) => record.version > VERSION_WITH_GIVEN_CLUES;

export class Scan {
  /** One of "unwritten", "writing", "kept" and "failed". */
  keeping = "unwritten";
  /** Settles when storage has answered for every change so far. */
  written = Promise.resolve();
  #uploadIsKept = false;

  constructor(record, upload) {
    Object.assign(this, { record, upload });
    this.drafts = record.puzzles.map((puzzle) => this.#draftOf(puzzle));
    for (const other of held.values()) if (other.keeping === "kept") other.#release();
    held.set(record.id, this);
  }

  static ofFile(file) {
    return new Scan(freshRecord(file.name), new Upload(file));
  }

  static ofReport(name, report, upload = null) {
    const scan = new Scan(freshRecord(name), upload);
    scan.#take(report);
    return scan;
  }

  /**
   * Store many files as they are, each with more keys for its record. Their names go first, which takes no time:
   * if the page is closed before the files follow, none goes missing in silence.
   */
  static async storeAll(files, keysFor) {
    const records = files.map((file, index) => ({ ...freshRecord(file.name), ...keysFor(file, index), stamp: freshName() }));
    const areNamed = await storage.addRecords(records).then(() => true, () => false);
    try {
      await storage.addUploads(records, files.map((file) => ({ name: file.name, type: file.type, bytes: file, pictures: [], isRaw: true })));
      if (areNamed) return;
    } catch {
      // Safari does not always take a file, and storage may be full. One by one they are copied, or held in memory.
    }
    for (const [index, record] of records.entries()) {
      const scan = new Scan({ ...record, stamp: areNamed ? record.stamp : undefined }, new Upload(files[index]));
      scan.keep();
      await scan.written;
    }
  }

  /** The scan as it was last left, in whichever tab. */
  static async open(id) {
    const mine = held.get(id);
    if (mine && mine.keeping !== "kept") return mine;
    const record = await storage.recordOf(id).catch(() => mine?.record);
    if (mine && (mine.keeping !== "kept" || record?.stamp === mine.record.stamp)) return mine;
    if (!record) throw new Problem("scan", tr("That scan is not on this device. It was deleted, or made in another browser."));
    if (isNewer(record)) throw new Problem("scan", tr("That scan comes from a newer version of the scanner. Update this one to open it."));
    try {
      const packed = await storage.uploadOf(id);
      if (packed?.bytes instanceof Blob) packed.bytes = await packed.bytes.arrayBuffer(); // It may not outlive its record.
      const scan = Object.assign(new Scan(record, packed && Upload.unpack(packed)), { keeping: "kept" });
      scan.#uploadIsKept = true;
      return scan;
    } catch {
      throw new Problem("scan", tr("That scan is damaged and cannot be opened. Your other scans are safe."));
    }
  }

  /** Every scan's record, the latest first. */
  static async records() {
    await Promise.all([...held.values()].map((scan) => scan.written));
    const unkept = Scan.unkept.map(({ record }) => record);
    const stored = await storage.allRecords().catch(() => []); // Blocked storage is reported at the first write.
    return [...unkept, ...stored.filter(({ id }) => !unkept.some((record) => record.id === id))].sort((a, b) => b.taken - a.taken);
  }

  /** The scans that would not outlive the page. */
  static get unkept() {
    return [...held.values()].filter((scan) => scan.keeping === "failed");
  }

  static async remove({ id, stamp }) {
    if (stamp) await storage.remove(id);
    held.get(id)?.#release();
  }

  get draft() {
    return this.drafts[this.record.current];
  }

  /** Have the server read the whole file. It is stored first, so that a reload or a dead line loses no photo. */
  async read(sending) {
    if (!this.upload) throw new Problem("lost", tr("The page was closed before this file was stored. Please add it again."));
    await this.upload.prepare();
    this.keep();
    this.#take(await this.upload.scanAll(sending));
  }

  /**
   * Read the grid between given corners, in place of whatever was read there. Changes move to the new reading if it
   * has the same cells; otherwise the earlier reading stays beside it. Gives {carried, stranded}: such earlier drafts.
   */
  async readBetween(fields, sending) {
    const { puzzles } = await this.upload.scan(fields, sending);
    const fresh = this.#draftOf(recordOfPuzzle(puzzles[0]));
    const earlier = this.drafts.filter((draft) => draft.overlaps(fresh));
    const changed = earlier.filter((draft) => draft.changedCells);
    const carried = changed.find((draft) => draft.hasCellsOf(fresh));
    const stranded = changed.filter((draft) => draft !== carried);
    if (earlier.length) fresh.record.allowDuplicates = earlier[0].record.allowDuplicates;
    if (carried) fresh.takeEdits(carried);
    const place = earlier.length ? this.drafts.indexOf(earlier[0]) : this.drafts.filter(({ scanned }) => scanned.page <= fresh.scanned.page).length;
    this.drafts = this.drafts.filter((draft) => !earlier.includes(draft) || stranded.includes(draft));
    this.drafts.splice(place, 0, fresh);
    Object.assign(this.record, { current: place, thumbnail: null });
    this.keep();
    return { carried, stranded };
  }

  /** Store the scan as it now stands. */
  keep() {
    this.record.puzzles = this.drafts.map(({ record }) => record);
    if (this.drafts.some((draft) => draft.mentionsSigns)) this.record.version = VERSION_WITH_SIGNS;
    if (this.drafts.some((draft) => draft.hasGivenClues)) this.record.version = VERSION_WITH_GIVEN_CLUES;
    this.#setKeeping("writing");
    const mine = this.written.then(() => this.#write()).catch(() => "failed").then((outcome) => {
      if (mine === this.written) this.#setKeeping(outcome);
    });
    this.written = mine;
  }

  async #write() {
    const { record, upload } = this;
    if (!this.drafts.length && record.report && !upload.firstPage && !record.pile) { // No puzzle, and no picture to look for one in.
      if (record.stamp) await storage.remove(record.id);
      return "unwritten";
    }
    const picture = this.drafts[0]?.photo ?? upload?.picture(upload.firstPage);
    if (picture) record.thumbnail ??= await thumbnailOf(picture).catch(() => null);
    const [stamp, isRead] = [freshName(), Boolean(record.report)];
    const packed = upload && !this.#uploadIsKept ? await upload.pack() : null;
    if (await storage.replace(record.stamp, { ...record, stamp }, packed)) {
      record.stamp = stamp;
      this.#uploadIsKept = isRead; // The report brings the pictures.
    } else {
      this.#release();
      scanEvents.dispatchEvent(new Event("outdated"));
    }
    return "kept";
  }

  #take({ puzzles, pictures, ...report }) {
    Object.assign(this.record, { report, thumbnail: null });
    this.drafts = puzzles.map((puzzle) => this.#draftOf(recordOfPuzzle(puzzle)));
    this.#uploadIsKept = false;
    this.keep();
  }

  #draftOf(record) {
    return new Draft(record, this.upload?.photoOf(record.scanned) ?? null);
  }

  #setKeeping(keeping) {
    const before = this.keeping;
    this.keeping = keeping;
    if (keeping !== before) scanEvents.dispatchEvent(new CustomEvent("kept", { detail: this }));
  }

  #release() {
    if (held.get(this.record.id) === this) held.delete(this.record.id);
    this.upload?.release();
  }
}

const freshRecord = (name) => ({ version: VERSION, id: freshName(), name, taken: Date.now(), report: null, puzzles: [], current: 0 });

const recordOfPuzzle = ({ photo, ...scanned }) => Draft.recordOf(scanned);
