"use strict";

const SCHEMA = 1;
const SCHEMA_WITH_SIGNS = 2; // so that a release that knows no signs refuses the file
const MARGIN = Number(document.body.dataset.margin);
const STORAGE_PREFIX = "binairo-review:";
const NEXT_SYMBOL = { ".": "0", 0: "1", 1: "." };
const NEXT_SIGN = { none: "same", same: "differ", differ: "none" };
const SIGN_TEXT = { none: "", same: "=", differ: "×" };
const WALL_KEYS = { r: [0, 1], d: [1, 0] };
const TYPED = { 0: "0", o: "0", 1: "1", x: "1", ".": ".", backspace: ".", delete: "." };
const STEPS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };

const TRANSLATIONS = JSON.parse(document.getElementById("translations").textContent);
const tr = (english, values) => (TRANSLATIONS[english]?.[0] ?? english).replace(/\{(\w+)\}/g, (_, name) => values[name]);

const saveButton = document.getElementById("save");
const statusLine = document.getElementById("status");
let hasUnsavedWork = false;

function element(tag, className, parent) {
  const made = document.createElement(tag);
  made.className = className;
  return parent.appendChild(made);
}

function withCell(rows, row, column, value) {
  return rows.map((text, index) => (index === row ? text.slice(0, column) + value + text.slice(column + 1) : text));
}

function signAt(signs, cells) {
  return signs?.find((sign) => String(sign.cells) === String(cells))?.kind ?? "none";
}

class Card {
  constructor(section) {
    this.section = section;
    this.read = JSON.parse(section.dataset.reading);
    this.height = this.read.rows.length;
    this.width = this.read.rows[0].length;
    this.state = this.restore() ?? { rows: this.read.rows, hand: this.read.hand, checked: false, discard: false };
    const [across, down] = [this.width + 2 * MARGIN, this.height + 2 * MARGIN];
    section.style.cssText = `--rows: ${this.height}; --columns: ${this.width}; --shape: ${across} / ${down};
      --inset: ${(100 * MARGIN) / down}% ${(100 * MARGIN) / across}%`;
    this.reading = element("div", "reading", section.querySelector(".pair"));
    this.choices = element("div", "choices", section);
    this.checkedBox = this.choice(tr("The reading is right as shown"), "checked");
    this.discardBox = this.choice(tr("Not a puzzle: leave it out"), "discard");
  }

  // The state has signs of its own only once they are changed.
  get signs() {
    return this.state.signs ?? this.read.signs;
  }

  get isCorrected() {
    return this.state.checked || this.state.discard;
  }

  // Work survives a reload where the browser allows it; where not, leaving the page asks first.
  // It outlives a new reading of the same picture too, until the reading says the same without a doubt.
  restore() {
    try {
      const { schema, read, state } = JSON.parse(localStorage.getItem(STORAGE_PREFIX + this.read.key));
      const fits = (rows) => rows.length === this.height && rows.every((row) => row.length === this.width);
      const signs = state.signs ?? this.read.signs ?? [];
      const agrees =
        ["rows", "hand"].every((name) => String(state[name]) === String(this.read[name])) &&
        signs.length === (this.read.signs ?? []).length &&
        signs.every(({ cells, kind }) => signAt(this.read.signs, cells) === kind);
      const isApplied = read !== this.section.dataset.reading && agrees && !this.read.doubts.length && !state.discard;
      return schema === SCHEMA && fits(state.rows) && fits(state.hand) && !isApplied ? state : null;
    } catch {
      return null;
    }
  }

  update(changes) {
    Object.assign(this.state, changes);
    try {
      const stored = { schema: SCHEMA, read: this.section.dataset.reading, state: this.state };
      localStorage.setItem(STORAGE_PREFIX + this.read.key, JSON.stringify(stored));
    } catch {
      hasUnsavedWork = true;
    }
    this.paint();
    showCount();
  }

  choice(text, name) {
    const label = element("label", "", this.choices);
    const box = element("input", "", label);
    box.type = "checkbox";
    label.append(text);
    box.addEventListener("change", () => {
      const undo = name === "checked" && !box.checked ? { rows: this.read.rows, hand: this.read.hand, signs: undefined } : {};
      this.update({ [name]: box.checked, ...undo });
    });
    return box;
  }

  // Cells are made only when the card comes near the screen: a batch may hold thousands of grids.
  build() {
    const grid = element("div", "cells", this.reading);
    grid.setAttribute("role", "group");
    grid.setAttribute("aria-label", tr("Reading of {label}", { label: this.section.querySelector("h2").textContent }));
    const photo = this.section.querySelector(".photo");
    const twins = photo && element("div", "cells", photo);
    this.cells = [];
    for (let row = 0; row < this.height; row++) {
      for (let column = 0; column < this.width; column++) {
        this.cells.push(this.cell(row, column, element("button", "", grid), twins && element("div", "", twins)));
      }
    }
    this.walls = this.cells.flatMap(({ row, column }) =>
      Object.values(WALL_KEYS)
        .filter(([down, across]) => row + down < this.height && column + across < this.width)
        .map(([down, across]) => this.wall([[row, column], [row + down, column + across]], element("span", "wall", grid))),
    );
    const firstDoubt = this.cells.find((cell) => cell.isDoubtful);
    (firstDoubt ?? this.cells[0]).button.tabIndex = 0;
    this.paint();
  }

