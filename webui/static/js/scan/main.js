// The scan page's front door: start → reading or the live view → result, with a detour by the corner tool.

import { download } from "../common/api.js";
import { byId, setVerdict, showView, toast } from "../common/dom.js";
import { onSubmit, suitToVariant } from "../common/forms.js";
import { tr } from "../common/words.js";
import { showMarking } from "./corners.js";
import { onFile, takeShared } from "./intake.js";
import { showLive } from "./live.js";
import { START, go, homeOf, navigate, replaceWith, returnTo, scanAddress, showAgain } from "./navigation.js";
import { addToPile, isPileShown, showPile } from "./pile-view.js";
import { showReading } from "./reading.js";
import { listRecent } from "./recent.js";
import { showResult } from "./result.js";
import { Scan, scanEvents } from "./scan.js";
import { onTyped } from "./typing.js";

const KEEPING_WORDS = {
  writing: tr("Storing it…"),
  kept: tr("Kept on this device."),
  failed: tr("This browser’s storage is full or blocked, so a reload would lose this scan. Delete old scans, or save it as a file."),
};

let onScreen = null; // The scan that is shown, if any.
let visit = new AbortController(); // Aborted when the screen is left, and with it any upload.
const warnedOf = new WeakSet();

async function showScreen({ scan: id, pile, corners, shared, camera }) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  onScreen = null;
  if (camera) return showLive(signal);
  if (pile) return showPile(pile, signal);
  if (!id && !shared) {
    showView("start");
    return listRecent();
  }
  try {
    const [address, scan] = shared ? [await takeShared(shared)] : [null, await Scan.open(id)];
    if (signal.aborted) return;
    if (shared) return replaceWith(address);
    onScreen = scan;
    showKeeping();
    if (corners && scan.upload?.picture(Number(corners))) showMarking(scan, Number(corners), signal);
    else if (scan.drafts.length) showResult(scan, signal);
    else showReading(scan, signal);
  } catch (problem) {
    if (signal.aborted) return;
    replaceWith(START);
    toast(problem.message);
    if (!problem.code) throw problem;
  }
}

function open(scan) {
  toast(null);
  go(scanAddress(scan.record));
}

function showKeeping() {
  byId("keeping").textContent = KEEPING_WORDS[onScreen?.keeping] ?? "";
}

/** Another tab may have been at work while this one was out of sight. */
async function catchUp() {
  const scan = onScreen;
  if (document.hidden) return;
  if (!byId("start").hidden) listRecent();
  else if (scan && scan !== (await Scan.open(scan.record.id).catch(() => null)) && scan === onScreen) showAgain();
}

scanEvents.addEventListener("kept", ({ detail: scan }) => {
  showKeeping();
  if (scan.keeping !== "failed" || warnedOf.has(scan)) return;
  warnedOf.add(scan);
  toast(KEEPING_WORDS.failed);
});
scanEvents.addEventListener("outdated", () => {
  toast(tr("This scan was changed in another tab, and is now shown as it was left there. Please repeat your last step."));
  showAgain();
});
document.addEventListener("visibilitychange", catchUp);
addEventListener("beforeunload", (event) => Scan.unkept.length && event.preventDefault());

onFile((...files) => (files.length > 1 || isPileShown() ? addToPile(files) : open(Scan.ofFile(files[0]))));
onTyped(open);
for (const id of ["leave-reading", "leave-result"]) byId(id).addEventListener("click", () => returnTo(homeOf(onScreen?.record ?? {})));
suitToVariant(byId("sheet-form"));
onSubmit("sheet-form", "sheet-state", (fields) => {
  setVerdict(byId("sheet-state"), "info", null, tr("Making the puzzles…"));
  return download(`api/sheet?${new URLSearchParams(fields)}`);
});
navigate(showScreen);
