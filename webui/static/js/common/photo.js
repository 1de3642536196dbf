// Getting a file to the scanner: shrink it if it is a large picture, upload it, and pair each puzzle with its picture.

import { Problem, upload } from "./api.js";

const LONGEST_SIDE = 2400; // The reader uses no more than this.
const WORTH_SHRINKING_BYTES = 1_000_000;
const MAX_BYTES = Number(document.body.dataset.maxBytes);

/** A smaller JPEG as {blob, size}, upright and without metadata, or null to send the file as it is. */
async function shrink(file) {
  // Safari would decode a TIFF or a PDF, and keep only its first page.
  if (file.size < WORTH_SHRINKING_BYTES || !/^image\/(?!tiff|svg)/.test(file.type)) return null;
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    const scale = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(image.naturalWidth * scale);
    canvas.height = Math.round(image.naturalHeight * scale);
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
    return blob && blob.size < file.size ? { blob, size: [canvas.width, canvas.height] } : null;
  } catch {
    return null; // The server reads kinds that this browser does not, such as HEIC.
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

function decodeDataUrl(url) {
  const bytes = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (character) => character.charCodeAt(0));
  return new Blob([bytes], { type: "image/jpeg" });
}

/** One file and its pictures, kept so that it can be sent again. */
export class Upload {
  #original;
  #shrunk;
  #pictures = new Map();

  constructor(file) {
    this.#original = file;
  }

  /** The picture of a page as {blob, url, size}: the shrunk photo, or else what the server sent back. */
  picture(page) {
    return this.#pictures.get(page) ?? null;
  }

  get firstPage() {
    return [...this.#pictures.keys()][0];
  }

  /** The report's puzzles, each with its `photo` (null for a puzzle file). */
  async scan(fields, { onProgress, signal }) {
    this.#shrunk ??= shrink(this.#original);
    const shrunk = await this.#shrunk;
    if (shrunk && !this.picture(1)) this.#pictures.set(1, { ...shrunk, url: URL.createObjectURL(shrunk.blob) });
    const file = shrunk ? new File([shrunk.blob], this.#original.name) : this.#original;
    if (file.size > MAX_BYTES) {
      const megabytes = Math.ceil(file.size / 1e6);
      throw new Problem("too-large", `The file is ${megabytes} MB; the limit is ${MAX_BYTES / 1e6} MB. Send a smaller one.`);
    }
    try {
      const report = await upload("api/scan", { ...fields, file, pictures: !shrunk }, { onProgress, signal });
      this.#keep(report.pictures ?? []);
      const photo = ({ page, mesh }) => (mesh && this.picture(page) ? { ...this.picture(page), mesh } : null);
      return { ...report, puzzles: report.puzzles.map((puzzle) => ({ ...puzzle, photo: photo(puzzle) })) };
    } catch (problem) {
      this.#keep(problem.body?.pictures ?? []);
      throw problem;
    }
  }

  release() {
    for (const { url } of this.#pictures.values()) URL.revokeObjectURL(url);
  }

  #keep(pictures) {
    for (const { page, size, url } of pictures) {
      if (this.#pictures.has(page)) continue;
      const blob = decodeDataUrl(url);
      this.#pictures.set(page, { blob, size, url: URL.createObjectURL(blob) });
    }
  }
}
