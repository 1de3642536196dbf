// An arena player's paper: photograph it, confirm the doubtful cells, then have it verified or spend a shield on it.
// The screen has its own place in the browser's history, so that the phone's Back leads to the table.

import { call } from "../common/api.js";
import { Board } from "../common/board.js";
import { button, byId, fill, html, icon, reporting, setVerdict, showView, toast } from "../common/dom.js";
import { doubtItems } from "../common/doubts.js";
import { onChosen } from "../common/forms.js";
import { symbolName } from "../common/glyphs.js";
import { BLANK, at, cellName, cellsOf, includesCell, mapCells, nextSymbol, sameCell, withCell } from "../common/grid.js";
import { Upload } from "../common/photo.js";
import { listed, percent, tr, trN } from "../common/words.js";
import { takeCode } from "./code.js";
import { dropSheet, keepSheet, keptSheet } from "./kept-sheets.js";
import { chooseShield, clockText, confirmed, ignoreSecondTap } from "./parts.js";

let turn = null; // {table, record, player, purpose, upload, photoId, tried, reading, canRetry, asking}
let sheet = null; // {photoId, read, unsure, rows, doubtful, photo, style, shown}: `read` and `unsure` are as the scanner left them.

const say = (...words) => setVerdict(byId("hand-in-note"), ...words);
const isClue = (cell) => at(turn.record.clues, cell) !== BLANK;
const seat = () => turn.table.ruling.seats[turn.player];
const note = (kind, details = {}) => turn.table.note(kind, { ...details, player: turn.player });

const board = new Board(byId("hand-in-board"), { onTap: (cell) => correct(cell, nextSymbol(at(sheet.rows, cell))), onType: correct });

/** Only digits have an upright, so a sheet may have been photographed sideways. */
function quarterTurn({ rows, doubtful, photo }) {
  const turned = (lines) => Array.from(lines[0], (_, column) => lines.map((line) => line[column]).reverse());
  return {
    rows: turned(rows).map((line) => line.join("")),
    doubtful: doubtful.map(([row, column]) => [column, rows.length - 1 - row]),
    photo: photo && { ...photo, mesh: turned(photo.mesh) },
  };
}

async function read() {
  const mine = turn;
  const { clues, signs, style } = turn.record;
  const { upload, photoId } = mine;
  const isCurrent = () => mine === turn && upload === mine.upload;
  sheet = null;
  Object.assign(mine, { reading: true, canRetry: false });
  render();
  try {
    const onProgress = (share) => isCurrent() && say("info", null, share < 1 ? tr("Sending… {percent}", { percent: percent(share) }) : tr("Reading the sheet…"));
    const { puzzles } = await upload.scan({}, { onProgress });
    const match = await call("api/play/match", { clues, signs, grids: puzzles.map((seen) => ({ clues: seen.rows, signs: seen.signs })) });
    if (upload !== mine.upload) return;
    mine.reading = false;
    // The table knows the signs, so a doubt about one is no reason to ask about the cells beside it.
    let seen = { ...puzzles[match.index], doubtful: puzzles[match.index].doubtful_marks };
    for (let turns = 0; turns < match.quarter_turns; turns += 1) seen = quarterTurn(seen);
    const rows = mapCells(seen.rows, (symbol, cell) => at(at(clues, cell) === BLANK ? seen.rows : clues, cell));
    const doubtful = seen.doubtful.filter((cell) => at(clues, cell) === BLANK);
    const made = { photoId, read: rows, unsure: doubtful, rows, doubtful, signs, style, photo: seen.photo };
    if (mine.purpose === "verify") keepSheet(mine.table, mine.player, made); // Also where the player has gone back to the table meanwhile.
    if (isCurrent() || (turn?.player === mine.player && turn.purpose === "verify" && !turn.upload)) show(made);
  } catch (problem) {
    if (!isCurrent()) return;
    Object.assign(mine, { reading: false, canRetry: ["offline", "busy"].includes(problem.code) });
    say("bad", tr("The sheet could not be read"), problem.message);
    render();
  }
}

function show(shown) {
  sheet = shown;
  board.lay(sheet);
  review();
}

