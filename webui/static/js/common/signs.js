// Signs are {cells, kind}, as in the JSON report. A wall is the two cells beside it, in reading order.

import { BLANK, at, cellName, cellsOf, mapCells } from "./grid.js";
import { tr } from "./words.js";

export const KINDS = ["same", "differ", BLANK];
const STEPS = { right: [0, 1], below: [1, 0] };
const NAMES = { same: "=", differ: "×", [BLANK]: tr("no sign") };

export const signName = (kind) => NAMES[kind];

export const wallName = (wall) => wall.map(cellName).join("–");

export const sameWall = (one, other) => String(one) === String(other);

export const includesWall = (walls, wall) => Boolean(walls?.some((other) => sameWall(wall, other)));

/** The wall to the "right" of a cell or "below" it; null at the grid's edge. */
export function wallAt(rows, [row, column], side) {
  const next = [row + STEPS[side][0], column + STEPS[side][1]];
  return rows[row]?.[column] && rows[next[0]]?.[next[1]] ? [[row, column], next] : null;
}

export const wallsOf = (rows) => cellsOf(rows).flatMap((cell) => Object.keys(STEPS).map((side) => wallAt(rows, cell, side))).filter(Boolean);

export const kindAt = (signs, wall) => signs?.find(({ cells }) => sameWall(cells, wall))?.kind ?? BLANK;

export const withSign = (signs, wall, kind) =>
  [...signs.filter(({ cells }) => !sameWall(cells, wall)), ...(kind === BLANK ? [] : [{ cells: wall, kind }])];

/** Whether a value from a link or from storage is a list of signs on the walls of this grid. */
export function areSigns(signs, rows) {
  const walls = wallsOf(rows);
  return Array.isArray(signs) && signs.every(({ cells, kind }) => includesWall(walls, cells) && ["same", "differ"].includes(kind));
}

/** Equal for two records exactly when they are of one puzzle. */
export const puzzleKey = (record) => JSON.stringify([record?.clues, record?.signs]);

/** What a tap turns a sign into. */
export const nextKind = (kind) => KINDS[(KINDS.indexOf(kind) + 1) % KINDS.length];

/** A grid as it is typed: signs between the cells of a row, or on a line of their own. */
export function typedText({ rows, signs, style }) {
  const letters = style === "sun-moon" ? "MS" : style === "xo" && !signs.length ? "OX" : "01"; // Beside signs, an X is one.
  const symbol = (cell) => letters[at(rows, cell)] ?? BLANK;
  if (!signs.length) return mapCells(rows, (_, cell) => symbol(cell)).join("\n");
  const sign = (cell, side) => ({ same: "=", differ: "x" })[kindAt(signs, wallAt(rows, cell, side))] ?? " ";
  const line = (row, spell) => Array.from(rows[row], (_, column) => spell([row, column])).join("").trimEnd();
  return rows
    .flatMap((_, row) => [line(row, (cell) => symbol(cell) + sign(cell, "right")), line(row, (cell) => `${sign(cell, "below")} `)])
    .filter(Boolean)
    .join("\n");
}
