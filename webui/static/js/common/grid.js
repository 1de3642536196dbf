// Grids are lists of strings, as in the JSON report. A cell is [row, column].

export const BLANK = ".";

export const at = (rows, [row, column]) => rows[row][column];

export const withCell = (rows, [row, column], symbol) =>
  rows.map((line, index) => (index === row ? line.slice(0, column) + symbol + line.slice(column + 1) : line));

export const mapCells = (rows, change) =>
  rows.map((line, row) => Array.from(line, (symbol, column) => change(symbol, [row, column])).join(""));

export const cellsOf = (rows) => rows.flatMap((line, row) => Array.from(line, (_, column) => [row, column]));

export const blankGrid = (height, width) => Array(height).fill(BLANK.repeat(width));

export const sameCell = (one, other) => one[0] === other[0] && one[1] === other[1];

export const includesCell = (cells, cell) => Boolean(cells?.some((other) => sameCell(cell, other)));

export const cellName = ([row, column]) => `R${row + 1}C${column + 1}`;

/** The cells of a line as a report names it: {side: "row" or "column", index}. */
export const cellsOfLine = (rows, line) => (line ? cellsOf(rows).filter((cell) => cell[Number(line.side === "column")] === line.index) : []);

export const sizeName = (rows) => `${rows.length}×${rows[0].length}`;

/** What a tap turns a symbol into. */
export const nextSymbol = (symbol) => ({ [BLANK]: "0", 0: "1", 1: BLANK })[symbol];

/** A scanned puzzle's printed marks alone. */
export const cluesOf = ({ rows, hand }) => mapCells(rows, (symbol, cell) => (at(hand, cell) === "h" ? BLANK : symbol));

/** Whether a value from a link or from storage is a grid, of the same size as `like`. */
export const isGrid = (rows, like = rows) =>
  Array.isArray(rows) && rows.length > 0 && rows.length === like.length
  && rows.every((row) => typeof row === "string" && /^[01.]+$/.test(row) && row.length === like[0].length);
