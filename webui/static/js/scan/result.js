// The result view: the board, the four things to do with a puzzle, and putting cells right.

import { Problem, call } from "../common/api.js";
import { Board } from "../common/board.js";
import { absorbSecondTap, button, byId, fill, html, icon, keepingFocus, reporting, setVerdict, showView } from "../common/dom.js";
import { doubtItems, wallDoubtItems } from "../common/doubts.js";
import { symbolName } from "../common/glyphs.js";
import { BLANK, at, cellName, cellsOf, cellsOfLine, cluesOf, includesCell, nextSymbol, sizeName } from "../common/grid.js";
import { playLink } from "../common/link.js";
import { kindAt, nextKind, signName, wallName } from "../common/signs.js";
import { listed, tr, trN, wordsOf } from "../common/words.js";
import { Draft } from "./draft.js";
import { cornersAddress, go } from "./navigation.js";
import { cluesIn, onOriginal } from "./original.js";
import { Pile } from "./pile.js";
import { downloadPicture, downloadPuzzles, showSaving } from "./saving.js";
import { tell } from "./telling.js";
import { tileColours } from "./tiles.js";
import { offerGrid } from "./typing.js";

let scan = null;
let visit = null; // A signal that is aborted once this screen has been left.
let draft = null;
let asked = null; // The draft's own, so that nothing is told of a puzzle until the user has chosen that for it.
let answer = null; // The server's word on the draft as it stands, in this mode.
let deciding = null; // The doubts that its last word hung on, most decisive first. Without one, all are asked about.
let problem = null;
let picked = null; // The note whose cells are highlighted.
let step = "where"; // How much of the hint has been asked for.
let asking = 0;

const chosen = (group) => byId(group).querySelector(":checked").value;
const isRevealing = () => asked.mode === "solve" && byId("gradual").checked;
const shownPhoto = () => (chosen("ground") === "photo" ? draft.photo : null);

// A mark in an empty cell is a missed clue while solving or saving, and otherwise the player's own move.
const newMarksAreEntries = () => asked.mode === "check" || asked.mode === "hint" || draft.hasEntries;

/** Of these cells or walls, those that the server asks about, in its order. */
const inQuestion = (places) => [...new Set(deciding?.flatMap(({ cells }) => places.filter((place) => `${place}` === `${cells}`)) ?? places)];

function keep() {
  Object.assign(scan.record, { ground: chosen("ground"), gradual: byId("gradual").checked });
  scan.keep();
}

function keepAndRender() {
  keep();
  render();
}

function edit(change) {
  change();
  asked.opened = false;
  keep();
  ask();
}

const write = (cell, symbol) => edit(() => draft.write(cell, symbol, newMarksAreEntries()));
const stepSign = (wall) => edit(() => draft.writeSign(wall, nextKind(kindAt(draft.puzzle.signs, wall))));

/** A hint's move adds no fault, so the faults that the user has asked to see stay in sight. */
function follow(hint) {
  draft.follow(hint);
  keep();
  ask();
}

function reveal(cell) {
  asked.revealed.push(cell);
  keepAndRender();
}

const board = new Board(byId("board"), {
  onTap(cell) {
    const symbol = at(draft.puzzle.rows, cell);
    const hidden = isRevealing() && (!answer || answer.solution) && (symbol === BLANK || draft.isEntry(cell));
    if (hidden && chosen("tap") === "value") reveal(cell);
    else if (chosen("tap") === "role") edit(() => draft.switchRole(cell));
    else if (chosen("tap") === "value") write(cell, nextSymbol(symbol));
  },
  onTapWall: stepSign,
  onType: write,
  onKey: (cell, key) => key === "c" && edit(() => draft.switchRole(cell)),
});

/** A sheet of a list is shown as the list has it, with what its copies and the original have settled. */
async function takeMarks(asker) {
  const readings = await new Pile(scan.record.pile.id).readingsOf(scan.record);
  if (asker === asking) scan.drafts.forEach((each, index) => each.showMarked(readings.get(index)));
}

