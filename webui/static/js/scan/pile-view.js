// The screen of a pile: its progress, then one list with the doubtful sheets first, and the ways to save it.

import { download } from "../common/api.js";
import { absorbSecondTap, button, byId, fill, html, icon, keepingFocus, reporting, setVerdict, showView, toast } from "../common/dom.js";
import { onSubmit } from "../common/forms.js";
import { listed, tr, trN } from "../common/words.js";
import { START, cornersAddress, go, pileAddress, remember, returnTo, scanAddress } from "./navigation.js";
import { cluesIn, onOriginal } from "./original.js";
import { Pile, hasPages, storing } from "./pile.js";
import { pagesWords } from "./reading.js";
import { Scan, freshName } from "./scan.js";

let pile = null;
let visit = null; // A signal that is aborted once this screen has been left.
let marks = null; // The server's word on the pile as it stands.
let sheets = null; // Those of its last word, which stay in sight while a small change is marked.
let problem = null;
let changes = 0;
let working = null; // The visit for which `work` is running.

export const isPileShown = () => visit?.aborted === false;

/** Add files to the pile on screen, or start one with them. */
export function addToPile(files) {
  const target = isPileShown() ? pile : new Pile(freshName());
  target.add(files);
  if (target === pile) work();
  else go(pileAddress(target));
}

export function showPile(id, signal) {
  [pile, visit] = [new Pile(id), signal];
  marks = sheets = null;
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
      if (mine.waiting.length) sheets = null;
      render();
      if (mine.waiting.length) await mine.read(mine.waiting[0], signal, (done, count) => showState(pagesWords(done, count)));
      else {
        const answer = await mine.marks();
        if (seen === changes && !signal.aborted) [marks, sheets] = [answer, answer.sheets];
      }
    }
  } catch (error) {
    if (!signal.aborted) [problem, sheets] = [error, null];
    if (!error.code) throw error;
  } finally {
    if (working === signal) working = null;
    if (!signal.aborted) render();
  }
}

function showState(pagesRead) {
  const [state, { records, waiting, failed }] = [byId("pile-state"), pile];
  const [done, total] = [records.length - waiting.length, records.length];
  const toSee = marks?.sheets.filter(({ certain }) => !certain).length;
  if (problem) setVerdict(state, "bad", tr("That did not go through"), problem.message);
  else if (storing.total) setVerdict(state, "info", trN("Storing {n} file…", "Storing {n} files…", storing.total));
  else if (waiting.length) setVerdict(state, "info", tr("Reading {number} of {total}…", { number: done + 1, total }), pile.nameOf(waiting[0]), pagesRead);
  else if (!marks) setVerdict(state, "info", tr("Marking…"));
  else if (failed.length) setVerdict(state, "bad", trN("{n} file was not read", "{n} files were not read", failed.length), listed(failed.map((record) => pile.nameOf(record))));
  else if (!marks.sheets.length) setVerdict(state, "info", tr("A class, or a pile of puzzles"), tr("Add the pictures all at once, or one after another from the camera."));
  else if (toSee) setVerdict(state, "doubt", trN("Please look at {n} sheet", "Please look at {n} sheets", toSee), tr("They come first. Tap a result to see it and put it right."));
  else setVerdict(state, "good", tr("All read, with nothing in doubt"), tr("Tap a result to see it."));
  Object.assign(byId("pile-progress"), { hidden: Boolean(marks || problem), max: total || 1, value: done });
}

/** Open a grid, or else the page on which none was read. */
const open = reporting(async ({ record, page }, result) => {
  const [signal, scan] = [visit, await Scan.open(record.id)];
  if (signal.aborted || visit !== signal) return;
  const index = result ? result.grid - 1 : scan.drafts.findIndex(({ scanned }) => scanned.page === page);
  if (scan.drafts[index]) {
    scan.record.current = index;
    Object.assign(scan.draft.asked, { mode: "check", opened: true });
    scan.keep();
  }
  remember({ scroll: scrollY });
  const address = index < 0 && hasPages(record) && scan.upload.picture(page) ? cornersAddress(record, page) : scanAddress(record);
  if (location.hash !== address) go(address);
});

/** A tap that changes the list. What it moves is not hit by a second one. */
const changing = (change) => reporting(async (event) => {
  absorbSecondTap(event);
  await change();
  if (isPileShown()) await work();
});

const removedWords = (record, page) => tr("Removed {title}", { title: html("bdi", {}, titleOf(record, page)) });

/** Without a `page`, the whole file. The list of what was removed may be out of sight, so the undo shows at once too. */
function setRemoved(record, page, removed) {
  const undo = button(tr("Undo"), changing(() => setRemoved(record, page, false)), { class: "button plain" });
  toast(removed && removedWords(record, page), undo);
  visit.addEventListener("abort", () => undo.parentNode?.remove());
  return page === undefined ? pile.change(record, (part) => (part.removed = removed)) : pile.changeSheet(record, page, { removed });
}

