// Pictures that are drawn in the browser.

const PROBE = { side: 16, colour: [40, 120, 200], slack: 8 }; // Some only nudge a few pixels, which does no harm.

/** The context of a new canvas, which is clear unless it is given a `ground`. */
export function newCanvas(width, height, ground = "transparent") {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: ground, imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  return context;
}

/** The context of a copy of an image or a video's frame, of at most `side` pixels. */
export function reducedCopy(source, size, side) {
  const [width, height] = size.map((length) => Math.round(length * Math.min(1, side / Math.max(...size))));
  const context = newCanvas(width, height);
  context.drawImage(source, 0, 0, width, height);
  return context;
}

export const blobOf = ({ canvas }, type, quality) => new Promise((resolve) => canvas.toBlob(resolve, type, quality));

/** A browser that resists fingerprinting hands back noise, or white, for what was drawn. The user may change that at any time. */
export async function canvasIsFaithful() {
  const { side, colour, slack } = PROBE;
  const context = newCanvas(side, side, `rgb(${colour})`);
  try {
    const saved = await createImageBitmap(await blobOf(context));
    context.clearRect(0, 0, side, side);
    context.drawImage(saved, 0, 0);
    return context.getImageData(0, 0, side, side).data.every((level, at) => Math.abs(level - (colour[at % 4] ?? 255)) <= slack);
  } catch {
    return false;
  }
}
