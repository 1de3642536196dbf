// The original puzzle, for a grid whose clues cannot be told from the entries.

import { Problem } from "../common/api.js";
import { reporting } from "../common/dom.js";
import { onChosen } from "../common/forms.js";
import { Upload } from "../common/photo.js";

/** The puzzles of a file, as the API takes them for `clues`. */
export async function cluesIn(file) {
  const upload = new Upload(file);
  try {
    const { puzzles, error } = await upload.scanAll({});
    if (!puzzles.length) throw new Problem(error.code, error.message);
    return puzzles.map(({ rows, hand, signs, doubtful, corrected }) => ({ rows, hand, signs, doubtful, corrected }));
  } finally {
    upload.release();
  }
}

/** Hand on the file that is chosen in an input. Its button is disabled until `receive` has done. */
export function onOriginal(button, input, receive) {
  onChosen(input, reporting(async (file) => {
    button.disabled = true;
    await receive(file).finally(() => (button.disabled = false));
  }));
}
