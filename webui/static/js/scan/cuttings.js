// The small pictures by which scans are known in a list, as data URLs. Camera files have no names worth reading.

import { canvasIsFaithful, newCanvas } from "../common/canvas.js";
import { boxOf, levelling } from "../common/geometry.js";

const THUMBNAIL_PIXELS = 144; // Sharp at three to the point.
const HEADING_PIXELS = 640;
const [ABOVE, BESIDE, LEAST_HEIGHT] = [0.45, 0.4, 0.04]; // In widths of all the sheet's grids together.

/** A box of the turned photo, so many pixels wide. */
async function cutOut({ blob, size }, { left, top, width, height }, pixels, degrees = 0) {
  if (!(await canvasIsFaithful())) return null;
  const [image, scale] = [await createImageBitmap(blob), pixels / width];
  const context = newCanvas(pixels, Math.round(scale * height), "#fff");
  context.setTransform(new DOMMatrix().scale(scale).translate(-left, -top).rotate(degrees));
  context.drawImage(image, 0, 0, ...size);
  image.close();
  return context.canvas.toDataURL("image/jpeg", 0.75);
}

/** A square round the photo's grid, or the middle of a picture that has no `mesh`. */
export function thumbnailOf(photo) {
  const { width, height, centre: [x, y] } = boxOf(photo.mesh?.flat() ?? [[0, 0], photo.size]);
  const side = photo.mesh ? 1.1 * Math.max(width, height) : Math.min(width, height);
  return cutOut(photo, { left: x - side / 2, top: y - side / 2, width: side, height: side }, THUMBNAIL_PIXELS);
}

/** The part above the grids of one picture, where a pupil's name is written. Null where the picture ends at the grids. */
export async function headingOf(drafts) {
  const [{ photo }, corners] = [drafts[0], drafts.map(({ scanned }) => scanned.corners)];
  const [degrees, turnedBox] = levelling(corners.map((four) => four.slice(0, 2)));
  const [grids, picture] = [corners.flat(), [[0, 0], [photo.size[0], 0], photo.size, [0, photo.size[1]]]].map(turnedBox);
  const left = Math.max(picture.left, grids.left - BESIDE * grids.width);
  const right = Math.min(picture.left + picture.width, grids.left + (1 + BESIDE) * grids.width);
  const top = Math.max(picture.top, grids.top - ABOVE * grids.width);
  if (grids.top - top < LEAST_HEIGHT * grids.width) return null;
  return cutOut(photo, { left, top, width: right - left, height: grids.top - top }, HEADING_PIXELS, degrees);
}
