// A puzzle of coloured tiles is answered in its own two colours, which only its picture knows.

import { cellMatrix } from "../common/geometry.js";

const OFF_CENTRE = 0.22; // Of a cell: apps put a lock or a dot in the middle.

/** The CSS colours of 0 and 1, each null where the picture shows no such tile. */
export async function tileColours(rows, photo) {
  const image = await createImageBitmap(photo.blob);
  const context = Object.assign(document.createElement("canvas"), { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true });
  const scale = image.width / photo.size[0];
  const colours = ["0", "1"].map((symbol) => {
    const row = rows.findIndex((line) => line.includes(symbol));
    if (row < 0) return null;
    const [across, down, , , x, y] = cellMatrix(photo.mesh, [row, rows[row].indexOf(symbol)]);
    context.drawImage(image, (x + 100 * OFF_CENTRE * across) * scale, (y + 100 * OFF_CENTRE * down) * scale, 1, 1, 0, 0, 1, 1);
    return `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3).join(" ")})`;
  });
  image.close();
  return colours;
}
