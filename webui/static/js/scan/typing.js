// The dialog for typing a grid, or for opening an empty one. Text that has not been used yet outlives the page.

import { call, formData } from "../common/api.js";
import { attempt, byId } from "../common/dom.js";
import { onSubmit } from "../common/forms.js";
import { BLANK, at, blankGrid, mapCells } from "../common/grid.js";
import { typedText } from "../common/signs.js";
import { tr } from "../common/words.js";
import { textFile } from "./intake.js";
import { Scan } from "./scan.js";

const KEY = "binairo.typed";
const VERSION = 1;
const box = byId("typed-form").elements.text;

let earlier = null; // The grid that the text was made of, if it is being retyped.

// Without storage the text lasts as long as the page.
const keep = (text) => attempt(() => localStorage.setItem(KEY, JSON.stringify({ version: VERSION, text, earlier })));

function unused() {
  const stored = attempt(() => JSON.parse(localStorage.getItem(KEY)));
  return stored?.version === VERSION ? stored : {};
}

/** Offer a grid for retyping, unless another is half typed. */
export function offerGrid({ rows, hand, signs, style }) {
  const stored = unused();
  [box.value, earlier] = stored.text ? [stored.text, stored.earlier] : [typedText({ rows, signs, style }), { rows, hand, style }];
}

export function onTyped(open) {
  box.value ||= unused().text ?? "";
  earlier = unused().earlier;
  box.addEventListener("input", () => {
    if (!box.value) earlier = null;
    keep(box.value);
  });
  onSubmit("typed-form", "typed-trouble", async ({ text }) => {
    const report = await call("api/scan", formData({ file: textFile(text) }));
    if (!byId("typing").open) return;
    if (earlier) report.puzzles[0] = withRolesOf(earlier, report.puzzles[0]);
    open(Scan.ofReport(tr("Typed grid"), report));
    keep("");
  });
  onSubmit("empty-form", "typed-trouble", ({ size, style }) => {
    const rows = blankGrid(Number(size), Number(size));
    open(Scan.ofReport(tr("Typed grid"), { puzzles: [{ rows, hand: rows, doubtful: [], corrected: [], style }], skipped: [] }));
  });
}

const LEAST_KEPT = 0.7; // Of the marks. With fewer, another puzzle was typed over it.

/** For each place in `after`, its place in `before`: what follows the change is counted from the end. */
function aligned(before, after) {
  const grown = after.length - before.length;
  const placesFor = (cut) => Array.from(after, (_, place) => (place < cut ? place : place < cut + grown ? null : place - grown));
  const scoreOf = (places) => places.filter((from, place) => after[place] === before[from]).length;
  const cuts = Array.from({ length: Math.min(before.length, after.length) + 1 }, (_, cut) => placesFor(cut));
  return cuts.reduce((best, places) => (scoreOf(places) >= scoreOf(best) ? places : best));
}

/** Text cannot say which marks are the player's, so they and the look come from the earlier grid, though lines came or went. */
function withRolesOf(earlier, typed) {
  const rowFrom = aligned(earlier.rows, typed.rows);
  const columnFrom = typed.rows.map((line, row) => aligned(earlier.rows[rowFrom[row]] ?? "", line));
  const was = (rows, [row, column]) => rows[rowFrom[row]]?.[columnFrom[row][column]];
  const marksIn = (rows) => rows.join("").replaceAll(BLANK, "").length;
  const kept = mapCells(typed.rows, (symbol, cell) => (symbol === was(earlier.rows, cell) ? symbol : BLANK));
  if (marksIn(kept) < LEAST_KEPT * Math.min(marksIn(earlier.rows), marksIn(typed.rows))) return typed;
  const hand = mapCells(typed.hand, (role, cell) => (at(typed.rows, cell) !== BLANK && was(earlier.hand, cell) === "h" ? "h" : role));
  return { ...typed, hand, style: typed.style === "digits" ? earlier.style : typed.style };
}
