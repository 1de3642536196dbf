// The small picture by which a scan is known in the list.

import { canvasIsFaithful } from "../common/canvas.js";
import { boxOf } from "../common/geometry.js";

const SIDE = 144; // Pixels: sharp at three to the point.

/** A data URL of a square round the photo's grid, or of the middle of a picture that has no `mesh`. */
export async function thumbnailOf({ blob, size, mesh }) {
  if (!(await canvasIsFaithful())) return null;
  const { width, height, centre: [x, y] } = boxOf(mesh?.flat() ?? [[0, 0], size]);
  const image = await createImageBitmap(blob);
  const scale = image.width / size[0];
  const side = scale * (mesh ? 1.1 * Math.max(width, height) : Math.min(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, SIDE, SIDE);
  context.drawImage(image, scale * x - side / 2, scale * y - side / 2, side, side, 0, 0, SIDE, SIDE);
  image.close();
  return canvas.toDataURL("image/jpeg", 0.8);
}
