// The screen of a pile: its progress, then one list with the doubtful sheets first, and the ways to save it.

import { call, download } from "../common/api.js";
import { button, byId, fill, html, icon, keepingFocus, reporting, setVerdict, showView } from "../common/dom.js";
import { tr, trN } from "../common/words.js";
import { onSubmit } from "./forms.js";
import { START, go, pileAddress, remember, returnTo, scanAddress } from "./navigation.js";
import { cluesIn, onOriginal } from "./original.js";
import { Pile, storing } from "./pile.js";
import { Scan, freshName } from "./scan.js";

const MARKING_SECONDS = 120;

let pile = null;
let visit = null; // A signal that is aborted once this screen has been left.
let marks = null; // The server's word on the pile as it stands.
let problem = null;
let doomed = null; // The id of the scan whose removal is being asked about.
let changes = 0;
let working = null; // The visit for which `work` is running.

export const isPileShown = () => visit?.aborted === false;

/** Add files to the pile on screen, or start one with them. */
export function addToPile(files) {
  const target = isPileShown() ? pile : new Pile(freshName());
  target.add(files, () => isPileShown() && showState());
  if (target === pile) work();
  else go(pileAddress(target));
}

export function showPile(id, signal) {
  [pile, visit, doomed] = [new Pile(id), signal, null];
  marks = null;
  render();
  showView("pile");
  work().then(() => !signal.aborted && history.state?.scroll && scrollTo(0, history.state.scroll));
}

/** Read what is unread and have it all marked, going round again for whatever changes meanwhile. */
async function work() {
  const [mine, signal] = [pile, visit];
  changes += 1;
  marks = problem = null;
  if (working === signal) return render();
  working = signal;
  try {
    while (!marks && !signal.aborted) {
      const seen = changes;
      render();
      await storing.finished;
      await mine.load();
      if (signal.aborted) return;
      render();
      if (mine.unread.length) await mine.read(mine.unread[0], signal);
      else {
        const answer = mine.records.length ? await call("api/pile/marks", mine.request, MARKING_SECONDS) : { sheets: [], puzzles: [] };
        if (seen === changes && !signal.aborted) marks = answer;
      }
    }
  } catch (error) {
    if (!signal.aborted) problem = error;
    if (!error.code) throw error;
  } finally {
    if (working === signal) working = null;
    if (!signal.aborted) render();
  }
}

function showState() {
  const [state, total] = [byId("pile-state"), pile.records.length];
  const [done, of] = storing.total ? [storing.done, storing.total] : [total - pile.unread.length, total];
  const toSee = marks?.sheets.filter(({ certain }) => !certain).length;
  if (problem) setVerdict(state, "bad", tr("That did not go through"), problem.message);
  else if (storing.total) setVerdict(state, "info", tr("Storing {number} of {total}…", { number: Math.min(done + 1, of), total: of }));
  else if (done < of) setVerdict(state, "info", tr("Reading {number} of {total}…", { number: done + 1, total: of }));
  else if (!marks) setVerdict(state, "info", tr("Marking…"));
  else if (!total) setVerdict(state, "info", tr("A class, or a pile of puzzles"), tr("Add the pictures all at once, or one after another from the camera."));
  else if (toSee) setVerdict(state, "doubt", trN("Please look at {n} sheet", "Please look at {n} sheets", toSee), tr("They come first. Tap a result to see it and put it right."));
  else setVerdict(state, "good", tr("All read, with nothing in doubt"), tr("Tap a result to see it."));
  Object.assign(byId("pile-progress"), { hidden: Boolean(marks || problem), max: of || 1, value: done });
}

/** Open a grid as it was marked: with the clues of its copies, and what they overruled among its doubts. */
const open = reporting(async (record, result) => {
  const [signal, scan] = [visit, await Scan.open(record.id)];
  if (signal.aborted || visit !== signal) return;
  const draft = result && scan.drafts[result.grid - 1];
  if (draft) {
    scan.record.current = result.grid - 1;
    if (draft.differsFrom(result.reading)) draft.takeClues(result.reading);
    Object.assign(draft.asked, { mode: "check", opened: true });
    scan.keep();
  }
  remember({ scroll: scrollY });
  if (location.hash !== scanAddress(record)) go(scanAddress(record));
});