/** Show the draft at once, with the last word on it withdrawn, and the server's new word when that comes. */
async function ask(upTo = "where") {
  step = upTo;
  const mine = (asking += 1);
  const needed = asked.mode && asked.mode !== "save" && !draft.openRoles.length;
  const wasOnAction = byId("actions").contains(document.activeElement);
  answer = problem = picked = null;
  if (!needed) deciding = null;
  const lacksMarks = scan.record.pile && !draft.isMarked;
  byId("result").setAttribute("aria-busy", Boolean(needed || lacksMarks));
  render();
  if (!needed && !lacksMarks) return;
  const hear = async () => {
    if (lacksMarks) await takeMarks(mine);
    return needed && mine === asking ? call(`api/${asked.mode}`, { ...draft.request, step }) : {};
  };
  const reply = await hear().catch((error) => ({ error }));
  if (mine !== asking) return;
  [answer, problem] = [reply.puzzles?.[0] ?? null, reply.error];
  deciding = answer?.deciding;
  byId("result").setAttribute("aria-busy", false);
  render();
  if (!wasOnAction || document.activeElement !== document.body) return;
  byId("actions").querySelector("button")?.focus({ preventScroll: true });
  byId("actions").scrollIntoView({ block: "nearest" });
}

function drawBoard(told) {
  byId("board").classList.toggle("answered", asked.mode === "solve");
  const { signs, hidden } = draft.puzzle;
  const [doubtful, tappable] = [inQuestion(draft.puzzle.doubtful_walls), draft.wallsInPlay];
  const covered = chosen("tap") === "role" ? signs.map(({ cells }) => cells) : [];
  board.drawWalls(signs, { doubtful, tappable, changed: [...draft.wallsUnlikePhoto, ...covered], editing: chosen("tap") === "sign" });
  board.draw((cell) => {
    const [symbol, right] = [at(draft.puzzle.rows, cell), told?.answerAt(cell) ?? BLANK];
    const changed = draft.differsFromPhoto(cell);
    if (symbol === BLANK) return { symbol: right, role: "answer", changed, pencil: told?.pencilAt(cell) };
    // While clues are told from entries, the photo is covered with the reading so that the difference shows.
    const role = draft.isEntry(cell) ? "entry" : "clue";
    return { symbol, role, changed: changed || chosen("tap") === "role", beside: right !== BLANK && right !== symbol ? right : null };
  }, { ...told?.flagged, hidden, doubt: inQuestion(draft.unsure), picked: picked?.cells, ...(picked?.line && { line: cellsOfLine(draft.puzzle.rows, picked.line) }) });
}

function showVerdict(told) {
  const [verdict, { mode }] = [byId("verdict"), asked];
  const blank = !draft.puzzle.rows.join("").replaceAll(BLANK, "");
  const signsHelp = draft.puzzle.style === "sun-moon" && tr("For = and ×, choose Signs under “Correct the reading”.");
  const [cell] = draft.openRoles;
  if (cell) setVerdict(verdict, "doubt", tr("Is {cell} printed, or did you write it?", { cell: cellName(cell) }), tr("The picture does not show it."));
  else if (problem) setVerdict(verdict, "bad", tr("That did not go through"), problem.message);
  else if (told) setVerdict(verdict, told.tone, told.headline, ...told.sentences);
  else if (mode === "save") setVerdict(verdict, "info");
  else if (mode) setVerdict(verdict, "info", tr("Thinking…"));
  else if (blank) setVerdict(verdict, "info", tr("Tap in the clues"), tr("One tap for one symbol, two for the other. Then choose above."), signsHelp);
  else setVerdict(verdict, "info", tr("What would you like?"), tr("Nothing is given away until you choose."));
}

const undo = () => edit(() => draft.undo());

// Undo for a move from a hint shares the next hint's row: a line of its own would push that off a small screen.
const undoesBesideHint = () => asked.mode === "hint" && draft.lastEdit?.hinted;

