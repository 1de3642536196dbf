// Taking a puzzle away: as a file in any format, or as the marked picture.

import { download, formData } from "../common/api.js";

export function downloadPuzzles(drafts, { format, entries }) {
  const puzzles = drafts.map(({ request }) => ({ ...request, mesh: null }));
  return download("api/export", { puzzles, format, with_entries: Boolean(entries) });
}

/** The server kept nothing, so the picture goes back with the puzzle as it now stands. */
export function downloadPicture(draft, mode) {
  const { photo } = draft.scanned;
  const file = photo && new File([photo.blob], "picture.jpg");
  return download("api/overlay", formData({ file, mode, puzzle: JSON.stringify(draft.request) }));
}
