// The screen of a scan that has no puzzle yet: the wait for the server, or why it found none.

import { byId, setVerdict, showView, toast } from "../common/dom.js";
import { tr, wordsOf } from "../common/words.js";
import { cornersAddress, go, showAgain } from "./navigation.js";

const HEADLINES = { "no-puzzle": tr("No puzzle found"), "too-large": tr("That file is too large"), unreadable: tr("That file cannot be read") };

export const progressWords = (share) => (share < 1 ? tr("Sending…") : tr("Reading the grid…"));

export const pagesWords = (done, count) => tr("{done} of {count} pages read…", { done, count });

function showProgress(words, share) {
  byId("progress-words").textContent = words;
  if (share < 1) byId("progress").value = share;
  else byId("progress").removeAttribute("value");
}

function showPreview({ upload }) {
  const [preview, file] = [byId("preview"), upload?.picture(upload.firstPage)?.blob ?? upload?.file];
  URL.revokeObjectURL(preview.src);
  preview.hidden = true;
  if (file?.type.startsWith("image/")) preview.src = URL.createObjectURL(file);
}

function showState({ record, upload }, problem) {
  const canMark = problem?.code === "no-puzzle" && upload.firstPage;
  // A grid that was found and declined, such as a sudoku, would be declined between any corners too.
  const markingMayHelp = canMark && !record.report.skipped.length;
  const canRetry = problem && !record.report && problem.code !== "too-large";
  byId("reading").classList.toggle("working", !problem);
  byId("waiting").hidden = Boolean(problem);
  byId("retry").hidden = !canRetry;
  byId("mark-corners").hidden = !canMark;
  byId("mark-corners").classList.toggle("primary", Boolean(markingMayHelp));
  byId("mark-corners").onclick = () => go(cornersAddress(record, upload.firstPage));
  byId("leave-reading").textContent = problem ? tr("Use another picture") : tr("Cancel");
  byId("leave-reading").classList.toggle("primary", Boolean(problem) && !canRetry && !markingMayHelp);
  setVerdict(byId("trouble"), "bad", problem && (HEADLINES[problem.code] ?? tr("That did not go through")), problem && wordsOf(problem));
}

async function read(scan, signal) {
  showProgress(tr("Preparing…"));
  try {
    let isLong = false;
    const onPages = (done, count) => {
      isLong = true;
      showProgress(pagesWords(done, count), done / count);
    };
    await scan.read({ signal, onPages, onProgress: (share) => isLong || showProgress(progressWords(share), share) });
    if (signal.aborted) return;
    const { error } = scan.record.report;
    if (error && scan.drafts.length) toast(error.message); // One page of several may have been unreadable.
    showAgain();
  } catch (problem) {
    if (!signal.aborted) showState(scan, problem);
    if (!problem.code) throw problem;
  }
}

export function showReading(scan, signal) {
  const { report } = scan.record;
  showPreview(scan);
  showState(scan, report?.error);
  showView("reading");
  if (!report) read(scan, signal);
}

byId("preview").addEventListener("load", ({ target }) => (target.hidden = false));
byId("retry").addEventListener("click", showAgain);
