// The result view: the board, the four things to do with a puzzle, and putting cells right.

import { call } from "../common/api.js";
import { Board } from "../common/board.js";
import { button, byId, counted, fill, html, keepingFocus, reporting, setVerdict } from "../common/dom.js";
import { doubtItems } from "../common/doubts.js";
import { symbolName } from "../common/glyphs.js";
import { BLANK, at, cellName, cluesOf, includesCell, nextSymbol, sizeName } from "../common/grid.js";
import { playLink } from "../common/link.js";
import { downloadPicture, downloadPuzzles } from "./saving.js";
import { tell } from "./telling.js";
import { tileColours } from "./tiles.js";

let drafts = [];
let draft = null;
let mode = null; // Nothing is told until the user has chosen what to be told.
let answer = null; // The server's word on the draft, in this mode.
let problem = null;
let asking = 0;
let shown = null; // What the user has asked to see: {opened, revealed, picked}.

export const currentDraft = () => draft;

const chosen = (group) => byId(group).querySelector(":checked").value;
const isRevealing = () => mode === "solve" && byId("gradual").checked;

// A mark in an empty cell is a missed clue while solving or saving, and otherwise the player's own move.
const newMarksAreEntries = () => mode === "check" || mode === "hint" || draft.hasEntries;

function edit(change) {
  change();
  Object.assign(shown, { opened: false, picked: null });
  ask();
}

const write = (cell, symbol) => edit(() => draft.write(cell, symbol, newMarksAreEntries()));

function reveal(cell) {
  shown.revealed.push(cell);
  render();
}

const board = new Board(byId("board"), {
  onTap(cell) {
    const symbol = at(draft.marks.rows, cell);
    const hidden = isRevealing() && answer?.solution && (symbol === BLANK || draft.isEntry(cell));
    if (hidden && chosen("tap") === "value") reveal(cell);
    else if (chosen("tap") === "role") edit(() => draft.switchRole(cell));
    else write(cell, nextSymbol(symbol));
  },
  onType: write,
  onKey: (cell, key) => key === "c" && edit(() => draft.switchRole(cell)),
});

/** Show the draft at once, and the server's word on it when that comes. */
async function ask() {
  const mine = (asking += 1);
  const needed = mode && mode !== "save";
  problem = null;
  byId("result").setAttribute("aria-busy", Boolean(needed));
  render();
  if (!needed) return;
  const reply = await call(`api/${mode}`, draft.request).catch((error) => ({ error }));
  if (mine !== asking) return;
  [answer, problem] = [reply.puzzles?.[0] ?? null, reply.error];
  byId("result").setAttribute("aria-busy", false);
  render();
}

function drawBoard(told) {
  const { rows, corrected } = draft.marks;
  byId("board").classList.toggle("answered", mode === "solve");
  board.draw((cell) => {
    const [symbol, right] = [at(rows, cell), told?.answerAt(cell) ?? BLANK];
    const changed = symbol !== at(draft.scanned.rows, cell) || includesCell(corrected, cell);
    if (symbol === BLANK) return { symbol: right, role: "answer", changed };
    // While clues are told from entries, the photo is covered with the reading so that the difference shows.
    const role = draft.isEntry(cell) ? "entry" : "clue";
    return { symbol, role, changed: changed || chosen("tap") === "role", beside: right !== BLANK && right !== symbol ? right : null };
  }, { ...told?.flagged, doubt: draft.unsure, picked: shown.picked?.cells });
}

function showVerdict(told) {
  const verdict = byId("verdict");
  const blank = !draft.marks.rows.join("").replaceAll(BLANK, "");
  if (problem) setVerdict(verdict, "bad", "That did not go through", problem.message);
  else if (told) setVerdict(verdict, told.tone, told.headline, ...told.sentences);
  else if (mode === "save") setVerdict(verdict, "info");
  else if (mode) setVerdict(verdict, "info", "Thinking…");
  else if (blank) setVerdict(verdict, "info", "Tap in the clues", "One tap for one symbol, two for the other. Then choose above.");
  else setVerdict(verdict, "info", "What would you like?", "Nothing is given away until you choose.");
}

function actions(told) {
  const act = (label, onclick) => button(label, onclick, { class: "button primary", "data-key": "action" });
  const unrevealed = isRevealing() && answer?.solution && draft.marks.rows
    .flatMap((line, row) => Array.from(line, (_, column) => [row, column]))
    .find((cell) => at(draft.marks.rows, cell) === BLANK && !includesCell(shown.revealed, cell));
  const open = () => {
    shown.opened = true;
    render();
  };
  const fillIn = ({ cell, value }) => edit(() => draft.write(cell, value, true));
  return [
    problem && act("Try again", ask),
    told?.guarded && act(mode === "hint" && answer.hints.length ? "Show me where, and the hint" : "Show me where", open),
    told?.hint && act("Fill it in, and the next hint", () => fillIn(told.hint)),
    unrevealed && [act("Reveal the next cell", () => reveal(unrevealed)), html("span", { class: "quiet" }, "or tap any empty cell")],
  ];
}

function noteItem(note, index) {
  const picked = shown.picked?.text === note.text;
  const pick = () => {
    shown.picked = picked ? null : note;
    render();
    byId("board").scrollIntoView({ block: "nearest" });
  };
  return html("li", {}, button(note.text, pick, { class: null, "aria-pressed": picked, "data-key": `note-${index}` }));
}

