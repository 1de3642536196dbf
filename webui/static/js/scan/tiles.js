// A puzzle of coloured tiles is answered in its own two colours, which the server finds in its picture.

import { call, formData } from "../common/api.js";

/** The colours of "0" and "1" as [red, green, blue], where the picture shows such a tile. They are asked for once. */
export async function tileColours({ record, scanned, photo }) {
  if (scanned.style !== "squares" || !photo) return {};
  if (!record.colours) {
    const form = formData({ file: new File([photo.blob], "picture.jpg"), puzzle: JSON.stringify(scanned) });
    record.colours = (await call("api/tiles", form).catch(() => null))?.colours; // Black and white will do meanwhile.
  }
  return record.colours ?? {};
}