  cell(row, column, button, twin) {
    const isDoubtful = this.read.doubts.some(([r, c]) => r === row && c === column);
    button.tabIndex = -1;
    for (const box of [button, twin]) box?.classList.toggle("doubt", isDoubtful);
    for (const name of ["focus", "pointerenter"]) button.addEventListener(name, () => twin?.classList.add("pointed"));
    for (const name of ["blur", "pointerleave"]) button.addEventListener(name, () => twin?.classList.remove("pointed"));
    button.addEventListener("click", () => {
      const mode = document.getElementById("mode").value;
      if (mode === "hand") this.toggleHand(row, column);
      else if (mode === "symbol") this.setSymbol(row, column, NEXT_SYMBOL[this.state.rows[row][column]]);
    });
    button.addEventListener("keydown", (event) => this.type(event, row, column));
    return { row, column, button, isDoubtful };
  }

  wall(cells, badge) {
    const middle = (axis, count) => `${(50 * (cells[0][axis] + cells[1][axis] + 1)) / count}%`;
    Object.assign(badge.style, { top: middle(0, this.height), left: middle(1, this.width) });
    badge.setAttribute("aria-hidden", "true");
    badge.addEventListener("click", () => this.changeSign(cells));
    return { cells, badge };
  }

  changeSign(cells) {
    if (cells[1][0] >= this.height || cells[1][1] >= this.width) return;
    const kind = NEXT_SIGN[signAt(this.signs, cells)];
    const others = (this.signs ?? []).filter((sign) => String(sign.cells) !== String(cells));
    this.update({ signs: kind === "none" ? others : [...others, { cells, kind }], checked: true });
  }

  type(event, row, column) {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in TYPED) this.setSymbol(row, column, TYPED[key]);
    else if (key === "h") this.toggleHand(row, column);
    else if (key in WALL_KEYS) this.changeSign([[row, column], [row + WALL_KEYS[key][0], column + WALL_KEYS[key][1]]]);
    else if (key in STEPS) this.moveTo(row + STEPS[key][0], column + STEPS[key][1]);
    else return;
    event.preventDefault();
  }

  moveTo(row, column) {
    const target = this.cells.find((cell) => cell.row === row && cell.column === column);
    if (!target) return;
    for (const cell of this.cells) cell.button.tabIndex = cell === target ? 0 : -1;
    target.button.focus();
  }

  setSymbol(row, column, symbol) {
    this.update({ rows: withCell(this.state.rows, row, column, symbol), checked: true });
  }

  toggleHand(row, column) {
    if (this.state.rows[row][column] === ".") return;
    const mark = this.state.hand[row][column] === "h" ? "." : "h";
    this.update({ hand: withCell(this.state.hand, row, column, mark), checked: true });
  }

  paint() {
    this.checkedBox.checked = this.state.checked;
    this.discardBox.checked = this.state.discard;
    this.section.classList.toggle("discarded", this.state.discard);
    for (const { row, column, button, isDoubtful } of this.cells ?? []) {
      const [symbol, mark] = [this.state.rows[row][column], this.state.hand[row][column]];
      const byHand = mark === "h" && symbol !== ".";
      button.textContent = this.read.symbols[symbol] ?? "";
      button.classList.toggle("hand", byHand);
      button.classList.toggle("changed", symbol !== this.read.rows[row][column] || mark !== this.read.hand[row][column]);
      const words = [this.read.names[symbol] ?? tr("blank"), byHand && tr("handwritten"), isDoubtful && tr("doubtful")];
      const [right, below] = [[row, column + 1], [row + 1, column]].map((next) => SIGN_TEXT[signAt(this.signs, [[row, column], next])]);
      words.push(right && tr("{sign} to the right", { sign: right }), below && tr("{sign} below", { sign: below }));
      button.setAttribute("aria-label", `R${row + 1}C${column + 1}: ${words.filter(Boolean).join(", ")}`);
    }
    for (const { cells, badge } of this.walls ?? []) {
      badge.textContent = SIGN_TEXT[signAt(this.signs, cells)];
      badge.classList.toggle("changed", signAt(this.signs, cells) !== signAt(this.read.signs, cells));
    }
  }
}

function showCount() {
  const count = [...cards.values()].filter((card) => card.isCorrected).length;
  saveButton.disabled = count === 0;
  saveButton.textContent = count ? `${tr("Save corrections")} (${count})` : tr("Save corrections");
  statusLine.textContent = "";
}

function save() {
  const corrections = [...cards.values()]
    .filter((card) => card.isCorrected)
    .map(({ read: { key, label }, signs, state: { rows, hand, discard } }) => ({ key, label, rows, hand, signs, discard }));
  const schema = corrections.some((correction) => correction.signs) ? SCHEMA_WITH_SIGNS : SCHEMA;
  const file = new Blob([JSON.stringify({ schema, corrections }, null, 1)], { type: "application/json" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file) });
  link.download = "corrections.json";
  link.click();
  hasUnsavedWork = false;
  statusLine.textContent = tr("Saved. Run the same command again, adding --corrections and the saved file.");
}

const cards = new Map([...document.querySelectorAll(".card")].map((section) => [section, new Card(section)]));
const nearScreen = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearScreen.unobserve(target);
      cards.get(target).build();
    }
  },
  { rootMargin: "1500px" },
);
for (const section of cards.keys()) nearScreen.observe(section);
saveButton.addEventListener("click", save);
window.addEventListener("beforeunload", (event) => hasUnsavedWork && event.preventDefault());
showCount();