function review() {
  const count = sheet.doubtful.length;
  if (count) say("doubt", trN("Confirm {n} cell", "Confirm {n} cells", count), tr("Tap what is written on the paper."));
  else say("info", tr("Is this what you wrote?"), tr("The small symbols are what the scanner read. Tap a cell that it got wrong."));
  render();
}

function correct(cell, symbol) {
  if (isClue(cell) || turn.asking) return;
  if (turn.purpose === "verify" && at(sheet.read, cell) === BLANK && !includesCell(sheet.unsure, cell)) {
    return toast(tr("The photo shows nothing in {cell}, and only the paper counts. If the writing is faint, go over it and retake the photo.", { cell: cellName(cell) }));
  }
  sheet.rows = withCell(sheet.rows, cell, symbol);
  sheet.doubtful = sheet.doubtful.filter((other) => !sameCell(other, cell));
  if (turn.purpose === "verify") keepSheet(turn.table, turn.player, sheet);
  review();
}

function leave() {
  if (!turn) return;
  const { table } = turn;
  history.replaceState(null, "");
  history.back();
  table.refresh();
}

/** One question at a time: `ask(isStillHere)` runs with the buttons off. */
const asking = (ask) => reporting(async (...values) => {
  const mine = turn;
  if (mine.asking) return;
  mine.asking = true;
  render();
  try {
    await ask(() => mine === turn, ...values);
  } finally {
    mine.asking = false;
    if (mine === turn) render();
  }
});

/** Tapping must not solve the puzzle, so a rival vouches for each symbol that is not as the scanner read it. */
function isWitnessed() {
  const { read, rows, style } = sheet;
  const claimed = cellsOf(rows).filter((cell) => ![BLANK, at(read, cell)].includes(at(rows, cell)));
  const symbols = claimed.map((cell) => tr("{symbol} in {cell}", { symbol: symbolName(style, at(rows, cell)), cell: cellName(cell) }));
  return !claimed.length || confirmed(tr("For another player: does {name}’s paper show {symbols}?", { name: seat().name, symbols: listed(symbols) }));
}

const verify = asking(async (isStillHere) => {
  if (!(await isWitnessed()) || !isStillHere()) return;
  turn.tried = true;
  say("info", tr("Asking the referee…"));
  const reason = await note("sheet", { rows: sheet.rows, photo: sheet.photoId });
  if (!isStillHere()) return;
  if (reason || !seat().refused) return say("bad", tr("The sheet does not count"), reason);
  const { wrong, empty } = seat().refused;
  const faults = [wrong && trN("{n} cell is wrong", "{n} cells are wrong", wrong), empty && trN("{n} cell is empty", "{n} cells are empty", empty)];
  say(
    "bad", tr("Not yet: {faults}", { faults: listed(faults.filter(Boolean)) }),
    turn.table.isRunning
      ? tr("If the scanner misread a cell, tap it and verify again. Otherwise your time runs on and the flawless bonus is lost, even with a new photo.")
      : tr("If the scanner misread a cell, tap it and verify again."),
  );
});

const spendShield = asking(async (isStillHere, shield) => {
  const [{ clues, signs, style }, { rows }] = [turn.record, sheet];
  const { aid } = await call("api/play/solo", { clues, signs, style, state: { rows }, competition: true, move: { kind: "spend", shield } });
  if (!isStillHere()) return;
  const reason = await note("help", { shield, rows });
  if (!isStillHere()) return;
  if (reason) return say("bad", null, reason);
  sheet.shown = aid.cells;
  say("info", null, aid.message, shield === "clear" && aid.cells.length && tr("Rub the highlighted cells out on your sheet."));
});

async function offerShields() {
  const shield = await chooseShield();
  if (shield && sheet) spendShield(shield);
}