function actions(told) {
  const act = (label, onclick) => button(label, (event) => {
    absorbSecondTap(event);
    event.currentTarget.focus({ preventScroll: true }); // Safari does not, and `ask` goes by the focus.
    onclick();
  }, { class: "button primary", "data-key": "action" });
  const [unplaced] = draft.openRoles;
  if (unplaced) return [[tr("It’s printed"), false], [tr("I wrote it"), true]].map(([label, entry]) => act(label, () => edit(() => draft.setRole(unplaced, entry))));
  const { rows } = draft.puzzle;
  const unrevealed = isRevealing() && answer?.solution
    && cellsOf(rows).find((cell) => at(rows, cell) === BLANK && !includesCell(asked.revealed, cell));
  const open = () => {
    asked.opened = true;
    keepAndRender();
    byId("actions").scrollIntoView({ block: "nearest" }); // The verdict above them has grown.
  };
  return [
    problem && act(tr("Try again"), () => ask(step)),
    told?.guarded && act(asked.mode === "hint" && answer.hints.length ? tr("Show me where, and the hint") : tr("Show me where"), open),
    told?.hint && step === "where" && act(tr("Which technique?"), () => ask("how")),
    told?.hint && step === "how" && act(tr("Show the move"), () => ask("what")),
    told?.hint?.cell && act(tr("Fill it in, and the next hint"), () => follow(told.hint)),
    unrevealed && [act(tr("Reveal the next cell"), () => reveal(unrevealed)), html("span", { class: "quiet" }, tr("or tap any empty cell"))],
    (told || problem) && undoesBesideHint() && button(icon("undo"), undo, { class: "button undo", "aria-label": tr("Undo"), "data-key": "undo" }),
  ];
}

function noteItem(note, index) {
  const isPicked = picked?.text === note.text;
  const pick = () => {
    picked = isPicked ? null : note;
    render();
    byId("board").scrollIntoView({ block: "nearest" });
  };
  return html("li", {}, button(note.text, pick, { class: null, "aria-pressed": isPicked, "data-key": `note-${index}` }));
}

function showDoubts() {
  const cells = inQuestion(draft.unsure).filter((cell) => !includesCell(draft.openRoles, cell));
  const [walls, read] = [inQuestion(draft.puzzle.doubtful_walls), { ...draft.puzzle, style: draft.look, photo: draft.photo }];
  byId("doubts").hidden = !cells.length && !walls.length;
  const what = [cells.length && trN("{n} cell", "{n} cells", cells.length), walls.length && trN("{n} sign", "{n} signs", walls.length)];
  fill(byId("doubts-title"), tr("Please look at {things}", { things: listed(what.filter(Boolean)) }));
  const moveOn = (cell) => (byId("doubts").hidden ? board.select(cell, { focus: true }) : byId("doubts-title").focus({ preventScroll: true }));
  const onChoose = (cell, symbol) => {
    write(cell, symbol);
    if (!draft.openRoles.length) return moveOn(cell);
    byId("actions").querySelector("button").focus({ preventScroll: true });
    byId("actions").scrollIntoView({ block: "end" }); // The question, under the grid that it is about.
  };
  const onChooseSign = (wall, kind) => {
    edit(() => draft.writeSign(wall, kind));
    moveOn(wall[0]);
  };
  const onSwitchRole = draft.hasEntries ? (cell) => edit(() => draft.switchRole(cell)) : null;
  fill(byId("doubt-list"), doubtItems(cells, read, onChoose, onSwitchRole), wallDoubtItems(walls, read, onChooseSign));
}

function editWords({ cell, symbol, entry, roleOpen, wall, kind, given }) {
  if (given) return tr("The clues are as in the original or the other copies");
  if (wall) return tr("{wall} has {sign}", { wall: wallName(wall), sign: signName(kind) });
  const facts = { cell: cellName(cell), symbol: symbolName(draft.look, symbol) };
  if (symbol === BLANK || roleOpen) return tr("{cell} is {symbol}", facts);
  return entry ? tr("{cell} is {symbol}, your entry", facts) : tr("{cell} is {symbol}, a clue", facts);
}

