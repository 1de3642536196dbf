// The board: a grid of cells for finger, keyboard and screen reader, drawn clean or over the user's photo.

import { fill, svg } from "./dom.js";
import { cellMatrix, evenMesh, photoImage, uprightView } from "./geometry.js";
import { glyph, symbolName } from "./glyphs.js";
import { BLANK, cellName, includesCell } from "./grid.js";

const ZOOMED_CELL_PIXELS = 44;
const square = (half, rx = 0) => ({ x: -half, y: -half, width: 2 * half, height: 2 * half, rx });

// Each flag's shape, and its words for a screen reader.
const FLAGS = {
  reason: ["rect", square(45, 10), "part of the reason"],
  target: ["rect", square(44, 10), "next move"],
  broken: ["rect", square(45, 4), "breaks a law"],
  picked: ["rect", square(45, 10), "highlighted"],
  open: ["circle", { r: 9 }, "could be either"],
  doubt: ["circle", { r: 44 }, "please check"],
  wrong: ["path", { d: "M-34 34L34-34" }, "wrong"],
};
const ROLE_WORDS = { clue: "clue", entry: "entry", answer: "answer", rival: "second player's entry" };
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -99], End: [0, 99] };
const TYPED = { 0: "0", o: "0", b: "0", 1: "1", x: "1", w: "1", ".": BLANK, delete: BLANK, backspace: BLANK };

export class Board {
  #element;
  #handlers;
  #cells = [];
  #style = "digits";
  #onPhoto = false;
  selected = [0, 0];

  /** Handlers: onTap(cell), onType(cell, symbol), and optionally onKey(cell, key) for other letters. */
  constructor(element, handlers) {
    this.#element = element;
    this.#handlers = handlers;
    element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** Build the cells, on the photo if one is given. */
  lay({ rows, style, photo = null }) {
    const [height, width] = [rows.length, rows[0].length];
    const mesh = photo?.mesh ?? evenMesh(height, width);
    const { transform, viewBox } = uprightView(mesh, photo ? 0.35 : 0.04);
    this.#style = style;
    this.#onPhoto = Boolean(photo);
    this.#cells = rows.map((line, row) => Array.from(line, (_, column) => this.#buildCell(mesh, [row, column])));
    const grid = svg(
      "g", { role: "grid", "aria-label": `Puzzle, ${height} rows by ${width} columns` },
      this.#cells.map((line) => svg("g", { role: "row" }, line)),
    );
    const frame = svg("rect", { class: "frame", width: width * 100, height: height * 100 });
    fill(this.#element, svg("svg", { viewBox, role: "none" }, svg("g", { transform }, photo && photoImage(photo), grid, frame)));
    this.#element.classList.toggle("photo", this.#onPhoto);
    this.#element.style.setProperty("--zoomed-width", `max(150%, ${width * ZOOMED_CELL_PIXELS}px)`);
    this.select(this.selected);
  }

  /**
   * `describe(cell)` gives {symbol, role, changed, echoed, beside}. `changed` says that the photo shows something else
   * there, `echoed` repeats the reading small beside the photo's own mark, and `beside` is the right symbol for a wrong
   * entry. `flagged` lists the cells that carry each of FLAGS.
   */
  draw(describe, flagged = {}) {
    this.#cells.forEach((line, row) => line.forEach((element, column) => {
      const cell = [row, column];
      const flags = Object.keys(FLAGS).filter((flag) => includesCell(flagged[flag], cell));
      this.#drawCell(element, cell, describe(cell), flags);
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

  #buildCell(mesh, cell) {
    const onclick = () => {
      this.select(cell);
      this.#handlers.onTap(cell);
    };
    const transform = `matrix(${cellMatrix(mesh, cell).join(" ")})`;
    return svg("g", { role: "gridcell", tabindex: -1, "data-cell": cellName(cell), transform, onclick });
  }

  #drawCell(element, cell, { symbol, role, changed = false, echoed = false, beside = null }, flags) {
    const look = JSON.stringify([symbol, role, changed, echoed, beside, flags]);
    if (element.look === look) return;
    element.look = look;
    const filled = symbol !== BLANK;
    const inPhoto = this.#onPhoto && !changed && role !== "answer";
    const shape = (flag) => svg(FLAGS[flag][0], { class: `flag ${flag}`, ...FLAGS[flag][1] });
    fill(
      element,
      svg("rect", { class: "ground", ...square(50) }),
      flags.filter((flag) => flag !== "wrong").map(shape),
      filled && !inPhoto && glyph(this.#style, symbol, role),
      filled && inPhoto && echoed && glyph(this.#style, symbol, "answer aside"),
      flags.includes("wrong") && shape("wrong"),
      beside && glyph(this.#style, beside, "answer aside"),
      svg("rect", { class: "cursor", ...square(44, 8) }),
    );
    element.setAttribute("class", ["cell", filled && role, changed && "changed"].filter(Boolean).join(" "));
    const words = [
      `Row ${cell[0] + 1}, column ${cell[1] + 1}: ${symbolName(this.#style, symbol)}`,
      filled && ROLE_WORDS[role],
      ...flags.map((flag) => FLAGS[flag][2]),
      beside && `should be ${symbolName(this.#style, beside)}`,
    ];
    element.setAttribute("aria-label", words.filter(Boolean).join(", "));
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [step, key] = [STEPS[event.key], event.key.toLowerCase()];
    if (step) this.select([this.selected[0] + step[0], this.selected[1] + step[1]], { focus: true });
    else if (key === "enter" || key === " ") this.#handlers.onTap(this.selected);
    else if (key in TYPED) this.#handlers.onType(this.selected, TYPED[key]);
    else return void this.#handlers.onKey?.(this.selected, key);
    event.preventDefault();
  }
}
