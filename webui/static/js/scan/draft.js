// One puzzle as the user has corrected it so far, with undo.
//
// Its record is {scanned, edits, allowDuplicates, asked}: the report's puzzle, whole and never changed; what the user
// wrote since, in order, each as {cell, symbol, entry, hinted, roleOpen}, {wall, kind} or {given}; and what they asked to see, as
// {mode, opened, revealed}. It may also hold the `colours` of its tiles.

import { boxOf, distance } from "../common/geometry.js";
import { BLANK, at, cellName, cellsOf, includesCell, sameCell, sizeName, withCell } from "../common/grid.js";
import { includesWall, kindAt, sameWall, wallName, wallsOf, withSign } from "../common/signs.js";

/** A report also doubts the cells beside a doubtful wall. Here each doubt stands once, so that one answer clears it. */
function unedited({ doubtful_marks, ...scanned }) {
  const doubtful = scanned.doubtful_walls?.length ? doubtful_marks : scanned.doubtful;
  return { signs: [], doubtful_walls: [], corrected_walls: [], ...scanned, doubtful };
}

// What changes in a puzzle when its clues are taken from elsewhere.
const GIVEN_KEYS = ["rows", "hand", "signs", "doubtful", "corrected", "hidden", "doubtful_walls", "corrected_walls", "copied"];

function givenBy(reported) {
  const read = unedited(reported);
  return { ...Object.fromEntries(GIVEN_KEYS.map((key) => [key, read[key]])), clues_known: read.clues_known ?? true };
}

const edited = (puzzle, edit) => (edit.given ? { ...puzzle, ...edit.given } : (edit.wall ? withWallEdit : withCellEdit)(puzzle, edit));

function withWallEdit(puzzle, { wall, kind }) {
  const without = (walls) => walls.filter((other) => !sameWall(other, wall));
  return {
    ...puzzle,
    signs: withSign(puzzle.signs, wall, kind),
    doubtful_walls: without(puzzle.doubtful_walls),
    corrected_walls: without(puzzle.corrected_walls),
  };
}

function withCellEdit(puzzle, { cell, symbol, entry, hinted, roleOpen }) {
  // Only the user can say what the page shows, so a hint's move leaves the doubts as they are.
  const without = (cells = []) => cells.filter((other) => hinted || !sameCell(other, cell));
  return {
    ...puzzle,
    rows: withCell(puzzle.rows, cell, symbol),
    hand: withCell(puzzle.hand, cell, entry ? "h" : BLANK),
    doubtful: [...without(puzzle.doubtful), ...(roleOpen ? [cell] : [])],
    corrected: without(puzzle.corrected),
    hidden: without(puzzle.hidden),
    outvoted: without(puzzle.outvoted),
    unlike: without(puzzle.unlike),
  };
}

const once = (places, nameOf) => [...new Map(places.map((place) => [nameOf(place), place])).values()];

function holdsCentreOf(one, other) {
  const [{ left, top, width, height }, { centre: [x, y] }] = [boxOf(one.corners), boxOf(other.corners)];
  return left < x && x < left + width && top < y && y < top + height;
}

export class Draft {
  #marked = null; // {given, after}: the clues that its list checked it against, and how many edits it had then.

  constructor(record, photo = null) {
    Object.assign(this, { record, photo, scanned: record.scanned, asked: record.asked });
    this.#replay();
  }

  static recordOf(scanned) {
    // A file may say so. Signs allow them too, but only for as long as they are there.
    const allowDuplicates = Boolean(scanned.duplicates_allowed && !scanned.duplicates_assumed && !scanned.signs?.length);
    return { scanned, edits: [], allowDuplicates, asked: { mode: null, opened: false, revealed: [] } };
  }

  /** The puzzle as the API takes it. It goes alone, or with the picture of its own page alone. */
  get request() {
    return { ...this.puzzle, page: 1, last: this.lastEdit?.cell, allow_duplicates: this.record.allowDuplicates, size_unsure: this.sizeUnsure };
  }

  /** The style to draw it in. Symbols without a name are cut from the photo, from the cells that show them best. */
  get look() {
    const { photo, scanned: { style, rows, hand, doubtful } } = this;
    if (style !== "symbols" || !photo) return style;
    const sure = cellsOf(rows).filter((cell) => !includesCell(doubtful, cell) && !this.differsFromPhoto(cell));
    const bestFirst = [...sure.filter((cell) => at(hand, cell) !== "h"), ...sure];
    return { photo, ...["0", "1"].map((symbol) => bestFirst.find((cell) => at(rows, cell) === symbol)) };
  }

  get sizeUnsure() {
    return Boolean(this.scanned.size_unsure && !this.record.sizeConfirmed);
  }

  get unsure() {
    const { corrected, doubtful, outvoted = [], unlike = [] } = this.puzzle;
    return once([...corrected, ...outvoted, ...unlike, ...doubtful], cellName);
  }

  get hasEntries() {
    return this.puzzle.hand.some((row) => row.includes("h"));
  }

  get hasGivenClues() {
    return this.record.edits.some(({ given }) => given);
  }