// A stray tap changes the puzzle, so the last change is named, beside its undo.
function showLastEdit() {
  byId("last-edit").hidden = !draft.lastEdit || undoesBesideHint();
  if (!draft.lastEdit) return;
  const { symbol = BLANK, entry, roleOpen } = draft.lastEdit;
  fill(byId("last-edit-words"), editWords(draft.lastEdit));
  fill(byId("switch-role"), entry ? tr("It’s a clue") : tr("It’s mine")).hidden = symbol === BLANK || roleOpen;
}

function render() {
  const { mode, opened, revealed } = asked;
  const told = answer && tell(mode, answer, { opened, revealed: isRevealing() ? revealed : null });
  drawBoard(told);
  showVerdict(told);
  keepingFocus(() => {
    fill(byId("actions"), actions(told));
    fill(byId("notes"), told?.notes.map(noteItem));
  });
  showDoubts();
  byId("size-question").hidden = !draft.sizeUnsure;
  showLastEdit();
  showSaving(scan);
  for (const tab of document.querySelectorAll("[data-mode]")) tab.setAttribute("aria-pressed", tab.dataset.mode === mode);
  byId("gradual-option").hidden = Boolean(mode) && mode !== "solve";
  byId("duplicates-option").hidden = draft.puzzle.signs.length > 0 && !draft.record.allowDuplicates;
  byId("saving").hidden = mode !== "save";
  byId("save-picture").hidden = mode !== "save" && (!told || told.guarded);
  fill(byId("save-picture").lastChild, mode === "save" || isRevealing() ? tr("Picture with the answer") : tr("Save picture"));
  byId("practise").hidden = !told?.hint?.technique;
  byId("carry-on").href = playLink({ ...draft.puzzle, clues: cluesOf(draft.puzzle) });
}

const layBoard = () => board.lay({ ...draft.puzzle, style: draft.look, photo: shownPhoto() });

async function matchTiles() {
  const mine = draft;
  const paint = (colours) => ["--dark-tile", "--light-tile"].forEach((name, symbol) => {
    byId("result").style.setProperty(name, colours[symbol] ? `rgb(${colours[symbol]})` : "");
  });
  paint({});
  const colours = await tileColours(mine);
  if (mine === draft) paint(colours);
}

function showDraft() {
  [draft, asked, deciding] = [scan.draft, scan.draft.asked, null];
  draft.forgetMarked(); // The list may have changed since.
  if (scan.record.pile) asked.mode ??= "check";
  const { rows, caption } = draft.scanned;
  fill(byId("puzzle-size"), sizeName(rows));
  fill(byId("size-question-words"), tr("Does the puzzle have {height} rows and {width} columns?", { height: rows.length, width: rows[0].length }));
  fill(byId("caption"), caption);
  byId("position").selectedIndex = scan.record.current;
  byId("ground").hidden = byId("redo-corners").hidden = byId("wrong-grid").hidden = !draft.photo;
  byId("retype").hidden = Boolean(draft.photo);
  byId("duplicates").checked = draft.record.allowDuplicates;
  layBoard();
  matchTiles();
  ask();
}

function listPuzzles() {
  const hasPages = scan.drafts.some(({ scanned }) => scanned.page > 1);
  fill(byId("position"), scan.drafts.map(({ scanned: { page, caption } }, index) => {
    const place = { number: index + 1, total: scan.drafts.length, page };
    const words = hasPages ? tr("Puzzle {number} of {total}, page {page}", place) : tr("Puzzle {number} of {total}", place);
    return html("option", {}, caption ? `${words} · ${caption}` : words);
  }));
}

function turnTo(index) {
  scan.record.current = (index + scan.drafts.length) % scan.drafts.length;
  keep();
  showDraft();
}

/** The play page takes only clues with one solution. Others are better mended here than refused there. */
async function playOn(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const [{ href }, signal] = [event.currentTarget, visit];
  const { puzzles: [{ status }] } = await call("api/solve", draft.request);
  if (status !== "solved") {
    throw new Problem("unplayable", status === "contradictory"
      ? tr("These clues have no solution, so they cannot be played. Solve shows where to look; tap a cell to put it right.")
      : tr("These clues have no single solution, so they cannot be played. Solve shows where to look; tap a cell to put it right."));
  }
  await scan.written;
  if (!signal.aborted) location.assign(href);
}