function showDoubts() {
  const cells = draft.unsure;
  byId("doubts").hidden = !cells.length;
  fill(byId("doubts-title"), `Please look at ${counted(cells.length, "cell")}`);
  const onChoose = (cell, symbol) => {
    write(cell, symbol);
    if (draft.unsure.length) byId("doubts-title").focus({ preventScroll: true });
    else board.select(cell, { focus: true });
  };
  const onSwitchRole = draft.hasEntries ? (cell) => edit(() => draft.switchRole(cell)) : null;
  fill(byId("doubt-list"), doubtItems(cells, { ...draft.scanned, ...draft.marks }, onChoose, onSwitchRole));
}

// A stray tap changes the puzzle, so the last change is always named, beside its undo.
function showLastEdit() {
  const { edited, rows } = draft.marks;
  byId("last-edit").hidden = !edited;
  if (!edited) return;
  const [symbol, entry] = [at(rows, edited), draft.isEntry(edited)];
  const role = symbol === BLANK ? "" : entry ? ", yours" : ", a clue";
  fill(byId("last-edit-words"), `${cellName(edited)} is ${symbolName(draft.scanned.style, symbol)}${role}`);
  fill(byId("switch-role"), entry ? "It’s a clue" : "It’s mine").hidden = symbol === BLANK;
}

function render() {
  const told = answer && tell(mode, answer, { opened: shown.opened, revealed: isRevealing() ? shown.revealed : null });
  drawBoard(told);
  showVerdict(told);
  keepingFocus(() => {
    fill(byId("actions"), actions(told));
    fill(byId("notes"), told?.notes.map(noteItem));
  });
  showDoubts();
  showLastEdit();
  for (const tab of document.querySelectorAll("[data-mode]")) tab.setAttribute("aria-pressed", tab.dataset.mode === mode);
  byId("gradual-option").hidden = Boolean(mode) && mode !== "solve";
  byId("saving").hidden = mode !== "save";
  byId("entries-option").hidden = !draft.hasEntries;
  byId("save-picture").hidden = mode !== "save" && (!told || told.guarded);
  fill(byId("save-picture").lastChild, mode === "save" || isRevealing() ? "Picture with the answer" : "Save picture");
  byId("carry-on").href = playLink({ clues: cluesOf(draft.marks), rows: draft.marks.rows, style: draft.scanned.style });
}

function layBoard() {
  const { style, photo } = draft.scanned;
  board.lay({ rows: draft.marks.rows, style, photo: chosen("ground") === "photo" ? photo : null });
}

async function matchTiles() {
  const { scanned } = draft;
  const colours = scanned.style === "squares" && scanned.photo ? await tileColours(scanned) : [];
  if (scanned !== draft.scanned) return;
  ["--dark-tile", "--light-tile"].forEach((name, symbol) => byId("result").style.setProperty(name, colours[symbol] ?? ""));
}

function setMode(wanted) {
  [mode, answer] = [wanted, null];
  Object.assign(shown, { opened: false, picked: null });
  ask();
}

function stepTo(index) {
  draft = drafts.at(index % drafts.length);
  shown = { revealed: [] };
  const { rows, caption, page, photo } = draft.scanned;
  const onPage = drafts.some(({ scanned }) => scanned.page > 1) ? `, page ${page}` : "";
  fill(byId("puzzle-title"), `${sizeName(rows)} puzzle`, caption && html("small", {}, caption));
  fill(byId("position"), `Puzzle ${drafts.indexOf(draft) + 1} of ${drafts.length}${onPage}`);
  byId("ground").hidden = byId("redo-corners").hidden = !photo;
  byId("duplicates").checked = draft.allowDuplicates;
  layBoard();
  matchTiles();
  setMode(mode);
}

export function showResult(found, skipped) {
  [drafts, mode] = [found, null];
  byId("stepper").hidden = byId("every-option").hidden = drafts.length < 2;
  byId("tap").querySelector("input").checked = true;
  fill(byId("skipped"), skipped.length && `Left out ${counted(skipped.length, "other grid")}. ${skipped[0].reason}`);
  stepTo(0);
}

const on = (id, event, handler) => byId(id).addEventListener(event, reporting(handler));

for (const tab of document.querySelectorAll("[data-mode]")) tab.addEventListener("click", () => setMode(tab.dataset.mode));
board.zoomWith(byId("zoom"));
on("previous", "click", () => stepTo(drafts.indexOf(draft) - 1));
on("next", "click", () => stepTo(drafts.indexOf(draft) + 1));
on("ground", "change", () => {
  layBoard();
  render();
});
on("gradual", "change", render);
on("tap", "change", render);
on("switch-role", "click", () => edit(() => draft.switchRole(draft.marks.edited)));
on("undo", "click", () => edit(() => draft.undo()));
on("duplicates", "change", ({ target }) => edit(() => (draft.allowDuplicates = target.checked)));
on("save-picture", "click", () => downloadPicture(draft, mode === "save" ? "solve" : mode));
on("saving", "submit", (event) => {
  event.preventDefault();
  const options = Object.fromEntries(new FormData(event.target));
  return downloadPuzzles(options.every ? drafts : [draft], options);
});