  get isMarked() {
    return Boolean(this.#marked);
  }

  /** The cells that the user has filled in without yet saying whether the mark is printed. */
  get openRoles() {
    const latest = new Map(this.record.edits.filter(({ cell }) => cell).map((edit) => [cellName(edit.cell), edit]));
    return [...latest.values()].filter(({ cell, roleOpen }) => roleOpen && includesCell(this.puzzle.doubtful, cell)).map(({ cell }) => cell);
  }

  /** The walls that have a sign or a doubt, or once had one: the right sign may be two taps away. */
  get wallsInPlay() {
    const { scanned, puzzle } = this;
    const signs = [...(scanned.signs ?? []), ...puzzle.signs].map(({ cells }) => cells);
    return [...signs, ...(scanned.doubtful_walls ?? []), ...puzzle.doubtful_walls, ...this.record.edits.map(({ wall }) => wall).filter(Boolean)];
  }

  get lastEdit() {
    return this.record.edits.at(-1);
  }

  /** How many cells and walls the user has written or confirmed. */
  get changedCells() {
    return new Set(this.record.edits.filter(({ given }) => !given).map(({ cell, wall }) => (wall ? wallName(wall) : cellName(cell)))).size;
  }

  /** What the user has written or confirmed and is still so, as the marking of a pile takes it. */
  get confirmed() {
    const { rows, signs, doubtful } = this.puzzle;
    const stands = ({ cell, symbol, entry, hinted }) => cell && !hinted && !includesCell(doubtful, cell) && at(rows, cell) === symbol && this.isEntry(cell) === entry;
    const { edits } = this.record;
    return {
      confirmed: once(edits.filter(stands).map(({ cell }) => cell), cellName),
      confirmed_walls: once(edits.filter(({ wall, kind }) => wall && kindAt(signs, wall) === kind).map(({ wall }) => wall), wallName),
    };
  }

  /** Whether the record speaks of signs, even if they have since been taken away. */
  get mentionsSigns() {
    return Boolean(this.scanned.signs?.length) || this.record.edits.some(({ wall }) => wall);
  }

  /** The walls where the photo shows something else, or seems to, or where a changed cell covers half of a sign. */
  get wallsUnlikePhoto() {
    const { rows, signs, corrected_walls: corrected } = this.puzzle;
    return wallsOf(rows).filter((wall) => {
      const kind = kindAt(signs, wall);
      const isCovered = kind !== BLANK && wall.some((cell) => this.differsFromPhoto(cell));
      return isCovered || kind !== kindAt(this.scanned.signs, wall) || includesWall(corrected, wall);
    });
  }

  isEntry(cell) {
    return at(this.puzzle.hand, cell) === "h";
  }

  /** Whether the photo shows something else there, or seems to. */
  differsFromPhoto(cell) {
    return at(this.puzzle.rows, cell) !== at(this.scanned.rows, cell) || includesCell(this.puzzle.corrected, cell);
  }

  /** Whether two readings are of one place in the picture. */
  overlaps({ scanned: other }) {
    const { scanned } = this;
    return scanned.page === other.page && (holdsCentreOf(scanned, other) || holdsCentreOf(other, scanned));
  }

  /** Whether each cell of an overlapping reading is the cell of that name here. */
  hasCellsOf({ scanned: other }) {
    const { rows, corners, mesh } = this.scanned;
    const halfCell = distance(mesh[0][0], mesh[0][1]) / 2;
    return sizeName(rows) === sizeName(other.rows) && corners.every((corner, index) => distance(corner, other.corners[index]) < halfCell);
  }

  /**
   * Write or confirm a cell. A mark keeps its role; `asEntry` gives the role where the scan saw nothing.
   * Where it could not see, the mark may as well be printed, and the cell stays in doubt until `setRole`.
   */
  write(cell, symbol, asEntry) {
    const { rows, hand, hidden, doubtful } = unedited(this.scanned);
    const wasUnseen = includesCell(hidden, cell) || (at(rows, cell) === BLANK && includesCell(doubtful, cell));
    const hasRole = at(this.puzzle.rows, cell) !== BLANK && !includesCell(this.puzzle.doubtful, cell);
    const roleOpen = asEntry && wasUnseen && !hasRole && symbol !== BLANK;
    const roleIfBlank = at(rows, cell) === BLANK ? asEntry : at(hand, cell) === "h";
    const entry = at(this.puzzle.rows, cell) === BLANK ? roleIfBlank : this.isEntry(cell);
    this.#add({ cell, symbol, entry: symbol !== BLANK && entry, ...(roleOpen && { roleOpen }) });
  }

  writeSign(wall, kind) {
    this.#add({ wall, kind });
  }

  /** A hint's move is the player's, whatever the scan saw in that cell. */
  follow({ cell, value }) {
    this.#add({ cell, symbol: value, entry: true, hinted: true });
  }

  setRole(cell, entry) {
    const symbol = at(this.puzzle.rows, cell);
    if (symbol !== BLANK) this.#add({ cell, symbol, entry });
  }

  switchRole(cell) {
    this.setRole(cell, !this.isEntry(cell));
  }

  /** Take over the server's puzzle, whose clues come from the original that the user gave. */
  takeClues(reported) {
    this.forgetMarked();
    this.#add({ given: givenBy(reported) });
  }

  /** Show it as its list has marked it, if it has. That is not the user's doing, and is never stored. */
  showMarked(reported) {
    const given = reported ? { ...givenBy(reported), outvoted: reported.outvoted, unlike: reported.unlike } : {};
    this.#marked = { given, after: this.record.edits.length };
    this.#replay();
  }

  forgetMarked() {
    this.#marked = null;
    this.#replay();
  }

  takeEdits(other) {
    this.record.edits = other.record.edits.filter(({ given }) => !given); // Those would bring the old reading back.
    this.#replay();
  }

  undo() {
    this.record.edits.pop();
    if (this.#marked?.after > this.record.edits.length) this.#marked = null;
    this.#replay();
  }

  #add(edit) {
    this.record.edits.push(edit);
    this.puzzle = edited(this.puzzle, edit);
  }

  #replay() {
    const edits = [...this.record.edits];
    if (this.#marked) edits.splice(this.#marked.after, 0, this.#marked);
    this.puzzle = edits.reduce(edited, unedited(this.scanned));
  }
}
