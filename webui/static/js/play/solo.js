// The screen for one player's game.

import { Board } from "../common/board.js";
import { absorbSecondTap, button, byId, fill, html, icon, reporting, setVerdict, showView, toast } from "../common/dom.js";
import { BLANK, at, nextSymbol, sameCell, sizeName } from "../common/grid.js";
import { playLink } from "../common/link.js";
import { cellWords, tr, trN } from "../common/words.js";
import { resultCode } from "./code.js";
import { titleOf } from "./calendar.js";
import { Game } from "./game.js";
import { breakdownTable, chooseShield, clockText, confirmed, points, share, shieldIcons, symbolKeys } from "./parts.js";

let game = null;
let shownAsOver = false; // Whether the screen says that the sprint has ended.

const isClue = (cell) => at(game.record.clues, cell) !== BLANK;

const pencilled = (cell) => game.record.pencil?.findIndex((mark) => sameCell(mark.cell, cell)) ?? -1;

function sketch(cell, value) {
  if (at(game.rows, cell) !== BLANK) return;
  const marks = [...game.record.pencil];
  marks.splice(pencilled(cell) < 0 ? marks.length : pencilled(cell), 1, ...(value === BLANK ? [] : [{ cell, value }]));
  game.sketch(marks);
}

function pencilAt(cell) {
  const number = at(game.rows, cell) === BLANK ? pencilled(cell) : -1;
  return number < 0 ? null : { symbol: game.record.pencil[number].value, label: String(number || "?") };
}

function putPencilDown({ keep }) {
  const marks = game.record.pencil ?? [];
  game.sketch(null);
  if (keep) for (const { cell, value } of marks) place(cell, value);
  byId("solo-suppose").focus({ preventScroll: true });
}

const takePencil = () => (game.record.pencil?.length ? toast(tr("Keep the pencil marks or wipe them first.")) : game.sketch(game.record.pencil ? null : []));

function undo() {
  if (game.record.pencil) game.sketch(game.record.pencil.slice(0, -1));
  else if (!game.record.competition) game.play({ kind: "undo" });
}

function tap(cell) {
  if (game.record.pencil) sketch(cell, nextSymbol(pencilAt(cell)?.symbol ?? BLANK));
  // A symbol is final in competition, so there a tap only selects.
  else if (!game.record.competition) place(cell, nextSymbol(at(game.rows, cell)), { byTap: true });
}

function place(cell, value, options) {
  if (game.record.pencil) return sketch(cell, value);
  if (isClue(cell) || at(game.rows, cell) === value) return;
  if (game.record.competition && at(game.rows, cell) !== BLANK) toast(tr("In competition a symbol stays. A shield clears wrong entries."));
  else game.play({ kind: "place", cell, value }, options);
}

const board = new Board(byId("solo-board"), {
  onTap: tap,
  onType: place,
  onKey: (_, key) => ({ u: undo, p: takePencil })[key]?.(),
});

function showNote() {
  const { state, waiting, trial, begunOnPaper } = game.record;
  const note = byId("solo-note");
  if (waiting.length) return;
  const bonusAtStake = !(state.illegal_placements || state.shields_spent || begunOnPaper);
  const warning = trial?.illegal && bonusAtStake && tr("Change {cell} now to keep the flawless bonus.", { cell: cellWords(trial.cell) });
  if (game.secondsLeft === 0) setVerdict(note, "bad", tr("Time is up"), tr("The standings are at the table."));
  else if (game.cameSolved) setVerdict(note, "good", tr("Already solved"), tr("Every cell on your sheet is right. Only a game played here gets a score."));
  else if (game.solved) setVerdict(note, "good", null, tr("Every cell is right. Well done!"));
  else if (state.aid) setVerdict(note, "info", null, state.aid.message, warning);
  else if (state.violations.length) setVerdict(note, "bad", null, [state.violations[0].message, warning].filter(Boolean).join(" "));
  else if (!state.rows.join("").includes(BLANK)) setVerdict(note, "bad", null, tr("The grid is full, but two lines are equal."), warning);
  else setVerdict(note, "bad", null, warning);
}

function showFaults() {
  const { state: { illegal_placements: count }, lastFault, begunOnPaper } = game.record;
  const faults = lastFault
    ? trN("No flawless bonus: {n} illegal move at {cell}", "No flawless bonus: {n} illegal moves, last at {cell}", count, { cell: cellWords(lastFault) })
    : trN("No flawless bonus: {n} illegal move", "No flawless bonus: {n} illegal moves", count);
  const text = count && !begunOnPaper ? faults : "";
  // A screen reader says the line again whenever it is written.
  if (byId("solo-faults").textContent !== text) fill(byId("solo-faults"), text);
}

function showScore() {
  const { competition, begunOnPaper, state } = game.record;
  fill(
    byId("solo-score"),
    html("h2", {}, begunOnPaper ? tr("Finished in {time}", { time: clockText(game.seconds) }) : tr("Solved in {time}", { time: clockText(game.seconds) })),
    html("p", {}, html("span", { class: "total" }, points(state.score.total)), " ", tr("Binary Resonance")),
    breakdownTable(state.score),
    begunOnPaper && html("p", { class: "quiet" }, tr("A game begun on paper earns no bonus for time or for being flawless.")),
    competition && html("p", { class: "quiet" }, tr("The table scores you by its own clock.")),
  );
}

