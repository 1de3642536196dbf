// The screen on which the user marks a grid's corners. Nothing of the scan changes until the new reading has worked.

import { byId, setVerdict, showView, toast } from "../common/dom.js";
import { tr, trN } from "../common/words.js";
import { cornerTool } from "./corners.js";
import { onSubmit } from "./forms.js";
import { remember, returnTo, scanAddress } from "./navigation.js";
import { progressWords } from "./reading.js";

const sizeField = byId("corner-form").elements.size;

let marking = null; // {scan, page, signal, corners()}

const changesIn = (drafts) => drafts.reduce((sum, draft) => sum + draft.changedCells, 0);
const rememberMarks = () => remember({ marks: { corners: marking.corners(), size: sizeField.value } });
const leave = () => returnTo(history.state?.from || scanAddress(marking.scan.record));

export function showMarking(scan, page, signal) {
  const draft = scan.draft?.scanned.page === page ? scan.draft : null;
  const { corners, size } = history.state?.marks ?? { corners: draft?.scanned.corners, size: "" };
  sizeField.value = size;
  const changed = draft?.changedCells;
  setVerdict(byId("corner-state"), "info", null, changed && trN("Your changes to {n} cell will be kept.", "Your changes to {n} cells will be kept.", changed));
  showView("corners"); // First, since the tool fits itself to the room that it has.
  marking = { scan, page, signal, corners: cornerTool(byId("corner-tool"), scan.upload.picture(page), corners, rememberMarks) };
}

onSubmit("corner-form", "corner-state", async ({ size }) => {
  const { scan, page, signal, corners } = marking;
  const onProgress = (share) => setVerdict(byId("corner-state"), "info", null, progressWords(share));
  onProgress(0);
  const { carried, stranded } = await scan.readBetween({ corners: corners().join(" "), page, size }, { onProgress, signal });
  if (stranded.length) {
    const [count, number] = [changesIn(stranded), scan.drafts.indexOf(stranded[0]) + 1];
    toast(trN("This grid has other cells. Your changes to {n} cell stay with the earlier reading, puzzle {number}.",
      "This grid has other cells. Your changes to {n} cells stay with the earlier reading, puzzle {number}.", count, { number }));
  } else if (carried) toast(trN("Your changes to {n} cell were kept.", "Your changes to {n} cells were kept.", carried.changedCells));
  leave();
});
sizeField.addEventListener("input", rememberMarks);
byId("leave-corners").addEventListener("click", leave);
