// Getting a file to the scanner: shrink it if it is a large picture, upload it, and pair each puzzle with its picture.

import { FILE_SECONDS, Problem, call, formData } from "./api.js";
import { blobOf, canvasIsFaithful, reducedCopy } from "./canvas.js";
import { cluesOf } from "./grid.js";
import { tr } from "./words.js";

const LONGEST_SIDE = 2400; // The reader uses no more than this.
const SCREEN_ASPECT = 2.4; // A longer picture is a scrolling screenshot, which needs all its pixels.
const WORTH_SHRINKING_BYTES = 1_000_000;
const MOST_EARLIER = 1000;
const MAX_BYTES = Number(document.body.dataset.maxBytes);

function hasClearParts(context) {
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] < 255) return true;
  return false;
}

/**
 * A smaller picture as {blob, size, isClear}, upright and without metadata, or null to send the file as it is.
 * Transparency is kept, since the server chooses a ground on which the drawing shows.
 */
async function shrink(file) {
  // Safari would decode a TIFF or a PDF, and keep only its first page.
  if (file.size < WORTH_SHRINKING_BYTES || !/^image\/(?!tiff|svg)/.test(file.type) || !(await canvasIsFaithful())) return null;
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const aspect = image.naturalWidth / image.naturalHeight;
    if (Math.max(aspect, 1 / aspect) > SCREEN_ASPECT) return null;
    const context = reducedCopy(image, [image.naturalWidth, image.naturalHeight], LONGEST_SIDE);
    const isClear = file.type !== "image/jpeg" && hasClearParts(context);
    const blob = await blobOf(context, isClear ? "image/png" : "image/jpeg", 0.9);
    return blob && blob.size < file.size ? { blob, size: [context.canvas.width, context.canvas.height], isClear } : null;
  } catch {
    return null; // The server reads kinds that this browser does not, such as HEIC.
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

const jpeg = (bytes) => new Blob([bytes], { type: "image/jpeg" });

const decodeDataUrl = (url) => jpeg(Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (character) => character.charCodeAt(0)));

/** One file and its pictures, kept so that it can be sent again. */
export class Upload {
  #prepared;
  #pictures = new Map();
  #steps = []; // The reports of the pages that have been read, so that a dead line costs only one step.

  constructor(file) {
    this.file = file;
  }

  /** The reverse of `pack`. */
  static unpack({ name, type, bytes, pictures, isRaw }) {
    const made = new Upload(new File([bytes], name, { type }));
    if (!isRaw) made.#prepared = Promise.resolve();
    for (const { page, size, bytes: own } of pictures) made.#add(page, size, own ? jpeg(own) : made.file);
    return made;
  }

  /** As plain data for IndexedDB, where Safari does not always take a Blob. A shrunk photo is its own picture. */
  async pack() {
    const { file } = this;
    const packed = async ([page, { size, blob }]) => ({ page, size, bytes: blob === file ? null : await blob.arrayBuffer() });
    const pictures = await Promise.all([...this.#pictures].map(packed));
    return { name: file.name, type: file.type, bytes: await file.arrayBuffer(), pictures, isRaw: !this.#prepared };
  }

  /** The picture of a page as {blob, url, size}: the shrunk photo, or else what the server sent back. */
  picture(page) {
    return this.#pictures.get(page) ?? null;
  }

  /** The picture that a report's puzzle lies in, with its mesh; null for a puzzle file. */
  photoOf({ page, mesh }) {
    return mesh && this.picture(page) ? { ...this.picture(page), mesh } : null;
  }

  get firstPage() {
    return [...this.#pictures.keys()][0];
  }

  /** Make `file` fit to send, or refuse it. */
  async prepare() {
    this.#prepared ??= shrink(this.file).then((shrunk) => {
      if (!shrunk) return;
      this.file = new File([shrunk.blob], this.file.name, { type: shrunk.blob.type });
      if (!shrunk.isClear) this.#add(1, shrunk.size, this.file); // A clear one is shown as the server saw it.
    });
    await this.#prepared;
    if (this.file.size > MAX_BYTES) {
      const megabytes = Math.ceil(this.file.size / 1e6);
      throw new Problem("too-large", tr("The file is {megabytes} MB; the limit is {limit} MB. Send a smaller one.", { megabytes, limit: MAX_BYTES / 1e6 }));
    }
  }

  /** The report, whose puzzles each have their `photo`. */
  async scan(fields, { onProgress, signal }) {
    await this.prepare();
    try {
      const form = { ...fields, file: this.file, pictures: !this.picture(fields.page ?? fields.from_page ?? 1) };
      const report = await call("api/scan", formData(form), { seconds: FILE_SECONDS, onProgress, signal });
      this.#keep(report.pictures ?? []);
      return { ...report, puzzles: report.puzzles.map((puzzle) => ({ ...puzzle, photo: this.photoOf(puzzle) })) };
    } catch (problem) {
      this.#keep(problem.body?.pictures ?? []);
      throw problem;
    }
  }

  /** The report of the whole file, read a few pages at a time. `onPages(done, count)` comes before each later step. */
  async scanAll({ onPages, ...sending }) {
    const steps = this.#steps;
    for (let next; (next = steps.length ? steps.at(-1).next_page : 1); ) {
      const clues = steps.flatMap(({ puzzles }) => puzzles).map((puzzle) => ({ rows: cluesOf(puzzle), signs: puzzle.signs }));
      if (steps.length) onPages?.(next - 1, steps[0].page_count);
      const fields = { from_page: next, earlier: steps.length && JSON.stringify({ puzzles: clues.slice(-MOST_EARLIER) }) };
      steps.push(await this.scan(fields, sending).catch((problem) => (problem.body?.source ? problem.body : Promise.reject(problem))));
    }
    const all = (key) => steps.flatMap((step) => step[key] ?? []);
    const error = all("error").find(({ code }) => !all("puzzles").length || code !== "no-puzzle") ?? null;
    const { pictures, next_page, ...first } = steps[0];
    return { ...first, error, ...Object.fromEntries(["puzzles", "skipped", "unread", "answers"].map((key) => [key, all(key)])) };
  }

  release() {
    for (const { url } of this.#pictures.values()) URL.revokeObjectURL(url);
  }

  #keep(pictures) {
    for (const { page, size, url } of pictures) if (!this.picture(page)) this.#add(page, size, decodeDataUrl(url));
  }

  #add(page, size, blob) {
    this.#pictures.set(page, { blob, size, url: URL.createObjectURL(blob) });
  }
}
