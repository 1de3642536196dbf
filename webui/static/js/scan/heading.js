// The part of a sheet above its grids, where a pupil's name is written. Camera files have no names worth reading.

import { canvasIsFaithful } from "../common/canvas.js";
import { boxOf } from "../common/geometry.js";

const [ABOVE, BESIDE, LEAST_HEIGHT] = [0.45, 0.4, 0.04]; // In widths of all the sheet's grids together.
const WIDTH = 640;

/** A data URL, upright, for the drafts of one picture. Null where the picture ends at the grids. */
export async function headingOf(drafts) {
  const { blob, size } = drafts[0].photo;
  const corners = drafts.map(({ scanned }) => scanned.corners);
  const across = (axis) => corners.reduce((sum, [first, second]) => sum + second[axis] - first[axis], 0);
  const angle = -Math.atan2(across(1), across(0));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const upright = (points) => boxOf(points.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]));
  const [grids, picture] = [upright(corners.flat()), upright([[0, 0], [size[0], 0], size, [0, size[1]]])];
  const left = Math.max(picture.left, grids.left - BESIDE * grids.width);
  const right = Math.min(picture.left + picture.width, grids.left + (1 + BESIDE) * grids.width);
  const top = Math.max(picture.top, grids.top - ABOVE * grids.width);
  if (grids.top - top < LEAST_HEIGHT * grids.width || !(await canvasIsFaithful())) return null;

  const scale = WIDTH / (right - left);
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: Math.ceil(scale * (grids.top - top)) });
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff", imageSmoothingQuality: "high" });
  const image = await createImageBitmap(blob);
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(scale * cos, scale * sin, -scale * sin, scale * cos, -scale * left, -scale * top);
  context.drawImage(image, 0, 0, ...size);
  image.close();
  return canvas.toDataURL("image/jpeg", 0.7);
}
