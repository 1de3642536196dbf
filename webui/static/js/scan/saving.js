// Taking a puzzle away: as a file in any format, or as the marked picture.

import { download, formData } from "../common/api.js";
import { byId, fill, setVerdict } from "../common/dom.js";
import { cellsOf } from "../common/grid.js";
import { tr } from "../common/words.js";

const { format, entries, every } = byId("saving").elements;

const chosenDrafts = (scan) => (every.checked ? scan.drafts : [scan.draft]);

/** Offer the options that apply, and say beforehand what the chosen format would lose. */
export function showSaving(scan) {
  const hasEntries = chosenDrafts(scan).some((draft) => draft.hasEntries);
  const mingles = hasEntries && entries.checked && !("tellsEntries" in format.selectedOptions[0].dataset);
  byId("entries-option").hidden = !hasEntries;
  byId("every-option").hidden = scan.drafts.length < 2;
  const warning = tr("This format cannot tell your entries from the clues: they would all read back as clues. JSON and the drawings keep them apart.");
  setVerdict(byId("saving-warning"), "doubt", null, mingles && warning);
  fill(byId("download-words"), mingles ? tr("Download it all as clues") : tr("Download the puzzle"));
}

export function downloadPuzzles(scan) {
  const puzzles = chosenDrafts(scan).map(({ request }) => ({ ...request, mesh: null }));
  return download("api/export", { puzzles, format: format.value, with_entries: entries.checked });
}

/** The server kept nothing, so the photo goes back with the puzzle as it now stands. Without one, it draws a clean grid. */
export function downloadPicture(draft, mode, step, photo) {
  const changed = cellsOf(draft.puzzle.rows).filter((cell) => draft.differsFromPhoto(cell));
  const puzzle = { ...draft.request, ...(photo ? { changed, changed_walls: draft.wallsUnlikePhoto } : { mesh: null }) };
  const file = photo && new File([photo.blob], "picture.jpg");
  return download("api/overlay", formData({ file, mode, step, puzzle: JSON.stringify(puzzle) }));
}