/** Open the play page with a new puzzle that needs the hint's technique. */
async function practise() {
  const [{ technique, tier }, { style, signs }, signal] = [answer.hints[0], draft.puzzle, visit];
  const withSigns = signs.length > 0 && tier !== 3; // That tier rests on a law that a Tango lacks.
  const made = await call(`api/generate?${new URLSearchParams({ technique, signs: withSigns, size: withSigns ? 6 : 8 })}`);
  await scan.written;
  if (!signal.aborted) location.assign(playLink({ clues: made.rows, signs: made.signs, style }));
}

export function showResult(opened, signal) {
  [scan, visit] = [opened, signal];
  const { ground = "photo", gradual = byId("gradual").checked, report: { skipped, unread = [] } } = scan.record;
  byId("ground").querySelector(`[value="${ground}"]`).checked = true;
  byId("gradual").checked = gradual;
  byId("stepper").hidden = scan.drafts.length < 2;
  byId("tap").querySelector("input").checked = true;
  const skipWords = trN("Left out {n} other grid.", "Left out {n} other grids.", skipped.length);
  fill(byId("skipped"), skipped.length && `${skipWords} ${skipped.length === 1 ? wordsOf(skipped[0]) : ""}`);
  const gaps = unread.filter(({ page }) => !scan.drafts.some(({ scanned }) => scanned.page === page));
  const pages = listed(gaps.map(({ page }) => String(page)));
  const gapWords = trN("No puzzle was read on page {pages}.", "No puzzle was read on pages {pages}.", gaps.length, { pages });
  fill(byId("unread"), gaps.length && `${gapWords} ${gaps.length === 1 ? wordsOf(gaps[0]) : ""}`);
  listPuzzles();
  showDraft();
  showView("result");
}

const on = (id, event, handler) => byId(id).addEventListener(event, reporting(handler));

for (const tab of document.querySelectorAll("[data-mode]")) {
  tab.addEventListener("click", () => edit(() => (asked.mode = tab.dataset.mode)));
}
board.zoomWith(byId("zoom"));
on("previous", "click", () => turnTo(scan.record.current - 1));
on("next", "click", () => turnTo(scan.record.current + 1));
on("position", "change", ({ target }) => turnTo(target.selectedIndex));
on("ground", "change", () => {
  layBoard();
  keepAndRender();
});
on("gradual", "change", keepAndRender);
on("tap", "change", render);
on("switch-role", "click", () => edit(() => draft.switchRole(draft.lastEdit.cell)));
on("undo", "click", undo);
on("duplicates", "change", ({ target }) => edit(() => (draft.record.allowDuplicates = target.checked)));
on("size-right", "click", () => edit(() => (draft.record.sizeConfirmed = true)));
for (const id of ["wrong-grid", "size-wrong", "redo-corners"]) on(id, "click", () => go(cornersAddress(scan.record, draft.scanned.page)));
on("retype", "click", () => offerGrid(draft.puzzle));
on("give-clues", "click", () => byId("clues-input").click());
onOriginal(byId("give-clues"), byId("clues-input"), async (file) => {
  const [mine, signal, clues] = [draft, visit, await cluesIn(file)];
  const asRead = () => new Draft(mine.record).request; // Without the votes of its list, which would be stored with it.
  const sent = JSON.stringify(asRead());
  const { puzzles: [fitted] } = await call("api/check", { ...asRead(), clues });
  if (signal.aborted || mine !== draft || sent !== JSON.stringify(asRead())) {
    throw new Problem("outdated", tr("The grid changed meanwhile. Please give the original again."));
  }
  edit(() => mine.takeClues(fitted));
  byId("board").scrollIntoView({ block: "nearest" });
});
on("practise", "click", practise);
on("carry-on", "click", playOn);
on("save-picture", "click", () => downloadPicture(draft, asked.mode === "save" ? "solve" : asked.mode, step, shownPhoto()));
on("saving", "change", () => showSaving(scan));
on("saving", "submit", (event) => {
  event.preventDefault();
  return downloadPuzzles(scan);
});
