// A browser that resists fingerprinting hands back noise, or white, for whatever was drawn on a canvas.

const PROBE = { side: 16, colour: [40, 120, 200], slack: 8 }; // Some only nudge a few pixels, which does no harm.

/** Whether a picture that is made on a canvas shows what was drawn. The user may change that at any time. */
export async function canvasIsFaithful() {
  const { side, colour, slack } = PROBE;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: `rgb(${colour})` });
  context.fillRect(0, 0, side, side);
  try {
    const saved = await createImageBitmap(await new Promise((resolve) => canvas.toBlob(resolve)));
    context.clearRect(0, 0, side, side);
    context.drawImage(saved, 0, 0);
    return context.getImageData(0, 0, side, side).data.every((level, at) => Math.abs(level - (colour[at % 4] ?? 255)) <= slack);
  } catch {
    return false;
  }
}
