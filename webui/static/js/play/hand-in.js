// An arena player's paper: photograph it, confirm the doubtful cells, then have it verified or spend a shield on it.

import { call } from "../common/api.js";
import { Board } from "../common/board.js";
import { button, byId, counted, fill, html, icon, reporting, setVerdict, showView } from "../common/dom.js";
import { doubtItems } from "../common/doubts.js";
import { BLANK, at, mapCells, nextSymbol, sameCell, withCell } from "../common/grid.js";
import { Upload } from "../common/photo.js";
import { chooseShield, clockText } from "./parts.js";

let turn = null; // {arena, player, update, upload}
let sheet = null; // {read, rows, doubtful, photo, style, shown, refused}

const say = (...words) => setVerdict(byId("hand-in-note"), ...words);
const isClue = (cell) => at(turn.arena.clues, cell) !== BLANK;
const handingIn = () => turn.player.seconds !== null;

const board = new Board(byId("hand-in-board"), { onTap: (cell) => correct(cell, nextSymbol(at(sheet.rows, cell))), onType: correct });

/** X and O have no upright, so a sheet may have been photographed sideways. */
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
  const { clues, style } = turn.arena;
  sheet = null;
  render({ busy: true });
  try {
    const onProgress = (share) => mine === turn && say("info", null, share < 1 ? `Sending… ${Math.round(share * 100)}%` : "Reading the sheet…");
    const { puzzles } = await mine.upload.scan({}, { onProgress });
    const match = await call("api/play/match", { clues, grids: puzzles.map(({ rows }) => ({ rows })) });
    if (mine !== turn) return;
    let seen = puzzles[match.index];
    for (let turns = 0; turns < match.quarter_turns; turns += 1) seen = quarterTurn(seen);
    const rows = mapCells(seen.rows, (symbol, cell) => at(isClue(cell) ? clues : seen.rows, cell));
    sheet = { read: rows, rows, style, photo: seen.photo, doubtful: seen.doubtful.filter((cell) => !isClue(cell)) };
    board.lay(sheet);
    review();
  } catch (problem) {
    if (mine !== turn) return;
    say("bad", "The sheet could not be read", problem.message);
    render({ canRetry: ["offline", "busy"].includes(problem.code) });
  }
}

function review() {
  const count = sheet.doubtful.length;
  if (count) say("doubt", `Confirm ${counted(count, "cell")}`, "Tap what is written on the paper.");
  else say("info", "Is this what you wrote?", "The small symbols are what the scanner read. Tap a cell that it got wrong.");
  render();
}

function correct(cell, symbol) {
  if (isClue(cell)) return;
  sheet.rows = withCell(sheet.rows, cell, symbol);
  sheet.doubtful = sheet.doubtful.filter((other) => !sameCell(other, cell));
  review();
}

function leave(changes = {}) {
  // Like an illegal placement on screen, a refused sheet gives up the flawless bonus.
  const refusal = sheet?.refused && !changes.verified && { seconds: null, illegal_placements: turn.player.illegal_placements + 1 };
  turn.update({ ...changes, ...refusal });
  turn.upload?.release();
  turn = sheet = null;
  showView("arena-table");
}

const verify = reporting(async () => {
  const { accepted, wrong, empty } = await call("api/play/verify", { clues: turn.arena.clues, rows: sheet.rows });
  if (accepted) return leave({ verified: true });
  sheet.refused = true;
  const faults = [wrong && `${counted(wrong, "cell is", "cells are")} wrong`, empty && `${counted(empty, "cell is", "cells are")} empty`];
  say("bad", `Not yet: ${faults.filter(Boolean).join(" and ")}`, "If the scanner misread a cell, tap it and verify again. Otherwise go back to solving.");
});

const spendShield = reporting(async () => {
  const shield = await chooseShield();
  if (!shield) return;
  const { clues, style } = turn.arena;
  const state = { rows: sheet.rows, shields_spent: turn.player.shields_spent };
  const { aid, shields_spent: spent } = await call("api/play/solo", { clues, style, state, competition: true, move: { kind: "spend", shield } });
  turn.update({ shields_spent: spent });
  sheet.shown = aid.cells;
  say("info", null, aid.message, shield === "clear" && aid.cells.length && "Rub the highlighted cells out on your sheet.");
  render();
});

function render({ busy = false, canRetry = false } = {}) {
  byId("hand-in-board").hidden = byId("hand-in-zoom").hidden = !sheet;
  fill(byId("hand-in-doubts"), sheet && doubtItems(sheet.doubtful, sheet, correct));
  const ready = { class: "button primary", disabled: sheet?.doubtful.length ? "" : null };
  fill(byId("hand-in-actions"), !busy && [
    sheet && (handingIn() ? button("Verify", verify, ready) : button([icon("shield"), "Spend a shield"], spendShield, ready)),
    canRetry && button("Try again", read, ready),
    button([icon("camera"), sheet ? "Retake" : "Photograph it"], () => byId("sheet-camera").click(), sheet ? {} : ready),
    !sheet && button("Choose a file", () => byId("sheet-file").click()),
    button("Back to solving", () => leave({ seconds: null })),
  ]);
  if (!sheet) return;
  board.draw((cell) => {
    const [symbol, changed] = [at(sheet.rows, cell), at(sheet.rows, cell) !== at(sheet.read, cell)];
    return { symbol, changed, role: isClue(cell) ? "clue" : "entry", echoed: !isClue(cell) };
  }, { doubt: sheet.doubtful, target: sheet.shown });
}

/** `update(changes)` records what comes of it for the player. */
export function examineSheet(arena, player, update) {
  turn = { arena, player, update };
  sheet = null;
  fill(byId("hand-in-title"), player.name, html("small", {}, handingIn() ? `Stopped at ${clockText(player.seconds)}` : "The clock runs on"));
  say("info", "Photograph the sheet", "Lay it flat, with the whole grid in view.");
  render();
  showView("hand-in");
}

board.zoomWith(byId("hand-in-zoom"));
byId("hand-in-leave").addEventListener("click", () => leave());
for (const input of ["sheet-camera", "sheet-file"].map(byId)) {
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (!file) return;
    turn.upload?.release();
    turn.upload = new Upload(file);
    read();
  });
}