function askAbout(record, isAsking) {
  doomed = isAsking ? record.id : null;
  render();
}

function nameRow(record, name) {
  const key = { "data-key": `remove-${record.id}` };
  const remove = reporting(() => Scan.remove(record).then(work));
  // Keep lies where the button that asked was, so that a double tap removes nothing.
  const buttons = doomed === record.id
    ? [button(tr("Remove"), remove), button(tr("Keep"), () => askAbout(record, false), key)]
    : button(icon("close"), () => askAbout(record, true), { ...key, class: "button plain", "aria-label": tr("Remove {title}", { title: name }) });
  return html("div", { class: "name" }, html("h2", {}, html("bdi", {}, name)), buttons);
}

function sheetItem({ place, name, certain, remarks, results }) {
  const record = pile.records[place];
  const resultButton = (result) => button(
    [html("b", {}, `${result.puzzle}:`), ` ${result.summary}`], () => open(record, result), { "data-state": result.state },
  );
  return html(
    "li", { class: certain ? "card" : "card look" },
    record.heading && html("img", { src: record.heading, alt: tr("The sheet’s heading") }),
    nameRow(record, name),
    html("div", { class: "results" }, results.map(resultButton), !record.puzzles.length && button(tr("Open"), () => open(record))),
    remarks.map((remark) => html("p", { class: "remark" }, remark)),
  );
}

function waitingItems() {
  const { names } = pile;
  const item = (record, place) => html(
    "li", { class: "card" }, nameRow(record, names[place]), html("p", { class: "quiet" }, record.report ? tr("Read") : tr("Waiting")),
  );
  return pile.records.map(item);
}

function render() {
  const { records, clues } = pile;
  const hasGrids = Boolean(marks?.sheets.some(({ results }) => results.length));
  fill(byId("pile-title"), records.length ? trN("{n} file", "{n} files", records.length) : tr("Many pictures"));
  showState();
  byId("pile").setAttribute("aria-busy", !marks && !problem);
  byId("pile-retry").hidden = !problem;
  byId("pile-saving").hidden = byId("pile-original").hidden = !hasGrids;
  keepingFocus(() => fill(byId("pile-list"), marks ? [...marks.sheets].sort((a, b) => a.certain - b.certain).map(sheetItem) : waitingItems()));
  fill(byId("pile-summary"), marks?.puzzles.map((line) => html("li", {}, html("p", {}, line))));
  fill(byId("pile-original-words"), clues ? tr("Each grid that fits the original is checked against its clues.") : tr("Copies of a puzzle vote on its clues. For screenshots, or only a few copies, the original is surer."));
  fill(byId("pile-clues"), clues ? tr("Leave the original out") : tr("Give the original puzzles"));
  const isKept = records.length && !storing.total && !Scan.unkept.length;
  fill(byId("pile-keeping"), isKept && tr("Kept on this device."));
}

const on = (id, handler) => byId(id).addEventListener("click", reporting(handler));

on("many-pictures", () => isPileShown() || go(pileAddress(new Pile(freshName()))));
on("leave-pile", () => returnTo(START));
on("pile-camera", () => byId("camera-input").click());
on("pile-files", () => byId("file-input").click());
on("pile-retry", work);
on("pile-clues", () => (pile.clues ? pile.setClues(null).then(work) : byId("pile-clues-input").click()));
onOriginal(byId("pile-clues"), byId("pile-clues-input"), async (file) => {
  const mine = pile;
  await mine.setClues(await cluesIn(file));
  if (isPileShown()) await work();
});
for (const kind of ["table", "puzzles", "sheet"]) {
  onSubmit(`pile-${kind}`, "pile-saved", ({ format }) => download("api/pile/file", { ...pile.request, kind, format }));
}
addEventListener("beforeunload", (event) => storing.total && event.preventDefault());
