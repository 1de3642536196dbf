// The scan page's flow: start → reading → result, with a detour by the corner tool.

import { call, download, formData } from "../common/api.js";
import { byId, setVerdict, showView, toast } from "../common/dom.js";
import { Upload } from "../common/photo.js";
import { cornerTool } from "./corners.js";
import { Draft } from "./draft.js";
import { onFile, textFile } from "./intake.js";
import { currentDraft, showResult } from "./result.js";

const HEADLINES = { "no-puzzle": "No puzzle found", "too-large": "That file is too large", unreadable: "That file cannot be read" };

let upload = null;
let attempt = null; // The latest scan: {fields, cancel}.
let marking = null; // The corner tool's {page, corners(), cameFrom}.

// One history entry stands for everything past the start, so that Back returns there and Forward undoes that.
function go(view) {
  if (!history.state) history.pushState({ view }, "");
  else history.replaceState({ view }, "");
  showView(view);
}

function showProgress(words, share) {
  byId("progress-words").textContent = words;
  if (share === undefined) byId("progress").removeAttribute("value");
  else byId("progress").value = share;
}

function showReading(problem) {
  const headline = HEADLINES[problem?.code];
  const noGrid = ["no-puzzle", "usage"].includes(problem?.code) && upload.firstPage;
  byId("reading").classList.toggle("working", !problem);
  byId("waiting").hidden = Boolean(problem);
  byId("retry").hidden = !problem || Boolean(headline || noGrid);
  byId("mark-corners").hidden = !noGrid;
  byId("leave-reading").textContent = problem ? "Use another picture" : "Cancel";
  if (noGrid) byId("preview").src = upload.picture(marking?.page ?? upload.firstPage).url;
  if (problem) setVerdict(byId("trouble"), "bad", headline ?? "That did not go through", problem.message);
  else setVerdict(byId("trouble"), "bad");
  go("reading");
}

async function scan(fields = {}) {
  attempt?.cancel.abort();
  attempt = { fields, cancel: new AbortController() };
  const { signal } = attempt.cancel;
  showReading(null);
  showProgress("Preparing…");
  const onProgress = (share) => (share < 1 ? showProgress("Sending…", share) : showProgress("Reading the grid…"));
  try {
    const { puzzles, skipped, error } = await upload.scan(fields, { onProgress, signal });
    if (signal.aborted) return;
    open(puzzles.map((puzzle) => new Draft(puzzle)), skipped);
    toast(error?.message); // One page of several may have been unreadable.
  } catch (problem) {
    if (!signal.aborted) showReading(problem);
    if (!problem.code) throw problem;
  }
}

function open(drafts, skipped = []) {
  closeDialogs();
  showResult(drafts, skipped);
  go("result");
}

function closeDialogs() {
  toast(null);
  document.querySelector("dialog[open]")?.close();
}

function receive(file) {
  closeDialogs();
  upload?.release();
  upload = new Upload(file);
  marking = null;
  const preview = byId("preview");
  URL.revokeObjectURL(preview.src);
  preview.hidden = true;
  if (file.type.startsWith("image/")) preview.src = URL.createObjectURL(file);
  scan();
}

function markCorners(page, corners, cameFrom) {
  marking = { page, cameFrom, corners: cornerTool(byId("corner-tool"), upload.picture(page), corners) };
  go("corners");
}

/** A submit handler that gets the form's fields, and whose failure is shown in the form. */
function onSubmit(formId, troubleId, handler) {
  byId(formId).addEventListener("submit", async (event) => {
    event.preventDefault();
    const submit = event.target.querySelector("button");
    submit.disabled = true;
    try {
      await handler(Object.fromEntries(new FormData(event.target)));
      setVerdict(byId(troubleId), "bad");
    } catch (problem) {
      setVerdict(byId(troubleId), "bad", null, problem.message);
    } finally {
      submit.disabled = false;
    }
  });
}

onFile(receive);
history.replaceState(null, "");
addEventListener("popstate", ({ state }) => {
  attempt?.cancel.abort();
  showView(state?.view === "result" && currentDraft() ? "result" : "start");
});
for (const id of ["leave-reading", "leave-result"]) byId(id).addEventListener("click", () => history.back());
byId("preview").addEventListener("load", ({ target }) => (target.hidden = false));
byId("retry").addEventListener("click", () => scan(attempt.fields));
byId("mark-corners").addEventListener("click", () => markCorners(marking?.page ?? upload.firstPage, marking?.corners(), "reading"));
byId("redo-corners").addEventListener("click", () => {
  const { page, corners } = currentDraft().scanned;
  markCorners(page, corners, "result");
});
byId("leave-corners").addEventListener("click", () => go(marking.cameFrom));
byId("corner-form").addEventListener("submit", (event) => {
  event.preventDefault();
  scan({ corners: marking.corners().join(" "), page: marking.page, size: event.target.elements.size.value });
});

onSubmit("typed-form", "typed-trouble", async ({ text }) => {
  const { puzzles } = await call("api/scan", formData({ file: textFile(text) }));
  open(puzzles.map((puzzle) => new Draft({ ...puzzle, photo: null })));
});
onSubmit("empty-form", "typed-trouble", ({ size, style }) => open([Draft.empty(Number(size), style)]));
onSubmit("sheet-form", "sheet-state", (fields) => {
  setVerdict(byId("sheet-state"), "info", null, "Making the puzzles…");
  return download(`api/sheet?${new URLSearchParams(fields)}`);
});
