// The screen for one player's game.

import { Board } from "../common/board.js";
import { button, byId, counted, fill, html, icon, reporting, setVerdict, showView, toast } from "../common/dom.js";
import { BLANK, at, nextSymbol, sizeName } from "../common/grid.js";
import { playLink } from "../common/link.js";
import { resultCode } from "./code.js";
import { Game } from "./game.js";
import { breakdownTable, chooseShield, clockText, points, share, shieldIcons, symbolKeys } from "./parts.js";

let game = null;

const isClue = (cell) => at(game.record.clues, cell) !== BLANK;

function place(cell, value, options) {
  if (isClue(cell) || at(game.rows, cell) === value) return;
  if (game.record.competition && at(game.rows, cell) !== BLANK) toast("In competition a symbol stays. A shield clears wrong entries.");
  else game.play({ kind: "place", cell, value }, options);
}

const board = new Board(byId("solo-board"), {
  // A symbol is final in competition, so there a tap only selects.
  onTap: (cell) => game.record.competition || place(cell, nextSymbol(at(game.rows, cell)), { byTap: true }),
  onType: place,
  onKey: (_, key) => key === "u" && !game.record.competition && game.play({ kind: "undo" }),
});

function showNote() {
  const { state, waiting } = game.record;
  const note = byId("solo-note");
  if (waiting.length) return;
  if (game.solved) setVerdict(note, "good", null, "Every cell is right. Well done!");
  else if (state.aid) setVerdict(note, "info", null, state.aid.message);
  else if (state.violations.length) setVerdict(note, "bad", null, state.violations[0].message);
  else if (!state.rows.join("").includes(BLANK)) setVerdict(note, "bad", null, "The grid is full, but two lines are equal.");
  else setVerdict(note, "info");
}

function showScore() {
  const { clues, competition, state } = game.record;
  const code = competition && resultCode(clues, { ...state, seconds: game.seconds, law_3_deductions: state.law_3_cells.length });
  fill(
    byId("solo-score"),
    html("h2", {}, `Solved in ${clockText(game.seconds)}`),
    html("p", {}, html("span", { class: "total" }, points(state.score.total)), " Binary Resonance"),
    breakdownTable(state.score),
    code && [html("p", {}, "Hand in this code at the table:"), html("p", { class: "result-code" }, code)],
  );
}

function render() {
  const { state, competition, waiting } = game.record;
  const { rows, solved } = game;
  board.draw((cell) => ({ symbol: at(rows, cell), role: isClue(cell) ? "clue" : "entry" }), {
    broken: state.violations.flatMap(({ cells }) => cells),
    target: state.aid?.cells,
  });
  byId("solo-board").classList.toggle("selecting", !solved);
  byId("solo").setAttribute("aria-busy", waiting.length > 0);
  for (const id of ["solo-keys", "solo-shields", "solo-help"]) byId(id).hidden = solved;
  byId("solo-score").hidden = !solved;
  byId("solo-again").hidden = !solved || competition;
  if (!competition) byId("solo-undo").disabled = !game.canUndo;
  byId("solo-shields").disabled = !state.shields_left;
  fill(byId("solo-shields"), shieldIcons(state.shields_left, state.shields_spent), counted(state.shields_left, "shield"));
  showNote();
  if (solved) showScore();
  tick();
}

function tick() {
  if (!game) return;
  game.tick(!document.hidden && !byId("solo").hidden);
  byId("solo-clock").textContent = clockText(game.seconds);
}

export function showGame(opened) {
  // The same game keeps its object, which may have a move on its way.
  if (opened.id !== game?.id || opened.isNew) game = opened;
  const { clues, style, title, competition, state } = game.record;
  game.onChange = render;
  const facts = `${sizeName(clues)} · target ${clockText(state.target_seconds)}`;
  fill(byId("solo-title"), title, html("small", {}, facts));
  fill(byId("solo-keys"), symbolKeys(style, (symbol) => place(board.selected, symbol)), !competition && [
    button(icon("erase"), () => place(board.selected, BLANK), { "aria-label": "Erase" }),
    button(icon("undo"), () => game.play({ kind: "undo" }), { "aria-label": "Undo", id: "solo-undo" }),
  ]);
  fill(
    byId("solo-help"),
    competition ? "Choose a cell, then its symbol. It stays once placed." : "Tap a cell once for one symbol and twice for the other.",
    state.duplicates_allowed && " This puzzle allows repeated lines.",
  );
  board.lay({ rows: clues, style });
  showView("solo");
  render();
  game.send();
}

setInterval(tick, 250);
document.addEventListener("visibilitychange", tick);
addEventListener("storage", () => game?.catchUp());
board.zoomWith(byId("solo-zoom"));
byId("solo-share").addEventListener("click", () => share(playLink(game.record)));
byId("solo-shields").addEventListener("click", async () => {
  const shield = await chooseShield();
  if (shield) game.play({ kind: "spend", shield });
});
byId("solo-again").addEventListener("click", reporting(async () => showGame(await Game.start(game.id, game.record))));