function showCode() {
  const { clues, competition, device, state } = game.record;
  if (!(competition && game.solved)) return void fill(byId("solo-code"));
  const code = resultCode(clues, { ...state, device, seconds: game.seconds, law_3_deductions: state.law_3_cells.length });
  fill(byId("solo-code"), html("h2", {}, tr("Press Done! at the table")), html("p", {}, tr("Then enter this code there:")), html("p", { class: "result-code" }, code));
  scrollTo(0, 0);
}

function render() {
  const { state, competition, waiting, pencil } = game.record;
  const { rows, solved } = game;
  board.draw((cell) => ({ symbol: at(rows, cell), role: isClue(cell) ? "clue" : "entry", pencil: pencilAt(cell) }), {
    broken: state.violations.flatMap(({ cells }) => cells),
    target: state.aid?.cells,
  });
  shownAsOver = game.secondsLeft === 0;
  byId("solo-board").classList.toggle("selecting", !solved && !shownAsOver);
  byId("solo").setAttribute("aria-busy", waiting.length > 0);
  for (const id of ["solo-keys", "solo-shields", "solo-laws", "solo-help"]) byId(id).hidden = solved || shownAsOver;
  byId("solo-score").hidden = !solved || game.cameSolved;
  byId("solo-clock").hidden = Boolean(game.cameSolved);
  byId("solo-again").hidden = !solved || competition;
  if (!competition) byId("solo-undo").disabled = pencil ? !pencil.length : !game.canUndo;
  byId("solo-suppose").setAttribute("aria-pressed", Boolean(pencil));
  byId("solo-pencil").hidden = !pencil || solved || shownAsOver;
  byId("solo-shields").disabled = !state.shields_left || game.awaitsShield;
  const shields = game.awaitsShield ? tr("Asking…") : trN("{n} shield", "{n} shields", state.shields_left);
  fill(byId("solo-shields"), shieldIcons(state.shields_left, state.shields_spent), shields);
  showFaults();
  showCode();
  showNote();
  if (solved) showScore();
  tick();
}

function tick() {
  if (!game) return;
  game.tick(!document.hidden && !byId("solo").hidden);
  byId("solo-clock").textContent = clockText(game.secondsLeft ?? game.seconds);
  if (shownAsOver !== (game.secondsLeft === 0)) render();
}

function showGame(opened) {
  // The same game keeps its object, which may have a move on its way.
  if (opened.id !== game?.id || opened.isNew) game = opened;
  game.catchUp();
  const { clues, signs, style, competition, countdown, state } = game.record;
  game.onChange = render;
  const pace = countdown ? tr("sprint of {time}", { time: clockText(countdown) }) : tr("target {time}", { time: clockText(state.target_seconds) });
  fill(byId("solo-title"), titleOf(game.record), html("small", {}, `${sizeName(clues)} · ${pace}`));
  fill(byId("solo-keys"), symbolKeys(style, (symbol) => place(board.selected, symbol)), !competition && [
    button(icon("erase"), () => place(board.selected, BLANK), { "aria-label": tr("Erase") }),
    button(icon("undo"), undo, { "aria-label": tr("Undo"), id: "solo-undo" }),
  ], button(icon("pencil"), takePencil, { "aria-label": tr("Suppose, in pencil"), id: "solo-suppose" }));
  byId("solo-laws").open = !Game.all().some(({ record }) => record.played);
  byId("solo-laws").querySelector("li:last-child").hidden = state.duplicates_allowed;
  fill(byId("solo-help"), [
    competition ? tr("Choose a cell, then its symbol. It stays once placed.") : tr("Tap a cell once for one symbol and twice for the other."),
    signs && tr("The cells beside = are the same, and those beside × differ."),
    state.duplicates_allowed ? tr("This puzzle allows repeated lines.") : signs && tr("No two lines may be equal."),
  ].filter(Boolean).join(" "));
  board.lay({ rows: clues, signs, style });
  showView("solo");
  render();
  game.send();
}

/** Show a game that the server has yet to answer for, unless the player has gone elsewhere by then. */
export async function showOnceStarted(starting) {
  const { hash } = location;
  const started = await starting;
  if (location.hash === hash) showGame(started);
}

setInterval(tick, 250);
document.addEventListener("visibilitychange", tick);
board.zoomWith(byId("solo-zoom"));
for (const [id, keep] of [["pencil-keep", true], ["pencil-wipe", false]]) {
  byId(id).addEventListener("click", (event) => {
    absorbSecondTap(event);
    putPencilDown({ keep });
  });
}
byId("solo-share").addEventListener("click", () => share(playLink(game.record)));
byId("solo-shields").addEventListener("click", async () => {
  const shield = await chooseShield();
  if (shield) game.play({ kind: "spend", shield });
});
byId("solo-again").addEventListener("click", reporting(async () => {
  const score = points(game.record.state.score.total);
  const question = game.record.day
    ? tr("Your score of {score} will be replaced. The day stays solved. Play it again?", { score })
    : tr("Your score of {score} will be replaced. Play it again?", { score });
  if (game.cameSolved || (await confirmed(question))) await showOnceStarted(Game.start(game.id, { ...game.record, isReplay: true }));
}));
