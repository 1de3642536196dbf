// The review sheet's cards, each with the page's own board. `review.py` puts these modules into the one file.

import { Board } from "../../webui/static/js/common/board.js";
import { byId, html } from "../../webui/static/js/common/dom.js";
import { evenMesh } from "../../webui/static/js/common/geometry.js";
import { BLANK, at, isGrid, nextSymbol, withCell } from "../../webui/static/js/common/grid.js";
import { kindAt, nextKind, withSign } from "../../webui/static/js/common/signs.js";
import { tr } from "../../webui/static/js/common/words.js";

const SCHEMA = 1;
const SCHEMA_WITH_SIGNS = 2; // so that a release that knows no signs refuses the file
const MARGIN = 100 * Number(document.body.dataset.margin);
const STORAGE_PREFIX = "binairo-review:";

const [saveButton, statusLine, mode] = ["save", "status", "mode"].map(byId);
let hasUnsavedWork = false;

class Card {
  constructor(section) {
    this.section = section;
    this.read = JSON.parse(section.dataset.reading);
    this.state = this.restore() ?? { rows: this.read.rows, hand: this.read.hand, checked: false, discard: false };
    this.choices = section.appendChild(html("div", { class: "choices" }));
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
      const fits = (rows) => isGrid(rows.map((row) => row.replaceAll("h", BLANK)), this.read.rows);
      const signs = state.signs ?? this.read.signs ?? [];
      const agrees =
        ["rows", "hand"].every((name) => String(state[name]) === String(this.read[name])) &&
        signs.length === (this.read.signs ?? []).length &&
        signs.every(({ cells, kind }) => kindAt(this.read.signs, cells) === kind);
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
    const onchange = ({ target: { checked } }) => {
      const undo = name === "checked" && !checked ? { rows: this.read.rows, hand: this.read.hand, signs: undefined } : {};
      this.update({ [name]: checked, ...undo });
    };
    return this.choices.appendChild(html("label", {}, html("input", { type: "checkbox", onchange }), text)).firstChild;
  }

  // Boards are made only when the card comes near the screen: a batch may hold thousands of grids.
  build() {
    const [picture, reading] = [".photo", ".reading"].map((name) => this.section.querySelector(name));
    this.board = new Board(reading, {
      onTap: (cell) => {
        if (mode.value === "hand") this.toggleHand(cell);
        if (mode.value === "symbol") this.setSymbol(cell, nextSymbol(at(this.state.rows, cell)));
      },
      onType: (cell, symbol) => this.setSymbol(cell, symbol),
      onKey: (cell, key) => key === "h" && this.toggleHand(cell),
      onTapWall: (wall) => this.update({ signs: withSign(this.signs ?? [], wall, nextKind(kindAt(this.signs, wall))), checked: true }),
    });
    this.board.lay(this.read);
    this.board.select(this.read.doubts[0] ?? [0, 0]);
    this.paint();
    if (!picture) return;
    const mesh = evenMesh(this.read.rows.length, this.read.rows[0].length).map((line) => line.map(([x, y]) => [x + MARGIN, y + MARGIN]));
    const twin = new Board(picture, {});
    twin.lay({ ...this.read, photo: { url: picture.dataset.url, mesh, size: mesh.at(-1).at(-1).map((side) => side + MARGIN) } });
    twin.draw(() => ({ symbol: BLANK }), { doubt: this.read.doubts });
    for (const event of ["focusin", "click"]) reading.addEventListener(event, () => twin.select(this.board.selected));
  }

  setSymbol(cell, symbol) {
    this.update({ rows: withCell(this.state.rows, cell, symbol), checked: true });
  }

  toggleHand(cell) {
    const { rows, hand } = this.state;
    if (at(rows, cell) !== BLANK) this.update({ hand: withCell(hand, cell, at(hand, cell) === "h" ? BLANK : "h"), checked: true });
  }

  paint() {
    const { rows, hand, checked, discard } = this.state;
    [this.checkedBox.checked, this.discardBox.checked] = [checked, discard];
    this.section.classList.toggle("discarded", discard);
    this.board?.drawWalls(this.signs ?? [], { editing: mode.value === "sign" });
    this.board?.draw((cell) => {
      const changed = at(rows, cell) !== at(this.read.rows, cell) || at(hand, cell) !== at(this.read.hand, cell);
      return { symbol: at(rows, cell), role: at(hand, cell) === "h" ? "entry" : "clue", changed };
    }, { doubt: this.read.doubts });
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
  html("a", { href: URL.createObjectURL(file), download: "corrections.json" }).click();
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
for (const [section, card] of cards) {
  card.paint();
  nearScreen.observe(section);
}
saveButton.addEventListener("click", save);
mode.addEventListener("change", () => cards.forEach((card) => card.paint()));
window.addEventListener("beforeunload", (event) => hasUnsavedWork && event.preventDefault());
showCount();