function nameRow(record, name, page) {
  const attributes = { class: "button plain", "aria-label": tr("Remove {title}", { title: name }) };
  return html("div", { class: "name" }, html("h2", {}, html("bdi", {}, name)), button(icon("close"), changing(() => setRemoved(record, page, true)), attributes));
}

/** The name is stored as it is typed, and the list is not drawn again under the teacher's fingers. */
function nameField(record, page, title) {
  const oninput = reporting(({ target: { value: name } }) => {
    record.pile.sheets = { ...record.pile.sheets, [page]: { ...record.pile.sheets?.[page], name } };
    return pile.changeSheet(record, page, { name });
  });
  return html("div", { class: "field" }, html("input", {
    value: record.pile.sheets?.[page]?.name, placeholder: tr("Pupil’s name"), "aria-label": tr("Pupil’s name for {title}", { title }),
    maxlength: 200, autocomplete: "off", autocapitalize: "words", "data-key": `name-${record.id}-${page}`, oninput,
  }));
}

const titleOf = (record, page) => (hasPages(record) && page ? tr("{name}, page {page}", { name: pile.nameOf(record), page }) : pile.nameOf(record));

function sheetItem(sheet) {
  const { record, page, certain, remarks, results } = sheet;
  const [title, heading] = [titleOf(record, page), record.headings?.[page] ?? record.heading];
  const resultButton = (result) => button(
    [html("b", {}, `${result.puzzle}:`), ` ${result.summary}`], () => open(sheet, result), { "data-state": result.state },
  );
  return html(
    "li", { class: certain ? "card" : "card look" },
    heading && html("img", { src: heading, alt: tr("The sheet’s heading") }),
    nameRow(record, title, hasPages(record) ? page ?? 0 : undefined),
    (page || !record.puzzles.length) && nameField(record, page ?? 1, title),
    html("div", { class: "results" }, results.map(resultButton), !results.length && record.report && button(tr("Open"), () => open(sheet))),
    remarks.map((remark) => html("p", { class: "remark" }, remark)),
    sheet.may_lack_grid && button(tr("No puzzle is missing here"), changing(() => pile.changeSheet(record, page, { whole: true }))),
  );
}

const waitingItem = (record) => html(
  "li", { class: "card" }, nameRow(record, pile.nameOf(record)),
  html("p", { class: "quiet" }, record.report ? tr("Read") : pile.failed.includes(record) ? tr("Not read yet") : tr("Waiting")),
);

/** What was removed stays at hand for as long as the list does. */
function removedItems() {
  const item = (record, page) => html(
    "li", {}, html("p", {}, removedWords(record, page)),
    page !== undefined && button(tr("Remove all its pages"), changing(() => setRemoved(record, undefined, true)), { class: "button plain" }),
    button([icon("undo"), tr("Undo")], changing(() => setRemoved(record, page, false)), {
      class: "button plain", "aria-label": tr("Undo: put back {title}", { title: titleOf(record, page) }),
    }),
  );
  const pagesOf = (record) => Object.entries(record.pile.sheets ?? {}).filter(([, { removed }]) => removed).map(([page]) => item(record, Number(page)));
  return [pile.removed.map((record) => item(record)), pile.records.map(pagesOf)];
}

function render() {
  const { records, clues } = pile;
  const hasGrids = Boolean(sheets?.some(({ results }) => results.length));
  fill(byId("pile-title"), records.length ? trN("{n} file", "{n} files", records.length) : tr("Many pictures"));
  showState();
  byId("pile").setAttribute("aria-busy", !marks && !problem);
  byId("pile-retry").hidden = !problem && !(marks && pile.failed.length);
  byId("pile-saving").hidden = byId("pile-original").hidden = !hasGrids;
  const inOrder = sheets && [...sheets].sort((a, b) => a.certain - b.certain);
  keepingFocus(() => fill(byId("pile-list"), inOrder?.map(sheetItem) ?? records.map(waitingItem)));
  fill(byId("pile-removed"), removedItems());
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
on("pile-retry", () => {
  pile.tryAgain();
  return work();
});
on("pile-clues", () => (pile.clues ? pile.setClues(null).then(work) : byId("pile-clues-input").click()));
onOriginal(byId("pile-clues"), byId("pile-clues-input"), async (file) => {
  const mine = pile;
  await mine.setClues(await cluesIn(file));
  if (isPileShown()) await work();
});
for (const kind of ["table", "puzzles", "sheet"]) {
  onSubmit(`pile-${kind}`, "pile-saved", async ({ format }) => {
    const mine = pile;
    await storing.finished; // with the name that was typed last
    await mine.load();
    await download("api/pile/file", { ...mine.request, kind, format });
  });
}
addEventListener("beforeunload", (event) => storing.total && event.preventDefault());
