// One puzzle as the user has corrected it so far, with undo.

import { BLANK, at, blankGrid, includesCell, sameCell, withCell } from "../common/grid.js";

const without = (cells, cell) => cells.filter((other) => !sameCell(other, cell));

export class Draft {
  #history = [];

  constructor(scanned) {
    this.scanned = scanned;
    const { rows, hand, doubtful, corrected } = scanned;
    this.marks = { rows, hand, doubtful, corrected };
    this.allowDuplicates = Boolean(scanned.duplicates_allowed && !scanned.duplicates_assumed); // A file may say so.
  }

  static empty(size, style) {
    const rows = blankGrid(size, size);
    return new Draft({ rows, hand: rows, doubtful: [], corrected: [], style, photo: null });
  }

  /** The puzzle as the API takes it. */
  get request() {
    const { style, caption, mesh, picture_size } = this.scanned;
    const { edited, ...marks } = this.marks;
    return { ...marks, style, caption, mesh, picture_size, allow_duplicates: this.allowDuplicates };
  }

  get unsure() {
    return [...this.marks.corrected, ...this.marks.doubtful.filter((cell) => !includesCell(this.marks.corrected, cell))];
  }

  get hasEntries() {
    return this.marks.hand.some((row) => row.includes("h"));
  }

  isEntry(cell) {
    return at(this.marks.hand, cell) === "h";
  }

  /** Write or confirm a cell. A mark keeps its role; `asEntry` gives the role where the scan saw nothing. */
  write(cell, symbol, asEntry) {
    const { rows, hand } = this.scanned;
    const roleIfBlank = at(rows, cell) === BLANK ? asEntry : at(hand, cell) === "h";
    const entry = at(this.marks.rows, cell) === BLANK ? roleIfBlank : this.isEntry(cell);
    this.#change(cell, symbol, symbol !== BLANK && entry);
  }

  switchRole(cell) {
    const symbol = at(this.marks.rows, cell);
    if (symbol !== BLANK) this.#change(cell, symbol, !this.isEntry(cell));
  }

  undo() {
    this.marks = this.#history.pop() ?? this.marks;
  }

  #change(cell, symbol, entry) {
    const { rows, hand, doubtful, corrected } = this.marks;
    this.#history.push(this.marks);
    this.marks = {
      edited: cell,
      rows: withCell(rows, cell, symbol),
      hand: withCell(hand, cell, entry ? "h" : BLANK),
      doubtful: without(doubtful, cell),
      corrected: without(corrected, cell),
    };
  }
}
