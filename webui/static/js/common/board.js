// The board: a grid of cells for finger, keyboard and screen reader, drawn clean or over the user's photo.

import { fill, svg } from "./dom.js";
import { cellMatrix, evenMesh, photoImage, uprightView, wallMatrix } from "./geometry.js";
import { glyph, signGlyph, symbolName } from "./glyphs.js";
import { BLANK, cellName, cellsOfLine, includesCell, sameCell } from "./grid.js";
import { includesWall, kindAt, wallAt, wallName, wallsOf } from "./signs.js";
import { tr } from "./words.js";

const ZOOMED_CELL_PIXELS = 44;
const square = (half, rx = 0) => ({ x: -half, y: -half, width: 2 * half, height: 2 * half, rx });

// Each flag's shape, and its words for a screen reader.
const FLAGS = {
  line: ["rect", square(50), tr("in the line to look at")],
  reason: ["rect", square(45, 10), tr("part of the reason")],
  target: ["rect", square(44, 10), tr("next move")],
  broken: ["rect", square(45, 4), tr("breaks a law")],
  picked: ["rect", square(45, 10), tr("highlighted")],
  open: ["circle", { r: 9 }, tr("could be either")],
  hidden: ["path", { d: "M-42-14L-14-42M-42 14L14-42M-42 42L42-42M-14 42L42-14M14 42L42 14" }, tr("cannot be seen")],
  doubt: ["circle", { r: 44 }, tr("please check")],
  origin: ["circle", { r: 44 }, tr("where it began")],
  wrong: ["path", { d: "M-34 34L34-34" }, tr("wrong")],
};
const ROLE_WORDS = { clue: tr("clue"), entry: tr("entry"), answer: tr("answer"), rival: tr("second player's entry") };
const SIGN_WORDS = {
  same: [tr("same as the cell on its right"), tr("same as the cell on its left"), tr("same as the cell below"), tr("same as the cell above")],
  differ: [tr("differs from the cell on its right"), tr("differs from the cell on its left"), tr("differs from the cell below"), tr("differs from the cell above")],
};
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -99], End: [0, 99] };
const TYPED = { 0: "0", o: "0", b: "0", m: "0", 1: "1", x: "1", w: "1", s: "1", ".": BLANK, delete: BLANK, backspace: BLANK };
const WALL_KEYS = { r: "right", d: "below" };
const NEAREST_TO_A_WALL = "M-50 0L0-50L50 0L0 50z";

function signWords({ cells: [first, second], kind }, cell) {
  const side = 2 * (first[0] !== second[0]) + !sameCell(cell, first);
  return SIGN_WORDS[kind][side];
}

export class Board {
  #element;
  #handlers;
  #cells = [];
  #laid = null;
  #walls = svg("g", { "aria-hidden": true }); // The cells beside a sign speak for it.
  #counts = svg("g", { class: "margin counts", "aria-hidden": true });
  #signs = [];
  #style = "digits";
  #onPhoto = false;
  selected = [0, 0];

