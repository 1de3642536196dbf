// Text cannot say which marks are the player's. A retyped grid learns that from the grid that it was made of.

import { BLANK, at, mapCells } from "../common/grid.js";

const LEAST_KEPT = 0.7; // Of the marks. With fewer, another puzzle was typed over it.

/** For each place in `after`, its place in `before`: what follows the change is counted from the end. */
function aligned(before, after) {
  const grown = after.length - before.length;
  const placesFor = (cut) => Array.from(after, (_, place) => (place < cut ? place : place < cut + grown ? null : place - grown));
  const scoreOf = (places) => places.filter((from, place) => after[place] === before[from]).length;
  const cuts = Array.from({ length: Math.min(before.length, after.length) + 1 }, (_, cut) => placesFor(cut));
  return cuts.reduce((best, places) => (scoreOf(places) >= scoreOf(best) ? places : best));
}

/** The newly typed puzzle with the entries and the look of the earlier one, where rows or columns came or went. */
export function withRolesOf(earlier, typed) {
  const rowFrom = aligned(earlier.rows, typed.rows);
  const columnFrom = typed.rows.map((line, row) => aligned(earlier.rows[rowFrom[row]] ?? "", line));
  const was = (rows, [row, column]) => rows[rowFrom[row]]?.[columnFrom[row][column]];
  const marksIn = (rows) => rows.join("").replaceAll(BLANK, "").length;
  const kept = mapCells(typed.rows, (symbol, cell) => (symbol === was(earlier.rows, cell) ? symbol : BLANK));
  if (marksIn(kept) < LEAST_KEPT * Math.min(marksIn(earlier.rows), marksIn(typed.rows))) return typed;
  const hand = mapCells(typed.hand, (role, cell) => (at(typed.rows, cell) !== BLANK && was(earlier.hand, cell) === "h" ? "h" : role));
  return { ...typed, hand, style: typed.style === "digits" ? earlier.style : typed.style };
}