function actions() {
  const { table, player, purpose, canRetry } = turn;
  const off = turn.asking ? "" : null;
  const ready = { class: "button primary", disabled: sheet?.doubtful.length ? "" : off };
  const verifying = purpose === "verify";
  // Once the match is over, a refused sheet cannot be followed by another.
  const mayPhotograph = table.isRunning || (verifying && !seat().refused);
  return [
    sheet && verifying && button(tr("Verify"), verify, ready),
    sheet && !verifying && table.isRunning && seat().shields_left > 0 && button([icon("shield"), tr("Spend a shield")], offerShields, ready),
    canRetry && button(tr("Try again"), read, ready),
    mayPhotograph && button([icon("camera"), sheet ? tr("Retake") : tr("Photograph it")], () => byId("sheet-camera").click(), sheet ? { disabled: off } : ready),
    mayPhotograph && !sheet && [
      button(tr("Choose a file"), () => byId("sheet-file").click()),
      verifying && button(tr("Enter code"), () => takeCode(table, player)),
    ],
    button(table.isRunning && !verifying ? tr("Back to solving") : tr("Back to the table"), leave),
  ];
}

/** The phone is in one player's hands, and the others' time runs. */
function rivalsButtons() {
  const { table } = turn;
  const isSolving = ({ seconds }, player) => seconds === null && player !== turn.player && !table.unjudged.some((event) => event.player === player);
  const stop = (player) => {
    ignoreSecondTap(byId("hand-in-rivals"));
    dropSheet(table, player);
    table.note("done", { player });
  };
  return table.isRunning && table.ruling.seats.map((rival, player) => isSolving(rival, player) && button(tr("{name} is done", rival), () => stop(player)));
}

function timeText() {
  const { seconds, refused } = seat();
  if (seconds !== null) return tr("Stopped at {time}", { time: clockText(seconds) });
  if (refused && turn.tried) return tr("Sheet refused at {time}", { time: clockText(refused.seconds) });
  if (turn.purpose === "verify" && turn.table.unjudged.length) return tr("Stopped");
  return turn.table.isRunning ? tr("The clock runs on") : tr("The match is over");
}

function render() {
  fill(byId("hand-in-title"), seat().name, html("small", {}, timeText()));
  byId("hand-in-board").hidden = byId("hand-in-zoom").hidden = !sheet;
  fill(byId("hand-in-doubts"), sheet && doubtItems(sheet.doubtful, sheet, correct));
  fill(byId("hand-in-actions"), !turn.reading && actions());
  fill(byId("hand-in-rivals"), rivalsButtons());
  if (!sheet) return;
  board.draw((cell) => {
    const [symbol, changed] = [at(sheet.rows, cell), at(sheet.rows, cell) !== at(sheet.read, cell)];
    return { symbol, changed, role: isClue(cell) ? "clue" : "entry", echoed: !isClue(cell) };
  }, { doubt: sheet.doubtful, target: sheet.shown });
}

function open(table, { player, purpose }) {
  const kept = purpose === "verify" && keptSheet(table, player);
  turn = { table, record: table.record, player, purpose, tried: Boolean(kept) && kept.photoId === table.ruling.seats[player].refused?.photo };
  sheet = null;
  say("info", tr("Photograph the sheet"), tr("Lay it flat, with the whole grid in view."), purpose === "verify" && tr("If you solved it on a device, enter its code."));
  if (kept) show(kept);
  ignoreSecondTap(byId("hand-in"));
}

/** Show this screen as the table stands, if the browser's history is at it, and say whether it is. */
export function showHandIn(table) {
  const asked = history.state?.handIn;
  if (!asked || !table.ruling || asked.startedAt !== table.startedAt) {
    turn = sheet = null;
    return false;
  }
  if (!turn || byId("hand-in").hidden) open(table, asked);
  if (seat().verified) {
    dropSheet(table, turn.player);
    leave();
  } else {
    render();
    showView("hand-in");
  }
  return true;
}

/** `purpose` is "verify" or "shield". */
export function examineSheet(table, player, purpose) {
  history.pushState({ handIn: { player, purpose, startedAt: table.startedAt } }, "");
  showHandIn(table);
}

board.zoomWith(byId("hand-in-zoom"));
byId("hand-in-leave").addEventListener("click", leave);
for (const input of ["sheet-camera", "sheet-file"].map(byId)) {
  onChosen(input, (file) => {
    if (!turn) return;
    if (turn.tried) note("done"); // The sheet may have been mended since it was refused.
    turn.upload?.release();
    if (turn.purpose === "verify") dropSheet(turn.table, turn.player);
    Object.assign(turn, { upload: new Upload(file), photoId: Math.random().toString(36), tried: false });
    read();
  });
}