  /** Handlers: onTap(cell), onType(cell, symbol), and optionally onKey(cell, key) for other letters and onTapWall(wall), which R and D call too. */
  constructor(element, handlers) {
    this.#element = element;
    this.#handlers = handlers;
    element.addEventListener("keydown", (event) => this.#press(event));
    document.addEventListener("appearance", () => this.#laid && this.#frame());
  }

  /** Build the cells and the signs, on the photo if one is given. */
  lay({ rows, signs = [], style, photo = null }) {
    const [height, width] = [rows.length, rows[0].length];
    const mesh = photo?.mesh ?? evenMesh(height, width);
    this.#laid = { rows, mesh, band: Math.max(0.35, 0.042 * Math.max(height, width)) }; // in cells, for numbers of one size on screen
    this.#style = style;
    this.#onPhoto = Boolean(photo);
    this.#cells = rows.map((line, row) => Array.from(line, (_, column) => this.#buildCell(mesh, [row, column])));
    const grid = svg(
      "g", { role: "grid", "aria-label": tr("Puzzle, {height} rows by {width} columns", { height, width }) },
      this.#cells.map((line) => svg("g", { role: "row" }, line)),
    );
    const frame = svg("rect", { class: "frame", width: width * 100, height: height * 100 });
    const numbers = svg("g", { class: "margin numbers", "aria-hidden": true }, this.#besideLines(-1, (_, index) => String(index + 1)));
    fill(this.#element, svg("svg", { role: "none" }, svg("g", {}, photo && photoImage(photo), grid, frame, numbers, this.#counts, this.#walls)));
    this.#frame();
    this.drawWalls(signs);
    this.#element.classList.toggle("photo", this.#onPhoto);
    this.#element.style.setProperty("--zoomed-width", `max(150%, ${width * ZOOMED_CELL_PIXELS}px)`);
    this.select(this.selected);
  }

  /**
   * `describe(cell)` gives {symbol, role, changed, echoed, beside, pencil}. `changed` says that the photo shows something else
   * there, `echoed` repeats the reading small beside the photo's own mark, and `beside` is the right symbol for a wrong
   * entry. `pencil` is a supposed {symbol, label}. `flagged` lists the cells that carry each of FLAGS.
   */
  draw(describe, flagged = {}) {
    this.#cells.forEach((line, row) => line.forEach((element, column) => {
      const cell = [row, column];
      const flags = Object.keys(FLAGS).filter((flag) => includesCell(flagged[flag], cell));
      this.#drawCell(element, cell, describe(cell), flags);
    }));
    const count = (cells, wanted) => cells.map(describe).filter(({ symbol, role }) => symbol === wanted && role !== "answer").length;
    fill(this.#counts, this.#besideLines(1, (cells) => `${count(cells, "0")}:${count(cells, "1")}`));
  }

  /**
   * Call this before `draw`. `changed` are the walls where a photo shows something else, and `tappable` those that take a
   * tap. While `editing`, every wall is drawn, and a tap goes to the nearest.
   */
  drawWalls(signs, { doubtful = [], changed = [], tappable = [], editing = false } = {}) {
    this.#signs = signs;
    const { rows, mesh } = this.#laid;
    const named = [...signs.map(({ cells }) => cells), ...doubtful, ...changed, ...tappable];
    fill(this.#walls, wallsOf(rows).filter((wall) => editing || includesWall(named, wall)).map((wall) => {
      const kind = kindAt(signs, wall);
      const isDrawn = this.#onPhoto ? includesWall(changed, wall) || (editing && kind !== BLANK) : kind !== BLANK;
      const target = { class: "target", onclick: () => this.#handlers.onTapWall(wall) };
      return svg(
        "g", { class: "wall", "data-wall": wallName(wall), transform: `matrix(${wallMatrix(mesh, wall).join(" ")})` },
        isDrawn ? signGlyph(kind) : editing && svg("circle", { class: "spot", r: 5 }),
        includesWall(doubtful, wall) && svg("circle", { class: "flag doubt", r: 22 }),
        editing ? svg("path", { ...target, d: NEAREST_TO_A_WALL }) : includesWall(tappable, wall) && svg("circle", { ...target, r: 26 }),
      );
    }));
  }

  select([row, column], { focus = false } = {}) {
    const within = (index, list) => Math.max(0, Math.min(index, list.length - 1));
    const mark = (selected) => {
      const element = this.#cells[this.selected[0]]?.[this.selected[1]];
      element?.setAttribute("tabindex", selected ? 0 : -1);
      element?.setAttribute("aria-selected", selected);
      return element;
    };
    mark(false);
    this.selected = [within(row, this.#cells), within(column, this.#cells[0])];
    const element = mark(true);
    if (focus) element.focus();
  }

  /** Let a toggle button enlarge the cells to a finger's size; the board then scrolls. */
  zoomWith(toggle) {
    toggle.addEventListener("click", () => {
      toggle.setAttribute("aria-pressed", this.#element.classList.toggle("zoomed"));
      this.#cells[this.selected[0]][this.selected[1]].scrollIntoView({ block: "nearest", inline: "center" });
    });
  }

  /** Stand the grid upright, with room for its numbers, and for its counts if those are wanted. */
  #frame() {
    const { mesh, band } = this.#laid;
    const bare = this.#onPhoto ? 0.2 : 0.04;
    const { transform, viewBox } = uprightView(mesh, band, document.documentElement.dataset.counts === "shown" ? 1.5 * band : bare);
    this.#element.firstChild.setAttribute("viewBox", viewBox);
    this.#element.firstChild.firstChild.setAttribute("transform", transform);
  }

  /** A text before each line (`end` is -1) or after it (1). */
  #besideLines(end, textOf) {
    const { rows, mesh, band } = this.#laid;
    const away = end * (50 + (end > 0 ? 75 : 50) * band);
    return [["row", rows.length, away, 0], ["column", rows[0].length, 0, away]].map(([side, length, x, y]) => Array.from({ length }, (_, index) => {
      const cells = cellsOfLine(rows, { side, index });
      const transform = `matrix(${cellMatrix(mesh, cells.at(end > 0 ? -1 : 0)).join(" ")})`;
      return svg("text", { transform, x, y, "font-size": 72 * band }, textOf(cells, index));
    }));
  }

  #buildCell(mesh, cell) {
    const onclick = () => {
      this.select(cell);
      this.#handlers.onTap(cell);
    };
    const transform = `matrix(${cellMatrix(mesh, cell).join(" ")})`;
    return svg("g", { role: "gridcell", tabindex: -1, "data-cell": cellName(cell), transform, onclick });
  }

  #drawCell(element, cell, { symbol, role, changed = false, echoed = false, beside = null, pencil = null }, flags) {
    const signs = this.#signs.filter(({ cells }) => includesCell(cells, cell)).map((sign) => signWords(sign, cell));
    const look = JSON.stringify([symbol, role, changed, echoed, beside, pencil, flags, signs]);
    if (element.look === look) return;
    element.look = look;
    const filled = symbol !== BLANK;
    const inPhoto = this.#onPhoto && !changed && role !== "answer";
    const shape = (flag) => svg(FLAGS[flag][0], { class: `flag ${flag}`, ...FLAGS[flag][1] });
    fill(
      element,
      svg("rect", { class: "ground", ...square(50) }),
      flags.filter((flag) => flag !== "wrong").map(shape),
      pencil && [glyph(this.#style, pencil.symbol, "pencil"), svg("text", { class: "step", x: -29, y: -26 }, pencil.label)],
      filled && !inPhoto && glyph(this.#style, symbol, pencil ? "answer aside" : role),
      filled && inPhoto && echoed && glyph(this.#style, symbol, "answer aside"),
      flags.includes("wrong") && shape("wrong"),
      beside && glyph(this.#style, beside, "answer aside"),
      svg("rect", { class: "cursor", ...square(44, 8) }),
    );
    element.setAttribute("class", ["cell", filled && role, changed && "changed"].filter(Boolean).join(" "));
    const words = [
      tr("Row {row}, column {column}: {symbol}", { row: cell[0] + 1, column: cell[1] + 1, symbol: symbolName(this.#style, symbol) }),
      filled && ROLE_WORDS[role],
      pencil && tr("supposed to be {symbol}", { symbol: symbolName(this.#style, pencil.symbol) }),
      ...signs,
      ...flags.map((flag) => FLAGS[flag][2]),
      beside && tr("should be {symbol}", { symbol: symbolName(this.#style, beside) }),
    ];
    element.setAttribute("aria-label", words.filter(Boolean).join(", "));
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [step, key] = [STEPS[event.key], event.key.toLowerCase()];
    const wall = key in WALL_KEYS && wallAt(this.#laid.rows, this.selected, WALL_KEYS[key]);
    if (step) this.select([this.selected[0] + step[0], this.selected[1] + step[1]], { focus: true });
    else if (key === "enter" || key === " ") this.#handlers.onTap(this.selected);
    else if (key in TYPED) this.#handlers.onType(this.selected, TYPED[key]);
    else if (wall && this.#handlers.onTapWall) this.#handlers.onTapWall(wall);
    else return void this.#handlers.onKey?.(this.selected, key);
    event.preventDefault();
  }
}
